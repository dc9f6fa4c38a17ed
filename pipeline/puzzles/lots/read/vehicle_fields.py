"""A vehicle in named fields: an object in JSON or XML, or a row of a table."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from pipeline.contract.columns import Columns, match_keys, plain
from pipeline.contract.entry import LineError
from pipeline.contract.record import Json, line_of, node_at
from pipeline.core.errors import InputError
from pipeline.core.text import quoted, whole_number
from pipeline.puzzles.lots.model import MAX_SIDE, Vehicle
from pipeline.puzzles.lots.read.exits import RED_WORDS

Roles = dict[str, str]
"""For each field of a vehicle, the key that holds it."""

_NOUN = "(car|vehicle|piece|block)?"
_AT = f"{_NOUN}(pos|position|start|grid|cell|loc|location|coords?|origin|from)?"
_KEYS = {
    "label": (f"label|letter|symbol|char|{_NOUN}id|key", f"{_NOUN}(name)?(?<=.)", "colou?r"),
    "col": (f"{_AT}(x|col|column)(pos|position|start|index)?|left", "c"),
    "row": (f"{_AT}(y|row)(pos|position|start|index)?|top", "r"),
    "last_col": ("(end|to)(x|col|column)",),
    "last_row": ("(end|to)(y|row)",),
    "cell": ("position|pos|(grid|cell|start)(index|pos)|cell|start|location|coords?", "index"),
    "last_cell": ("end",),
    "length": (f"{_NOUN}(length|len|size)|span", "l"),
    "width": ("(size)?(w|width)|sizex",),
    "height": ("(size)?(h|height)|sizey",),
    "flat": ("(is)?(horizontal|horiz|hor|flat)",),
    "upright": ("(is)?(vertical|vert|upright)",),
    "direction": (f"{_NOUN}(orientation|orient|ori|dir|direction|axis|alignment)", "o|d"),
    "red": (f"(is)?(red|target|player|hero|main|primary|goal|special){_NOUN}",),
    "wall": ("(is)?(wall|fixed|static|immovable|obstacle)",),
    "type": ("type|kind|role",),
    "colour": ("colou?r",),
}
_LYING = re.compile("h|hor|horiz|horizontal|x|row|across|(left.?)?right|east|lr|ew|-", re.I)
_STANDING = re.compile(r"v|ver|vert|vertical|y|col|column|(up.?)?down|south|ud|ns|\|", re.I)
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "": False}
_LENGTHS = {"car": 2, "cars": 2, "truck": 3, "trucks": 3, "wall": 1, "walls": 1}
_CELL_LISTS = ("cells", "positions", "coordinates", "squares")
_PAIR = re.compile(r"\(?([0-9]{1,2}), ?([0-9]{1,2})\)?")
_SCATTERED = "scattered"
"""The length of a list of cells that do not lie in a line."""


class Listed(NamedTuple):
    """A vehicle where the file has it, before it is known whether that counts from 0 or 1."""

    line: int | None
    vehicle: Vehicle
    """If the file numbers the cells, `row` is 0 and `col` is that number."""
    is_red: bool = False
    is_wall: bool = False
    board_width: int | None = None
    """Where the numbers of an upright vehicle's cells show it."""


def flattened(fields: Json) -> Json:
    """Nested values get keys such as `position.x` and `position.0`."""
    flat = node_at(line_of(fields))
    for key, value in fields.items():
        if isinstance(value, str) and (pair := _PAIR.fullmatch(value)):
            flat |= flattened({key: list(pair.groups())})
        elif isinstance(value, list) and plain(key) in _CELL_LISTS and 0 < len(value) < MAX_SIDE:
            flat |= flattened(_ends_of(value))
        elif isinstance(value, (dict, list)):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            flat |= {f"{key}.{name}": item for name, item in items}
        else:
            flat[key] = value
    return flat


def _ends_of(cells: list[object]) -> Json:
    """From all of a vehicle's cells, in any order."""

    def numbers(cell: object) -> list[int]:
        ordered = sorted(cell.items()) if isinstance(cell, dict) else cell
        return [int(number) for number in re.findall("[0-9]{1,4}", str(ordered))]

    cells = sorted(cells, key=numbers)
    steps = {
        tuple(b - a for a, b in zip(numbers(one), numbers(other), strict=False))
        for one, other in pairwise(cells)
    }
    return {
        "start": cells[0],
        "end": cells[-1],
        "span": _SCATTERED if len(steps) > 1 else len(cells),
    }


def keys_in(table: Sequence[Json]) -> tuple[str, ...]:
    return tuple({key: None for fields in table for key in fields})


@lru_cache(maxsize=64)
def _named_roles(keys: tuple[str, ...], columns: Columns) -> dict[str, list[str]]:
    given = {field: [key] for key in keys if (field := columns.field_of(key)) and field in _KEYS}
    free = [key for key in keys if [key] not in given.values()]
    ways = {"flat", "upright", "direction"}
    taken = given.keys() | (ways if ways & given.keys() else set())
    patterns = {field: each for field, each in _KEYS.items() if field not in taken}
    return dict(match_keys(free, patterns).fields) | given


def place_in(fields: Json) -> Roles:
    """The keys of a wall's place, if they are named."""
    matched = _named_roles(tuple(fields), Columns())
    is_named = {"row", "col"} <= matched.keys()
    return {field: matched[field][0] for field in ("row", "col")} if is_named else {}


