"""From a promising lot to one fit to publish."""

from collections.abc import Iterable
from dataclasses import replace

from pipeline.core.errors import TooLargeError
from pipeline.core.search import UNPLACED, Outcome
from pipeline.puzzles.lots import solver
from pipeline.puzzles.lots.model import Lot, Vehicle
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord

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
        return Outcome(records=[_record(best)], steps=STEPS)
    except TooLargeError:
        return Outcome.dropping("too many states", STEPS)


def _make_minimal(lot: Lot, min_vehicles: int) -> solver.Farthest | None:
    """Remove idle vehicles. That opens new states, so the farthest must be found again."""
    while len(lot.vehicles) >= min_vehicles and (best := solver.farthest(lot, MAX_STATES)):
        lot = whole = best.lot.labelled()
        # A vehicle that an optimal solution moves is never idle: its moves go with it.
        moved = {move.label for move in solver.solve(lot, MAX_STATES, best.par) or []}
        for vehicle in whole.vehicles[1:]:
            if vehicle.label in moved or len(lot.vehicles) < min_vehicles:
                continue
            if not _solvable_within(lot.without(vehicle), best.par - 1):
                lot = lot.without(vehicle)
        if lot == whole:
            return best._replace(lot=lot)
    return None


def _solvable_within(lot: Lot, moves: int, never_back: Iterable[Vehicle] = ()) -> bool:
    return solver.solve(lot, MAX_STATES, moves, list(never_back)) is not None


def red_reverses(lot: Lot, par: int) -> bool:
    """Every optimal solution backs the red car up."""
    return not _solvable_within(lot, par, never_back=[lot.red])


def truck_goes_up(lot: Lot, par: int) -> bool:
    """Every optimal solution moves an upright truck upwards."""
    trucks = [each for each in lot.vehicles if each.length == 3 and not each.horizontal]
    return bool(trucks) and not _solvable_within(lot, par, never_back=trucks)


TAGS = (red_reverses, truck_goes_up)


def _record(best: solver.Farthest) -> LotRecord:
    lot = best.lot
    return LotRecord(
        **UNPLACED,
        id=lot.id,
        par=best.par,
        states=best.states,
        width=lot.width,
        height=lot.height,
        board=lot.board,
        solution=tuple(solver.solve(lot, MAX_STATES, best.par) or ()),
        tags=tuple(tag.__name__ for tag in TAGS if tag(lot, best.par)),
        vehicles=tuple(map(VehicleRecord.of, lot.vehicles)),
    )
