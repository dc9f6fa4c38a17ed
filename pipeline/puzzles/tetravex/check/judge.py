"""Judging a Tetravex set."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, permutations
from typing import NamedTuple

from pipeline.contract.solver_turns import SolverTurn, solve_in_turns
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import TooLargeError
from pipeline.core.fingerprint import digest
from pipeline.puzzles.tetravex.check import attempts
from pipeline.puzzles.tetravex.check.verdict import SetVerdict
from pipeline.puzzles.tetravex.faces import fault_in_faces
from pipeline.puzzles.tetravex.hints.grading import grade_of
from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.hints.wording import in_words
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade, TileSet, set_id
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.read.tiles import reordered
from pipeline.puzzles.tetravex.referee import backtracking as referee
from pipeline.puzzles.tetravex.referee.backtracking import GaveUpError
from pipeline.puzzles.tetravex.referee.hints import fault_in_hints

LIMITS = {"referee": 6_000_000, "sweep": 2_000_000_000}
"""Each solver's default limit, in placements of a tile. Each allows about half a minute."""

QUICK_LIMIT = 50_000
"""Placements that the referee tries, for about a second, before it passes a set on."""

MOST_SOLUTIONS = 1000
SWEEP_TILES = 64
_GRADES = {"eliminate": Grade.MEDIUM, "trial": Grade.HARD}
_COMMON_ORDERS = ("NESW", "NWES", "WNES", "NSWE", "NSEW")


class SolutionCount(NamedTuple):
    solver: str
    solutions: list[list[int]]
    gave_up: str = ""
    """Why the search ended early, if it did."""


def judge(entry: SetEntry, solver_options: SolverOptions) -> SetVerdict:
    verdict = _verdict_on(entry, solver_options)
    if entry.attempt is not None:
        verdict.attempt = attempts.score(entry.level, entry.attempt, verdict)
    return verdict


def _verdict_on(entry: SetEntry, solver_options: SolverOptions) -> SetVerdict:
    # The SAT solver takes only lots, but a catalogue holds sets too: they get the default solvers.
    if solver_options.solver == "sat":
        solver_options = replace(solver_options, solver=None, limit=None)
    tile_set = entry.level
    verdict = SetVerdict(entry.where, width=tile_set.width, height=tile_set.height)
    verdict.sides, verdict.notes = entry.sides, list(entry.notes)
    if entry.sides:
        verdict.notes.append(f"{tile_set.size}, sides read as {entry.sides} (--sides changes that)")
    fixed = [(cell, tile_set.tiles[cell]) for cell in tile_set.fixed]
    verdict.identity = digest([tile_set.size, sorted(tile_set.tiles), fixed])[:32]
    solver, found, gave_up = _count_solutions(tile_set, solver_options)
    verdict.solution = found[0] if found else None
    if gave_up and len(found) < 2:
        fix = (
            "raise --limit"
            if solver_options.solver == "sweep"
            else "raise --limit or use --solver sweep"
        )
        verdict.fault("too_large", f"{gave_up} without an answer; {fix}")
        return verdict
    verdict.answered_by(solver, solver_options)
    verdict.solutions = len(found)
    if not found:
        other = verdict.solvable_sides = _solvable_order(entry, solver, solver_options)
        hint = f", but there is one with --sides {other}" if other else ""
        status = "ambiguous" if other and entry.assumes_sides else "unsolvable"
        verdict.fault(status, f"there is no solution{hint}")
    elif gave_up or len(found) == MOST_SOLUTIONS:
        verdict.more_solutions = True
        verdict.fault("ambiguous", f"there are at least {len(found):,} solutions")
    elif len(found) > 1:
        verdict.fault("ambiguous", f"there are {len(found):,} solutions")
    else:
        verdict.id = set_id(tile_set.arranged(found[0]))
        if not fixed:
            verdict.identity = verdict.id
        grade = grade_of(tile_set, found[0])
        verdict.grade = grade.word if grade else None
        if solver_options.explain:
            verdict.hints = in_words(explain(tile_set, found[0]), tile_set)
        _check_claims(entry, verdict, grade)
        is_graded = grade not in (None, Grade.BEYOND) and not fixed
        if "effort" in entry.claims or (is_graded and entry.attempt is None):
            _check_effort(entry, verdict)
    return verdict


