"""From a promising lot to one fit to publish."""

from collections.abc import Iterable
from dataclasses import replace

from pipeline.errors import TooLargeError
from pipeline.lots import sweep
from pipeline.lots.model import Lot, Vehicle
from pipeline.puzzle import Outcome, Row

MAX_STATES = 1_000_000
"""Above the 541,934 of the largest minimal 6 × 6 lot, and within what the referee will check."""

STEPS = 100
"""Finishing a lot takes about as long as sweeping this many rosters."""


def finish(lot: Lot, min_vehicles: int) -> Outcome:
    try:
        best = _make_minimal(lot, min_vehicles)
        if best is None:
            return Outcome.dropping("too few vehicles that matter", STEPS)
        lot = best.lot
        walls_gone = (replace(lot, walls=lot.walls - {wall}) for wall in lot.walls)
        if not all(_solvable_within(easier, best.par - 1) for easier in walls_gone):
            return Outcome.dropping("an idle wall", STEPS)
        return Outcome(rows=[_row(best)], steps=STEPS)
    except TooLargeError:
        return Outcome.dropping("too many states", STEPS)


def _make_minimal(lot: Lot, min_vehicles: int) -> sweep.Farthest | None:
    """Remove idle vehicles. That opens new states, so the farthest must be found again."""
    while len(lot.vehicles) >= min_vehicles and (best := sweep.farthest(lot, MAX_STATES)):
        lot = whole = best.lot.labelled()
        # A vehicle that an optimal solution moves is never idle: its moves go with it.
        moved = {move[0] for move in sweep.solve(lot, MAX_STATES, best.par) or []}
        for vehicle in whole.vehicles[1:]:
            if vehicle.label in moved or len(lot.vehicles) < min_vehicles:
                continue
            if not _solvable_within(lot.without(vehicle), best.par - 1):
                lot = lot.without(vehicle)
        if lot == whole:
            return best._replace(lot=lot)
    return None


def _solvable_within(lot: Lot, moves: int, never_back: Iterable[Vehicle] = ()) -> bool:
    return sweep.solve(lot, MAX_STATES, moves, list(never_back)) is not None


def red_reverses(lot: Lot, par: int) -> bool:
    """Every optimal solution backs the red car up."""
    return not _solvable_within(lot, par, never_back=[lot.red])


def truck_goes_up(lot: Lot, par: int) -> bool:
    """Every optimal solution moves an upright truck upwards."""
    trucks = [each for each in lot.vehicles if each.length == 3 and not each.horizontal]
    return bool(trucks) and not _solvable_within(lot, par, never_back=trucks)


TAGS = (red_reverses, truck_goes_up)


def _row(best: sweep.Farthest) -> Row:
    lot = best.lot
    return {
        "id": lot.id,
        "par": best.par,
        "states": best.states,
        "width": lot.width,
        "height": lot.height,
        "board": lot.board,
        "solution": sweep.solve(lot, MAX_STATES, best.par),
        "tags": [tag.__name__ for tag in TAGS if tag(lot, best.par)],
        "vehicles": [vehicle.as_row() for vehicle in lot.vehicles],
    }
