"""What an audit prints: faults, remarks, the summary and the table."""

import csv
import io
import json
import shutil

import pytest
from auditing import judged, statuses_of
from helpers import PAR_1, PAR_2, PAR_15, PAR_51, run


def test_what_is_not_checked_is_named():
    text = f"name,board,solution,difficulty,best time\na,{PAR_2},U1 R4,3,12\n"
    summary = run("audit", "-", input=text).stdout.splitlines()[-1]
    assert summary.startswith("<stdin>: 1 level: 1 ok; not checked: ")
    assert all(name in summary for name in ("solution (1)", "difficulty (1)", "best time (1)"))
    large = "/".join(["o" * 9] * 2 + ["AA" + "o" * 7] + ["o" * 9] * 6)
    assert judged(text=f"1 {large} 99")[0]["status"] == "wrong_states"
    assert judged(text=f"1 {large} 99", solver="sat")[0]["unchecked"] == ["states"]


def test_attempts_are_graded_and_summed_up():
    answers = ["B-1 A+4", "A+1 B-1 A+3", "A+4", "B-1", ""]
    as_csv = "board,moves\n" + "".join(f"{PAR_2},{moves}\n" for moves in answers)
    as_lines = "".join(json.dumps({"board": PAR_2, "moves": x.split()}) + "\n" for x in answers)
    for text in (as_csv, as_lines):
        assert statuses_of(text=text) == ["ok", "ok", "illegal_move", "unfinished", "unfinished"]
        said = run("audit", "-", input=text).stdout
        assert "solved in 3 moves, 1 over par 2" in said
        assert "attempts: 1 optimal, 1 longer, 1 unfinished, 1 illegal, 1 empty; 2 solved" in said
        assert "2 solved, on average 0.5 over par" in said


def test_the_summary_counts_an_attempt_at_a_broken_level():
    said = run("audit", "-", input=f"board,attempt\n{PAR_2},B-1 A+4\n{PAR_2[1:]},B-1\n").stdout
    assert "attempts: 1 optimal, 1 not scored" in said


def test_the_table_has_each_attempts_outcome():
    printed = run("audit", "-", "--csv", input=f"board,attempt\n{PAR_2},B+1 B+1 A+4").stdout
    row = next(csv.DictReader(io.StringIO(printed)))
    assert (row["outcome"], row["slides"], row["moves"]) == ("optimal", "3", "2")


def test_the_summary_names_what_was_audited(tmp_path, small, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(small, "catalogue")
    assert run("audit").stdout == "catalogue: 20 levels: 20 ok\n"
    assert "books/level1: cannot be read" in run("solve", "books/level1").stderr


def test_csv_has_excels_mark_only_if_it_needs_it():
    for name in ("Müller", "Miller"):
        printed = run("audit", "-", "--csv", input=f"name,board\n{name},{PAR_1[1:]}").stdout
        assert printed.startswith("status" if name.isascii() else "\ufeffstatus")


@pytest.mark.parametrize(
    ("claims", "remark"),
    [
        ((2, 3, 16, 52), "one move more"),
        ((7, 8, 9, 10), "level number"),
        ((4, 5, 17, 81), "count cells"),
    ],
)
def test_pars_that_are_all_off_in_one_way_get_one_remark_and_each_its_own_fault(claims, remark):
    boards = PAR_1, PAR_2, PAR_15, PAR_51
    result = run("audit", "-", input="\n".join(map("{} {}".format, claims, boards)))
    assert (result.exit_code, result.stdout.count(remark)) == (1, 1)
    assert result.stdout.count("wrong_par:") == 4


def test_pars_that_are_off_in_several_ways_are_each_reported():
    text = f"2 {PAR_1}\n3 {PAR_2}\n16 {PAR_15}\n50 {PAR_51}"
    lines = run("audit", "-", input=text).stdout.splitlines()
    assert [line.split(":")[1] for line in lines if "wrong_par:" in line] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@me"])
def test_a_name_never_becomes_a_formula(name):
    result = run("audit", "-", "--csv", input=f"name,board\n{name},{PAR_1}")
    assert next(csv.DictReader(io.StringIO(result.stdout)))["name"] == "'" + name
