"""A lot as a table of vehicles: objects in JSON or XML, or rows of text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pipeline.contract.columns import SKIP, Columns, match_keys, plain
from pipeline.contract.entry import LineError, ReadOptions
from pipeline.contract.record import Json
from pipeline.core.errors import InputError
from pipeline.core.json_text import line_of, node_at
from pipeline.core.text import quoted, whole_number
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import check_size
from pipeline.puzzles.lots.model import LABELS, LONGEST_VEHICLE, MAX_SIDE, Lot, Vehicle
from pipeline.puzzles.lots.read import synonyms

MOST_VEHICLES = MAX_SIDE**2
_LETTERS = [first + second for first in ("", *"ABCDEF") for second in LABELS]
_PAIR = re.compile(r"\(?([0-9]{1,2}), ?([0-9]{1,2})\)?")
_COORDINATES = ("row", "col", "cell", "last_row", "last_col")
_WAYS = {"direction", "flat", "upright"}
_SCATTERED = "scattered"
"""Stands for the length of a vehicle whose listed cells do not lie in a line."""

_CHECK_SPOT = (
    "move it, or check the board's size (--size), that each vehicle is given by its top left cell, "
    "and that any cell numbers run row by row"
)

Roles = dict[str, str]
"""For each field of a vehicle, the key that holds it."""


@dataclass(frozen=True)
class VehicleTable:
    rows: Sequence[Json]
    """A row without keys of its own has the numbers of its columns, from 1."""

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple({key: None for row in self.rows for key in row})

    @property
    def is_numbered(self) -> bool:
        return all(key.isdecimal() for key in self.keys)

    def named_by(self, columns: Columns) -> "VehicleTable":
        """The same table, with the names that --columns gives to its numbered columns."""
        if not (columns.order and self.is_numbered):
            return self
        rows = []
        for row in self.rows:
            if len(row) != len(columns.order):
                shown = quoted(" ".join(map(str, row.values())))
                cause = f"{shown} has {len(row)} fields, and --columns names {len(columns.order)}"
                raise LineError(line_of(row), cause, "name each, with _ for one to skip")
            pairs = zip(columns.order, row.values(), strict=True)
            rows.append(node_at(line_of(row), (pair for pair in pairs if pair[0] != SKIP)))
        return VehicleTable(rows)


class _Listed(NamedTuple):
    """A vehicle where the file has it, before it is known whether that counts from 0 or 1."""

    line: int | None
    vehicle: Vehicle
    """If the file numbers the cells, `row` is 0 and `col` is the first cell's number."""
    is_red: bool
    is_wall: bool
    board_width: int | None
    """The board's width, where the numbers of an upright vehicle's cells show it."""


class Listing(NamedTuple):
    """One way to read a table's keys."""

    vehicles: list[_Listed]
    is_by_cell_number: bool
    is_unlabelled: bool
    omits_zeros: bool | None
    option: str
    """The --columns option that would choose this way, if there are others."""
    notes: list[str]
    unchecked: list[str]
    singled_out: list[str]

    @property
    def marked_red(self) -> list[str]:
        return [each.vehicle.label for each in self.vehicles if each.is_red]

    @property
    def has_zero(self) -> bool:
        vehicles = (each.vehicle for each in self.vehicles)
        return any(x.col == 0 or (x.row == 0 and not self.is_by_cell_number) for x in vehicles)


def numbered(line: int | None, values: Sequence[object]) -> Json:
    return node_at(line, ((str(at), value) for at, value in enumerate(values, 1)))


def flattened(fields: Json) -> Json:
    """Nested values get keys such as `position.x` and `position.0`."""
    flat = node_at(line_of(fields))
    for key, value in fields.items():
        if isinstance(value, str) and (pair := _PAIR.fullmatch(value)):
            value = list(pair.groups())
        elif (
            isinstance(value, list)
            and plain(key) in synonyms.CELL_LISTS
            and 0 < len(value) < MAX_SIDE
        ):
            flat |= flattened(_ends_of(value))
            continue
        if isinstance(value, (dict, list)):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            flat |= {f"{key}.{name}": item for name, item in items}
        else:
            flat[key] = value
    return flat


def _ends_of(cells: list[object]) -> Json:
    """A vehicle's ends and length, from all of its cells in any order."""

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


