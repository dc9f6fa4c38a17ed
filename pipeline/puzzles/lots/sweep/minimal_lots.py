"""Calling the census's kernels, and turning their arrays into lots."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement
from threading import get_ident

import numpy as np

from pipeline.contract.draft import Draft
from pipeline.core.errors import BuildError
from pipeline.core.values import Size
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.kernels import census
from pipeline.puzzles.lots.sweep.kernels.layout import MAX_VEHICLES, Ints
from pipeline.puzzles.lots.sweep.roster import Lane, code_of, fillings_of, rows_then_columns

_FIRST_SEEDS = 1 << 15


def minimal_lots(
    size: Size, walls: tuple[int, ...], fillings: Mapping[Lane, int], most_vehicles: int
) -> Iterator[Draft]:
    """Yield every minimal lot in which these lanes have these fillings, with its par and states."""
    (lanes, _), board = _lanes(size), (*size, solver.mask_of(walls))
    seeds = _seeds(size, board[2], fillings, most_vehicles)
    figures = np.empty((len(seeds), 3), np.int64)
    parkings = np.empty((len(seeds), MAX_VEHICLES, 4), np.int64)
    roster, (own, fewer) = np.empty(sum(size), np.int64), np.empty((2, MAX_VEHICLES, 4), np.int64)

    def search(capacity: int) -> int:
        tables, graph, route = solver.workspace(capacity, get_ident())
        trial = census.Trial(*solver.workspace(capacity, (get_ident(), "trial"))[:2], fewer)
        return census.find_minimal(
            tables, graph, trial, lanes, board, seeds, (roster, own, route), figures, parkings
        )

    found = solver.with_enough_capacity(search)
    if found < 0:
        raise BuildError("a state space outgrew the sweep's memory", "lower --max-vehicles")
    for (par, states, vehicles), parking in zip(figures[:found].tolist(), parkings, strict=False):
        yield Draft(solver.board_of(parking[:vehicles], size, walls), size, par, states)


def _seeds(size: Size, walls: int, fillings: Mapping[Lane, int], most_vehicles: int) -> Ints:
    """Return the solved positions to flood from, sorted by roster. See `kernels.census`."""
    lanes, starts = _lanes(size)
    spans = [
        own[fillings[lane] : fillings[lane] + 2] if lane in fillings else [own[0], own[-1]]
        for lane, own in zip(rows_then_columns(size), starts, strict=True)
    ]
    stack = np.empty((4, sum(size)), np.int64)
    seeds, count = np.empty((0, 3), np.int64), _FIRST_SEEDS
    while count > len(seeds):
        seeds = np.empty((count, 3), np.int64)
        count = census.list_seeds(lanes, np.array(spans), walls, most_vehicles, stack, seeds)
    return seeds[np.argsort(seeds[:count, 0])]


@cache
def _lanes(size: Size) -> tuple[census.Lanes, list[list[int]]]:
    """Return the kernels' table of lanes, and where each lane's fillings start in its `ways`."""
    lanes = rows_then_columns(size)
    codes = np.zeros((len(lanes), 1 << census.FILLING_BITS), np.int64)
    ways: list[tuple[int, int, int, int]] = []
    starts, settled, in_rows, in_columns = [], [], 0, 0
    for at, (flat, number, lane_length) in enumerate(lanes):
        corner, step = (number * size.width, 1) if flat else (number, size.width)
        cells = [1 << (corner + along * step) for along in range(lane_length)]
        starts.append([len(ways)])
        for filling, lengths in enumerate(fillings_of(lane_length) if at else [(2,)]):
            codes[at, filling] = code_of(lengths)
            parked = _ways_to_park(lengths, cells) if at else [(sum(cells[-2:]), 0)]
            ways += [(filling, *way, len(lengths)) for way in parked]
            starts[-1].append(len(ways))
        in_rows, in_columns = (
            (in_rows | sum(cells), 0) if flat else (in_rows, in_columns | sum(cells))
        )
        settled.append(in_rows & in_columns)
    return census.Lanes(solver.lane_array(lanes), codes, np.array(ways), np.array(settled)), starts


def _ways_to_park(lengths: tuple[int, ...], cells: list[int]) -> list[tuple[int, int]]:
    """List each way to park a lane, as masks of its covered cells and of gaps behind vehicles."""
    ways = []
    for offsets in combinations_with_replacement(
        range(len(cells) - sum(lengths) + 1), len(lengths)
    ):
        covered = support = 0
        for index, (offset, length) in enumerate(zip(offsets, lengths, strict=True)):
            start = offset + sum(lengths[:index])
            covered |= sum(cells[start : start + length])
            support |= cells[start - 1] if start else 0
        ways.append((covered, support & ~covered))
    return ways
