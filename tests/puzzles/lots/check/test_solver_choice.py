"""Passing a level from one solver to the next."""

import csv
import io
import json

import pytest
from auditing import judged
from helpers import DATA, LEVELS, PAR_2, needs_data, run

import pipeline
from pipeline.puzzles.lots.check import solver_choice as solving
from pipeline.puzzles.lots.check.sat import par_bounds as search
from pipeline.puzzles.tetravex.check import judge as set_judge

PAR_3_OF_7 = "ooooooo ooooBoo AAooBCo oooooCo oooDDoo EEooooo ooooooo".replace(" ", "")
WALLED_IN = "ooooxoo ooooBoo AAooBoo ooooxoo oooDDoo EEooooo oFFoooo".replace(" ", "")
"""Unsolvable, for a reason that does not show in the red car's row."""


@pytest.fixture
def _early_hand_off(monkeypatch):
    monkeypatch.setattr(solving, "QUICK_LIMIT", 1)
    monkeypatch.setattr(set_judge, "QUICK_LIMIT", 1)


@pytest.fixture
def _no_sweep(monkeypatch):
    monkeypatch.setattr(solving, "SWEEP_SIDE", 0)


@pytest.mark.usefixtures("_early_hand_off")
def test_a_level_is_passed_on_only_if_no_option_chooses():
    for level in (PAR_3_OF_7, json.dumps(LEVELS["tetravex"][0])):
        for options, name in [
            ({}, "sweep"),
            ({"solver": "referee"}, "referee"),
            ({"limit": 100_000}, "referee"),
        ]:
            (found,) = judged(text=level, **options)
            assert (found["status"], found["solver"]) == ("ok", name)
            assert ("answered by" in found.get("message", "")) == (not options)


@pytest.mark.usefixtures("_early_hand_off", "_no_sweep")
def test_every_report_names_the_solver():
    assert run("solve", PAR_3_OF_7).stdout.startswith("par 3; answered by the sat solver\n")
    table = run("audit", "-", "--csv", input=f"{PAR_3_OF_7}\n{PAR_2}").stdout
    assert [row["solver"] for row in csv.DictReader(io.StringIO(table))] == ["sat", "referee"]
    assert "par 3" in run("show", PAR_3_OF_7, "--solution").stdout


@pytest.mark.usefixtures("_early_hand_off", "_no_sweep")
def test_an_attempt_at_a_lot_that_was_passed_on():
    found = pipeline.solve(PAR_3_OF_7, moves="B-1")
    assert (found["status"], found["par"], found["remaining"]) == ("unfinished", 3, 2)


@pytest.mark.usefixtures("_early_hand_off", "_no_sweep")
def test_the_referee_still_proves_a_large_lot_unsolvable(monkeypatch):
    monkeypatch.setattr(search, "MOST_ROUNDS", 9)
    found = pipeline.solve(WALLED_IN)
    assert (found["status"], found["solver"]) == ("unsolvable", "referee")


@pytest.mark.usefixtures("_early_hand_off")
@pytest.mark.parametrize("solver", [None, "sat"])
def test_duplicates_are_found_among_lots_that_were_passed_on(solver):
    text = f"{PAR_3_OF_7}\n{PAR_3_OF_7.replace('EEo', 'oEE')}"
    found = judged(text=text, solver=solver)
    assert [each["status"] for each in found] == ["ok", "duplicate"]


def test_sat_leaves_sets_to_the_other_solvers():
    text = json.dumps(LEVELS["tetravex"][0])
    (found,) = judged(text=text, solver="sat", limit=1)
    assert (found["status"], found["solver"]) == ("ok", "referee")


@needs_data
@pytest.mark.slow
def test_plain_solve_proves_the_largest_amsterdam_board():
    found = pipeline.solve(DATA / "lots" / "Rushhour12x12_7.csv")
    assert (found["par"], found["solver"]) == (25, "sat")
