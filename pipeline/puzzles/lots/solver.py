"""The compiled solver, in terms of lots. Only this module calls the kernels."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from threading import get_ident
from typing import NamedTuple

import numpy as np

from pipeline.core.errors import TooLargeError
from pipeline.puzzles.lots import kernels
from pipeline.puzzles.lots.model import SWEEP_SIDE, Lot, Move, Vehicle
from pipeline.puzzles.lots.roster import Lane, Parking, park, take_apart

_FIRST_ROOM = 1 << 17
_MAX_PAR = 4096
_ALL_DEPTHS = -1


class StateSpace(NamedTuple):
    states: int
    solution: list[Move] | None
    """An optimal one from the position given, or None if there is none."""
    space: int
    """The same for two positions of one roster exactly when slides lead from one to the other."""


class Farthest(NamedTuple):
    lot: Lot
    par: int
    states: int


class Bans(NamedTuple):
    """Slides that a solution may not make."""

    back: Collection[Vehicle] = ()
    """These never go left or up."""
    forward: Collection[Vehicle] = ()
    early: Collection[Vehicle] = ()
    """The red car, if it may make only the last slide."""


NO_BANS = Bans()


class _Workspace(NamedTuple):
    tables: kernels.Tables
    buffers: kernels.Buffers
    route: kernels.Ints


class _Search(NamedTuple):
    par: int
    states: int
    space: int
    parking: Parking
    workspace: _Workspace

    def solution(self) -> list[Move] | None:
        if self.par == kernels.UNSOLVABLE:
            return None
        offsets, moves = list(self.parking.offsets), []
        for index, offset in self.workspace.route[: self.par][::-1].tolist():
            moves.append(Move(self.parking.vehicles[index].label, offset - offsets[index]))
            offsets[index] = offset
        return moves


def explore(lot: Lot, limit: int) -> StateSpace:
    """Walk all of a lot's states. Past `limit` of them, this and the others raise TooLargeError."""
    search = _explore(lot, limit)
    return StateSpace(search.states, search.solution(), search.space)


def explore_all(lots: Sequence[Lot], limit: int) -> list[StateSpace | None]:
    """As `explore`, with None for a lot that is too large."""
    spaces: list[StateSpace | None] = []
    for lot in lots:
        try:
            spaces.append(explore(lot, limit))
        except TooLargeError:
            spaces.append(None)
    return spaces


def solve(lot: Lot, limit: int, within: int, bans: Bans = NO_BANS) -> list[Move] | None:
    """A shortest solution of at most `within` moves."""
    return _explore(lot, limit, within, bans).solution()


def farthest(lot: Lot, limit: int) -> Farthest | None:
    """The state farthest from any exit, the same one from any start. None if there is no exit."""
    search = _explore(lot, limit)
    if search.par == kernels.UNSOLVABLE:
        return None
    parking, (tables, buffers, _) = search.parking, search.workspace
    offsets = np.array(parking.offsets)
    par = kernels.find_farthest(tables, buffers, search.states, offsets)
    vehicles = park(parking.lanes, parking.codes, offsets.tolist())
    vehicles.insert(0, vehicles.pop(parking.vehicles.index(lot.red)))
    return Farthest(lot.with_vehicles(vehicles), par, search.states)


def hardest(
    lanes: tuple[Lane, ...],
    rosters: Sequence[Sequence[int]],
    walls: Sequence[Collection[int]],
    limit: int,
    exits_limit: int,
) -> tuple[list[int], kernels.Ints]:
    """The highest par that each roster can have, and the offsets that give it.

    The red car must be alone in its lane. The par is negative if no way to park can be solved,
    if more than `limit` can, or if more than `exits_limit` are one slide from the exit.
    """
    if max(lane.length for lane in lanes) >= SWEEP_SIDE:
        raise ValueError("whole rosters can be swept only on boards up to 7 × 7")
    tables, buffers, _ = _workspace(max(limit, _FIRST_ROOM), get_ident())
    pars = np.empty(len(rosters), np.int64)
    offsets = np.empty((len(rosters), kernels.MAX_VEHICLES), np.int64)
    masks = np.array([_mask(cells) if cells else 0 for cells in walls])
    kernels.find_hardest(
        tables,
        buffers,
        _geometry(lanes),
        np.array(rosters),
        masks,
        limit,
        exits_limit,
        pars,
        offsets,
    )
    return pars.tolist(), offsets


def _explore(lot: Lot, limit: int, depths: int = _ALL_DEPTHS, bans: Bans = NO_BANS) -> _Search:
    if max(lot.width, lot.height) > SWEEP_SIDE:
        raise TooLargeError(f"the sweep takes boards up to {SWEEP_SIDE} × {SWEEP_SIDE}")
    parking = take_apart(lot)
    back, forward, early = (_mask([parking.vehicles.index(one) for one in each]) for each in bans)
    position = (
        _geometry(parking.lanes),
        np.array(parking.codes),
        _mask(lot.walls),
        parking.vehicles.index(lot.red),
        np.array(parking.offsets),
        back,
        forward,
        early,
    )
    # Most lots are small, and a small hash table is a fast one: start again with more if need be.
    room = _FIRST_ROOM
    while True:
        workspace = tables, buffers, route = _workspace(room, get_ident())
        par, states, space = kernels.explore(
            tables, buffers, *position, min(room, limit), depths, route
        )
        if par != kernels.TOO_LARGE:
            return _Search(par, states, space, parking, workspace)
        if tables["key_bits"] >= 64:
            raise TooLargeError("the sweep cannot number the positions of so many vehicles")
        if room >= limit:
            raise TooLargeError(f"the search passed {limit:,} positions")
        room = min(8 * room, limit)


@lru_cache(maxsize=4)
def _workspace(room: int, thread: int) -> _Workspace:
    """One for each thread, because a Dask worker runs several tasks at once."""
    return _Workspace(*kernels.allocate(room), np.empty((_MAX_PAR, 2), np.int64))


@cache
def _geometry(lanes: tuple[Lane, ...]) -> kernels.Ints:
    width = lanes[0].length
    return np.array(
        [
            (number * width, 1, length) if horizontal else (number, width, length)
            for horizontal, number, length in lanes
        ]
    )


def _mask(bits: Collection[int]) -> int:
    """A set as a signed word. A larger number would make Numba compile the kernel again."""
    mask = sum(1 << bit for bit in bits)
    return mask - (mask >> 63 << 64)
