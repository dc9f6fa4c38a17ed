"""Each check of the Tetravex judge, called directly."""

from dataclasses import replace
from itertools import permutations

import pytest
from helpers import LEVELS

from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import TooLargeError, Where
from pipeline.core.values import Band
from pipeline.puzzles.tetravex.check.judge import LIMITS, QUICK_LIMIT, SolutionCount, judge
from pipeline.puzzles.tetravex.model import Grade, TileSet
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.record import SetRecord

EASY, MEDIUM, HARD = (
    next(each for each in LEVELS["tetravex"] if each["grade"] == grade)
    for grade in ("easy", "medium", "hard")
)
JUDGE = "pipeline.puzzles.tetravex.check.judge"
TWO_WAYS = TileSet.of(2, 1, [(0, 1, 0, 2), (0, 2, 0, 1)])
ANY_ORDER = TileSet.of(7, 1, [(top, 0, 0, 0) for top in range(7)])


def judged(tile_set, options=None, **fields):
    entry = SetEntry(where=Where("test"), level=tile_set, **fields)
    return judge(entry, options or SolverOptions())


def level_of(row):
    return TileSet.of(row["width"], row["height"], row["tiles"])


def claimed(row, without=("effort",), band=None, revision=2, **changes):
    """Judge a published set. Its effort is left out, because that needs the compiled grader."""
    fields = {name: value for name, value in (row | changes).items() if name not in without}
    claims, faults = SetRecord.claims(fields)
    assert not faults
    return judged(level_of(row), claims=claims, band=band, revision=revision)


@pytest.mark.parametrize("row", [EASY, MEDIUM, HARD], ids=lambda row: row["grade"])
def test_a_sound_set(row):
    verdict = claimed(row)
    assert (verdict.status, verdict.solutions, verdict.unchecked) == ("ok", 1, [])
    assert (verdict.identity, verdict.grade) == (row["id"], row["grade"])
    assert (verdict.solution, verdict.solver, verdict.hints) == (row["solution"], "referee", None)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"solution": EASY["solution"][::-1]}, "wrong_solution"),
        ({"grade": "medium"}, "wrong_tier"),
        ({"band": Band(Grade.HARD, Grade.HARD)}, "wrong_tier"),
        ({"band": Band(Grade.EASY, Grade.EASY)}, "ok"),
        ({"id": HARD["id"]}, "wrong_id"),
        ({"symbols": 1}, "wrong_symbols"),
        ({"symbols": 2}, "ok"),
        ({"symbols": 26}, "ok"),
        ({"symbols": 27}, "wrong_symbols"),
        ({"hints": EASY["hints"][:-1]}, "wrong_hints"),
        ({"faces": [["a"] * 4] * 4}, "wrong_faces"),
    ],
)
def test_each_claim_is_checked(change, status):
    assert claimed(EASY, **change).status == status


@pytest.mark.parametrize(("row", "grade"), [(MEDIUM, Grade.EASY), (HARD, Grade.MEDIUM)])
def test_hints_may_use_no_rule_above_the_grade(monkeypatch, row, grade):
    monkeypatch.setattr(f"{JUDGE}.grade_of", lambda *_: grade)
    assert claimed(row, grade=grade.word).status == "wrong_hints"


def test_only_the_first_revision_may_lack_its_chains():
    assert claimed(HARD, chains=[]).status == "wrong_hints"
    assert claimed(HARD, chains=[], revision=1).status == "ok"
    assert claimed(HARD, chains=HARD["chains"][:1], revision=1).status == "wrong_hints"
    assert claimed(HARD, without=("effort", "chains")).status == "wrong_hints"


def test_claims_that_cannot_be_checked_are_named(monkeypatch):
    assert claimed(HARD, without=("effort", "hints")).unchecked == ["chains"]
    monkeypatch.setattr(f"{JUDGE}.grade_of", lambda *_: None)
    assert claimed(EASY).unchecked == ["grade", "tier"]
    assert claimed(HARD, without=("effort", "hints")).unchecked == ["chains", "grade", "tier"]


def test_a_claim_of_effort_is_checked_or_reported_unchecked(monkeypatch):
    def too_large(_):
        raise TooLargeError("too many tiles")

    grader = "pipeline.puzzles.tetravex.sweep.solver.effort_of"
    monkeypatch.setattr(grader, lambda _: 7)
    assert claimed(EASY, without=(), effort=7).status == "ok"
    assert claimed(EASY, without=(), effort=8).status == "wrong_effort"
    monkeypatch.setattr(grader, too_large)
    assert claimed(EASY, without=()).unchecked == ["effort"]


