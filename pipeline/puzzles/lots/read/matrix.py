"""A lot as a matrix of cells: letters, numbers, symbols or words, framed or not."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pipeline.core.errors import AmbiguousError, InputError
from pipeline.puzzles.lots.grid import MIN_SIDE, Grid, to_grid
from pipeline.puzzles.lots.model import EMPTY, LONGEST_VEHICLE, MAX_SIDE, WALL
from pipeline.puzzles.lots.read.exits import Exit
from pipeline.puzzles.lots.read.synonyms import EMPTY_CELLS

Matrix = Sequence[Sequence[str]]

_EMPTY_NUMBERS = ("0", "-1")


def read_matrix(rows: Matrix, red: str | None) -> tuple[Grid, Exit | None]:
    """Returns the grid in our spelling of empty cells and walls, and the gap in its frame."""
    rows, gap = without_frame(rows)
    in_capitals = any(str(row) != str(row).lower() for row in rows)
    if in_capitals and red not in (EMPTY, WALL) and all(str(row).isalpha() for row in rows):
        return to_grid(rows), gap  # Rows of plain letters are spelt as ours already.
    if not (red or in_capitals) and _is_vehicle(_cells_by_label(rows).get(WALL, [])):
        red = WALL  # Among small letters, a run of x is a vehicle, and may be the red car.
    spelling = _spelling_of(rows, red)
    return to_grid([[spelling.get(label, label) for label in row] for row in rows]), gap


def _spelling_of(rows: Matrix, red: str | None) -> dict[str, str]:
    """Our own symbol for each of the file's that means an empty cell or a wall."""
    cells = _cells_by_label(rows)
    if red in (EMPTY, WALL):  # The red car takes the label that it has in other files.
        cells.pop(red, None)
    empty = [label for label in cells if label in EMPTY_CELLS and label != red]
    numbers = [label for label in _EMPTY_NUMBERS if label in cells and label != red]
    if "0" in numbers and _is_vehicle(cells["0"]) and (empty or numbers[1:] or EMPTY in cells):
        numbers.remove("0")
    if len(numbers) > 1:
        raise InputError("both 0 and -1 could be an empty cell", "write x for each wall")
    spelling = dict.fromkeys(empty + numbers, EMPTY)
    if spelling and len(cells.get(EMPTY, ())) in (2, 3):
        if not numbers and not {".", "-", "_"}.isdisjoint(empty):
            cause = "o could be a vehicle here, but it also spells an empty cell"
            raise AmbiguousError(cause, "write the vehicle as O, or spell all empty cells alike")
        spelling |= {EMPTY: "O"} if _is_vehicle(cells[EMPTY]) else {}
    if not spelling and EMPTY not in cells and cells:
        # Any other symbol may mean an empty cell, if it covers more cells than a vehicle can.
        commonest = max(cells, key=lambda label: len(cells[label]))
        if len(cells[commonest]) > LONGEST_VEHICLE and commonest not in (WALL, "#"):
            spelling[commonest] = EMPTY
    return {"#": "#" if red == "#" else WALL} | spelling | _capital(red)


def _capital(red: str | None) -> dict[str, str]:
    return {red: red.upper()} if red and red in (EMPTY, WALL) else {}


def is_lot_like(rows: Matrix) -> bool:
    """Whether it is a rectangle in which most labels are straight runs, as vehicles are."""
    sides = {len(rows), *map(len, rows)}
    if not MIN_SIDE <= min(sides) <= max(sides) <= MAX_SIDE + 2:
        return False
    cells = _cells_by_label(rows)
    runs = sum(map(_is_vehicle, cells.values()))
    width = Counter(map(len, rows)).most_common(1)[0][1]
    return width >= len(rows) - 1 and runs > 0 and 2 * runs >= len(cells) - 1


def _cells_by_label(rows: Matrix) -> dict[str, list[tuple[int, int]]]:
    cells = defaultdict(list)
    for row, labels in enumerate(rows):
        for col, label in enumerate(labels):
            cells[label].append((row, col))
    return dict(cells)


def _is_vehicle(cells: list[tuple[int, int]]) -> bool:
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}
    return len(cells) <= LONGEST_VEHICLE and steps in ({(0, 1)}, {(1, 0)})


def without_frame(rows: Matrix) -> tuple[Matrix, Exit | None]:
    """A frame is a ring of one symbol. A gap in it, or another mark, is the exit."""
    corner, width, height = rows[0][:1], len(rows[0]), len(rows)
    if min(width, height) < MIN_SIDE + 2 or corner != rows[-1][-1:] or corner != rows[0][-1:]:
        return rows, None
    if corner[0] in EMPTY_CELLS or corner[0] in (EMPTY, "0") or {*map(len, rows)} != {width}:
        return rows, None
    gaps = [
        (row - 1, col - 1)
        for row in range(height)
        for col in (range(width) if row in (0, height - 1) else (0, width - 1))
        if rows[row][col] != corner[0]
    ]
    inside = [row[1:-1] for row in rows[1:-1]]
    labels = Counter(label for row in inside for label in row)
    is_background = labels[corner[0]] == max(labels.values()) > LONGEST_VEHICLE
    if len(gaps) > 1 or is_background or (not gaps and corner[0] == "-1"):
        return rows, None
    return inside, Exit(cells=tuple(gaps))
