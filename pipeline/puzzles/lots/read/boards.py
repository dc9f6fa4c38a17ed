"""A board that is drawn cell by cell, in letters or numbers, framed or not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, pairwise

from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import MIN_SIDE, cells_by_label, to_grid, vehicles_in
from pipeline.puzzles.lots.model import EMPTY, LONGEST_VEHICLE, MAX_SIDE, WALL, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.read.exits import UNSTATED, Exit, choose_red, read_exit
from pipeline.puzzles.lots.read.turning import turned_rows

Rows = Sequence[Sequence[str]]

_BLANKS = ("", " ", "None", "null", "False", "empty", ".", "-", "_", "·")
_BLANK_NUMBERS = ("0", "-1")
_NEVER_A_FRAME = {*_BLANKS, EMPTY, "0"}


def is_lot_like(rows: Rows) -> bool:
    """Whether it is a rectangle in which most labels are, or are nearly, straight runs."""
    sides = {len(rows), *map(len, rows)}
    if not MIN_SIDE <= min(sides) <= max(sides) <= MAX_SIDE + 2:
        return False
    places = cells_by_label(rows)
    runs = sum(len(cells) <= LONGEST_VEHICLE and _is_run(cells) for cells in places.values())
    width = Counter(map(len, rows)).most_common(1)[0][1]
    return width >= len(rows) - 1 and runs > 0 and 2 * runs >= len(places) - 1


def _is_run(cells: list[tuple[int, int]]) -> bool:
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}
    return steps in ({(0, 1)}, {(1, 0)})


def board_entry(
    where: Where,
    rows: Rows,
    options: ReadOptions,
    notes: Sequence[str] = (),
    stated_exit: object = None,
    **claims: int | None,
) -> LotEntry:
    """`stated_exit` is an `Exit`, or whatever the file has for one."""
    rows, gap = without_frame(rows)
    labels = set(chain.from_iterable(rows))
    if _is_lettered(labels) and not (gap or stated_exit or options.exit):
        return lot_entry(where, rows, options.red, notes, **claims)
    if options.red == WALL:
        rows = [["X" if label == WALL else label for label in row] for row in rows]
        options = replace(options, red="X")
    grid = to_grid(_with_blanks_spelt(rows))
    size = Size(len(grid[0]), len(grid))
    if options.exit:
        exit = Exit(options.exit)
    elif isinstance(stated_exit, Exit):
        exit = stated_exit
    else:
        exit = gap or read_exit(stated_exit, (0, 1), size)
    vehicles, walls = vehicles_in(grid)
    lot = Lot(*size, tuple(vehicles.values()), walls)
    return parked_entry(where, lot, exit, options.red, notes, first_is_red=False, **claims)


def _is_lettered(labels: set[str]) -> bool:
    """As against a board of numbers or words, or one with 0 or a blank for an empty cell."""
    if "" in labels or "0" in labels or " " in labels:
        return False
    letters = "".join(labels)
    if len(letters) > len(labels) or letters.isdecimal():
        return False
    return "1" not in labels or not labels.isdisjoint("AXR")


def parked_entry(
    where: Where,
    lot: Lot,
    exit: Exit,
    named: str | None,
    notes: Sequence[str],
    first_is_red: bool,
    **claims: int | None,
) -> LotEntry:
    """From vehicles as the file has them: in any order, with any labels, facing any side."""
    red, side, guessed = choose_red(lot.vehicles, lot.size, exit, named, first_is_red)
    stand_ins = _stand_ins(lot.vehicles)
    cells = lot.with_vehicles(
        each._replace(label=stand_ins.get(each.label, each.label)) for each in lot.vehicles
    ).cells
    rows = turned_rows([cells[at : at + lot.width] for at in range(0, len(cells), lot.width)], side)
    entry = lot_entry(
        where, rows, stand_ins.get(red.label, red.label), [*notes, *guessed], **claims
    )
    return replace(entry, exit=side, file_labels={own: label for label, own in stand_ins.items()})


def _stand_ins(vehicles: Sequence[Vehicle]) -> dict[str, str]:
    labels = [vehicle.label for vehicle in vehicles]
    free = (label for number in count(1) if (label := f"V{number}") not in labels)
    return {x: next(free) for x in labels if x in (EMPTY, WALL) or not x.isalnum()}


def _with_blanks_spelt(rows: Rows) -> list[list[str]]:
    """0 and -1 are empty cells, unless they are shaped like a vehicle beside other empty cells."""
    places = cells_by_label(rows)
    blanks = [label for label in (*_BLANKS, EMPTY) if label in places]
    numbers = [label for label in _BLANK_NUMBERS if label in places]
    if "0" in numbers and len(places["0"]) <= LONGEST_VEHICLE and _is_run(places["0"]):
        numbers = numbers[1:] if blanks or numbers[1:] else numbers
    if len(numbers) > 1:
        raise InputError("both 0 and -1 could be an empty cell", "write x for each wall")
    is_vehicle = len(blanks + numbers) > 1 and _is_run(places.get(EMPTY, []))
    spelt = dict.fromkeys(blanks + numbers, EMPTY) | ({EMPTY: "O"} if is_vehicle else {})
    return [[spelt.get(label, label) for label in row] for row in rows]


def without_frame(rows: Rows) -> tuple[Rows, Exit | None]:
    """A frame is a ring of one symbol. A gap in it, or another mark, is the exit."""
    corner, width, height = rows[0][:1], len(rows[0]), len(rows)
    if min(width, height) < MIN_SIDE + 2 or corner[0] in _NEVER_A_FRAME:
        return rows, None
    if corner != rows[-1][-1:] or corner != rows[0][-1:] or {*map(len, rows)} != {width}:
        return rows, None
    gaps = [
        (row - 1, col - 1)
        for row in range(height)
        for col in (range(width) if row in (0, height - 1) else (0, width - 1))
        if rows[row][col] != corner[0]
    ]
    if len(gaps) > 1 or (not gaps and corner[0] == "-1"):
        return rows, None
    return [row[1:-1] for row in rows[1:-1]], Exit(cells=tuple(gaps)) if gaps else UNSTATED
