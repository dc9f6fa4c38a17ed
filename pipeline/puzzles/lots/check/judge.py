"""Judging a lot: solve it, and compare what its file claims."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from pipeline.contract.verdict import ClaimedPar, SolverOptions
from pipeline.core.errors import TooLargeError, Where
from pipeline.core.text import quoted
from pipeline.puzzles.lots.check import attempts, solver_choice
from pipeline.puzzles.lots.check.identity import identify
from pipeline.puzzles.lots.check.solver_choice import QUICK_LIMIT, Solved, limit_of
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.grid import Grid
from pipeline.puzzles.lots.model import (
    FIRST_TAGS,
    TAGS,
    Lot,
    Move,
)
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, Solver
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

_BEST_MOVES_LIMIT = 1_000_000
"""The positions searched for the best moves of a lot that needed the SAT solver."""
_REMEMBERED = 4096
"""Many answers begin or end in one position, so this many positions' results are kept."""
_best_slides = lru_cache(maxsize=_REMEMBERED)(referee.best_slides)


def judge(entry: LotEntry, solver_options: SolverOptions) -> LotVerdict:
    if entry.attempt is not None and "states" not in entry.claims and "tags" not in entry.claims:
        return _judge_position(entry, solver_options)
    return _verdict_on(entry, solver_choice.solve(entry, solver_options), solver_options)


def _judge_position(entry: LotEntry, solver_options: SolverOptions) -> LotVerdict:
    solved = _solved(entry.grid, entry.level.red.label, solver_options)
    return _verdict_on(entry, solved, solver_options)


@lru_cache(maxsize=_REMEMBERED)
def _solved(grid: Grid, red: str, solver_options: SolverOptions) -> Solved:
    """Solve a position for the cache. The result lacks its referee, which holds a whole search."""
    solved = solver_choice.solve(lot_entry(Where(""), grid, red), solver_options)
    return solved._replace(referee=None)


def judge_all(entries: Sequence[LotEntry], solver_options: SolverOptions) -> list[LotVerdict]:
    swept = solver_choice.sweep_all(entries, solver_options)
    verdicts = [
        _verdict_on(entry, swept[at], solver_options)
        if at in swept
        else judge(entry, solver_options)
        for at, entry in enumerate(entries)
    ]
    # Pickle writes an object once, however often it occurs, and a batch has few distinct moves.
    shared: dict[Move, Move] = {}
    for verdict in verdicts:
        if verdict.solution:
            verdict.solution = list(map(shared.setdefault, verdict.solution, verdict.solution))
    return verdicts


def _verdict_on(entry: LotEntry, solved: Solved, solver_options: SolverOptions) -> LotVerdict:
    lot, claims = entry.level, entry.claims
    verdict = LotVerdict(entry.where, notes=list(entry.notes), id=lot.id)
    verdict.claimed_par = claims.par if "par" in claims else None
    verdict.claimed_states = claims.states if "states" in claims else None
    solution = solved.bounds.solution
    if solution is not None or not solved.gave_up:
        verdict.answered_by(solved.solver, solver_options)
    # Each solver numbers state spaces in its own way. If several solvers may be tried, the
    # number is left to `space_of`, which uses the same solver for all positions of a space.
    identify(entry, verdict, None if solver_options.tries_each_solver else solved.space)
    verdict.states = solved.states
    if solution is not None:
        verdict.solution = entry.all_turned(solution)
    if solved.gave_up:
        _report_bounds(entry, verdict, solved)
    elif solution is not None:
        verdict.par = len(solution)
        if not (solution or solver_options.accepts_solved):
            verdict.fault("starts_solved", "the red car is at the exit already")
        if "states" in claims and verdict.states is None:
            verdict.states = _count_states(lot, solved.referee, solver_options)
        _check_claims(entry, verdict, verdict.par)
        if "tags" in claims:
            _check_tags(entry, verdict, solved.referee, solver_options)
    else:
        verdict.fault("unsolvable", "no slides bring the red car to the exit")
    if "par" in claims:
        is_refuted = not solved.gave_up and claims.par != verdict.par
        counts_cells = is_refuted and _counts_cells(entry, solved, solver_options)
        verdict.par_claim = ClaimedPar(claims.par, verdict.par, counts_cells)
    end = entry
    if entry.attempt is not None:
        onward = partial(
            _judge_position, solver_options=replace(solver_options, lists_best_moves=False)
        )
        verdict.attempt, end = attempts.score(entry, entry.attempt, verdict, onward)
        verdict.position = entry.board_in_file(end.level)
    if (solver_options.lists_best_moves or verdict.attempt) and verdict.par is not None:
        par = verdict.par if end.grid == entry.grid else verdict.remaining
        limit = _BEST_MOVES_LIMIT if solved.solver == "sat" else limit_of("referee", solver_options)
        try:
            slides = _best_slides(end.grid, lot.red.label, limit, par)
            verdict.best_moves = [str(entry.turned(Move(*each))) for each in sorted(slides)]
        except GaveUpError as error:
            verdict.notes.append(f"the best moves are not listed, since {error}")
    return verdict


