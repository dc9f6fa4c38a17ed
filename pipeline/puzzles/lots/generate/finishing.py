"""Finishing a lot: removing its idle vehicles, checking its walls, and making its record."""

from dataclasses import replace

from pipeline.contract.generator import UNPLACED, TaskResult
from pipeline.core.errors import InputError, TooLargeError
from pipeline.puzzles.lots.generate.constraints import (
    IDLE_WALL,
    TOO_FEW,
    TOO_MANY_STATES,
    LotConstraints,
)
from pipeline.puzzles.lots.generate.outline import finished_draft
from pipeline.puzzles.lots.generate.tags import tags_of
from pipeline.puzzles.lots.model import LABELS, Lot, Move
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord
from pipeline.puzzles.lots.sweep import solver

MAX_STATES = 1_000_000
"""The largest minimal 6 × 6 lot has 541,934 states, and the referee can check this many."""

MAX_STATES_AS_DRAWN = 4_000_000
"""The limit for a user's own lot, which is as many states as the referee will check."""

STEPS, STATES_PER_STEP = 20, 500
"""Finishing a lot takes about this many steps, and more for a lot with many states."""


def finish(lot: Lot, wanted: LotConstraints, is_trimmed: bool) -> TaskResult:
    """Make a finished draft of a lot that the walk has found, or drop it."""
    try:
        lot = _settled(lot, wanted.min_vehicles) if is_trimmed else lot.labelled()
        if len(lot.vehicles) < wanted.min_vehicles:
            return TaskResult.dropping(TOO_FEW, STEPS)
        states, solution, _ = solver.explore(lot, MAX_STATES)
        assert solution
        walls_gone = (replace(lot, walls=lot.walls - {wall}) for wall in lot.walls)
        if wanted.minimal and not all(_is_easier(other, len(solution)) for other in walls_gone):
            return TaskResult.dropping(IDLE_WALL, STEPS)
        tags = tags_of(lot, solution) if wanted.tags or wanted.without_tags else ()
    except TooLargeError:
        return TaskResult.dropping(TOO_MANY_STATES, MAX_STATES // STATES_PER_STEP)
    steps = STEPS + states // STATES_PER_STEP
    if reason := wanted.refusal_of(len(lot.vehicles), tags):
        return TaskResult.dropping(reason, steps)
    return TaskResult([finished_draft(lot, solution, states)], steps=steps)


def _settled(lot: Lot, fewest: int) -> Lot:
    """Move a minimal lot to its farthest position, and remove what is idle there, until it rests.

    A removal opens new states, so the position farthest from the exit is found again each time.
    """
    while len(lot.vehicles) >= fewest and (best := solver.farthest(lot, MAX_STATES)):
        if best.lot.id == lot.id:
            break
        lot = solver.without_idle(best.lot, best.par, MAX_STATES, fewest)
        if lot == best.lot:
            break
    return lot.labelled()


def _is_easier(lot: Lot, par: int) -> bool:
    return solver.solve(lot, MAX_STATES, par - 1) is not None


def as_drawn(lot: Lot) -> LotRecord:
    """Make the record of a user's own lot, keeping its labels if a catalogue allows them."""
    if len(lot.vehicles) > len(LABELS):
        raise InputError(f"it has over {len(LABELS)} vehicles", "a catalogue has no more labels")
    if lot.red.label != "A" or not {each.label for each in lot.vehicles} <= set(LABELS):
        lot = lot.labelled()
    try:
        states, solution, _ = solver.explore(lot, MAX_STATES_AS_DRAWN)
    except TooLargeError as error:
        raise InputError(f"its states cannot be counted, as {error}", "leave it out") from None
    if not solution:
        raise InputError("it has no solution, or starts solved", "fix it, or leave it out")
    return record_of(lot, solution, states)


def record_of(lot: Lot, solution: list[Move], states: int) -> LotRecord:
    return LotRecord(
        **UNPLACED,
        id=lot.id,
        par=len(solution),
        states=states,
        width=lot.width,
        height=lot.height,
        board=lot.board,
        solution=tuple(solution),
        tags=tags_of(lot, solution),
        vehicles=tuple(map(VehicleRecord.of, lot.vehicles)),
    )
