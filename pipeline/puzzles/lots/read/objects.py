"""Telling by its shape whether a value in someone else's JSON or XML is a lot."""

import math
import re

from pipeline.contract.columns import plain
from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json
from pipeline.core.json_text import line_of, node_at
from pipeline.core.text import words
from pipeline.puzzles.lots.read import synonyms
from pipeline.puzzles.lots.read.board_text import RED_CAR, looks_like_board
from pipeline.puzzles.lots.read.matrix import Matrix, is_lot_like
from pipeline.puzzles.lots.read.suggestions import FEWEST_FIELDS, plausible_roles
from pipeline.puzzles.lots.read.text_vehicles import vehicles_on_line
from pipeline.puzzles.lots.read.vehicle_table import (
    MOST_VEHICLES,
    VehicleTable,
    flattened,
    numbered,
    roles_in,
)

_BOARD = "|".join(synonyms.BOARD)
_RED = synonyms.RED.pattern
_IN_THE_WAY = "(obstacle|blocker)s?"
"""These are walls beside a list of vehicles, but vehicles beside the red car alone."""
_IDENTIFIER = ".*(id|hash|sha|checksum|author|url)"
_LONGEST_TEXT = 4000


def _is(pattern: str, key: str) -> bool:
    return bool(re.fullmatch(pattern, plain(key)))


def find_level(fields: Json, options: ReadOptions) -> Json | None:
    """If the object is one lot, returns it with its cells or its `VehicleTable` as `board`."""
    if isinstance(fields.get("board"), str) and "width" in fields:
        return fields
    boards = [key for key, value in fields.items() if _is_board(value, key)]
    if any(_is(_BOARD, key) for key in boards):
        return _with_exit_gathered(fields)
    tables = {
        key: table
        for key, value in fields.items()
        if not _is(synonyms.WALLS, key) and (table := _table_of(value, key, options))
    }
    keys = [*boards, *tables]
    if len(keys) > 1:
        keys = [key for key in keys if not _is(synonyms.LATER_POSITION, key)]
    if named := [key for key in keys if key in tables and _names_vehicles(key)]:
        tables = {key: tables[key] for key in named} | _more_vehicles(fields, named, options)
        keys = list(tables)
    elif len(keys) != 1:
        return None  # Several under other keys are a level each.
    level = _joined({key: tables[key] for key in keys}) if keys[0] in tables else fields[keys[0]]
    others = {
        f"the file's own {key}" if _is(_BOARD, key) else key: value
        for key, value in fields.items()
        if key not in keys
    }
    return _with_exit_gathered(others) | {"board": level}


def _names_vehicles(key: str) -> bool:
    return _is(synonyms.VEHICLES, key) or _is(_RED, key)


def _more_vehicles(fields: Json, named: list[str], options: ReadOptions) -> dict[str, VehicleTable]:
    """Beside `cars`, the vehicles under any other key, such as `buses`, are in the same lot."""
    more = {}
    for key, value in fields.items():
        is_in_the_way = _is(_IN_THE_WAY, key) and all(_is(_RED, each) for each in named)
        is_wall = _is(synonyms.WALLS, key) and not is_in_the_way
        if key not in named and not is_wall and not _is(synonyms.LATER_POSITION, key):
            table = _table_of(value, key, options) or _table_of([value], key, options)
            if table and roles_in(table, options.columns):
                more[key] = table
    return more


def _joined(tables: dict[str, VehicleTable]) -> VehicleTable:
    """Cars, trucks and the red car may each have a key of their own."""
    marks = {key: {"red": True} if _is(_RED, key) and len(tables) > 1 else {} for key in tables}
    rows = [node_at(line_of(row), row | marks[key]) for key in tables for row in tables[key].rows]
    return VehicleTable(rows)


def _with_exit_gathered(fields: Json) -> Json:
    about = {key: value for key, value in fields.items() if _is(synonyms.EXIT_PART, key)}
    if not about or "exit" in fields:
        return fields
    return {key: value for key, value in fields.items() if key not in about} | {"exit": about}


def matrix_of(value: object, width: int | None = None) -> Matrix | None:
    """The cells of a list of rows, or of a flat list that has the width or makes a square."""
    if not isinstance(value, list) or not 0 < len(value) <= MOST_VEHICLES:
        return None
    if all(isinstance(row, list) for row in value):
        return [list(map(str, row)) for row in value]
    if all(isinstance(row, str) and len(row) > 2 for row in value):
        return [x if len(x := words(row)) > 2 and len(x[0]) < 3 else row for row in value]
    side = width or math.isqrt(len(value))
    is_whole = len(value) % side == 0 if width else side * side == len(value)
    if not is_whole or any(isinstance(item, list | dict) for item in value):
        return None
    return [list(map(str, value[at : at + side])) for at in range(0, len(value), side)]


def _is_board(value: object, key: str) -> bool:
    if isinstance(value, str):
        cells = "".join(value.split()) if _is(_BOARD, key) or "\n" in value else value
        is_other = _is(_IDENTIFIER, key) and not _is(_BOARD, key)
        is_word = len(value) < _LONGEST_TEXT and " " not in cells
        return is_word and not is_other and looks_like_board(cells)
    if not (rows := matrix_of(value)):
        return False
    are_boards = all(isinstance(row, str) and RED_CAR.search(row) for row in rows)
    return not are_boards and is_lot_like(rows)


def _table_of(value: object, key: str, options: ReadOptions) -> VehicleTable | None:
    """A list of objects, of lists or of short texts; an object of them by label; or one alone."""
    if isinstance(value, str) and len(value) < _LONGEST_TEXT:
        value = vehicles_on_line(value)
    elif isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        value = [
            each if "id" in each else node_at(line_of(each), {"label": label} | each)
            for label, each in value.items()
        ]
    elif isinstance(value, dict) and _names_vehicles(key):
        value = [value]
    if not isinstance(value, list) or not 0 < len(value) <= MOST_VEHICLES:
        return None
    if all(isinstance(item, dict) for item in value):
        table = VehicleTable([flattened(item) for item in value])
        is_named = bool(roles_in(table, options.columns))
    elif all(isinstance(item, str | list) for item in value):
        table = VehicleTable([numbered(None, words(x) if isinstance(x, str) else x) for x in value])
        if min(map(len, table.rows)) < FEWEST_FIELDS - 1:
            return None
        is_named = all(len(row) == len(options.columns.order) for row in table.rows)
    else:
        return None
    if any(isinstance(each, dict | list) for row in table.rows for each in row.values()):
        return None
    is_plausible = len(value) > 2 and next(plausible_roles(table), None)
    is_called_so = len(value) > 1 and _is(synonyms.VEHICLES, key)
    return table if is_named or is_plausible or is_called_so else None
