"""The compiled walk over rosters, in terms of lots."""

from threading import get_ident
from typing import NamedTuple

import numpy as np

from pipeline.puzzles.lots.model import Lot
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.kernels import walk as kernel
from pipeline.puzzles.lots.sweep.kernels.layout import MAX_RINGS, MAX_VEHICLES
from pipeline.puzzles.lots.sweep.roster import roster_of

_SPARE_ROWS = 256
"""The room for lots beyond those that are enough. A walk ends when it is full."""


class Stop(NamedTuple):
    """A lot on the walk's way. It has no labels."""

    lot: Lot
    par: int
    is_trimmed: bool
    """Whether idle vehicles were removed, so that the lot may not be in its farthest position."""


class Walked(NamedTuple):
    found: list[Stop]
    last: Stop
    best: Stop
    """The par of these two is 0 if the walk never came to a solvable roster."""
    steps: int
    too_few: int
    too_many: int
    """How many lots of a wanted par had too few vehicles that matter, or too many."""


def walk(start: Lot, aim: kernel.Aim, seed: int) -> Walked:
    """The red car must be alone in its lane, and there may be two walls at most."""
    lanes, codes = roster_of(start)
    slots, rows = 2 << aim.steps.bit_length(), min(aim.enough, aim.steps) + _SPARE_ROWS
    room = kernel.Room(
        lanes=solver.lane_array(lanes),
        rosters=np.array([[*codes, solver.mask_of(start.walls)]] * 3, np.int64),
        random=np.array([seed], np.uint64),
        keys=np.zeros(slots, np.uint64),
        scores=np.empty(slots),
        spare=np.empty((MAX_RINGS, 4), np.int64),
        parkings=np.empty((rows, MAX_VEHICLES, 4), np.int64),
        figures=np.empty((rows, 4), np.int64),
        counts=np.array([kernel.TRIAL, 0, 0, 0, 0, 0], np.int64),
    )
    tables, graph, _ = solver.workspace(solver.capacity_for(aim.max_states), get_ident())
    kernel.walk(tables, graph, room, aim)
    parked, _, steps, _, too_few, too_many = room.counts.tolist()

    def stop(row: int) -> Stop:
        par, count, mask, removed = room.figures[row].tolist()
        walls = frozenset(x for x in range(start.size.cells if mask else 0) if mask >> x & 1)
        vehicles = tuple(solver.vehicles_of(room.parkings[row, :count]))
        return Stop(Lot(*start.size, vehicles, walls), par, removed > 0)

    last, best, *found = map(stop, range(parked))
    return Walked(found, last, best, steps, too_few, too_many)
