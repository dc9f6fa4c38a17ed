"""Parking vehicles at random."""

from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board, is_large
from pipeline.puzzles.lots.model import LABELS, Lot, Vehicle

_ATTEMPTS, _ATTEMPTS_IF_LARGE = 200, 800
_LENGTHS, _LENGTHS_WITH_TRUCKS = (2, 2, 2, 3), (2, 3, 3)
_FULLNESS, _FULLNESS_IF_LARGE = range(55, 80), range(78, 90)
"""The percentage of cells to fill.

Emptier lots have short pars and huge state spaces, and fuller ones jam.
"""


def random_lot(board: Board, rng: Rng) -> Lot:
    """Make a random lot in which the red car is alone in its lane, and no lane is full."""
    (width, height), walls, exit_row = board
    large = is_large(board.size)
    lengths = _LENGTHS_WITH_TRUCKS if needs_trucks(board.size) else _LENGTHS
    vehicles = [Vehicle(exit_row, rng.below(width - 1), 2, True)]
    wall_cells = frozenset(rng.shuffled(wall_sites(board.size, exit_row))[:walls])
    taken = {*wall_cells, *vehicles[0].cells(width)}
    room = {(True, row): width for row in range(height) if row != exit_row}
    room |= {(False, col): height for col in range(width)}
    lanes, fullness = list(room), rng.pick(_FULLNESS_IF_LARGE if large else _FULLNESS)
    for _ in range(_ATTEMPTS_IF_LARGE if large else _ATTEMPTS):
        if len(taken) >= width * height * fullness // 100 or len(vehicles) == len(LABELS):
            break
        (horizontal, lane), length = rng.pick(lanes), rng.pick(lengths)
        start = rng.below((width if horizontal else height) - length + 1)
        row, col = (lane, start) if horizontal else (start, lane)
        vehicle = Vehicle(row, col, length, horizontal)
        if length < room[horizontal, lane] and taken.isdisjoint(vehicle.cells(width)):
            vehicles.append(vehicle)
            taken.update(vehicle.cells(width))
            room[horizontal, lane] -= length
    return Lot(width, height, tuple(vehicles), wall_cells).labelled()


def needs_trucks(size: Size) -> bool:
    """Whether the most cars that a lot may have would leave over a sixth of the board empty."""
    return 2 * len(LABELS) < size.cells * 5 / 6


def wall_sites(size: Size, exit_row: int) -> list[int]:
    return [cell for cell in range(size.cells) if cell // size.width != exit_row]
