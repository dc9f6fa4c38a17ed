"""Tags: each names one idea that a tutorial could teach."""

from collections.abc import Sequence

from pipeline.puzzles.lots.model import TAGS, Lot, Move
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.solver import Bans

_MAX_STATES = 20_000_000


def red_reverses(lot: Lot, solution: Sequence[Move]) -> bool:
    """Every optimal solution backs the red car up."""
    return _must_break(Bans(back=[lot.red]), lot, solution)


def truck_goes_up(lot: Lot, solution: Sequence[Move]) -> bool:
    """Every optimal solution moves an upright truck upwards."""
    trucks = [each for each in lot.vehicles if each.length >= 3 and not each.horizontal]
    return _must_break(Bans(back=trucks), lot, solution)


def red_makes_room(lot: Lot, solution: Sequence[Move]) -> bool:
    """Every optimal solution moves the red car before its last slide."""
    return _must_break(Bans(early=[lot.red]), lot, solution)


def vehicle_returns(lot: Lot, solution: Sequence[Move]) -> bool:
    """Some vehicle other than the red car goes both ways in every optimal solution."""
    for vehicle in lot.vehicles[1:]:
        ways = {move.distance > 0 for move in solution if move.label == vehicle.label}
        one_way = Bans(back=[vehicle]), Bans(forward=[vehicle])
        if len(ways) == 2 and all(_must_break(bans, lot, solution) for bans in one_way):
            return True
    return False


def truck_blocks_exit(lot: Lot, solution: Sequence[Move]) -> bool:
    """At the start an upright truck stands between the red car and the exit."""
    return any(
        each.col > lot.red.col and each.row <= lot.red.row < each.row + each.length
        for each in lot.vehicles
        if each.length >= 3 and not each.horizontal
    )


def cars_only(lot: Lot, solution: Sequence[Move]) -> bool:
    return all(each.length == 2 for each in lot.vehicles)


_TESTS = {
    test.__name__: test
    for test in (
        *(red_reverses, truck_goes_up, red_makes_room),
        *(vehicle_returns, truck_blocks_exit, cars_only),
    )
}


def tags_of(lot: Lot, solution: Sequence[Move]) -> tuple[str, ...]:
    """The tags that hold for a lot, given any one of its optimal solutions."""
    return tuple(tag for tag in TAGS if _TESTS[tag](lot, solution))


def _must_break(bans: Bans, lot: Lot, solution: Sequence[Move]) -> bool:
    """Whether every optimal solution breaks the bans.

    If the known solution obeys them, no search is needed.
    """
    back, forward, early = ({vehicle.label for vehicle in each} for each in bans)
    is_broken = any(move.label in early for move in solution[:-1]) or any(
        move.label in (forward if move.distance > 0 else back) for move in solution
    )
    return is_broken and solver.solve(lot, _MAX_STATES, len(solution), bans) is None
