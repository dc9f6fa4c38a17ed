"""Rosters in the form that the kernels take, and the rosters one vehicle away.

A lane's *code* lists its vehicles in order: see `kernels.queries.park_at_start` for the bits.
A lane's *filling* is the same list as a tuple of lengths.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from pipeline.core.values import Size
from pipeline.puzzles.lots.model import RED_ROW, Lot

NO_VEHICLES = 0


class Lane(NamedTuple):
    horizontal: bool
    number: int
    length: int


@cache
def lanes_of(width: int, height: int, red_row: int) -> tuple[Lane, ...]:
    """Return the red car's row, and then columns and rows in turn, starting from the exit.

    Lanes that cross come close together, so listing the ways to park meets dead ends early.
    """
    rows = sorted(range(height), key=lambda row: abs(row - red_row - 0.1))
    turns = [(turn, Lane(True, row, width)) for turn, row in enumerate(rows)]
    turns += [(width - 1 - col, Lane(False, col, height)) for col in range(width)]
    return tuple(lane for _, lane in sorted(turns, key=lambda entry: entry[0]))


def rows_then_columns(size: Size) -> tuple[Lane, ...]:
    return tuple(sorted(lanes_of(*size, RED_ROW), key=lambda lane: not lane.horizontal))


@cache
def fillings_of(lane_length: int) -> list[tuple[int, ...]]:
    """List every sequence of cars and trucks, as lengths, that leaves a cell of the lane free."""
    orders = (lengths for count in range(lane_length) for lengths in product((2, 3), repeat=count))
    return [lengths for lengths in orders if sum(lengths) < lane_length]


@cache
def lengths_of(code: int) -> tuple[int, ...]:
    return tuple(1 + (code >> bit & 3) for bit in range(0, code.bit_length(), 2))


def code_of(lengths: Sequence[int]) -> int:
    code = NO_VEHICLES
    for length in reversed(lengths):
        code = code << 2 | length - 1
    return code


def roster_of(lot: Lot) -> tuple[tuple[Lane, ...], list[int]]:
    """Return a lot's lanes, and the code of each."""
    lanes = lanes_of(lot.width, lot.height, lot.red.row)
    lengths: dict[tuple[bool, int], list[int]] = {lane[:2]: [] for lane in lanes}
    for vehicle in sorted(lot.vehicles):
        lengths[vehicle.horizontal, vehicle.lane].append(vehicle.length)
    return lanes, list(map(code_of, lengths.values()))


def neighbours(lanes: Sequence[Lane], codes: Sequence[int]) -> list[tuple[int, ...]]:
    """Every roster with one vehicle removed, added or exchanged. The red car keeps its lane."""
    start = tuple(codes)
    fewer = [
        (*start[:at], changed, *start[at + 1 :])
        for at in range(1, len(lanes))
        for changed in _one_fewer(start[at])
    ]
    more = [
        base[:at] + changed + base[at + 1 :]
        for base in (start, *fewer)
        for at in range(1, len(lanes))
        for changed in _one_more(base[at], lanes[at].length)
    ]
    return [roster for roster in dict.fromkeys(fewer + more) if roster != start]


@cache
def _one_fewer(code: int) -> list[int]:
    lengths = lengths_of(code)
    return sorted({code_of(lengths[:at] + lengths[at + 1 :]) for at in range(len(lengths))})


@cache
def _one_more(code: int, lane_length: int) -> list[tuple[int]]:
    """List a lane's codes with one vehicle added.

    A lane is never filled, because its vehicles could not move and would act as walls.
    """
    lengths = lengths_of(code)
    return sorted(
        {
            (code_of((*lengths[:at], length, *lengths[at:])),)
            for length in (2, 3)
            for at in range(len(lengths) + 1)
            if sum(lengths) + length < lane_length
        }
    )
