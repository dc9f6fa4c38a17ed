"""A lot in named fields: an object in JSON or XML, a row of a table."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from pipeline.core.entries import ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.record import Json, read_field
from pipeline.core.text import quoted
from pipeline.core.values import Size
from pipeline.puzzles.lots.formats import unnamed, vehicle_lists
from pipeline.puzzles.lots.formats.boards import Rows, board_entry
from pipeline.puzzles.lots.formats.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.formats.shapes import Vehicles, rows_of
from pipeline.puzzles.lots.formats.spelling import BOARD_HEADINGS, PAR_HEADINGS
from pipeline.puzzles.lots.formats.vehicle_fields import flattened, keys_in, roles_in
from pipeline.puzzles.lots.formats.vehicle_lists import Listing
from pipeline.puzzles.lots.grid import MIN_SIDE, split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord

HEADINGS = {
    "board": BOARD_HEADINGS,
    "par": PAR_HEADINGS,
    "states": ("states|statecount|numstates|clustersize",),
    "width": ("(board|grid)?width", "w|(num)?(cols|columns)"),
    "height": ("(board|grid)?height", "h|(num)?rows"),
    "size": ("(board|grid)?(size|dimensions?|dims?)",),
    "exit": ("exit(pos|position|cell|point)?", "(goal|target)(pos|position|cell)|e"),
    "red": ("red", "(red|target|player|hero|main|primary)(car|vehicle|piece|block)?(id|label)?"),
    "walls": ("(wall|obstacle)s?|blocked(cells)?",),
}
SETTING_FIELDS = ("width", "height", "size", "exit", "red")


def read(where: Where, values: Json, options: ReadOptions) -> LotEntry:
    board, size = values.get("board"), _size_in(values)
    unchecked = ["size"] if "size" in values and size is None else []
    if isinstance(board, Vehicles):
        entry = unnamed.entry_of(where, _listing(values, options), options)
    else:
        rows = _rows(values, options.size or size)
        if isinstance(board, str) and "A" in board and {"id", "tier"} <= values.keys():
            return lot_entry(where, rows, "A")
        if isinstance(values.get("walls"), list | dict) and values["walls"]:
            raise InputError("walls are listed beside a drawn board", "draw each as x")
        red = options.red or _red_in(values, {label for row in rows for label in row})
        entry = board_entry(where, rows, replace(options, red=red), (), values.get("exit"))
        unchecked += [name for name in ("walls", "red") if values.get(name) and not red]
        if size and size not in (entry.level.size, entry.level.size[::-1]):
            unchecked.append("size")
    return replace(entry, unchecked=(*entry.unchecked, *unchecked)) if unchecked else entry


def _rows(values: Json, size: Size | None) -> Rows:
    board = values.get("board")
    if isinstance(board, str) and board:
        sides = [read_field(LotRecord, values, name) for name in Size._fields]
        return split_board(board, *(sides if any(sides) else size or ()))
    if (rows := rows_of(board)) and rows[0]:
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
    """A `target` that is no label may be anything, such as a score."""
    return str(values["red"]) if "red" in values and str(values["red"]) in labels else None


def _listing(values: Json, options: ReadOptions) -> Listing:
    table, size = values["board"].table, _size_in(values)
    if size is None and not options.size and values.keys() & {"size", "width", "height"}:
        raise InputError(
            "the board's size is not from 3 to 12 cells a side", "mend it, or give --size"
        )
    label = next((roles.get("label") for roles, _ in roles_in(table, options.columns)), None)
    red = _red_in(values, {str(fields.get(label or "")) for fields in table})
    walls = values.get("walls") or []
    place = next((key for key in keys_in(table) if key.startswith(("pos", "cell", "grid"))), "")
    listed = [
        flattened(wall if isinstance(wall, dict) else {place.partition(".")[0]: wall})
        for wall in (walls if isinstance(walls, list) else [walls])
    ]
    return Listing(table, size, values.get("exit"), red, listed)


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
