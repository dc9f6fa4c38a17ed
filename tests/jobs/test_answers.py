"""Answers as language models write them, and answers that name their levels by id."""

import csv
import io
import json
import random

import pandas as pd
import pytest
from helpers import CATALOGUE, levels, run, write

import pipeline
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

LOTS, SETS = levels(CATALOGUE)["lots"], levels(CATALOGUE)["tetravex"]
BOARD = "oooooooooBooAAoBoooooooooooooooooooo"
WRAPPERS = [
    "{}",
    "Try C+1.\n<answer>A+1</answer>\nNo, wait.\n<Answer>\n{}\n</Answer>\nThe answer is above.",
    "```\nA+1\n```\nBetter:\n```text\n{}\n```\nThat is my answer: done.",
    "My first answer: A+1 fails, as B, C, D, block it.\n\n**Final answer:** {}",
    "So the answer is **{}**.",
]
LISTS = [
    " ".join,
    ", ".join,
    " -> ".join,
    "→".join,
    json.dumps,
    lambda words: "\n".join(f"- `{word}`" for word in words),
    lambda words: "\n".join(f"{at}. *{word}*." for at, word in enumerate(words, 1)),
    lambda words: " ".join(f"{at}) {word}," for at, word in enumerate(words, 1)),
    lambda words: " ".join(f"{at}. {word}." for at, word in enumerate(words, 1)),
]
SCORE = ("outcome", "slides", "moves", "illegal_slide", "remaining", "position")


def spelt(slide, lot, rng):
    label, cells = slide[0], int(slide[1:])
    is_flat = lot["board"][lot["board"].index(label) + 1] == label
    way = (("up", "down"), ("left", "right"))[is_flat][cells > 0]
    forms = f"{label}{way[0].upper()}{abs(cells)}", f"{label} {way} {abs(cells)}"
    return rng.choice([slide, f"{label} {cells:+}", *forms])


def spoilt(words, rng):
    cut = rng.randrange(1, len(words))
    return rng.choice([words, words, words[:cut], words[cut:], rng.sample(words, len(words))])


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "parquet"])
@pytest.mark.parametrize("by_id", [True, False])
def test_every_style_scores_as_the_bare_answer_does(tmp_path, suffix, by_id):
    rng, rows = random.Random(f"{suffix} {by_id}"), []
    for wrapper in WRAPPERS:
        for listed in LISTS:
            level = rng.choice(LOTS[:30] + SETS[20:40] * by_id)
            bare = styled = spoilt(list(map(str, level["solution"])), rng)
            if "board" in level:
                styled = [spelt(slide, level, rng) for slide in bare]
            key = "id" if by_id else "board"
            answers = " ".join(bare), wrapper.format(listed(styled))
            rows += [{key: level[key], "attempt": answer} for answer in answers]
    frame, path = pd.DataFrame(rows), tmp_path / f"answers.{suffix}"
    if "json" in suffix:
        frame.to_json(path, orient="records", lines=suffix == "jsonl")
    else:
        getattr(frame, f"to_{suffix}")(path, index=False)
    scores = [list(map(x.get, SCORE)) for x in pipeline.audit(path, catalogue=CATALOGUE)]
    assert (len(scores), scores[::2]) == (len(rows), scores[1::2])
    assert {"optimal", "unfinished", "illegal"} <= {each[0] for each in scores}
    assert "malformed" not in {each[0] for each in scores}


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("b Up 1; a RIGHT 4!", "optimal"),
        ("B left 1, A right 4", "illegal"),
        ("BU1 AD1", "illegal"),
        ("ZU1", "illegal"),
        ("First move B-1 and then A+4.", "malformed"),
        ("I need 2", "malformed"),
        ("B 1 A 4", "malformed"),
        ("B-1.5 A+4", "malformed"),
        ("B-1 A+4 <answer></answer>", "optimal"),
        ("I give up. <answer></answer>", "empty"),
    ],
)
def test_what_is_a_slide(answer, outcome):
    assert pipeline.solve(BOARD, moves=answer)["outcome"] == outcome


