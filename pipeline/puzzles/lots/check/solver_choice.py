"""Choosing the solvers for a lot, and passing it from one to the next."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pipeline.contract.solver_turns import SolverTurn, solve_in_turns
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import BuildError, TooLargeError
from pipeline.puzzles.lots.check.bounds import Bounds
from pipeline.puzzles.lots.model import SWEEP_SIDE, Lot, Move
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, Solver
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

if TYPE_CHECKING:
    from pipeline.puzzles.lots.sweep.solver import StateSpace

LIMITS = {"referee": 4_000_000, "sweep": 20_000_000, "sat": 150_000}
"""Each solver's default limit: conflicts for the SAT solver, and positions for the others.

A limit in positions allows up to about half a minute and 1.5 GB.
"""

QUICK_LIMIT = 100_000
"""Positions that the referee tries before it passes a lot on."""

_STANDARD_CELLS = 36
_BATCH_LIMIT = 1_000_000
"""The most positions of a lot in a batch.

A larger lot is swept again by itself, so that the sweep can say why it gives up.
"""


class Solved(NamedTuple):
    solver: str
    bounds: Bounds
    gave_up: str = ""
    """Why the search ended early, and what to try.

    If empty, par is proved or the lot is unsolvable.
    """
    states: int | None = None
    space: int | None = None
    referee: Solver | None = None
    """The referee's finished search, if it gave the answer. It also gives tags and states."""


def limit_of(solver: str, solver_options: SolverOptions) -> int:
    """Return a solver's limit.

    --limit counts conflicts with --solver sat and positions otherwise, so it applies only to the
    solvers that count in the same unit.
    """
    same_unit = (solver == "sat") == (solver_options.solver == "sat")
    return solver_options.limit if solver_options.limit and same_unit else LIMITS[solver]


def solve(entry: LotEntry, solver_options: SolverOptions) -> Solved:
    """Return the first answer, or else the closest bounds of all the solvers that gave up."""
    return solve_in_turns(
        _turns(entry.level, solver_options), partial(_take_turn, entry), _closest_bounds
    )


def _closest_bounds(earlier: Solved, later: Solved) -> Solved:
    """Combine two unfinished searches. If their bounds meet, they have proved par together."""
    best = later if earlier.bounds.solution is None else earlier
    bounds = best.bounds._replace(at_least=max(earlier.bounds.at_least, later.bounds.at_least))
    return best._replace(bounds=bounds, gave_up=best.gave_up if bounds.par is None else "")


def sweep_all(entries: Sequence[LotEntry], solver_options: SolverOptions) -> dict[int, Solved]:
    """Solve many lots in one call of the sweep, and return the answers by index.

    A lot that has no answer here needs `solve`.
    """
    fitting = {at: each.level for at, each in enumerate(entries) if _fits_sweep(each.level)}
    if solver_options.solver != "sweep" or not fitting:
        return {}
    from pipeline.puzzles.lots.sweep.solver import explore_all

    spaces = explore_all(
        list(fitting.values()), min(limit_of("sweep", solver_options), _BATCH_LIMIT)
    )
    return {at: _swept(space) for at, space in zip(fitting, spaces, strict=True) if space}


def space_of(entry: LotEntry, solver_options: SolverOptions) -> int | None:
    """Return the number of a lot's state space, or None if the space is too large.

    All positions of one space exceed the same limits, so the same solver numbers them all.
    """
    # The SAT solver lists no states, so the default solvers stand in for it.
    walker = SolverOptions() if solver_options.solver == "sat" else solver_options
    for solver, limit in _turns(entry.level, walker):
        with suppress(GaveUpError):
            if solver == "referee":
                return Solver(entry.grid, entry.level.red.label, limit).space_number()
        if solver == "sweep" and (space := _sweep(entry.level, limit).space) is not None:
            return space
    return None


def _fits_sweep(lot: Lot) -> bool:
    return lot.width <= SWEEP_SIDE and lot.height <= SWEEP_SIDE


def _turns(lot: Lot, solver_options: SolverOptions) -> list[SolverTurn]:
    fits_sweep = _fits_sweep(lot)
    if not solver_options.tries_each_solver:
        solver = solver_options.solver or "referee"
        if solver == "sweep" and not fits_sweep:
            solver = "referee"
        return [SolverTurn(solver, limit_of(solver, solver_options))]
    whole_referee = SolverTurn("referee", LIMITS["referee"])
    # The referee solves the largest 6 × 6 lot sooner than the sweep's kernels compile.
    if lot.size.cells <= _STANDARD_CELLS:
        return [whole_referee, SolverTurn("sat", LIMITS["sat"])]
    turns = [SolverTurn("referee", QUICK_LIMIT)]
    if fits_sweep:
        turns.append(SolverTurn("sweep", LIMITS["referee"]))
    # The referee comes again, because only a walk of all states can prove a lot unsolvable.
    return [*turns, SolverTurn("sat", LIMITS["sat"]), whole_referee]


def _take_turn(entry: LotEntry, turn: SolverTurn, so_far: Solved | None) -> Solved:
    if turn.solver == "sweep":
        return _sweep(entry.level, turn.limit)
    if turn.solver == "sat":
        return _sat(entry, turn.limit, so_far.bounds.at_least if so_far else 0)
    return _referee(entry, turn.limit)


def _proved(solution: list[Move] | None) -> Bounds:
    return Bounds(len(solution or []), solution)


def _referee(entry: LotEntry, limit: int) -> Solved:
    solver = Solver(entry.grid, entry.level.red.label, limit)
    try:
        slides = solver.solve()
    except GaveUpError as error:
        return Solved("referee", Bounds(solver.depth()), _past_limit("referee", error))
    solution = None if slides is None else [Move(*slide) for slide in slides]
    return Solved("referee", _proved(solution), referee=solver)


def _sweep(lot: Lot, limit: int) -> Solved:
    from pipeline.puzzles.lots.sweep.solver import explore

    try:
        return _swept(explore(lot, limit))
    except TooLargeError as error:
        return Solved("sweep", Bounds(), _past_limit("sweep", error))


def _swept(found: "StateSpace") -> Solved:
    # The sweep's numbers for state spaces are made negative, since the referee's are positive.
    space = -1 - found.space
    return Solved("sweep", _proved(found.solution), states=found.states, space=space)


def _sat(entry: LotEntry, limit: int, at_least: int) -> Solved:
    from pipeline.puzzles.lots.check.sat.par_bounds import MOST_ROUNDS, bound_par, is_cut_off

    if is_cut_off(entry.level):
        return Solved("sat", _proved(None))
    bounds = bound_par(entry.level, limit, at_least)
    if bounds.solution is not None:
        _replay(entry, bounds.solution)
    if bounds.par is not None:
        return Solved("sat", bounds)
    if bounds.at_least > MOST_ROUNDS:
        cause = f"sat proves no par over {MOST_ROUNDS}, and cannot prove a lot unsolvable"
        return Solved("sat", bounds, f"{cause}; use --solver referee")
    return Solved("sat", bounds, _past_limit("sat", f"the search passed {limit:,} conflicts"))


def _past_limit(solver: str, cause: object) -> str:
    return f"{cause} without an answer; raise --limit to search on with --solver {solver}"


def _replay(entry: LotEntry, solution: list[Move]) -> None:
    game = Game(entry.grid, entry.level.red.label)
    with suppress(IllegalSlideError):
        for move in solution:
            game.slide(*move)
        if game.solved:
            return
    raise BuildError(
        "the referee rejects the SAT solver's solution",
        "please report this, and use --solver referee meanwhile",
        entry.where,
    )