@lru_cache(maxsize=64)
def _matched_keys(keys: tuple[str, ...], columns: Columns) -> dict[str, list[str]]:
    known = synonyms.VEHICLE_KEYS
    given = {field: [key] for key in keys if (field := columns.field_of(key)) and field in known}
    free = [key for key in keys if [key] not in given.values()]
    taken = given.keys() | (_WAYS if _WAYS & given.keys() else set())
    return dict(match_keys(free, {x: known[x] for x in known if x not in taken}).fields) | given


def roles_in(table: VehicleTable, columns: Columns) -> list[tuple[Roles, Roles]]:
    """The ways to read a table by its keys: the roles that are sure, and those that are chosen."""
    matched = _matched_keys(table.keys, columns)
    roles = {field: keys[0] for field, keys in matched.items()}
    spots: list[Roles] = [{}]
    if {"row", "col"} <= roles.keys():
        roles.pop("cell", None)
        corners = [sorted(matched[field]) for field in ("col", "row")]
        if all([key[-1] for key in keys] == ["1", "2"] for keys in corners):  # x1, y1, x2, y2
            (roles["col"], roles["last_col"]), (roles["row"], roles["last_row"]) = corners
    elif len(pair := matched.get("cell", [])) == 2:
        spots = [{"col": pair[0], "row": pair[1]}, {"row": pair[0], "col": pair[1]}]
        for spot in spots:
            ends = zip(list(spot), matched.get("last_cell", []), strict=False)
            spot |= {f"last_{field}": key for field, key in ends}
        roles = {field: key for field, key in roles.items() if "cell" not in field}
    elif "cell" not in roles:
        return []
    ways: list[Roles] = [{}]
    directions = {str(row.get(roles.get("direction", ""), 0)).lower() for row in table.rows}
    if "direction" in roles and directions <= {*synonyms.FLAGS, "2"}:
        key = roles.pop("direction")
        ways = [{"flat": key}, {"upright": key}]
    elif "type" in roles and all(is_direction(row.get(roles["type"])) for row in table.rows):
        roles["direction"] = roles.pop("type")
    elif "height" in roles and "width" not in roles and "direction" not in roles:
        roles.setdefault("flat", roles.pop("height"))  # As in "h": true.
    known = {*roles, *spots[0], *ways[0]}
    has_direction = known & {"direction", "flat", "upright", "width", "last_col", "last_cell"}
    has_length = known & {"length", "width", "type", "last_col"}
    return [(roles, x | y) for x in spots for y in ways] if has_direction and has_length else []


def is_direction(value: object) -> bool:
    return bool(synonyms.FLAT.fullmatch(str(value)) or synonyms.UPRIGHT.fullmatch(str(value)))


def listings_of(table: VehicleTable, walls: Sequence[Json], options: ReadOptions) -> list[Listing]:
    """Each way to read the table's keys that gives vehicles. There is at least one."""
    if len(table.rows) > MOST_VEHICLES:
        raise InputError(f"{len(table.rows):,} vehicles are listed", "give each lot its own list")
    table, listings, faults = table.named_by(options.columns), [], []
    for sure, chosen in roles_in(table, options.columns):
        try:
            listings.append(_listing(table, walls, sure | chosen, chosen, options))
        except InputError as error:
            faults.append(error)
    if not listings:
        raise faults[0] if faults else InputError("the vehicles' fields are not named")
    return [each for each in listings if each.option == options.conventions.columns] or listings


