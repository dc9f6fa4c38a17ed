"""Files that tempt a reader to guess. Each gets the right answer, or a refusal that is true."""

import json
import re

import pytest
from auditing import judged, statuses_of
from editing import EASY, OWN_LOTS, build_into
from helpers import PAR_2, ROOT, write

import pipeline

GUESSES = ROOT / "tests" / "layouts" / "guesses"
TILES = [str(at * 7919 % 9000 + 1000) for at in range(169)]
SOLVED = "ooooooooooooooooAAoooooooooooooooooo"


@pytest.mark.parametrize(
    ("name", "options", "answers", "words"),
    [
        ("exit-255.ts", {}, ["invalid", 7, "invalid", 5], "far off the board"),
        ("implied-red.xml", {}, ["ambiguous"], "add it if it is missing"),
        ("red-on-first-line.txt", {}, ["ambiguous"], "convert"),
        ("red-on-first-line.txt", {"columns": "length,col,row,_,direction"}, ["ambiguous"], "red"),
        ("small-x-red.txt", {}, [5], ""),
        ("two-reds.txt", {}, ["ambiguous"], "--red A or --red X"),
        ("mistyped-key.json", {}, ["invalid"], "no y, but 'yy'"),
        ("states-unknown.txt", {}, ["unreadable"], "--columns board,states"),
        ("states-unknown.txt", {"columns": "board,states"}, [5, "unsolvable", 4], ""),
        ("three-decimals.csv", {}, [2], ""),
        ("raw-strings.cs", {}, [5, 5], ""),
        ("exit-cell-from-1.json", {}, [5], ""),
        ("minified.json", {}, [5, "wrong_par", 6, 7], '"name": "level 2"'),
        ("list.dart", {}, [8, 5, 5], ""),
        ("empty-tail.js", {}, [14, 7], ""),
        ("lots-key.json", {}, ["unsolvable"], ""),
        ("own-looking.csv", {}, [2], ""),
    ],
)
def test_the_answer_is_right_or_the_refusal_is_true(name, options, answers, words):
    found = judged(GUESSES / name, **options)
    assert [x["par"] if x["status"] == "ok" else x["status"] for x in found] == answers
    assert words in json.dumps(found)


@pytest.mark.parametrize(
    "name",
    [
        *("five-number-head.dat", "size-vehicles-line.txt", "blanks-and-o.txt", "cell-shapes.txt"),
        *("boards.c", "braces.txt", "saved-set.txt"),
    ],
)
def test_an_unknown_layout_is_called_just_that(name):
    (verdict,) = judged(GUESSES / name)
    assert re.match("this layout is not read[;:].* convert each level", verdict["message"])


@pytest.mark.parametrize(
    ("name", "options", "answers", "words"),
    [
        ("x-is-empty.txt", {}, ["ambiguous"], "no empty cell"),
        ("red-left-out.xml", {}, ["ambiguous"], "not in the exit's usual lane"),
        ("red-left-out.xml", {"red": "A"}, [2], ""),
        ("marker-ignored.json", {}, ["ambiguous"], "--red 0 or --red 1"),
        ("exit-advice.json", {"exit": "top"}, [2, 2], "at the bottom, as it states"),
        ("one-red-label.json", {}, [2, 9, 5], "M is taken to be red"),
        ("digits-run-into-letters.txt", {}, [3], ""),
        ("hint-differs-by-line.txt", {}, ["unreadable"], 'try --columns col,row,length,upright"'),
        ("hint-differs-by-line.txt", {"columns": "col,row,length,upright"}, [2, 9, 4], ""),
        ("number-keys.js", {}, [9, 2], ""),
        ("blank-and-o.txt", {}, ["invalid"], "o may be a vehicle"),
        ("three-number-header.txt", {}, [9], ""),
        ("encoded-board.json", {}, ["unreadable"], "this layout is not read"),
        ("program-not-levels.py", {}, ["unreadable"], "no level"),
        ("phantom-red.json", {}, [9], '"unchecked": ["primary"]'),
    ],
)
def test_a_convention_never_overrules_the_file(name, options, answers, words):
    found = judged(GUESSES.with_name("more-guesses") / name, **options)
    assert [x["par"] if x["status"] == "ok" else x["status"] for x in found] == answers
    assert words in json.dumps(found)


def test_the_only_truck_is_not_singled_out_by_its_type():
    rows = [(2, 0, 2, "h", 1), (0, 3, 3, "v", 2), (0, 0, 2, "h", 1), (4, 0, 2, "v", 1)]
    cars = [dict(zip(("row", "col", "length", "dir", "type"), x, strict=True)) for x in rows]
    assert [each["par"] for each in judged(text=json.dumps({"cars": cars}))] == [2]


def test_a_is_red_in_any_row_only_in_lines_such_as_ours():
    board = "AAoBoooCCBoooDDBooooEFFFooEGooHHHGoo"
    assert statuses_of(text=board) == ["ambiguous"]
    (verdict,) = judged(text=f"1 {board} 1")
    assert (verdict["status"], verdict["solution"][-1][0]) == ("wrong_par", "A")


def test_a_file_has_one_letter_for_its_red_cars():
    with_x = [OWN_LOTS[7].replace("A", "X"), PAR_2.replace("A", "X")]
    assert statuses_of(text="\n".join([*with_x, OWN_LOTS[6]])) == ["ok", "ok", "invalid"]


def test_a_field_may_be_missing_only_where_the_file_leaves_out_every_zero():
    red, other = {"y": 2, "len": 2, "dir": "h"}, {"x": 3, "len": 3, "dir": "v"}
    assert judged(text=json.dumps([red, other]))[0]["par"] == 2
    assert statuses_of(text=json.dumps([red | {"x": 0}, other])) == ["invalid"]


def test_a_lot_that_starts_solved_fails_an_audit_but_can_be_solved():
    assert statuses_of(SOLVED) == ["starts_solved"]
    assert (pipeline.solve(SOLVED)["status"], pipeline.solve(SOLVED)["par"]) == ("ok", 0)


@pytest.mark.parametrize("option", ["--include", "--exclude"])
def test_a_build_refuses_and_notes_what_an_audit_does(tmp_path, option):
    def said(text):
        files = "--config", write(tmp_path / "c.toml", EASY), option, write(tmp_path / "f", text)
        return build_into(tmp_path / "pack", *files).stderr

    assert "starts_solved" in said(SOLVED)
    assert "wrong_par: par is 7, not 8" in said(f"8 {OWN_LOTS[7]}")
    assert "Q is taken to be red" in said(OWN_LOTS[7].replace("A", "Q"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("13 13\n" + "\n".join(map(" ".join, TILES)), "each side must be 1 to 12"),
        ("\n".join(TILES), "each side must be 1 to 12"),
        ("o" * 1_000_001, "longer than the limit of 1,000,000 characters"),
    ],
    ids=["set", "packed set", "line"],
)
def test_input_past_a_limit_is_told_the_limit(text, words):
    assert words in judged(text=text)[0]["message"]


def test_a_long_quoted_cell_is_read():
    assert statuses_of(text=f'note,board,par\n"{"so, " * 35_000}",{PAR_2},2\n') == ["ok"]
