"""A parking lot.

lane      one row or one column
slide     one vehicle moving along its lane, however far: one move
par       the fewest slides that bring the red car to the right-hand edge
states    all positions that slides can reach, solved ones included
roster    the (direction, lane, length) of every vehicle, which no slide changes
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pipeline.core.values import Size

EMPTY = "o"
WALL = "x"
RED_ROW = 2
SMALLEST_SIDE, LARGEST_SIDE, MOST_WALLS = 4, 8, 2
"""The limits of the lots that levelsmith makes."""
MAX_PAR = 500
"""The highest par that a config may ask for."""
MAX_SIDE = 12
LONGEST_VEHICLE = 4
"""The limits of other people's lots. The generator makes vehicles of two and three cells."""
SWEEP_SIDE = 8
"""The longest side that the compiled solver takes, since the cells must fit in 64 bits."""
LABELS = "ABCDEFGHIJKLMNPQRSTUVWYZ"
"""The labels omit O and X, which other programs take for an empty cell and for the red car."""
VEHICLE_CACHE = 1 << 14
"""The size of caches keyed by vehicle. A 6 × 6 board has about 3,000 labelled vehicles."""


FIRST_TAGS = ("red_reverses", "truck_goes_up")
"""The tags that existed in revision 1, which are all that a lot of that revision must list."""
TAGS = (*FIRST_TAGS, "red_makes_room", "vehicle_returns", "truck_blocks_exit", "cars_only")


class Move(NamedTuple):
    label: str
    distance: int
    """The number of cells moved. A positive distance is right or down."""

    def __str__(self) -> str:
        return f"{self.label}{self.distance:+}"

    @classmethod
    def parse(cls, text: str) -> "Move":
        match = re.fullmatch(r"(\S+)([+-][0-9]{1,3})", text)
        if not match or int(match[2]) == 0:
            raise ValueError("a slide is a label and a signed distance, such as B+2 or C-1")
        return cls(match[1], int(match[2]))


class Vehicle(NamedTuple):
    row: int
    col: int
    length: int
    horizontal: bool
    label: str = ""

    @property
    def lane(self) -> int:
        return self.row if self.horizontal else self.col

    @property
    def start(self) -> int:
        """Where the vehicle begins along its lane."""
        return self.col if self.horizontal else self.row

    def cells(self, width: int) -> range:
        first, stride = self.row * width + self.col, 1 if self.horizontal else width
        return range(first, first + stride * self.length, stride)


@lru_cache(maxsize=VEHICLE_CACHE)
def _spot_in_id(vehicle: Vehicle) -> str:
    return f"{vehicle.row},{vehicle.col},{vehicle.length},{'vh'[vehicle.horizontal]}"


@dataclass(frozen=True, slots=True)
class Lot:
    """A valid position: the red car comes first, and nothing overlaps or sticks out."""

    width: int
    height: int
    vehicles: tuple[Vehicle, ...]
    walls: frozenset[int] = frozenset()
    """The cells that hold walls, numbered row by row."""

    @property
    def red(self) -> Vehicle:
        return self.vehicles[0]

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def cells(self) -> list[str]:
        """The label on each cell, row by row."""
        cells = [EMPTY] * (self.width * self.height)
        for cell in self.walls:
            cells[cell] = WALL
        for vehicle in self.vehicles:
            for cell in vehicle.cells(self.width):
                cells[cell] = vehicle.label
        return cells

    @property
    def rows(self) -> list[list[str]]:
        cells = self.cells
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]

    @property
    def board(self) -> str:
        return "".join(self.cells)

    @property
    def id(self) -> str:
        """A name for this position, whatever its labels. Saved progress depends on it."""
        vehicles = map(_spot_in_id, (self.red, *sorted(self.vehicles[1:])))
        content = " ".join(
            [f"{self.width}x{self.height}", *vehicles, *map(str, sorted(self.walls))]
        )
        return "lot-" + hashlib.sha256(content.encode()).hexdigest()[:12]

    def with_vehicles(self, vehicles: Iterable[Vehicle]) -> "Lot":
        return Lot(self.width, self.height, tuple(vehicles), self.walls)

    def without(self, gone: Vehicle) -> "Lot":
        return self.with_vehicles(vehicle for vehicle in self.vehicles if vehicle != gone)

    def upside_down(self) -> "Lot":
        last = self.height - 1
        vehicles = (
            x._replace(row=last - x.row - (0 if x.horizontal else x.length - 1))
            for x in self.vehicles
        )
        walls = (
            (last - cell // self.width) * self.width + cell % self.width for cell in self.walls
        )
        return Lot(self.width, self.height, tuple(vehicles), frozenset(walls))

    def labelled(self) -> "Lot":
        """The same position with our own labels: A for red, then in reading order."""
        ordered = (self.red, *sorted(self.vehicles[1:]))
        return self.with_vehicles(
            Vehicle(*vehicle[:4], LABELS[index]) for index, vehicle in enumerate(ordered)
        )