def _report_bounds(entry: LotEntry, verdict: LotVerdict, solved: Solved) -> None:
    """Bounds can refute a claim of par, but never confirm one."""
    bounds = solved.bounds
    verdict.par_at_least, verdict.par_at_most = bounds.at_least or None, bounds.at_most
    known = f"{bounds}; " if bounds.at_least else ""
    if "par" in entry.claims and bounds.at_least and not bounds.allow(entry.claims.par):
        verdict.fault("wrong_par", f"{bounds}, so it is not {entry.claims.par}")
        known = ""
    verdict.fault("too_large", f"{known}{solved.gave_up}")


def _count_states(lot: Lot, solver: Solver | None, solver_options: SolverOptions) -> int | None:
    """Let the referee finish its search. The sweep counts the spaces that are too large for it."""
    if solver is not None:
        with suppress(GaveUpError):
            return solver.count_states()

    from pipeline.puzzles.lots.sweep.solver import explore

    with suppress(TooLargeError):
        return explore(lot, limit_of("sweep", solver_options)).states
    return None


def _check_tags(
    entry: LotEntry, verdict: LotVerdict, solver: Solver | None, solver_options: SolverOptions
) -> None:
    """Check the listed tags. A first-revision level need list only the tags that existed then."""
    if solver is None:
        solver = Solver(entry.grid, entry.level.red.label, limit_of("referee", solver_options))
        try:
            solver.solve()
        except GaveUpError:
            verdict.unchecked.append("tags")
            return
    earned, listed = solver.tags(), entry.claims.tags
    due = earned if entry.revision > 1 else earned & set(FIRST_TAGS)
    if len(set(listed)) < len(listed) or not due <= set(listed) <= earned:
        true = ", ".join(tag for tag in TAGS if tag in earned) or "none"
        verdict.fault("wrong_tags", f"its tags are {true}, not {quoted(list(listed))}")


def _check_claims(entry: LotEntry, verdict: LotVerdict, par: int) -> None:
    lot, claims, states = entry.level, entry.claims, verdict.states
    if "par" in claims and claims.par != par:
        verdict.fault("wrong_par", f"par is {par}, not {claims.par}")
    if "states" in claims and states is None:
        verdict.unchecked.append("states")
    elif "states" in claims and states != claims.states:
        verdict.fault("wrong_states", f"there are {states:,} states, not {claims.states:,}")
    if "solution" in claims and (fault := _fault_in_solution(entry, claims.solution, par)):
        verdict.fault("wrong_solution", f"the stored solution {fault}")
    if entry.band and not entry.band.holds(par):
        verdict.fault(
            "wrong_tier", f"par {par} is not in the tier {claims.tier} (par {entry.band})"
        )
    if "vehicles" in claims:
        listed = [each.vehicle for each in claims.vehicles]
        if sorted(listed) != sorted(lot.vehicles):
            verdict.fault("wrong_vehicles", "`vehicles` does not agree with `board`")
    if "id" in claims and claims.id != verdict.id:
        verdict.fault("wrong_id", f"the id of this board is {verdict.id}")


def _fault_in_solution(entry: LotEntry, moves: Sequence[Move], par: int) -> str | None:
    game = Game(entry.grid, entry.level.red.label)
    turned = entry.all_turned(list(moves))
    for number, (move, ours) in enumerate(zip(moves, turned, strict=True), 1):
        # Other people's files may write b for B, but games play ours letter for letter.
        if "id" in entry.claims and not game.cells_of(ours.label):
            return f"names no vehicle at move {number}, {quoted(str(move))}"
        try:
            attempts.play(game, ours)
        except IllegalSlideError as error:
            return f"is illegal at move {number}, {quoted(str(move))}: {error}"
    if not game.solved:
        return "does not bring the red car to the exit"
    return f"takes {len(moves)} moves, and par is {par}" if len(moves) != par else None


def _counts_cells(entry: LotEntry, solved: Solved, solver_options: SolverOptions) -> bool:
    """Whether a false claim of par seems to count cells travelled instead of moves.

    Other tools give the fewest cells possible, or the cells of a solution with the fewest moves.
    """
    solution = solved.bounds.solution or []
    claimed, ours = entry.claims.par, sum(abs(move.distance) for move in solution)
    if claimed == ours or not len(solution) < claimed <= ours + 2:
        return claimed == ours
    with suppress(GaveUpError):
        # A lot that needed the SAT solver would use up the referee's whole limit, only for a note.
        limit = QUICK_LIMIT if solved.solver == "sat" else limit_of("referee", solver_options)
        fewest = referee.solve(entry.grid, entry.level.red.label, limit, longest_slide=1)
        return len(fewest or []) <= claimed
    return False
