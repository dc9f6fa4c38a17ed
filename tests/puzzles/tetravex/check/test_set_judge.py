"""The verdicts on Tetravex sets."""

import pytest
from auditing import export_of, judged, reported
from helpers import DATA, LEVELS, needs_data

SET = next(each for each in LEVELS["tetravex"] if each["width"] == 3)
SOLVERS = pytest.mark.parametrize("solver", ["referee", "sweep"])
TWO_WAYS = {
    "width": 2,
    "height": 2,
    "tiles": [[1, 2, 3, 4], [5, 6, 7, 2], [3, 8, 1, 9], [7, 0, 5, 8]],
}


@SOLVERS
@pytest.mark.parametrize(
    ("change", "status", "solutions"),
    [
        ({}, "ok", 1),
        ({"tiles": [[0, 1, 2, 3]] * 9}, "unsolvable", 0),
        (TWO_WAYS, "ambiguous", 2),
        ({"solution": SET["solution"][::-1]}, "wrong_solution", 1),
        ({"solution": [0] * 9}, "wrong_solution", 1),
        ({"tier": "hard"}, "wrong_tier", 1),
        ({"id": "tet-0"}, "wrong_id", 1),
    ],
)
def test_faults_in_a_set(change, status, solutions, solver):
    text = export_of(tetravex=[SET | change])
    (verdict,) = judged(text=text, solver=solver)
    assert (verdict["status"], verdict["solutions"]) == (status, solutions)
    assert reported(text=text, solver=solver).exit_status == int(status != "ok")


@pytest.mark.slow
@needs_data
@SOLVERS
def test_the_reference_sets(solver):
    several = {"avignon_2x2_duplicates": 6, "ddorn_4x4_donut": 42, "bdd_nswe_2x2_surplus": None}
    for path in sorted((DATA / "tetravex").glob("*.txt")):
        if "8x8" not in path.name or solver == "sweep":
            (verdict,) = judged(path, solver=solver)
            assert verdict.get("solutions") == several.get(path.stem, 1), path.name
            assert "solutions" in verdict or "5 tiles for the 4 cells" in verdict["message"]
