"""A list of answers scores the same in every container."""

import json
from random import Random

import pandas as pd
import pytest
from auditing import judged
from helpers import PAR_2, write

import pipeline

MISSING = object()
LOT = {"board": PAR_2}
SET = {"width": 2, "height": 2, "tiles": "0 1 2 3/4 5 6 1/2 7 8 9/6 10 11 7"}
NO_ANSWERS = [(answer, "empty") for answer in ("", " ", None, MISSING, [])]
LOT_ANSWERS = [
    *NO_ANSWERS,
    ("B-1 A+4", "optimal"),
    (["B-1", "A+4"], "optimal"),
    ("B−1,\nA+1,A+1,A+1,\nA+1", "optimal"),
    ("A+1; B-1; A+3", "longer"),
    ("B+1 A+1 A-1 B-1 B+2 A+4", "longer"),
    (["B-1"], "unfinished"),
    ("A+4", "illegal"),
    (2, "malformed"),
    ("2", "malformed"),
    (2.5, "malformed"),
    (True, "malformed"),
    ({"moves": 2}, "malformed"),
    ([["B", -1], ["A", 4]], "malformed"),
    ('First, move "B" up.\nThen drive out.', "malformed"),
    (f"The board is\n{PAR_2}\nso B-1", "malformed"),
]
SET_ANSWERS = [
    *NO_ANSWERS,
    ("0 1 2 3", "optimal"),
    ([0, 1, 2, 3], "optimal"),
    ([[1, 2], [3, 4]], "optimal"),
    (2, "unfinished"),
    ("1,0,2,3", "illegal"),
    ("I give up", "malformed"),
]


def containers(rows, folder):
    """The rows in every container. A Parquet column has one type, so its answers are text."""
    frame = pd.DataFrame(rows, dtype=object)
    as_text = frame.map(str, na_action="ignore")
    as_text[["width", "height"] if "width" in frame else []] = 2
    frame.to_csv(folder / "answers.csv", index=False)
    as_text.to_parquet(folder / "answers.parquet")
    return {
        "list of dicts": rows,
        "DataFrame": pd.DataFrame(rows),
        "records of a DataFrame": pd.DataFrame(rows).to_dict("records"),
        "CSV": folder / "answers.csv",
        "Parquet": folder / "answers.parquet",
        "JSON": write(folder / "answers.json", json.dumps(rows)),
        "JSON Lines": write(folder / "answers.jsonl", "\n".join(map(json.dumps, rows))),
    }


def scores(levels):
    fields = "outcome", "status", "slides", "moves", "solved", "illegal_slide", "claimed_par"
    return [tuple(map(verdict.get, fields)) for verdict in pipeline.audit(levels)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("level", "key", "answers", "certain"),
    [
        (LOT, "attempt", LOT_ANSWERS, (None, "empty")),
        (LOT, "Moves", LOT_ANSWERS, ("A+4", "illegal")),
        (SET, "attempt", SET_ANSWERS, (None, "empty")),
    ],
)
def test_answers_score_the_same_in_every_container(tmp_path, level, key, answers, certain, seed):
    """Each list has the answer `certain`, without which the key might not mean attempts."""
    random = Random(seed)
    chosen = [certain, *random.sample(answers, random.randint(1, len(answers)))]
    random.shuffle(chosen)
    rows = [level if answer is MISSING else level | {key: answer} for answer, _ in chosen]
    expected = scores(rows)
    assert [score[0] for score in expected] == [outcome for _, outcome in chosen]
    for name, levels in containers(rows, tmp_path).items():
        assert scores(levels) == expected, name


def test_slides_in_the_last_row_make_attempts_of_all_the_others(tmp_path):
    rows = [LOT | {"moves": moves} for moves in [2] * 201 + ["B-1 A+4"]]
    for name, levels in containers(rows, tmp_path).items():
        assert [score[0] for score in scores(levels)] == ["malformed"] * 201 + ["optimal"], name


def test_numbers_under_moves_are_claims_of_par_if_no_row_has_slides(tmp_path):
    rows = [LOT | {"moves": moves} for moves in (2, 3, None)]
    for name in ("list of dicts", "DataFrame", "CSV", "Parquet", "JSON", "JSON Lines"):
        found = scores(containers(rows, tmp_path)[name])
        assert [(score[0], score[-1]) for score in found] == [(None, 2), (None, 3), (None, None)]


def test_lots_and_sets_may_share_a_parquet_file(tmp_path):
    rows = [LOT | {"attempt": "B-1 A+4"}, SET | {"attempt": "0 1 2 3"}]
    pd.DataFrame(rows).convert_dtypes().to_parquet(tmp_path / "mixed.parquet")
    assert [score[0] for score in scores(tmp_path / "mixed.parquet")] == ["optimal"] * 2


def test_moves_beside_an_attempt_is_par_or_is_left_unchecked():
    claim, other = judged(text=f"board,moves,attempt\n{PAR_2},3,B-1 A+4\n{PAR_2},B-1,B-1 A+4\n")
    assert (claim["outcome"], claim["status"]) == ("optimal", "wrong_par")
    assert (other["outcome"], other["unchecked"]) == ("optimal", ["the file's own moves"])


def test_a_stray_quote_hides_no_answer():
    text = f'board,attempt\n{PAR_2},"B-1\n{PAR_2},A+4\n{PAR_2},B-1 A+4"\n'
    assert [each["outcome"] for each in judged(text=text)] == ["unfinished", "illegal", "optimal"]
