"""Parking vehicles at random."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_

from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board, is_large
from pipeline.puzzles.lots.model import LABELS, Lot, Vehicle

_TRUCK_CHANCE = 0.55
"""On a board that needs trucks, one is parked this often, if one fits."""
_FULLNESS, _FULLNESS_IF_LARGE = range(55, 80), range(78, 90)
"""The percentage of cells to fill.

Emptier lots have short pars and huge state spaces, and fuller ones jam.
"""


def random_lot(board: Board, rng: Rng) -> Lot:
    """Make a random lot in which the red car is alone in its lane, and no lane is full."""
    size, walls, exit_row = board
    red = Vehicle(exit_row, rng.below(size.width - 1), 2, True)
    wall_cells = frozenset(rng.shuffled(wall_sites(size, exit_row))[:walls])
    yard = Yard(size, wall_cells, [red])
    cells = size.cells * rng.pick(_FULLNESS_IF_LARGE if is_large(size) else _FULLNESS) // 100
    while walls + sum(each.length for each in yard.vehicles) < cells:
        if not yard.park_another(rng, _TRUCK_CHANCE if needs_trucks(size) else 0):
            break
    return Lot(*size, tuple(yard.vehicles), wall_cells).labelled()


class Yard:
    """A lot that is being filled. It knows where one more car or truck would fit."""

    def __init__(self, size: Size, walls: Iterable[int], vehicles: Sequence[Vehicle]) -> None:
        self._spots, self.vehicles = spots_on(size), list[Vehicle]()
        self._parked = defaultdict[tuple[bool, int], int](int)
        self._barred = self._spots.too_long[True, vehicles[0].row, size.width]
        for wall in walls:
            self._barred |= self._spots.on_cell[wall]
        for vehicle in vehicles:
            self._park(vehicle)

    def park_another(self, rng: Rng, truck_chance: float) -> bool:
        """Park a vehicle at random. Return False if there is no room."""
        free = (1 << len(self._spots.vehicles)) - 1 & ~self._barred
        if not free or len(self.vehicles) >= len(LABELS):
            return False
        if rng.chance(truck_chance):
            free = free & self._spots.trucks or free
        for _ in range(rng.below(free.bit_count())):
            free &= free - 1
        self._park(self._spots.vehicles[(free & -free).bit_length() - 1])
        return True

    def _park(self, vehicle: Vehicle) -> None:
        row, col, length, flat, _ = vehicle
        lane = row if flat else col
        self._parked[flat, lane] = parked = self._parked[flat, lane] + length
        self._barred |= self._spots.overlapping[vehicle] | self._spots.too_long[flat, lane, parked]
        self.vehicles.append(vehicle)


class _Spots:
    """Every car and truck that a board can hold. A set of them is a number with a bit for each."""

    def __init__(self, size: Size) -> None:
        self.vehicles = [
            Vehicle(row, col, length, flat)
            for length in (2, 3)
            for flat in (True, False)
            for row in range(size.height - (0 if flat else length - 1))
            for col in range(size.width - (length - 1 if flat else 0))
        ]
        self.trucks = sum(1 << at for at, each in enumerate(self.vehicles) if each.length == 3)
        self.on_cell = [0] * size.cells
        self.too_long = defaultdict[tuple[bool, int, int], int](int)
        """By direction, lane and the cells that are parked in it, the spots that would fill it."""
        for at, each in enumerate(self.vehicles):
            room = size.width if each.horizontal else size.height
            for cell in each.cells(size.width):
                self.on_cell[cell] |= 1 << at
            for parked in range(room - each.length, room + 1):
                self.too_long[each.horizontal, each.lane, parked] |= 1 << at
        self.overlapping = {
            each: reduce(or_, (self.on_cell[cell] for cell in each.cells(size.width)))
            for each in self.vehicles
        }


spots_on = cache(_Spots)


def needs_trucks(size: Size) -> bool:
    """Whether the most cars that a lot may have would leave over a sixth of the board empty."""
    return 2 * len(LABELS) < size.cells * 5 / 6


def wall_sites(size: Size, exit_row: int) -> list[int]:
    return [cell for cell in range(size.cells) if cell // size.width != exit_row]
