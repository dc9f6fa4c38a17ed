"""Parking vehicles at random."""

from pipeline.core.rng import Rng
from pipeline.puzzles.lots.model import RED_ROW, Lot, Vehicle

_ATTEMPTS = 200
_LENGTHS = (2, 2, 2, 3)
_FULLNESS = range(55, 80)
"""The percentage of cells to fill.

Emptier lots have short pars and huge state spaces, and fuller ones jam.
"""


def random_lot(width: int, height: int, walls: int, rng: Rng) -> Lot:
    """Make a random lot in which the red car is alone in its lane, and no lane is full."""
    vehicles = [Vehicle(RED_ROW, rng.below(width - 1), 2, True)]
    wall_cells = frozenset(rng.shuffled(wall_sites(width, height))[:walls])
    taken = {*wall_cells, *vehicles[0].cells(width)}
    room = {(True, row): width for row in range(height) if row != RED_ROW}
    room |= {(False, col): height for col in range(width)}
    lanes, wanted = list(room), width * height * rng.pick(_FULLNESS) // 100
    for _ in range(_ATTEMPTS):
        if len(taken) >= wanted:
            break
        (horizontal, lane), length = rng.pick(lanes), rng.pick(_LENGTHS)
        start = rng.below((width if horizontal else height) - length + 1)
        row, col = (lane, start) if horizontal else (start, lane)
        vehicle = Vehicle(row, col, length, horizontal)
        if length < room[horizontal, lane] and taken.isdisjoint(vehicle.cells(width)):
            vehicles.append(vehicle)
            taken.update(vehicle.cells(width))
            room[horizontal, lane] -= length
    return Lot(width, height, tuple(vehicles), wall_cells).labelled()


def wall_sites(width: int, height: int) -> list[int]:
    return [cell for cell in range(width * height) if cell // width != RED_ROW]
