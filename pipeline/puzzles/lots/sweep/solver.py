"""The compiled solver, in terms of lots. Only the modules of this folder call the kernels."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, takewhile
from operator import itemgetter
from threading import get_ident
from typing import NamedTuple, TypeVar

import numpy as np

from pipeline.core.errors import TooLargeError
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import EMPTY, LABELS, SWEEP_SIDE, WALL, Lot, Move, Vehicle
from pipeline.puzzles.lots.sweep.kernels import flood, idle, queries
from pipeline.puzzles.lots.sweep.kernels.layout import LENGTH, MAX_RINGS, MAX_VEHICLES, Ints, Tables
from pipeline.puzzles.lots.sweep.roster import Lane

T = TypeVar("T")

CAPACITIES = (1 << 16, 1 << 19, 1 << 22)
"""The sizes of workspace, in nodes. Most lots are small, so a search starts with the smallest."""


class StateSpace(NamedTuple):
    states: int
    solution: list[Move] | None
    """An optimal solution from the given position, or None if there is none."""
    space: int
    """A number that two positions of one roster share exactly when slides connect them."""


class Farthest(NamedTuple):
    lot: Lot
    par: int
    states: int


class Bans(NamedTuple):
    """Slides that a solution may not make."""

    back: Collection[Vehicle] = ()
    """The vehicles that may not go left or up."""
    forward: Collection[Vehicle] = ()
    early: Collection[Vehicle] = ()
    """The red car, if it may make only the last slide."""


NO_BANS = Bans()


class Workspace(NamedTuple):
    tables: Tables
    graph: flood.Graph
    route: Ints


def with_enough_capacity(search: Callable[[int], T]) -> T:
    """Run a search with each capacity in turn, until its answer is not `flood.OUT_OF_ROOM`.

    If even the largest capacity is too small, that answer is returned.
    """
    for capacity in CAPACITIES:
        answer = search(capacity)
        if answer != flood.OUT_OF_ROOM:
            break
    return answer


def capacity_for(states: int) -> int:
    """The workspace for flooding whole rosters, in which a node seldom has under two states."""
    return next((each for each in CAPACITIES if 2 * each >= states), CAPACITIES[-1])


def explore(lot: Lot, limit: int) -> StateSpace:
    """Walk all of a lot's states. Raises TooLargeError past `limit`, as do the other searches."""
    return _solve(lot, limit, MAX_RINGS, NO_BANS, count_states=True)


def explore_all(lots: Sequence[Lot], limit: int) -> list[StateSpace | None]:
    """Explore many lots at once. The answer is None for a lot that is too large."""
    spaces: list[StateSpace | None] = []
    while rest := lots[len(spaces) :]:
        fitting = list(takewhile(lambda lot: max(lot.width, lot.height) <= SWEEP_SIDE, rest))
        answers = (
            _solve_all(CAPACITIES[0], fitting, limit, MAX_RINGS, NO_BANS, True) if fitting else [0]
        )
        for lot, answer in zip(rest, answers, strict=False):
            if answer == flood.OUT_OF_ROOM:
                with suppress(TooLargeError):
                    answer = explore(lot, limit)
            spaces.append(answer if isinstance(answer, StateSpace) else None)
    return spaces


def solve(lot: Lot, limit: int, within: int, bans: Bans = NO_BANS) -> list[Move] | None:
    """Return a shortest solution of at most `within` moves, or None if there is none."""
    return _solve(lot, limit, within, bans, count_states=False).solution


def _solve(lot: Lot, limit: int, within: int, bans: Bans, count_states: bool) -> StateSpace:
    answer = with_enough_capacity(
        lambda capacity: _solve_all(capacity, [lot], limit, within, bans, count_states)[0]
    )
    if isinstance(answer, StateSpace):
        return answer
    raise _too_large(answer, limit)


def _solve_all(
    capacity: int, lots: Sequence[Lot], limit: int, within: int, bans: Bans, count_states: bool
) -> list[StateSpace | int]:
    """Solve as many of the lots as one call of the kernel can, and at least the first.

    A lot without an answer gets the kernel's negative code for the reason.
    """
    in_lanes, rows = list(map(_in_lanes, lots)), []
    for lot, vehicles in zip(lots, in_lanes, strict=True):
        forward = mask_of({*map(vehicles.index, (*bans.forward, *bans.early))})
        back = mask_of({*map(vehicles.index, (*bans.back, *bans.early))})
        rows.append((len(vehicles), lot.width, lot.height, mask_of(lot.walls), forward, back))
    tables, graph, routes = workspace(capacity, get_ident())
    question = _as_array(list(chain.from_iterable(in_lanes))), np.array(rows), limit, within
    figures = np.empty((len(lots), 3), np.int64)
    solved = queries.solve_all(tables, graph, *question, count_states, figures, routes)
    answers: list[StateSpace | int] = []
    first = 0
    for vehicles, (par, states, space) in zip(in_lanes, figures[:solved].tolist(), strict=False):
        if par < 0:
            answers.append(StateSpace(states, None, space) if par == queries.UNSOLVABLE else par)
            continue
        slides, first = routes[first : first + par].tolist(), first + par
        moves = [Move(vehicles[index].label, distance) for index, distance in slides]
        answers.append(StateSpace(states, moves, space))
    return answers


