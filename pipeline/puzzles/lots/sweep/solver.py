"""The compiled solver, in terms of lots. Only this module and the census call the kernels."""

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
from pipeline.puzzles.lots.sweep.kernels.layout import (
    LENGTH,
    MAX_RINGS,
    MAX_VEHICLES,
    Board,
    Ints,
    Tables,
)
from pipeline.puzzles.lots.sweep.roster import Lane

T = TypeVar("T")

CAPACITIES = (1 << 16, 1 << 19, 1 << 22)
"""In nodes. Most lots are small, so a search starts again with more only if it must."""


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


def explore(lot: Lot, limit: int) -> StateSpace:
    """Walk all of a lot's states. Past `limit` of them, this and the others raise TooLargeError."""
    return _solve(lot, limit, MAX_RINGS, NO_BANS, count_states=True)


def explore_all(lots: Sequence[Lot], limit: int) -> list[StateSpace | None]:
    """As `explore`, with None for a lot that is too large."""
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
    """A shortest solution of at most `within` moves."""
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
    """For the first lots, at least one, an answer or the kernel's reason for having none."""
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
    """The state farthest from any exit, the same one from any start. None if there is no exit."""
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
    rosters: Sequence[Sequence[int]] | Ints,
    walls: Sequence[int],
    limit: int,
    exits_limit: int,
) -> tuple[list[int], Ints]:
    """The highest par that each roster can have, and its vehicles there, for `board_of`.

    Walls are as `mask_of` gives them, and the red car must be alone in its lane. The par is
    negative if no way to park can be solved, if more than `limit` can, or if more than
    `exits_limit` are one slide from the exit.
    """
    size = lanes[0].length, next(lane.length for lane in lanes if not lane.horizontal)
    if max(size) >= SWEEP_SIDE:
        raise ValueError("whole rosters can be swept only on boards up to 7 × 7")
    capacity = next((capacity for capacity in CAPACITIES if capacity >= 2 * limit), CAPACITIES[-1])
    tables, graph, _ = workspace(capacity, get_ident())
    pars = np.empty(len(rosters), np.int64)
    parkings = np.zeros((len(rosters), MAX_VEHICLES, 4), np.int64)
    question = lane_array(lanes), size, np.asarray(rosters), np.asarray(walls), (limit, exits_limit)
    queries.find_hardest(tables, graph, *question, pars, parkings)
    return pars.tolist(), parkings


def without_idle(lot: Lot, par: int, limit: int, fewest: int) -> Lot:
    """It keeps its par. Once fewer than `fewest` vehicles are left, no more are taken away."""
    boards, parking = [(lot.width, lot.height, mask_of(lot.walls))], _as_array(lot.vehicles)[None]
    kept = with_enough_capacity(
        lambda capacity: needed(parking, boards, [par], limit, fewest, capacity)[0]
    )
    if kept < 0:
        raise _too_large(kept, limit)
    return lot.with_vehicles(each for at, each in enumerate(lot.vehicles) if kept >> at & 1)


def needed(
    parkings: Ints,
    boards: Sequence[Board],
    pars: Sequence[int],
    limit: int,
    fewest: int,
    capacity: int = CAPACITIES[0],
) -> list[int]:
    """For each lot, a bit for each vehicle that `without_idle` would keep, or a negative number."""
    tables, graph, _ = workspace(capacity, get_ident())
    kept, spare = np.empty(len(pars), np.int64), np.empty((max(*pars, MAX_VEHICLES), 4), np.int64)
    question = parkings, np.array(boards), np.array(pars), (limit, fewest)
    idle.find_needed(tables, graph, *question, spare, kept)
    found: list[int] = kept.tolist()
    return found


def vehicles_of(parking: Ints) -> list[Vehicle]:
    """Without labels. Rows of zeros are no vehicles."""
    rows = parking.tolist()
    return [Vehicle(row, col, length, flat == 1) for row, col, length, flat in rows if length]


def board_of(parking: Ints, size: Size, walls: Collection[int]) -> str:
    """As `Lot.labelled().board`, which takes several times as long."""
    red, *others = filter(itemgetter(LENGTH), parking.tolist())
    cells = [EMPTY] * size.cells
    for wall in walls:
        cells[wall] = WALL
    for label, (row, col, length, flat) in zip(LABELS, [red, *sorted(others)], strict=False):
        first, step = row * size.width + col, 1 if flat else size.width
        cells[first : first + step * length : step] = label * length
    return "".join(cells)


def _in_lanes(lot: Lot) -> list[Vehicle]:
    """The red car, and then the others in an order that no slide changes."""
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
    """One for each thread, because a Dask worker runs several tasks at once."""
    return Workspace(*flood.allocate(capacity), np.empty((8 * MAX_RINGS, 2), np.int64))


@cache
def lane_array(lanes: tuple[Lane, ...]) -> Ints:
    return np.array([(lane.horizontal, lane.number) for lane in lanes], np.int64)


def mask_of(bits: Collection[int]) -> int:
    """A set as a signed word. A larger number would make Numba compile the kernel again."""
    mask = sum(1 << bit for bit in bits)
    return mask - (mask >> 63 << 64)