def _check_claims(entry: SetEntry, verdict: SetVerdict, grade: Grade | None) -> None:
    tile_set, claims = entry.level, entry.claims
    if "solution" in claims and not referee.is_solution(
        *tile_set.size, tile_set.tiles, claims.solution
    ):
        verdict.fault("wrong_solution", "the stored solution does not solve the set")
    if grade and entry.band and not entry.band.holds(grade):
        cause = f"the grade is {grade.word}, which is not the tier {claims.tier}"
        verdict.fault("wrong_tier", cause)
    elif grade and "grade" in claims and claims.grade != grade.word:
        verdict.fault("wrong_tier", f"the grade is {grade.word}, not {claims.grade}")
    if "id" in claims and claims.id != verdict.id:
        verdict.fault("wrong_id", f"the id of this set is {verdict.id}")
    if "symbols" in claims and not 2 <= claims.symbols <= MAX_SYMBOLS and "id" in claims:
        verdict.fault("wrong_symbols", f"symbols must be from 2 to {MAX_SYMBOLS}")
    if "hints" in claims:
        strongest = max((_GRADES.get(hint.rule, Grade.EASY) for hint in claims.hints), default=0)
        # Sets of the first revision have no chains, even in a pack where later ones do.
        chains = claims.chains if claims.chains or entry.revision > 1 else None
        if fault := fault_in_hints(*tile_set.size, tile_set.tiles, claims.hints, chains):
            verdict.fault("wrong_hints", fault)
        elif grade and strongest > grade:
            verdict.fault("wrong_hints", f"they use a rule that no {grade.word} set needs")
    elif claims.chains:
        verdict.unchecked.append("chains")
    if fault := fault_in_faces(tile_set, claims, entry.theme):
        verdict.fault("wrong_faces", fault)
    if grade is None:
        verdict.unchecked += [name for name in ("grade", "tier") if name in claims]


def _check_effort(entry: SetEntry, verdict: SetVerdict) -> None:
    """Find the effort with the compiled grader, whose rounds define it, and check any claim."""
    from pipeline.puzzles.tetravex.sweep.solver import effort_of

    with suppress(TooLargeError):
        verdict.effort = effort_of(entry.level)
    if "effort" in entry.claims and verdict.effort is None:
        verdict.unchecked.append("effort")
    elif "effort" in entry.claims and verdict.effort != (claimed := entry.claims.effort):
        verdict.fault("wrong_effort", f"the effort is {verdict.effort:,}, not {claimed:,}")


def _turns(tile_set: TileSet, solver_options: SolverOptions) -> list[SolverTurn]:
    fits_sweep = len(tile_set.tiles) <= SWEEP_TILES
    if solver_options.tries_each_solver and fits_sweep:
        # The solvers fill cells in different orders, so the referee may succeed after the sweep.
        return [
            SolverTurn("referee", QUICK_LIMIT),
            SolverTurn("sweep", LIMITS["sweep"]),
            SolverTurn("referee", LIMITS["referee"]),
        ]
    solver = "sweep" if solver_options.solver == "sweep" and fits_sweep else "referee"
    return [SolverTurn(solver, solver_options.limit or LIMITS[solver])]


def _solutions(tile_set: TileSet, turn: SolverTurn) -> Iterator[list[int]]:
    if turn.solver == "sweep":
        from pipeline.puzzles.tetravex.sweep.solver import solutions

        return solutions(tile_set, turn.limit)
    fixed = {cell: cell for cell in tile_set.fixed}
    return referee.solutions(*tile_set.size, tile_set.tiles, fixed, turn.limit)


def _count_solutions(tile_set: TileSet, solver_options: SolverOptions) -> SolutionCount:
    """Return the first finished count, or else the one that found the most solutions."""
    return solve_in_turns(
        _turns(tile_set, solver_options),
        lambda turn, _: _take_turn(tile_set, turn),
        lambda earlier, later: earlier if len(earlier.solutions) > len(later.solutions) else later,
    )


def _take_turn(tile_set: TileSet, turn: SolverTurn) -> SolutionCount:
    found: list[list[int]] = []
    try:
        for order in islice(_solutions(tile_set, turn), MOST_SOLUTIONS):
            found.append(order)
    except (GaveUpError, TooLargeError) as error:
        return SolutionCount(turn.solver, found, str(error))
    return SolutionCount(turn.solver, found)


def _solvable_order(entry: SetEntry, solver: str, solver_options: SolverOptions) -> str | None:
    """Find another order of sides in which the set has a solution. All orders share one limit."""
    if entry.sides is None:
        return None
    as_written = [[tile["NESW".index(side)] for side in entry.sides] for tile in entry.level.tiles]
    orders = dict.fromkeys([*_COMMON_ORDERS, *map("".join, permutations("NESW"))])
    del orders[entry.sides]
    turn = SolverTurn(solver, (solver_options.limit or LIMITS[solver]) // len(orders))
    for sides in orders:
        other = replace(entry.level, tiles=tuple(reordered(tile, sides) for tile in as_written))
        with suppress(GaveUpError, TooLargeError):
            if next(_solutions(other, turn), None):
                return sides
    return None