def roles_in(table: Sequence[Json], columns: Columns) -> list[tuple[Roles, Columns]]:
    """The ways to read a table by its keys, each with the option that would choose it."""
    matched = _named_roles(keys_in(table), columns)
    roles = {field: keys[0] for field, keys in matched.items()}
    places: list[Roles] = [{}]
    if {"row", "col"} <= roles.keys():
        roles.pop("cell", None)
        corners = [sorted(matched[field]) for field in ("col", "row")]
        if all([key[-1] for key in keys] == ["1", "2"] for keys in corners):  # x1, y1, x2, y2
            (roles["col"], roles["last_col"]), (roles["row"], roles["last_row"]) = corners
    elif len(pair := matched.get("cell", [])) == 2:
        places = [{"col": pair[0], "row": pair[1]}, {"row": pair[0], "col": pair[1]}]
        for place in places:
            ends = zip(list(place), matched.get("last_cell", []), strict=False)
            place |= {f"last_{field}": key for field, key in ends}
        roles = {field: key for field, key in roles.items() if "cell" not in field}
    elif "cell" not in roles:
        return []
    ways: list[Roles] = [{}]
    if "direction" in roles and all(_is_flag(x.get(roles["direction"], 0)) for x in table):
        key = roles.pop("direction")
        ways = [{"flat": key}, {"upright": key}]
    elif "type" in roles and all(is_direction(x.get(roles["type"])) for x in table):
        roles["direction"] = roles.pop("type")
    elif "height" in roles and "width" not in roles and "direction" not in roles:
        roles.setdefault("flat", roles.pop("height"))  # As in "h": true.
    known = {*roles, *places[0], *ways[0]}
    if known.isdisjoint(("direction", "flat", "upright", "width", "last_col", "last_cell")):
        return []
    if known.isdisjoint(("length", "width", "type", "last_col")):
        return []
    choices = [place | way for place in places for way in ways]
    return [
        (roles | each, Columns(keys=tuple(x for x in each.items() if "last" not in x[0])))
        for each in choices
    ]


def is_direction(value: object) -> bool:
    return bool(_LYING.fullmatch(str(value)) or _STANDING.fullmatch(str(value)))


def _is_flag(value: object) -> bool:
    return str(value).lower() in (*_FLAGS, "0", "2")


def _flag(value: object, name: str) -> bool:
    """1 or true means so, and any other number not."""
    text = "" if value is None else str(value).strip().lower()
    if text in _FLAGS:
        return _FLAGS[text]
    if not re.fullmatch(r"-?[0-9]{1,3}(\.0)?", text):
        raise InputError(f"{name} is {quoted(value)}", "write true or false, or 1 or 0")
    return float(text) == 1


def lies_flat(word: object) -> bool:
    if not is_direction(word):
        raise InputError(f"the orientation is {quoted(word)}", "write H or V")
    return bool(_LYING.fullmatch(str(word)))


def read_vehicle(fields: Json, roles: Roles) -> Listed:
    values = {field: fields[key] for field, key in roles.items() if key in fields}
    if "upright" in roles and "flat" not in values:
        values.setdefault("upright", False)
    try:
        return _listed(line_of(fields), values)
    except InputError as error:
        raise LineError(line_of(fields), error.cause, error.fix) from None


def _listed(line: int | None, values: dict[str, Any]) -> Listed:
    """Some writers leave out a field that is 0 or false."""

    def number(field: str, default: int = 0) -> int:
        if values.get(field, default) in ("", None):
            raise InputError(f"a field is empty or missing: {field}", "fill it in")
        return whole_number(str(values.get(field, default)), field)

    if values.get("length") == _SCATTERED:
        raise InputError("a vehicle's cells do not lie in a line", "fix them")
    kind, board_width = str(values.get("type", "")).lower(), None
    usual_length = 2 if RED_WORDS.fullmatch(kind) else _LENGTHS.get(kind, 0)
    row, col = number("row"), number("cell") + number("col")
    length = number("length") if "length" in values else usual_length
    if "width" in values or "last_col" in values:
        if "width" in values:
            across, down = number("width"), number("height", 1)
        else:
            across, down = abs(number("last_col") - col) + 1, abs(number("last_row") - row) + 1
            col, row = min(col, number("last_col")), min(row, number("last_row"))
        if min(across, down) != 1 or length not in (0, max(across, down)):
            raise InputError(f"a vehicle is {across} × {down} cells", "make it one cell wide")
        length, flat = max(across, down), down == 1
    elif "last_cell" in values:
        col, last = sorted((col, number("last_cell")))
        step, rest = divmod(last - col, max(1, length - 1))
        if rest or (length > 1 and not step):
            raise InputError("a vehicle's cells do not lie in a line", "fix them")
        flat, board_width = step <= 1, step if step > 1 else None
    elif "direction" in values:
        flat = length == 1 or lies_flat(values["direction"])
    elif "upright" in values:
        flat = not _flag(values["upright"], "upright")
    else:
        flat = _flag(values.get("flat"), "flat")
    label = "_".join(str(values.get("label", "")).split())
    is_red = _flag(values.get("red"), "red") or any(
        RED_WORDS.fullmatch(str(values.get(field, ""))) for field in ("type", "colour")
    )
    is_wall = _flag(values.get("wall"), "wall") or kind.startswith(("wall", "obstacle"))
    return Listed(line, Vehicle(row, col, length, flat, label), is_red, is_wall, board_width)
