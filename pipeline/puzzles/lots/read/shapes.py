"""Telling by its shape whether a value in someone else's JSON or XML is a lot."""

import math
import re
from typing import NamedTuple

from pipeline.contract.columns import plain
from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json, line_of, node_at
from pipeline.core.text import words
from pipeline.puzzles.lots.read.boards import Rows, is_lot_like
from pipeline.puzzles.lots.read.exits import RED_WORDS
from pipeline.puzzles.lots.read.spelling import (
    BOARD_HEADINGS,
    EXIT_PARTS,
    RED_CAR,
    WALL_HEADINGS,
    looks_like_board,
)
from pipeline.puzzles.lots.read.unnamed import FEWEST_FIELDS, numbered, plausible_roles
from pipeline.puzzles.lots.read.vehicle_fields import flattened, roles_in
from pipeline.puzzles.lots.read.vehicle_lists import MOST_VEHICLES

_BOARD_KEY = re.compile("|".join(BOARD_HEADINGS))
_VEHICLES_KEY = re.compile("(other)?(vehicle|car|truck|piece|block)s?(list)?|horizontal|vertical")
_WALLS_KEY = re.compile(WALL_HEADINGS)
_IN_THE_WAY_KEY = re.compile("(obstacle|blocker)s?")
"""Walls beside a list of vehicles, but vehicles beside the red car alone."""
_LATER_KEY = re.compile("(solution|solved|final|end|goal|moves|steps|hints?)(state|board|grid)?")
"""Of a position that is reached in play, and so is no level."""
_NAMING_KEY = re.compile(".*(id|hash|sha|checksum|author|url)")
_ABOUT_EXIT = re.compile(EXIT_PARTS)
_BETWEEN_VEHICLES = re.compile(r"[()\[\];|\n]")
_LONGEST_TEXT = 4000


class Vehicles(NamedTuple):
    """What stands in the `board` field of a lot that is given as a list."""

    table: list[Json]


def find_level(fields: Json, options: ReadOptions) -> Json | None:
    if isinstance(fields.get("board"), str) and "width" in fields:
        return fields
    boards = [key for key, value in fields.items() if _is_board(value, key)]
    if any(_BOARD_KEY.fullmatch(plain(key)) for key in boards):
        return _with_exit_gathered(fields)
    tables = {
        key: table
        for key, value in fields.items()
        if not _WALLS_KEY.fullmatch(plain(key)) and (table := _table_of(value, key, options))
    }
    if len(boards) + len(tables) > 1:
        boards = [key for key in boards if not _LATER_KEY.fullmatch(plain(key))]
        tables = {key: tables[key] for key in tables if not _LATER_KEY.fullmatch(plain(key))}
    parts = [key for key in tables if _VEHICLES_KEY.fullmatch(plain(key)) or _is_red(key)]
    if parts:
        more = _more_vehicles(fields, parts, options)
        tables, parts = tables | more, [*parts, *more]
    if not parts and len({*boards, *tables}) != 1:
        return None  # Several under other keys are a level each.
    used = parts or boards or list(tables)
    level = fields[used[0]] if boards and not parts else Vehicles(_joined(used, tables))
    others = {
        f"the file's own {key}" if _BOARD_KEY.fullmatch(plain(key)) else key: value
        for key, value in fields.items()
        if key not in used
    }
    return _with_exit_gathered(others) | {"board": level}


def _more_vehicles(fields: Json, parts: list[str], options: ReadOptions) -> dict[str, list[Json]]:
    """Beside `cars`, the vehicles under any other key, such as `buses`, are in the same lot."""
    more = {}
    for key, value in fields.items():
        is_in_the_way = _IN_THE_WAY_KEY.fullmatch(plain(key)) and all(map(_is_red, parts))
        is_wall = _WALLS_KEY.fullmatch(plain(key)) and not is_in_the_way
        if key in parts or is_wall or _LATER_KEY.fullmatch(plain(key)):
            continue
        table = _table_of(value, key, options) or _table_of([value], key, options)
        if table and roles_in(table, options.columns):
            more[key] = table
    return more


