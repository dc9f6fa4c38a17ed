"""Rosters in the form that the kernels take, and the rosters one vehicle away.

A lane's *code* lists its vehicles in order: see `kernels` for the bits.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pipeline.puzzles.lots.model import Lot, Vehicle

NO_VEHICLES = 0


class Lane(NamedTuple):
    horizontal: bool
    number: int
    length: int


@cache
def lanes_of(width: int, height: int, red_row: int) -> tuple[Lane, ...]:
    """The red car's row, then columns and rows in turn, starting from the exit.

    Lanes that cross come close together, so listing the ways to park meets dead ends early.
    """
    rows = sorted(range(height), key=lambda row: abs(row - red_row - 0.1))
    turns = [(turn, Lane(True, row, width)) for turn, row in enumerate(rows)]
    turns += [(width - 1 - col, Lane(False, col, height)) for col in range(width)]
    return tuple(lane for _, lane in sorted(turns, key=lambda entry: entry[0]))


@cache
def lengths_of(code: int) -> tuple[int, ...]:
    return tuple(1 + (code >> bit & 3) for bit in range(0, code.bit_length(), 2))


def code_of(lengths: Sequence[int]) -> int:
    code = NO_VEHICLES
    for length in reversed(lengths):
        code = code << 2 | length - 1
    return code


def count_vehicles(codes: Sequence[int]) -> int:
    return sum(map(len, map(lengths_of, codes)))


class Parking(NamedTuple):
    """A lot taken apart: what no slide changes, and how far along each vehicle stands."""

    lanes: tuple[Lane, ...]
    codes: list[int]
    vehicles: list[Vehicle]
    """In the kernels' order: by lane, then along it."""
    offsets: list[int]
    """The number of cells behind each vehicle in its lane that other vehicles do not need."""


def take_apart(lot: Lot) -> Parking:
    lanes = lanes_of(lot.width, lot.height, lot.red.row)
    by_lane: dict[tuple[bool, int], list[Vehicle]] = {}
    for vehicle in sorted(lot.vehicles):
        by_lane.setdefault((vehicle.horizontal, vehicle.lane), []).append(vehicle)
    parking = Parking(lanes, [], [], [])
    for lane in lanes:
        queue = by_lane.get(lane[:2], [])
        parking.codes.append(code_of([vehicle.length for vehicle in queue]))
        behind = 0
        for vehicle in queue:
            parking.vehicles.append(vehicle)
            parking.offsets.append(vehicle.start - behind)
            behind += vehicle.length
    return parking


def park(lanes: Sequence[Lane], codes: Sequence[int], offsets: Sequence[int]) -> list[Vehicle]:
    """The reverse of `take_apart`, without labels."""
    vehicles: list[Vehicle] = []
    for (horizontal, number, _), code in zip(lanes, codes, strict=True):
        behind = 0
        for length in lengths_of(code):
            start = behind + offsets[len(vehicles)]
            row, col = (number, start) if horizontal else (start, number)
            vehicles.append(Vehicle(row, col, length, horizontal))
            behind += length
    return vehicles


def neighbours(lanes: Sequence[Lane], codes: Sequence[int]) -> list[tuple[int, ...]]:
    """Every roster with one vehicle removed, added or exchanged. The red car keeps its lane."""
    start = tuple(codes)
    fewer = list(_change_one_lane(lanes, start, add=False))
    more = [
        roster for base in (start, *fewer) for roster in _change_one_lane(lanes, base, add=True)
    ]
    return [roster for roster in dict.fromkeys(fewer + more) if roster != start]


def _change_one_lane(
    lanes: Sequence[Lane], codes: tuple[int, ...], add: bool
) -> Iterator[tuple[int, ...]]:
    for index in range(1, len(lanes)):
        before, code, after = codes[:index], codes[index], codes[index + 1 :]
        for changed in _one_more(code, lanes[index].length) if add else _one_fewer(code):
            yield (*before, changed, *after)


@cache
def _one_fewer(code: int) -> list[int]:
    lengths = lengths_of(code)
    return sorted({code_of(lengths[:at] + lengths[at + 1 :]) for at in range(len(lengths))})


@cache
def _one_more(code: int, room: int) -> list[int]:
    """A lane is never filled: its vehicles could not move, and would be walls in disguise."""
    lengths = lengths_of(code)
    return sorted(
        {
            code_of((*lengths[:at], length, *lengths[at:]))
            for length in (2, 3)
            for at in range(len(lengths) + 1)
            if sum(lengths) + length < room
        }
    )
