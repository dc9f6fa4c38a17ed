"""Vehicles whose fields have no names that we know. The user names them; we say what would fit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from pipeline.contract.columns import SKIP, Columns
from pipeline.contract.entry import LineError, ReadOptions
from pipeline.contract.record import Json, line_of, node_at
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import quoted
from pipeline.puzzles.lots.grid import usual_rows
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.vehicle_fields import Roles, is_direction, keys_in, roles_in
from pipeline.puzzles.lots.read.vehicle_lists import Listing, listed_entry

FEWEST_FIELDS, MOST_FIELDS = 4, 8
_LONGEST_VALUE = 15
_MOST_TRIED = 64
_MOST_SUGGESTED = 3


def numbered(line: int | None, values: Sequence[object]) -> Json:
    """A row with no keys. Its columns are known by their numbers, from 1."""
    return node_at(line, ((str(at), value) for at, value in enumerate(values, 1)))


def is_numbered(table: Sequence[Json]) -> bool:
    return all(key.isdecimal() for key in keys_in(table))


def entry_of(where: Where, listing: Listing, options: ReadOptions) -> LotEntry:
    """By the table's own keys or those of --columns, or else a refusal with the option to try."""
    listing = with_names(listing, options)
    if roles_in(listing.table, options.columns):
        return listed_entry(where, listing, options)
    first = listing.table[0]
    shown = " ".join(map(str, first.values())) if is_numbered([first]) else dict(first)
    fitting = " or ".join(map(str, suggestions(listing, options)[:_MOST_SUGGESTED]))
    example = "label,col,row,direction,length" if is_numbered([first]) else "col=KEY,row=KEY"
    raise AmbiguousError(
        f"this looks like a list of vehicles, such as {quoted(shown)}, but a vehicle's place, "
        "length and direction are not all named",
        f"try {fitting}" if fitting else f"name them, as in --columns {example}",
    )


def with_names(listing: Listing, options: ReadOptions) -> Listing:
    if not (options.columns.order and is_numbered(listing.table)):
        return listing
    return listing._replace(table=[named(each, options.columns.order) for each in listing.table])


def named(fields: Json, order: Sequence[str]) -> Json:
    if len(fields) != len(order):
        shown = quoted(" ".join(map(str, fields.values())))
        cause = f"{shown} has {len(fields)} fields, and --columns names {len(order)}"
        raise LineError(line_of(fields), cause, "name each, with _ for one to skip")
    pairs = zip(order, fields.values(), strict=True)
    return node_at(line_of(fields), ((name, value) for name, value in pairs if name != SKIP))


def plausible_roles(table: Sequence[Json]) -> Iterator[Roles]:
    """By the values in each column alone."""
    keys = keys_in(table)
    if not FEWEST_FIELDS <= len(keys) <= MOST_FIELDS:
        return
    values = {key: [str(fields.get(key, 0)).lower() for fields in table] for key in keys}
    if any(len(value) > _LONGEST_VALUE for column in values.values() for value in column):
        return  # A table of whole levels.
    small = [key for key in keys if all(x.isdecimal() and len(x) <= 2 for x in values[key])]
    ways = [("direction", key) for key in keys if all(map(is_direction, values[key]))]
    for key in () if ways else keys:
        if any(set(values[key]) <= flags for flags in ({"0", "1"}, {"1", "2"}, {"true", "false"})):
            ways += [("flat", key), ("upright", key)]
    for field, way in ways:
        for col, row, length in permutations([key for key in small if key != way], 3):
            if set(values[length]) <= {"2", "3", "4"}:
                roles = {"col": col, "row": row, "length": length, field: way}
                free = [key for key in keys if key not in roles.values()]
                labels = [key for key in free if len(set(values[key])) == len(table)]
                flags = [key for key in free if _marks_one(values[key]) and key not in labels[:1]]
                extras = zip(("label", "red"), (labels, flags), strict=True)
                yield roles | {name: found[0] for name, found in extras if found}


def _marks_one(values: list[str]) -> bool:
    return len([value for value in values if value not in ("0", "false")]) == 1 and (
        "1" in values or "true" in values
    )


def suggestions(listing: Listing, options: ReadOptions) -> list[Columns]:
    """The readings that give a lot. If some put the first vehicle by the exit, only those."""
    ranked: dict[tuple[bool, bool, int], list[Columns]] = {}
    for roles in islice(plausible_roles(listing.table), _MOST_TRIED):
        by_key = Columns(keys=tuple(roles.items()))
        trial = replace(options, columns=by_key)
        try:
            entry = listed_entry(Where(""), listing, trial)
        except AmbiguousError:
            rank = True, True, 99
        except InputError:
            continue
        else:
            lot, first = entry.level, listing.table[0].get(roles.get("label", ""), "A")
            is_first = entry.file_labels.get(lot.red.label, lot.red.label) == str(first)
            rank = lot.red.row not in usual_rows(lot.height), not is_first, lot.width
        fields = {key: field for field, key in roles.items()}
        in_order = Columns(tuple(fields.get(key, SKIP) for key in keys_in(listing.table)))
        if is_numbered(listing.table):
            suggestion = in_order._replace(keys=options.columns.keys)
        else:
            suggestion = Columns(keys=tuple((dict(options.columns.keys) | roles).items()))
        ranked.setdefault(rank, []).append(suggestion)
    return ranked[min(ranked)] if ranked else []
