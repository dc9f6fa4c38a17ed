"""Tables of vehicles whose fields have no names that we know. We suggest only names that fit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations

from pipeline.contract.columns import SKIP, Columns
from pipeline.contract.entry import HOW_TO_CONVERT, ChoiceError, ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.red_car import usual_lanes
from pipeline.puzzles.lots.read.resolve import Stated, resolve
from pipeline.puzzles.lots.read.vehicle_table import Roles, VehicleTable, is_direction, roles_in

FEWEST_FIELDS, MOST_FIELDS = 4, 8
_LONGEST_VALUE = 15
_MOST_TRIED, _MOST_SUGGESTED = 64, 3
_LENGTHS = {"2", "3", "4", "car", "truck"}
_FLAG_PAIRS = ({"0", "1"}, {"1", "2"}, {"true", "false"})


def read_table(where: Where, table: VehicleTable, stated: Stated, options: ReadOptions) -> LotEntry:
    """Reads the lot by the table's own keys or by --columns, or else says which names would fit."""
    if roles_in(table.named_by(options.columns), options.columns):
        return resolve(where, table, stated, options)
    first = table.rows[0]
    shown = " ".join(map(str, first.values())) if table.is_numbered else dict(first)
    choices = options.conventions.choices or tuple(map(str, suggestions(table, stated, options)))
    fitting = " or ".join(choices[:_MOST_SUGGESTED])
    raise ChoiceError(
        choices,
        f"this looks like a list of vehicles, such as {quoted(shown)}, but "
        + (
            "a vehicle's position, length and direction are not all named"
            if fitting
            else "no choice of a top left cell, a length and a direction among them makes a lot"
        ),
        f"try {fitting}" if fitting else HOW_TO_CONVERT,
    )


def plausible_roles(table: VehicleTable) -> Iterator[Roles]:
    """The ways to name the columns, judging by their values alone."""
    keys = table.keys
    values = {key: [str(row.get(key, 0)).lower() for row in table.rows] for key in keys}
    longest = max((len(value) for column in values.values() for value in column), default=0)
    if not FEWEST_FIELDS <= len(keys) <= MOST_FIELDS or longest > _LONGEST_VALUE:
        return
    small = [key for key in keys if all(x.isdecimal() and len(x) <= 2 for x in values[key])]
    flags = [key for key in keys if any(set(values[key]) <= pair for pair in _FLAG_PAIRS)]
    ways = [("direction", key) for key in keys if all(map(is_direction, values[key]))]
    for field, way in ways or [(field, key) for key in flags for field in ("flat", "upright")]:
        for length in (key for key in keys if key != way and set(values[key]) <= _LENGTHS):
            for col, row in permutations([key for key in small if key not in (way, length)], 2):
                roles = {"col": col, "row": row, "length": length, field: way}
                free = [key for key in keys if key not in roles.values()]
                label = next((x for x in free if len(set(values[x])) == len(table.rows)), None)
                red = next((x for x in free if _marks_one(values[x]) and x != label), None)
                yield roles | {name: key for name, key in (("label", label), ("red", red)) if key}


def _marks_one(values: list[str]) -> bool:
    return [value for value in values if value not in ("0", "false")] in (["1"], ["true"])


def suggestions(table: VehicleTable, stated: Stated, options: ReadOptions) -> list[Columns]:
    """The names that give a lot. If some put the first vehicle by the exit, only those."""
    ranked = defaultdict[tuple[bool, bool], list[Columns]](list)
    for roles in islice(plausible_roles(table), _MOST_TRIED):
        trial = replace(options, columns=Columns(keys=tuple(roles.items())))
        try:
            entry = resolve(Where(""), table, stated, trial)
        except InputError as error:
            if "--origin" not in error.fix:
                continue
            rank = True, True
        else:
            lot, first = entry.level, table.rows[0].get(roles.get("label", ""), "A")
            is_unusual = lot.red.row not in usual_lanes(lot.height)
            rank = is_unusual, entry.red_label != str(first)
        fields = {key: field for field, key in roles.items()}
        ranked[rank].append(
            Columns(tuple(fields.get(key, SKIP) for key in table.keys), options.columns.keys)
            if table.is_numbered
            else Columns(keys=tuple((dict(options.columns.keys) | roles).items()))
        )
    return ranked[min(ranked)] if ranked else []