def farthest(lot: Lot, limit: int) -> Farthest | None:
    """Return the state farthest from any exit, or None if the lot is unsolvable.

    Every start in one state space gives the same state.
    """
    vehicles, board = _as_array(_in_lanes(lot)), (lot.width, lot.height, mask_of(lot.walls))

    def search(capacity: int) -> tuple[int, int] | int:
        tables, graph, _ = workspace(capacity, get_ident())
        par, states = queries.find_farthest(tables, graph, vehicles, board, limit)
        return par if par < queries.UNSOLVABLE else (par, states)

    answer = with_enough_capacity(search)
    if isinstance(answer, int):
        raise _too_large(answer, limit)
    par, states = answer
    if par == queries.UNSOLVABLE:
        return None
    return Farthest(lot.with_vehicles(vehicles_of(vehicles)), par, states)


def hardest(
    lanes: tuple[Lane, ...],
    rosters: Sequence[Sequence[int]],
    walls: Collection[int],
    limit: int,
    exits_limit: int,
) -> tuple[list[int], Ints]:
    """Return each roster's highest par, and its vehicles in that position as `board_of` takes them.

    The red car must be alone in its lane. The par is negative if no way to park can be solved, if
    more than `limit` can, or if more than `exits_limit` are one slide from the exit.
    """
    size = lanes[0].length, next(lane.length for lane in lanes if not lane.horizontal)
    if max(size) >= SWEEP_SIDE:
        raise ValueError("whole rosters can be swept only on boards up to 7 × 7")
    tables, graph, _ = workspace(capacity_for(limit), get_ident())
    pars = np.empty(len(rosters), np.int64)
    parkings = np.zeros((len(rosters), MAX_VEHICLES, 4), np.int64)
    question = lane_array(lanes), (*size, mask_of(walls)), np.array(rosters), (limit, exits_limit)
    queries.find_hardest(tables, graph, *question, pars, parkings)
    return pars.tolist(), parkings


def without_idle(lot: Lot, par: int, limit: int, fewest: int) -> Lot:
    """Take away vehicles that the par does not depend on, until fewer than `fewest` are left."""
    vehicles, board = _as_array(lot.vehicles), (lot.width, lot.height, mask_of(lot.walls))
    spare = np.empty((max(par, MAX_VEHICLES), 4), np.int64)

    def search(capacity: int) -> int:
        tables, graph, _ = workspace(capacity, get_ident())
        return int(idle.find_needed(tables, graph, vehicles, board, par, (limit, fewest), spare))

    kept = with_enough_capacity(search)
    if kept < 0:
        raise _too_large(kept, limit)
    return lot.with_vehicles(each for at, each in enumerate(lot.vehicles) if kept >> at & 1)


def vehicles_of(parking: Ints) -> list[Vehicle]:
    """Turn a kernel's array into vehicles without labels, skipping rows of zeros."""
    rows = parking.tolist()
    return [Vehicle(row, col, length, flat == 1) for row, col, length, flat in rows if length]


def board_of(parking: Ints, size: Size, walls: Collection[int]) -> str:
    """Return the same text as `Lot.labelled().board`, several times as fast."""
    red, *others = filter(itemgetter(LENGTH), parking.tolist())
    cells = [EMPTY] * size.cells
    for wall in walls:
        cells[wall] = WALL
    for label, (row, col, length, flat) in zip(LABELS, [red, *sorted(others)], strict=False):
        first, step = row * size.width + col, 1 if flat else size.width
        cells[first : first + step * length : step] = label * length
    return "".join(cells)


def _in_lanes(lot: Lot) -> list[Vehicle]:
    """List the red car, and then the other vehicles in an order that no slide changes."""
    if max(lot.width, lot.height) > SWEEP_SIDE:
        raise TooLargeError(f"the sweep takes boards up to {SWEEP_SIDE} × {SWEEP_SIDE}")
    red, *others = lot.vehicles
    others.sort(key=lambda each: (each.horizontal, each.row if each.horizontal else each.col, each))
    return [red, *others]


def _as_array(vehicles: Sequence[Vehicle]) -> Ints:
    fields = chain.from_iterable([vehicle[:4] for vehicle in vehicles])
    return np.fromiter(fields, np.int64, 4 * len(vehicles)).reshape(-1, 4)


def _too_large(reason: int, limit: int) -> TooLargeError:
    causes = {
        queries.TOO_MANY_VEHICLES: "the sweep cannot number the positions of so many vehicles",
        flood.TOO_MANY_STATES: f"the search passed {limit:,} positions",
        flood.OUT_OF_ROOM: "the search outgrew the sweep's memory",
    }
    return TooLargeError(causes[reason])


@lru_cache(maxsize=8)
def workspace(capacity: int, owner: object) -> Workspace:
    """Return the memory for a search.

    Each thread is the `owner` of its own, because a Dask worker runs several tasks at once.
    """
    return Workspace(*flood.allocate(capacity), np.empty((8 * MAX_RINGS, 2), np.int64))


@cache
def lane_array(lanes: tuple[Lane, ...]) -> Ints:
    return np.array([(lane.horizontal, lane.number) for lane in lanes], np.int64)


def mask_of(bits: Collection[int]) -> int:
    """Pack a set into a signed 64-bit word. A larger number would make Numba compile again."""
    mask = sum(1 << bit for bit in bits)
    return mask - (mask >> 63 << 64)