def test_directions_and_the_position_are_those_of_the_file():
    rows = ["......", "..BB..", "...A..", "...A..", "......", "......"]
    level = {"board": "".join(rows), "red": "A", "exit": "top"}
    after = pipeline.solve(level, moves="B left 1")
    assert (after["position"][6:12], after["best_moves"]) == ("oBBooo", ["A-2"])
    assert pipeline.solve(level, moves="BR2, A up 2")["outcome"] == "optimal"
    assert pipeline.solve(level, moves="A right 1")["outcome"] == "illegal"


@pytest.mark.parametrize("first", [0, 1])
def test_no_beginning_of_a_sets_solution_is_illegal(first):
    rows = [
        {"id": each["id"], "attempt": [x + first for x in each["solution"][:laid]], "left": left}
        for each in SETS[::8]
        for laid, left in enumerate(range(len(each["tiles"]), 0, -1))
    ]
    found = list(pipeline.audit(rows, catalogue=CATALOGUE))
    assert {(x["status"], x["remaining"] == x["left"]) for x in found} == {("unfinished", True)}


def slides_from(rows):
    for label in sorted({cell for row in rows for cell in row} - {"o"}):
        for cells in (-4, -3, -2, -1, 1, 2, 3, 4):
            game = Game(rows, "A")
            try:
                game.slide(label, cells)
            except IllegalSlideError:
                continue
            yield f"{label}{cells:+}", game.rows


@pytest.mark.parametrize("at_once", [128, 3])
def test_the_best_moves_are_those_after_which_par_is_one_less(monkeypatch, at_once):
    monkeypatch.setattr(referee, "_SLIDES_AT_ONCE", at_once)
    rng, counts = random.Random(at_once), set()
    for lot in rng.sample(LOTS, 25):
        rows, walk = [lot["board"][at : at + 6] for at in range(0, 36, 6)], []
        for _ in range(rng.randrange(6)):
            slide, rows = rng.choice(list(slides_from(rows)))
            walk.append(slide)
        pars = {slide: len(referee.solve(after, "A", 10**6)) for slide, after in slides_from(rows)}
        found = pipeline.solve(lot["board"], moves=walk or None)
        assert set(found["best_moves"]) == {x for x in pars if pars[x] == min(pars.values())}
        assert found.get("position") == ("".join(map("".join, rows)) if walk else None)
        counts.add(len(found["best_moves"]))
    assert len(counts) > 2


def test_a_rows_own_columns_come_back_and_faults_of_form_are_counted_apart(tmp_path):
    lot = LOTS[0]
    text = f"model,id,attempt,par\nx,{lot['id']},no idea,a\ny,{lot['id']},Z+1,b\nz,lot-0,A+1,c\n"
    result = run("audit", write(tmp_path / "a.csv", text), "--catalogue", CATALOGUE, "--csv")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [(x["model"], x["input_par"], x["par"], x["outcome"]) for x in rows] == [
        ("x", "a", str(lot["par"]), "malformed"),
        ("y", "b", str(lot["par"]), "illegal"),
        ("z", "c", "", ""),
    ]
    assert "3 levels: 1 malformed, 1 illegal_move, 1 invalid;" in result.stderr
    (beside_board,) = pipeline.audit({"board": BOARD, "attempt": "B-1", "model": "m"})
    assert beside_board["model"] == "m"


def test_a_table_sends_no_escape_code_to_a_terminal(tmp_path):
    row = {"name": "a\x1b[2Jb", "board": BOARD, "attempt": "\x1b[1m", "\x1b]0;x": "\x07"}
    said = run("audit", write(tmp_path / "a.json", json.dumps(row)), "--csv").stdout
    assert ("\x1b" in said, "\x07" in said, r"a\x1b[2Jb" in said) == (False, False, True)