def _listing(
    table: VehicleTable, walls: Sequence[Json], roles: Roles, chosen: Roles, options: ReadOptions
) -> Listing:
    option = Columns(keys=tuple(each for each in chosen.items() if "last" not in each[0]))
    omits_zeros = _omits_zeros(table, roles)
    votes = omits_zeros, options.conventions.omits_zeros
    defaults = _defaults(
        table, roles, False not in votes and (True in votes or options.origin == 0)
    )
    notes = [f"read as with {option}"] if chosen else []
    notes += [f"a missing {key} is taken to be {value}" for key, value in defaults.items()]
    listed = [_read_vehicle(node_at(line_of(row), defaults | row), roles) for row in table.rows]
    if any(each.vehicle.length == 1 and not each.is_wall for each in listed):
        notes.append("pieces of one cell are taken to be walls")
    labels = [each.vehicle.label for each in listed if each.vehicle.length > 1]
    is_colour = roles.get("label", "").lower().startswith("colo")
    is_unlabelled = not all(labels) or (is_colour and len(set(labels)) < len(labels))
    if is_unlabelled:
        listed = [
            each._replace(
                vehicle=each.vehicle._replace(label=letter),
                is_red=each.is_red or each.vehicle.label.lower() == "red",
            )
            for each, letter in zip(listed, _LETTERS, strict=False)
        ]
    listed += [_read_wall(fields, roles) for fields in walls]
    unchecked = [f"a vehicle's {key}" for key in table.keys if key not in roles.values()]
    return Listing(
        listed,
        "cell" in roles,
        is_unlabelled,
        omits_zeros,
        str(option) if chosen else "",
        notes,
        unchecked,
        _singled_out(table, listed, roles),
    )


def _singled_out(table: VehicleTable, listed: list[_Listed], roles: Roles) -> list[str]:
    """The vehicle whose type or colour is not that of all the others, if its shape is no reason."""
    rows = {x.vehicle: row for x, row in zip(listed, table.rows, strict=False) if not x.is_wall}
    shapes = Counter(part for x in rows for part in (x.length, str(x.horizontal)))
    found = []
    for key in (roles[field] for field in ("type", "colour", "label") if field in roles):
        values = {vehicle: str(row.get(key)) for vehicle, row in rows.items()}
        counts = Counter(values.values())
        if len(counts) == 2 and len(rows) > 2:
            found += [vehicle for vehicle, value in values.items() if counts[value] == 1]
    return [x.label for x in found if shapes[x.length] > 1 and shapes[str(x.horizontal)] > 1]


def _omits_zeros(table: VehicleTable, roles: Roles) -> bool | None:
    """Whether the list leaves out each coordinate that is 0. One alone may be a slip."""
    values = [row.get(roles[x]) for x in _COORDINATES if x in roles for row in table.rows]
    if "0" in map(str, values):
        return False
    return values.count(None) > 1 or None


def _defaults(table: VehicleTable, roles: Roles, omits_zeros: bool) -> Json:
    """Give the value of each key that some vehicles lack, or raise the fault of the first.

    A key may be missing only if the list leaves it out wherever it has one certain value.
    """
    defaults: Json = {}
    for field, key in roles.items():
        lacking = [row for row in table.rows if key not in row]
        stated = {str(row[key]).lower() for row in table.rows if key in row}
        lie_flat = {bool(synonyms.FLAT.fullmatch(word)) for word in stated}
        if not lacking or field not in (*_COORDINATES, *_WAYS):
            continue
        if field in _COORDINATES and omits_zeros:
            defaults[key] = 0
        elif field in _WAYS and len(roles.keys() & _WAYS) > 1:
            continue
        elif field == "direction" and len(lie_flat) == 1:
            defaults[key] = "vertical" if lie_flat.pop() else "horizontal"
        elif field in ("flat", "upright") and stated <= {"true", "yes", "1"}:
            defaults[key] = "false"
        for row in lacking:
            strays = [
                x for x in row if x not in roles.values() and not all(x in y for y in table.rows)
            ]
            if key not in defaults or strays:
                cause = f"a vehicle has no {key}" + (f", but {quoted(strays[0])}" if strays else "")
                raise LineError(line_of(row), cause, "give it the keys that the others have")
    return defaults


def _read_wall(fields: Json, roles: Roles) -> _Listed:
    own = {field: keys[0] for field, keys in _matched_keys(tuple(fields), Columns()).items()}
    if "cell" not in roles and own.keys() == {"row", "col"} and len(fields) == 2:
        roles = own
    spot = {key for field, key in roles.items() if field in ("row", "col", "cell")}
    if spot.isdisjoint(fields) or not fields.keys() <= set(roles.values()):
        raise InputError("a wall is not placed as the vehicles are", "give it the same keys")
    return _read_vehicle(fields | {"": "wall"}, roles | {"type": ""})