def _is_red(key: str) -> bool:
    return bool(RED_WORDS.fullmatch(plain(key)))


def _with_exit_gathered(fields: Json) -> Json:
    about = {key: value for key, value in fields.items() if _ABOUT_EXIT.fullmatch(plain(key))}
    if not about or "exit" in fields:
        return fields
    return {key: value for key, value in fields.items() if key not in about} | {"exit": about}


def rows_of(value: object, width: int | None = None) -> Rows | None:
    """The cells of a list of rows, or of a flat list that has the width or makes a square."""
    if not isinstance(value, list) or not 0 < len(value) <= MOST_VEHICLES:
        return None
    if any(isinstance(item, dict) for item in value):
        return None
    if all(isinstance(row, list) for row in value):
        return [list(map(str, row)) for row in value]
    if all(isinstance(row, str) and len(row) > 2 for row in value):
        return [
            cells if len(cells := words(row)) > 2 and len(cells[0]) < 3 else row for row in value
        ]
    side = width or math.isqrt(len(value))
    is_whole = len(value) % side == 0 if width else side * side == len(value)
    if not is_whole or any(isinstance(item, list) for item in value):
        return None
    return [list(map(str, value[at : at + side])) for at in range(0, len(value), side)]


def _is_board(value: object, key: str) -> bool:
    if isinstance(value, str):
        is_named = _BOARD_KEY.fullmatch(plain(key))
        if not is_named and _NAMING_KEY.fullmatch(plain(key)):
            return False
        cells = "".join(value.split()) if is_named or "\n" in value else value
        return len(value) < _LONGEST_TEXT and " " not in cells and looks_like_board(cells)
    if not (rows := rows_of(value)):
        return False
    are_boards = all(isinstance(row, str) and RED_CAR.search(row) for row in rows)
    return not are_boards and is_lot_like(rows)


def _table_of(value: object, key: str, options: ReadOptions) -> list[Json] | None:
    """A list of objects, of lists or of short texts; an object of them by label; or one alone."""
    is_named = bool(_VEHICLES_KEY.fullmatch(plain(key))) or _is_red(key)
    if isinstance(value, str) and len(value) < _LONGEST_TEXT:
        value = [part for part in _BETWEEN_VEHICLES.split(value) if words(part)]
    elif isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        value = [_labelled(each, label) for label, each in value.items()]
    elif isinstance(value, dict) and is_named:
        value = [value]
    if not isinstance(value, list) or not 0 < len(value) <= MOST_VEHICLES:
        return None
    if all(isinstance(item, dict) for item in value):
        table = [flattened(item) for item in value]
        if _is_nested(table):
            return None
        if roles_in(table, options.columns):
            return table
    elif all(isinstance(item, str | list) for item in value):
        table = [numbered(None, words(x) if isinstance(x, str) else x) for x in value]
        if _is_nested(table) or min(map(len, table)) < FEWEST_FIELDS - 1:
            return None
        if all(len(fields) == len(options.columns.order) for fields in table):
            return table
    else:
        return None
    is_plausible = len(table) > 2 and next(plausible_roles(table), None)
    return table if is_plausible or (is_named and len(table) > 1 and not _is_red(key)) else None


def _is_nested(table: list[Json]) -> bool:
    return any(isinstance(each, (dict, list)) for fields in table for each in fields.values())


def _labelled(fields: Json, label: str) -> Json:
    return fields if "id" in fields else node_at(line_of(fields), {"label": label} | fields)


def _joined(keys: list[str], tables: dict[str, list[Json]]) -> list[Json]:
    """Cars, trucks and the red car may each have a key of their own."""
    if len(keys) == 1:
        return tables[keys[0]]
    return [
        node_at(line_of(fields), fields | ({"red": True} if _is_red(key) else {}))
        for key in keys
        for fields in tables[key]
    ]
