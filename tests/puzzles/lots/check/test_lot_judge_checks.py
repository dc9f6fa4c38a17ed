"""Each check of the lot judge, on lots that are small enough to solve by eye."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from helpers import LEVELS, PAR_2, PAR_15, UNSOLVABLE, rows_of

from pipeline.contract.verdict import Attempt, ClaimedPar, SolverOptions
from pipeline.core.errors import Where
from pipeline.core.values import Band
from pipeline.puzzles.lots.check import solver_choice
from pipeline.puzzles.lots.check.bounds import Bounds
from pipeline.puzzles.lots.check.identity import space_of
from pipeline.puzzles.lots.check.judge import _solved, judge, judge_all
from pipeline.puzzles.lots.check.solver_choice import Solved
from pipeline.puzzles.lots.model import Move
from pipeline.puzzles.lots.read.entry import lot_entry
from pipeline.puzzles.lots.record import LotRecord
from pipeline.puzzles.lots.referee.breadth_first import solve
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

DEFAULT = SolverOptions()
SOLUTION = [Move("B", -1), Move("A", 4)]
TRUCK_UP = "oooo/oooo/oooo/AAoB/oooB/oooB"


@pytest.fixture(autouse=True)
def _forget_positions():
    """Some tests here replace the solver."""
    _solved.cache_clear()
    yield
    _solved.cache_clear()


def entry_of(board, claims=None, **fields):
    rows = board.split("/") if "/" in board else rows_of(board)
    record, faults = LotRecord.claims(claims or {})
    assert not faults
    return replace(lot_entry(Where("test"), rows, "A"), claims=record, **fields)


def judged(board, claims=None, limit=None, **fields):
    return judge(entry_of(board, claims, **fields), SolverOptions(limit=limit))


def space(board):
    family = judged(board).family
    return family.key, space_of(family.packed, DEFAULT)


def test_a_sound_lot():
    verdict = judged(PAR_2, {"par": 2})
    assert (verdict.status, verdict.par, verdict.solution) == ("ok", 2, SOLUTION)
    assert (verdict.solver, verdict.claimed_par, verdict.claimed_states) == ("referee", 2, None)
    assert verdict.par_claim == ClaimedPar(2, 2, counts_cells=False)


def test_a_batch_has_the_verdicts_of_its_lots():
    entries = [entry_of(PAR_2), entry_of(UNSOLVABLE)]
    verdicts = judge_all(entries, DEFAULT)
    assert verdicts == [judge(entry, DEFAULT) for entry in entries]
    assert [(each.status, each.solver) for each in verdicts] == [
        ("ok", "referee"),
        ("unsolvable", "referee"),
    ]


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        ("A+1 B-1 A+3", "takes 3 moves, and par is 2"),
        ("B-1 A+1 A+3", "takes 3 moves, and par is 2"),
        ("B-1 A+3", "does not bring"),
        ("B-1 A+5", "illegal at move 2"),
    ],
)
def test_a_stored_solution_must_solve_the_lot_at_par(solution, cause):
    (fault,) = judged(PAR_2, {"solution": solution.split()}).faults
    assert (fault.status, cause in fault.message) == ("wrong_solution", True)


def test_any_solution_at_par_is_accepted():
    assert judged(PAR_2, {"solution": ["B+2", "A+4"]}).status == "ok"


def test_each_field_of_a_published_lot_is_checked():
    lot, other = LEVELS["lots"][:2]
    true = {name: lot[name] for name in ("id", "par", "vehicles", "tier")}
    assert judged(lot["board"], true, band=Band(6, 6)).status == "ok"
    assert judged(lot["board"], true, band=Band(7, 9)).status == "wrong_tier"
    for name, value in [
        ("id", other["id"]),
        ("par", lot["par"] + 1),
        ("vehicles", [*lot["vehicles"], lot["vehicles"][0]]),
        ("vehicles", [lot["vehicles"][0] | {"col": 1}, *lot["vehicles"][1:]]),
    ]:
        assert judged(lot["board"], true | {name: value}).status == f"wrong_{name}"


@pytest.mark.parametrize(
    ("counted", "status", "unchecked"),
    [(14, "ok", []), (15, "wrong_states", []), (None, "ok", ["states"])],
)
def test_a_claim_of_states_is_checked_or_reported_unchecked(
    monkeypatch, counted, status, unchecked
):
    monkeypatch.setattr("pipeline.puzzles.lots.check.judge._count_states", lambda *_: counted)
    verdict = judged(PAR_2, {"states": 14})
    assert (verdict.status, verdict.unchecked, verdict.claimed_states) == (status, unchecked, 14)
    assert judged(PAR_2).states is None


@pytest.mark.parametrize(
    ("tags", "revision", "status"),
    [
        ("truck_goes_up truck_blocks_exit", 2, "ok"),
        ("truck_goes_up truck_blocks_exit truck_goes_up", 2, "wrong_tags"),
        ("truck_goes_up truck_blocks_exit cars_only", 2, "wrong_tags"),
        ("truck_goes_up", 2, "wrong_tags"),
        ("truck_goes_up", 1, "ok"),
        ("truck_blocks_exit", 1, "wrong_tags"),
    ],
)
def test_each_earned_tag_is_listed_once(tags, revision, status):
    verdict = judged(TRUCK_UP, {"tags": tags.split()}, revision=revision)
    assert verdict.status == status
    assert all("are truck_goes_up, truck_blocks_exit," in each.message for each in verdict.faults)


def test_tags_are_checked_when_another_solver_answers(monkeypatch):
    monkeypatch.setattr(solver_choice, "solve", lambda *_: Solved("sat", Bounds(2, SOLUTION)))
    assert judged(PAR_2, {"tags": ["red_reverses"]}).status == "wrong_tags"
    verdict = judged(PAR_2, {"tags": ["red_reverses"]}, limit=1)
    assert (verdict.status, verdict.unchecked) == ("ok", ["tags"])


def test_positions_of_one_state_space_are_known_by_their_number():
    assert space("oooB/AAoB/oooo/oooo") == space("oooo/oAAo/oooC/oooC")
    assert space("AAoo/oooo/BBCC/oooo") == space("AAoo/oooo/CCBB/oooo")
    assert space("AAooo/ooooo/BBxoo") != space("AAooo/ooooo/ooxBB")


@pytest.mark.parametrize(
    "boards",
    [
        ("AAoB/oooB/oooo/oooo", "AAoB/oooB/oooo/xooo", "AAoB/oooB/oooo/oxoo"),
        ("AAoo/oooo/BBoo/oooo", "BBoo/oooo/AAoo/oooo", "AAoo/oooo/BBBo/oooo"),
        ("AAoo/oooo/BBoo/oooo", "AAoo/oooo/oooo/BBoo", "AAoo/oooo/ooBo/ooBo"),
        ("AAoo/oooo/oooo", "AAoo/oooo/oooo/oooo", "AAooo/ooooo/ooooo"),
        ("BBoo/oooo/AAoo", "Booo/Booo/oAAo", "oBoo/oBoo/AAoo"),
    ],
    ids=["walls", "red car and length", "lane", "size", "orientation"],
)
def test_lots_that_differ_are_no_duplicates(boards):
    verdicts = [judged(board) for board in boards]
    assert len({verdict.identity for verdict in verdicts}) == 3
    assert len({verdict.family.key for verdict in verdicts}) == 3


@pytest.mark.parametrize(
    ("claimed", "statuses"),
    [(1, ["wrong_par", "too_large"]), (15, ["too_large"]), (99, ["too_large"])],
)
def test_a_lower_bound_refutes_a_par_but_confirms_none(claimed, statuses):
    verdict = judged(PAR_15, {"par": claimed}, limit=50)
    assert [fault.status for fault in verdict.faults] == statuses
    assert (verdict.par, verdict.par_at_most, verdict.solver) == (None, None, None)
    assert verdict.as_json()["message"].count(f"at least {verdict.par_at_least},") == 1


def test_bounds_include_both_ends():
    bounds = Bounds(2, SOLUTION * 2)
    assert [par for par in range(7) if bounds.allow(par)] == [2, 3, 4]
    assert (bounds.par, str(bounds)) == (None, "par is from 2 to 4")
    assert (Bounds(2, SOLUTION).par, Bounds().allow(0)) == (2, True)


def test_a_false_par_that_counts_cells_is_recognised():
    """The shortest solution travels 5 cells, and other tools may find one up to 2 longer."""
    claims = [judged(PAR_2, {"par": par}).par_claim for par in range(1, 10)]
    assert [claim.claimed for claim in claims if claim.counts_cells] == [5, 6, 7]


@pytest.mark.parametrize(
    ("slides", "status", "attempt", "words"),
    [
        ("b-1 A+1 A+3", "ok", Attempt("optimal", 3, 2, True, None, 0), "in 2 moves, at par"),
        ("A+1 B-1 A+3", "ok", Attempt("longer", 3, 3, True, None, 1), "1 over par 2"),
        ("B+1 A+1 A-1 B-1 B+2 A+4", "ok", Attempt("longer", 6, 2, True, None, 0), "slides back"),
        ("B+3 B-1 A+4", "ok", Attempt("longer", 3, 2, True, None, 0), "slides back"),
        ("B-1", "unfinished", Attempt("unfinished", 1, 1), "A+4, with 1 to go"),
        ("B-1 B+1", "unfinished", Attempt("unfinished", 2, 0), "with 2 to go"),
        ("", "unfinished", Attempt("empty", 0, 0), "with 2 to go"),
        ("A+1 A+1 B-1", "illegal_move", Attempt("illegal", 3, 1, illegal_slide=2), "slide 2"),
        ("Q+1", "illegal_move", Attempt("illegal", 1, 0, illegal_slide=1), "no vehicle Q"),
        ("what", "illegal_move", Attempt("malformed", 0, 0, illegal_slide=1), "slide 1"),
        ("B+0", "illegal_move", Attempt("malformed", 0, 0, illegal_slide=1), "slide 1"),
        ("B-1A+4", "illegal_move", Attempt("malformed", 0, 0, illegal_slide=1), "slide 1"),
        ("A+4 wins", "illegal_move", Attempt("malformed", 1, 0, illegal_slide=1), "'wins'"),
    ],
)
def test_an_attempt(slides, status, attempt, words):
    verdict = judged(PAR_2, attempt=slides)
    assert (verdict.status, verdict.attempt) == (status, attempt)
    assert words in verdict.as_json()["message"]


def test_an_attempt_is_replayed_when_par_is_unknown():
    solved = judged(PAR_2, limit=1, attempt="A+1 B-1 A+3")
    assert (solved.attempt, solved.notes) == (Attempt(None, 3, 3, True), ["solved in 3 moves"])
    illegal = judged(PAR_2, limit=1, attempt="A+4")
    assert [fault.status for fault in illegal.faults] == ["illegal_move", "too_large"]
    assert illegal.attempt == Attempt("illegal", 1, 0, illegal_slide=1)


@pytest.mark.parametrize(
    ("at_least", "slides", "outcome"),
    [(1, "B-1 A+4", None), (2, "B-1 A+4", "optimal"), (1, "A+1 B-1 A+3", "longer")],
)
def test_bounds_of_par_decide_an_outcome_only_if_they_prove_it(
    monkeypatch, at_least, slides, outcome
):
    unproved = Solved("sat", Bounds(at_least, SOLUTION), "gave up")
    monkeypatch.setattr(solver_choice, "solve", lambda *_: unproved)
    assert judged(PAR_2, attempt=slides).attempt.outcome == outcome


def test_an_unfinished_attempt_hides_no_other_fault():
    verdict = judged(PAR_2, {"par": 3}, attempt="B-1")
    assert [fault.status for fault in verdict.faults] == ["wrong_par", "unfinished"]


def test_no_next_move_is_called_best_without_proof(monkeypatch):
    unproved = Solved("sat", Bounds(1, SOLUTION), "gave up")
    answers = iter([Solved("sat", Bounds(2, SOLUTION)), unproved])
    monkeypatch.setattr(solver_choice, "solve", lambda *_: next(answers))
    verdict = judged(PAR_2, attempt="A+1")
    assert (verdict.status, verdict.next_move) == ("too_large", None)


def test_the_number_of_a_state_space_is_kept_only_if_one_solver_gives_them_all(monkeypatch):
    swept = Solved("sweep", Bounds(2, SOLUTION), states=14, space=-5)
    monkeypatch.setattr(solver_choice, "solve", lambda *_: swept)
    verdict = judge(entry_of(PAR_2), SolverOptions("sweep"))
    assert (verdict.states, verdict.family.space) == (14, -5)
    assert judged(PAR_2).family.space is None


@pytest.mark.parametrize("board", [PAR_15, "AAoooB/oooooB/oCCooo/Dooooo/DoEEoo/oooooo"])
def test_sliding_never_changes_the_key_of_a_lot(board):
    game, random, keys = Game(entry_of(board).grid, "A"), Random(0), set()
    labels = sorted(set(board) - set("Ao/"))
    for _ in range(300):
        with suppress(IllegalSlideError):
            game.slide(random.choice(labels), random.choice((-2, -1, 1, 2)))
            keys.add(judged("/".join(map("".join, game.rows)), limit=1).family.key)
    assert len(keys) == 1


def test_the_fewest_cells_count_even_if_our_solution_travels_farther():
    board = "oooBCCoooBoDEoAAoDEFFFGGooooHHoooooo"
    assert len(solve(rows_of(board), "A", 10_000, longest_slide=1)) == 8
    assert sum(abs(move.distance) for move in judged(board).solution) > 8
    assert [judged(board, {"par": par}).par_claim.counts_cells for par in (7, 8)] == [False, True]


def test_a_par_is_not_said_to_count_cells_if_it_is_true_or_the_cells_are_unknown():
    assert not judged("oAAo/oooo/oooo", {"par": 1}).par_claim.counts_cells
    assert judged("AAoooo/oooooo/oooooo", {"par": 5}, limit=1).par_claim == ClaimedPar(5, 1, False)