def _read_vehicle(fields: Json, roles: Roles) -> _Listed:
    values = {field: fields[key] for field, key in roles.items() if key in fields}
    try:
        vehicle, board_width = _vehicle_in(values)
        kind, colour = (str(values.get(field, "")).lower() for field in ("type", "colour"))
        is_red = _flag(values, "red") or any(map(synonyms.RED.fullmatch, (kind, colour)))
        is_wall = _flag(values, "wall") or kind.startswith(("wall", "obstacle"))
    except InputError as error:
        raise LineError(line_of(fields), error.cause, error.fix) from None
    return _Listed(line_of(fields), vehicle, is_red, is_wall, board_width)


def _vehicle_in(values: Json) -> tuple[Vehicle, int | None]:
    """Returns the vehicle, and the board's width if the numbers of its cells show that."""

    def number(field: str, default: int = 0) -> int:
        if values.get(field, default) in ("", None):
            raise InputError(f"a field is empty or missing: {field}", "fill it in")
        return whole_number(str(values.get(field, default)), field)

    scattered = InputError("a vehicle's cells do not lie in a line", "fix them")
    kind, board_width = str(values.get("length", values.get("type", ""))).lower(), None
    if kind == _SCATTERED:
        raise scattered
    length = 2 if synonyms.RED.fullmatch(kind) else synonyms.LENGTHS.get(kind) or number("length")
    row, col = number("row"), number("cell") + number("col")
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
            raise scattered
        flat, board_width = step <= 1, step if step > 1 else None
    else:
        flat = length <= 1 or _lies_flat(values)
    label = "_".join(str(values.get("label", "")).split())
    return Vehicle(row, col, length, flat, label), board_width


def _lies_flat(values: Json) -> bool:
    if "direction" not in values and values.keys() & {"flat", "upright"}:
        return not _flag(values, "upright") if "upright" in values else _flag(values, "flat")
    if not is_direction(word := values.get("direction", "missing")):
        raise InputError(f"the orientation is {quoted(word)}", "write H or V")
    return bool(synonyms.FLAT.fullmatch(str(word)))


def _flag(values: Json, name: str) -> bool:
    """1 or true means yes, and any other number no."""
    text = "" if values.get(name) is None else str(values[name]).strip().lower()
    if text in synonyms.FLAGS:
        return synonyms.FLAGS[text]
    if not re.fullmatch(r"-?[0-9]{1,3}(\.0)?", text):
        raise InputError(f"{name} is {quoted(values[name])}", "write true or false, or 1 or 0")
    return float(text) == 1


def park(listing: Listing, size: Size, origin: int) -> Lot:
    """Puts the vehicles on a board in their order, or raises the fault of the first misfit."""
    check_size(*size)
    (width, height), vehicles, walls = size, dict[str, Vehicle](), set[int]()
    taken: dict[int, str] = {}
    for line, (row, col, length, flat, label), _, is_wall, board_width in listing.vehicles:
        col -= origin
        row, col = divmod(col, width) if listing.is_by_cell_number else (row - origin, col)
        vehicle, is_wall = Vehicle(row, col, length, flat, label), is_wall or length == 1
        name = "a wall" if is_wall else f"vehicle {label}"
        if label in vehicles and not is_wall:
            raise LineError(line, f"there are two vehicles {label}", "give each a label of its own")
        if not 1 <= length <= LONGEST_VEHICLE:
            raise LineError(line, f"{name} has length {length}", "a vehicle has 2 to 4, a wall 1")
        if board_width not in (None, width):
            cause = f"the cells of {name} do not lie in a line on a board {width} wide"
            raise LineError(line, cause, "fix them, or give --size")
        lanes, room = (height, width) if flat else (width, height)
        if not (0 <= vehicle.lane < lanes and 0 <= vehicle.start <= room - length):
            cause = f"{name} sticks out of the {width} × {height} board"
            raise LineError(line, cause, _CHECK_SPOT)
        for cell in vehicle.cells(width):
            if cell in taken:
                raise LineError(line, f"{name} overlaps {taken[cell]}", _CHECK_SPOT)
            taken[cell] = "a wall" if is_wall else label
        if is_wall:
            walls.update(vehicle.cells(width))
        else:
            vehicles[label] = vehicle
    return Lot(width, height, tuple(vehicles.values()), frozenset(walls))
