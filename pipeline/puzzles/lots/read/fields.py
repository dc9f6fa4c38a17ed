"""A lot in named fields: an object in JSON or XML, or a row of a table of levels."""

import re

from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json, read_field
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import MIN_SIDE, split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read import resolve
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.read.exits import is_exit
from pipeline.puzzles.lots.read.matrix import Matrix
from pipeline.puzzles.lots.read.objects import matrix_of
from pipeline.puzzles.lots.read.resolve import Stated
from pipeline.puzzles.lots.read.suggestions import read_table
from pipeline.puzzles.lots.read.vehicle_table import VehicleTable, flattened, roles_in
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord

SETTING_FIELDS = ("width", "height", "size", "exit", "target", "goal", "red", "walls")
_VAGUE_FIELDS = ("red", "target", "goal")
"""Each may hold the red car's label, the exit, or something else, such as a score."""


def read_published(where: Where, values: Json) -> LotEntry:
    board, *size = (read_field(LotRecord, values, x) for x in ("board", "width", "height"))
    return lot_entry(where, split_board(board, *size), "A")


def read(where: Where, values: Json, options: ReadOptions) -> LotEntry:
    board, size = values.get("board"), _size_in(values)
    if isinstance(board, VehicleTable):
        return read_table(where, board, _stated_for_table(values, options), options)
    rows = _matrix(values, options.size or size)
    if isinstance(values.get("walls"), list | dict) and values["walls"]:
        raise InputError("walls are listed beside a drawn board", "draw each as x")
    unchecked = ["walls"] if values.get("walls") else []
    drawn = Size(len(rows[0]), len(rows))
    if (size or "size" in values) and size not in (drawn, drawn[::-1]):
        unchecked += [name for name in ("size", "width", "height") if name in values]
    stated = _stated(values, {label for row in rows for label in row}, unchecked)
    if "id" in values and any("A" in row for row in rows):  # A lot with our id has our labels.
        stated = stated._replace(red=stated.red or "A")
    return resolve.resolve(where, rows, stated, options)


def _matrix(values: Json, size: Size | None) -> Matrix:
    board = values.get("board")
    if isinstance(board, str) and board:
        sides = [read_field(LotRecord, values, name) for name in Size._fields]
        return split_board(board, *(sides if any(sides) else size or ()))
    if (rows := matrix_of(board, size.width if size else None)) and rows[0]:
        return rows
    raise InputError(f"board is {quoted(board)}", "write the cells as text, row by row")


def _size_in(values: Json) -> Size | None:
    """From `width` and `height`, or from a `size` such as 6, "7x6" or [7, 6]."""
    stated = values.get("size", "")
    if isinstance(stated, dict):
        stated = [stated[key] for key in sorted(stated, key=lambda key: key.lower()[:1] in "hry")]
    if "width" in values or "height" in values:
        stated = [values[name] for name in Size._fields if name in values]
    sides = [int(side) for side in re.findall("[0-9]{1,9}", str(stated))]
    if len(sides) in (1, 2) and all(MIN_SIDE <= side <= MAX_SIDE for side in sides):
        return Size(sides[0], sides[-1])
    return None


def _stated(values: Json, labels: set[str], unchecked: list[str]) -> Stated:
    vague = {name: values[name] for name in _VAGUE_FIELDS if name in values}
    # A single letter names the red car even if no vehicle has it, which is then a fault.
    named = (str(x) for x in vague.values() if str(x) in labels or re.fullmatch("[A-Za-z]", str(x)))
    red = next(named, None)
    exit = values.get("exit", next(filter(is_exit, vague.values()), None))
    unused = [name for name, value in vague.items() if str(value) != red and value is not exit]
    return Stated(exit=exit, red=red, unchecked=unchecked + unused)


def _stated_for_table(values: Json, options: ReadOptions) -> Stated:
    table, size = values["board"], _size_in(values)
    if size is None and not options.size and values.keys() & {"size", "width", "height"}:
        cause = f"the board's size is not from {MIN_SIDE} to {MAX_SIDE} cells a side"
        raise InputError(cause, "fix it, or give --size")
    keys = [roles.get("label", "") for roles, _ in roles_in(table, options.columns)]
    labels = {str(row.get(key)) for key in keys for row in table.rows}
    walls = _walls_in(values.get("walls"), table)
    return _stated(values, labels, [])._replace(size=size, walls=walls)


def _walls_in(walls: object, table: VehicleTable) -> list[Json]:
    """A bare number or pair is placed as the vehicles' own are."""
    if isinstance(walls, dict) and all(isinstance(each, dict) for each in walls.values()):
        walls = list(walls.values())
    spot = next((key for key in table.keys if key.startswith(("pos", "cell", "grid"))), "")
    return [
        flattened(wall if isinstance(wall, dict) else {spot.partition(".")[0]: wall})
        for wall in (walls if isinstance(walls, list) else [walls] if walls else [])
    ]


def of_entry(entry: LotEntry) -> Json:
    lot = entry.level
    vehicles = [VehicleRecord.of(vehicle) for vehicle in lot.vehicles]
    return {"board": lot.board, **lot.size._asdict(), "vehicles": vehicles}
