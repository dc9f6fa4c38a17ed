"""A lot in named fields: an object in JSON or XML, a row of a table."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json, read_field
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import MIN_SIDE, split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read import unnamed, vehicle_lists
from pipeline.puzzles.lots.read.boards import Rows, board_entry
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.read.exits import is_exit
from pipeline.puzzles.lots.read.shapes import Vehicles, rows_of
from pipeline.puzzles.lots.read.spelling import (
    BOARD_HEADINGS,
    EXIT_PARTS,
    PAR_HEADINGS,
    WALL_HEADINGS,
)
from pipeline.puzzles.lots.read.vehicle_fields import flattened, keys_in, roles_in
from pipeline.puzzles.lots.read.vehicle_lists import Listing
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord

HEADINGS = {
    "board": BOARD_HEADINGS,
    "par": PAR_HEADINGS,
    "states": ("states|statecount|numstates|clustersize",),
    "width": ("(board|grid)?width", "(board|grid)?(w|sizex)|(num)?(cols|columns)"),
    "height": ("(board|grid)?height", "(board|grid)?(h|sizey)|(num)?rows"),
    "size": ("(board|grid)?(size|dimensions?|dims?)",),
    "exit": ("exit(pos|position|cell|point)?", f"{EXIT_PARTS}|(goal|target)(pos|position|cell)|e"),
    "target": ("target",),
    "goal": ("goal|gate|exits",),
    "red": ("red", "(red|target|player|hero|main|primary)(car|vehicle|piece|block)?(id|label)?"),
    "walls": (WALL_HEADINGS,),
}
SETTING_FIELDS = ("width", "height", "size", "exit", "target", "goal", "red", "walls")
_VAGUE_FIELDS = ("red", "target", "goal")
"""Each may hold the red car's label, the exit, or something else, such as a score."""


def read(where: Where, values: Json, options: ReadOptions) -> LotEntry:
    board, size = values.get("board"), _size_in(values)
    unchecked = ["size"] if "size" in values and size is None else []
    if isinstance(board, Vehicles):
        listing = _listing(values, options)
        entry, red, exit = unnamed.entry_of(where, listing, options), listing.red, listing.exit
    else:
        rows = _rows(values, options.size or size)
        if isinstance(board, str) and "A" in board and {"id", "tier"} <= values.keys():
            return lot_entry(where, rows, "A")
        if isinstance(values.get("walls"), list | dict) and values["walls"]:
            raise InputError("walls are listed beside a drawn board", "draw each as x")
        red, exit = _red_in(values, {label for row in rows for label in row}), _exit_in(values)
        entry = board_entry(where, rows, replace(options, red=options.red or red), (), exit)
        if values.get("walls"):
            unchecked.append("walls")
        if size and size not in (entry.level.size, entry.level.size[::-1]):
            unchecked.append("size")
    vague = {name: values[name] for name in _VAGUE_FIELDS if name in values}
    unchecked += [name for name, value in vague.items() if str(value) != red and value is not exit]
    return replace(entry, unchecked=(*entry.unchecked, *unchecked)) if unchecked else entry


def _rows(values: Json, size: Size | None) -> Rows:
    board = values.get("board")
    if isinstance(board, str) and board:
        sides = [read_field(LotRecord, values, name) for name in Size._fields]
        return split_board(board, *(sides if any(sides) else size or ()))
    if (rows := rows_of(board, size.width if size else None)) and rows[0]:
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


def _red_in(values: Json, labels: set[str]) -> str | None:
    stated = (str(values[name]) for name in _VAGUE_FIELDS if name in values)
    return next((label for label in stated if label in labels), None)


def _exit_in(values: Json) -> object:
    return values.get("exit", next(filter(is_exit, map(values.get, _VAGUE_FIELDS)), None))


def _listing(values: Json, options: ReadOptions) -> Listing:
    table, size = values["board"].table, _size_in(values)
    if size is None and not options.size and values.keys() & {"size", "width", "height"}:
        raise InputError(
            "the board's size is not from 3 to 12 cells a side", "fix it, or give --size"
        )
    label = next((roles.get("label") for roles, _ in roles_in(table, options.columns)), None)
    red = _red_in(values, {str(fields.get(label or "")) for fields in table})
    return Listing(table, size, _exit_in(values), red, _walls_in(values.get("walls"), table))


def _walls_in(walls: object, table: list[Json]) -> list[Json]:
    """A bare number or pair is placed as the vehicles' own are."""
    if isinstance(walls, dict) and all(isinstance(each, dict) for each in walls.values()):
        walls = list(walls.values())
    if not walls:
        return []
    place = next((key for key in keys_in(table) if key.startswith(("pos", "cell", "grid"))), "")
    return [
        flattened(wall if isinstance(wall, dict) else {place.partition(".")[0]: wall})
        for wall in (walls if isinstance(walls, list) else [walls])
    ]


def survey(levels: Iterable[Json], options: ReadOptions) -> ReadOptions:
    listings = []
    for values in levels:
        if isinstance(values.get("board"), Vehicles):
            with suppress(InputError):
                listings.append(unnamed.with_names(_listing(values, options), options))
    return vehicle_lists.survey(listings, options)


def of_entry(entry: LotEntry) -> Json:
    lot = entry.level
    vehicles = [VehicleRecord.of(vehicle) for vehicle in lot.vehicles]
    return {"board": lot.board, **lot.size._asdict(), "vehicles": vehicles, "tags": []}
