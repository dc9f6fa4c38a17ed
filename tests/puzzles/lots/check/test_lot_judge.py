"""The verdicts on lots."""

import pytest
from auditing import export_of, judged, reported
from helpers import DATA, LEVELS, PAR_2, PAR_15, PAR_51, UNSOLVABLE, needs_data

LOT, OTHER_LOT = LEVELS["lots"][12:14]
SOLVERS = pytest.mark.parametrize("solver", ["referee", "sweep"])


@SOLVERS
@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "ok"),
        ({"par": LOT["par"] + 1}, "wrong_par"),
        ({"par": LOT["par"] - 1}, "wrong_par"),
        ({"solution": LOT["solution"][::-1]}, "wrong_solution"),
        ({"solution": LOT["solution"][:-1]}, "wrong_solution"),
        ({"solution": [*LOT["solution"], "A-1"]}, "wrong_solution"),
        ({"tier": "hard"}, "wrong_tier"),
        ({"tier": "unheard of"}, "wrong_tier"),
        ({"id": OTHER_LOT["id"]}, "wrong_id"),
        ({"vehicles": OTHER_LOT["vehicles"]}, "wrong_vehicles"),
        ({"vehicles": LOT["vehicles"][:-1]}, "wrong_vehicles"),
        ({"board": UNSOLVABLE}, "unsolvable"),
    ],
)
def test_faults_in_a_lot(change, status, solver):
    text = export_of(lots=[LOT | change])
    (verdict,), report = judged(text=text, solver=solver), reported(text=text, solver=solver)
    assert (verdict["status"], report.exit_status) == (status, int(status != "ok"))
    assert status in report.text


@SOLVERS
def test_state_counts_are_checked(solver):
    (verdict,) = judged(text=f"15 {PAR_15} 228", solver=solver)
    assert (verdict["status"], verdict["states"]) == ("wrong_states", 227)


def test_a_sweep_of_many_lots_leaves_none_unanswered(monkeypatch):
    wide = "/".join(["o" * 9] * 2 + ["AA" + "o" * 7] + ["o" * 9] * 6)
    text = "\n".join([PAR_2, PAR_15, wide, PAR_51, UNSOLVABLE])
    monkeypatch.setattr("pipeline.puzzles.lots.check.solver_choice._BATCH_LIMIT", 100)
    found = judged(text=text, solver="sweep", limit=1000)
    assert [each.get("par", each["status"]) for each in found] == [
        2,
        15,
        1,
        "too_large",
        "unsolvable",
    ]
    assert found[2]["solver"] == "referee"
    assert "passed 1,000 positions" in found[3]["message"]


@needs_data
def test_the_reference_lots():
    lots = DATA / "lots"
    pars = "8 8 14 9 9 9 13 12 12 17 25 17 16 17 23 21 24 25 22 10 21 26 29 25 27 28 28 30 31 32 "
    pars += "37 37 40 43 43 44 47 48 50 51"
    assert [str(each["par"]) for each in judged(lots / "jams.txt")] == pars.split()
    for name, par in (("6x6_1", 21), ("6x6_2", 15), ("9x9_4", 27)):
        assert judged(lots / f"Rushhour{name}.csv")[0]["par"] == par
    for name in ("9x9_6", "12x12_7"):
        (verdict,) = judged(lots / f"Rushhour{name}.csv", limit=20_000)
        assert verdict["status"] == "too_large"
    numbered = reported(lots / "numbered-levels.txt", solver="sweep").text
    assert (":57: wrong_par: par is 60" in numbered, numbered.count("level number")) == (True, 1)
    assert "wrong_states" not in numbered
    # B and J share a row, and cannot both make way for the trucks I and Z.
    assert judged(lots / "side-exit.txt")[0]["status"] == "unsolvable"