@pytest.mark.parametrize(
    ("tile_set", "limit", "status", "solutions", "more"),
    [
        (TWO_WAYS, None, "ambiguous", 2, None),
        (TWO_WAYS, 3, "too_large", None, None),
        (ANY_ORDER, 9, "ambiguous", 2, True),
        (ANY_ORDER, None, "ambiguous", 1000, True),
        (TileSet.of(2, 1, [(0, 1, 2, 3)] * 2), None, "unsolvable", 0, None),
    ],
)
def test_only_a_finished_count_of_one_is_ok(tile_set, limit, status, solutions, more):
    verdict = judged(tile_set, SolverOptions(limit=limit))
    assert (verdict.status, verdict.solutions, verdict.more_solutions) == (status, solutions, more)


def test_the_limit_of_the_sat_solver_does_not_apply_to_sets():
    assert judged(level_of(EASY), SolverOptions("sat", 1)).status == "ok"


def test_duplicates_have_the_same_tiles_and_the_same_fixed_ones():
    sets = [TWO_WAYS, replace(TWO_WAYS, fixed=(0,)), replace(TWO_WAYS, fixed=(1,)), ANY_ORDER]
    identities = [judged(each).identity for each in sets]
    assert len(set(identities)) == 4
    assert judged(TWO_WAYS.arranged([1, 0])).identity == identities[0]


def test_an_unsolvable_set_is_tried_with_its_sides_in_other_orders():
    misread = TileSet.of(3, 3, [(n, w, e, s) for n, e, s, w in MEDIUM["tiles"]])
    verdict = judged(misread, sides="NESW")
    assert (verdict.status, verdict.solvable_sides) == ("unsolvable", "NWES")
    assert "--sides NWES" in verdict.faults[0].message


def test_every_order_of_sides_is_tried():
    tiles = [(0, 1, 2, 3), (4, 5, 6, 1), (7, 8, 9, 5)]
    for order in permutations(range(4)):
        misread = TileSet.of(3, 1, [[tile[side] for side in order] for tile in tiles])
        verdict = judged(misread, sides="NESW")
        assert verdict.status == "ok" or verdict.solvable_sides


def test_a_set_is_explained_on_request():
    assert judged(level_of(EASY), SolverOptions(explain=True)).hints


@pytest.mark.parametrize(
    ("width", "options", "turns"),
    [
        (8, SolverOptions(), [("referee", QUICK_LIMIT), *reversed(LIMITS.items())]),
        (9, SolverOptions(), [("referee", LIMITS["referee"])]),
        (8, SolverOptions(limit=5), [("referee", 5)]),
        (8, SolverOptions("sweep", 5), [("sweep", 5)]),
        (9, SolverOptions("sweep", 5), [("referee", 5)]),
    ],
)
def test_the_solvers_that_a_set_is_given_to(monkeypatch, width, options, turns):
    """The sweep takes sets of up to 64 tiles."""
    taken = []

    def give_up(_, turn):
        taken.append(turn)
        return SolutionCount(turn.solver, [], "gave up")

    monkeypatch.setattr(f"{JUDGE}._take_turn", give_up)
    (fault,) = judged(TileSet.of(width, 8, [(0, 0, 0, 0)] * width * 8), options).faults
    assert (taken, fault.status) == (turns, "too_large")
    assert "raise --limit" in fault.message
    assert ("use --solver sweep" in fault.message) == (options.solver != "sweep")


def test_two_solutions_stand_when_later_solvers_find_fewer(monkeypatch):
    counts = (SolutionCount("referee", found, "gave up") for found in ([[0, 1], [1, 0]], [], []))
    monkeypatch.setattr(f"{JUDGE}._take_turn", lambda *_: next(counts))
    assert judged(TWO_WAYS).status == "ambiguous"


def test_the_referee_does_not_leave_its_work_to_the_sweep(monkeypatch):
    monkeypatch.setattr("pipeline.puzzles.tetravex.sweep.solver.solutions", lambda *_: iter([]))
    assert judged(TWO_WAYS, SolverOptions("referee")).solutions == 2
    assert judged(TWO_WAYS, SolverOptions("sweep")).solutions == 0


def test_a_set_in_the_wrong_tier_is_told_its_grade():
    (fault,) = claimed(EASY, band=Band(Grade.HARD, Grade.HARD)).faults
    assert "the grade is easy" in fault.message
