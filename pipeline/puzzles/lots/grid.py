"""From a grid of labels to a valid `Lot`, or to the reason why there is none."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from pipeline.core.errors import AmbiguousError, InputError
from pipeline.puzzles.lots.model import (
    EMPTY,
    LONGEST_VEHICLE,
    MAX_SIDE,
    VEHICLE_CACHE,
    WALL,
    Lot,
    Vehicle,
)

Grid = tuple[tuple[str, ...], ...]
"""Rows of labels, with `o` for an empty cell and `x` for a wall."""

MIN_SIDE = 3
_SPELLINGS = {".": EMPTY, "-": EMPTY, "_": EMPTY, "#": WALL}
_RESPELT = str.maketrans(_SPELLINGS)
_BETWEEN_ROWS = re.compile(r"[/|\s]+")
_CELL_BITS = [1 << cell for cell in range(MAX_SIDE * MAX_SIDE)]


def split_board(board: str, width: int | None = None, height: int | None = None) -> list[str]:
    """The rows of a one-line board: divided by slashes, of a given width, or square."""
    rows = _BETWEEN_ROWS.split(board.strip().strip("/|"))
    if len(rows) == 1:
        (cells,) = rows
        side = width or math.isqrt(len(cells))
        if not cells or len(cells) % side or (not width and side * side != len(cells)):
            shape = f"rows of {width}" if width else "a square (6 × 6 takes 36)"
            raise InputError(
                f"the board has {len(cells)} cells, which do not make {shape}",
                "look for a lost or doubled character, or put / between the rows of a rectangle",
            )
        rows = [cells[start : start + side] for start in range(0, len(cells), side)]
    if (width or len(rows[0]), height or len(rows)) != (len(rows[0]), len(rows)):
        raise InputError(f"the board is {len(rows[0])} × {len(rows)}", "fix it, or the size given")
    return rows


def check_size(width: int, height: int) -> None:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InputError(
            f"the board is {width} × {height}", f"each side must be {MIN_SIDE} to {MAX_SIDE} cells"
        )


def to_grid(rows: Sequence[Sequence[str]]) -> Grid:
    """Check the shape, and spell empty cells and walls in one way."""
    cells, width = _checked_cells(rows), len(rows[0])
    return tuple([tuple(cells[start : start + width]) for start in range(0, len(cells), width)])


def _checked_cells(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """The cells of `to_grid`, row by row. Rows of text stay text, which is far quicker."""
    if len(set(map(len, rows))) != 1:
        _check_rectangle(rows)
    check_size(len(rows[0]) if rows else 0, len(rows))
    texts = [row for row in rows if isinstance(row, str)]
    cells = "".join(texts) if len(texts) == len(rows) else list(chain.from_iterable(rows))
    if cells.count(EMPTY) in (2, 3) and not {".", "-", "_"}.isdisjoint(cells):
        raise AmbiguousError(
            "o could be a vehicle here, but it also spells an empty cell",
            "write the vehicle as O, or spell all empty cells alike",
        )
    if isinstance(cells, str):
        return cells.translate(_RESPELT)
    return [_SPELLINGS.get(label, label) for label in cells]


def _check_rectangle(rows: Sequence[Sequence[str]]) -> None:
    width = max(map(len, rows), key=[len(row) for row in rows].count) if rows else 0
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(
                f"row {number} has {len(row)} cells where the others have {width}",
                "every row must be equally long",
            )


def vehicles_in(grid: Grid) -> tuple[dict[str, Vehicle], frozenset[int]]:
    """Return the vehicles by label, and the walls' cells."""
    return _vehicles_on(chain.from_iterable(grid), len(grid[0]))


def _vehicles_on(cells: Iterable[str], width: int) -> tuple[dict[str, Vehicle], frozenset[int]]:
    masks: dict[str, int] = {}
    for label, bit in zip(cells, _CELL_BITS, strict=False):
        if label in masks:
            masks[label] |= bit
        elif label != EMPTY:
            masks[label] = bit
    walls = _cells_in(masks.pop(WALL, 0))
    return {label: _vehicle_on(label, mask, width) for label, mask in masks.items()}, walls


@lru_cache(maxsize=VEHICLE_CACHE)
def _vehicle_on(label: str, mask: int, width: int) -> Vehicle:
    return _vehicle(label, [divmod(cell, width) for cell in sorted(_cells_in(mask))])


@lru_cache(maxsize=1024)
def _cells_in(mask: int) -> frozenset[int]:
    return frozenset(cell for cell in range(mask.bit_length()) if mask >> cell & 1)


def to_lot(grid: Grid, red: str) -> Lot:
    return _lot_on(chain.from_iterable(grid), len(grid[0]), len(grid), red)


def _lot_on(cells: Iterable[str], width: int, height: int, red: str) -> Lot:
    vehicles, walls = _vehicles_on(cells, width)
    if red not in vehicles:
        raise InputError(f"the red car {red} is not on the board", "name the red car with --red")
    if not vehicles[red].horizontal:
        raise InputError(f"the red car {red} stands upright", "give --exit top or --exit bottom")
    return Lot(width, height, (vehicles.pop(red), *vehicles.values()), walls)


def parse_board(board: str, width: int | None = None) -> Lot:
    """A board in our own spelling, where the red car is A."""
    side = width or math.isqrt(len(board))
    if board.isalpha() and side * side == len(board) and MIN_SIDE <= side <= MAX_SIDE:
        return _lot_on(board, side, side, "A")  # It has no rows to cut and nothing to respell.
    return to_lot(to_grid(split_board(board, width)), "A")


def _vehicle(label: str, cells: list[tuple[int, int]]) -> Vehicle:
    (row, col), (last_row, last_col) = cells[0], cells[-1]
    flat = row == last_row  # Cells come in reading order, so the middle one lies in that row too.
    straight = flat or all(c == col for _, c in cells)
    if len(cells) == 1:
        fault = "covers one cell", "a car covers two, a truck three, and a wall is x or #"
    elif not straight:
        fault = "is bent", "a vehicle lies in one row or column"
    elif last_row - row + last_col - col >= len(cells):
        fault = "has a gap", "give each vehicle a label of its own"
    elif len(cells) > LONGEST_VEHICLE:
        fault = f"covers {len(cells)} cells", "a vehicle covers two to four"
    else:
        return Vehicle(row, col, len(cells), flat, label)
    listed = [f"row {r + 1}, column {c + 1}" for r, c in cells]
    if len(listed) > 4:
        listed[4:] = ["…"]
    name = f"vehicle {label}" if label.isalnum() else repr(label)
    raise InputError(f"{name} {fault[0]} ({'; '.join(listed)})", fault[1])
