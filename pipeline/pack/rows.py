"""One row of a pack, as an entry for a judge or as a record."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from pipeline.contract.attempts import take_attempt
from pipeline.contract.entry import Entry, with_claims
from pipeline.contract.fields import field_schemas, fits_a_cell, from_cell
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Fault, Json, Record
from pipeline.contract.theme import Theme
from pipeline.core.errors import InputError, Where, located
from pipeline.core.text import quoted, whole_number
from pipeline.core.values import UNBOUNDED, Band
from pipeline.puzzles import all_puzzles

_ABOUT_THE_ROW = ("kind", "band", "revision", "kept_out")
"""What a row says for itself in a format that has no head."""


class Head(NamedTuple):
    """What a catalogue, a JSON export or our Parquet file says about all rows of one puzzle."""

    puzzle: AnyPuzzle
    bands: dict[str, Band] | None
    revision: int
    theme: Theme | None = None
    kept_out: tuple[str, ...] = ()


class Row(NamedTuple):
    """A level as a file of ours has it. Nothing in it has been checked."""

    where: Where
    fields: Any
    """An object, unless the row is damaged. A row that cannot be decoded has an InputError."""
    head: Head | None = None
    """Without a head, the row stands alone, as in CSV and JSON Lines."""


def is_ours(fields: object) -> bool:
    """Whether a row that stands alone is from a pack: a level with a whole id and a tier."""
    named = _in_lower_case(fields) if isinstance(fields, dict) else {}
    return "tier" in named and any(
        puzzle.is_id(named.get("id")) and puzzle.reading.level_fields[0] in named
        for puzzle in all_puzzles()
    )


def entry_of(where: Where, fields: Any, head: Head | None, *faults: Fault) -> Entry:
    """Read a row for an audit, which checks each field by itself. `faults` are known already."""
    puzzle = puzzle_of_row(fields, head)
    attempt, fields = take_attempt(fields) if puzzle.judging.takes_attempts else (None, fields)
    values = fields if head else _standing_alone(fields, puzzle)
    declared, level_fields = puzzle.record.model_fields, puzzle.reading.level_fields
    if values.get(level_fields[0]) is None:
        raise InputError(f"the level has no {level_fields[0]}", "fill it in, or remove it")
    entry: Entry = with_claims(
        puzzle.reading.read_published(where, values),
        puzzle.record,
        {name: x for name, x in values.items() if x is not None and name not in level_fields},
    )
    found = [*entry.faults, *faults]
    found += [
        Fault("invalid", f"{name} is empty; fill it in")
        for name in declared
        if values.get(name, "") is None and (head or declared[name].is_required())
    ]
    unchecked = [
        key
        for key, value in values.items()
        if key not in declared and key not in _ABOUT_THE_ROW and value not in (None, "")
    ]
    band, revision = band_of(values, puzzle, head), revision_of(values, head)
    if "tier" in entry.claims and band is None:
        if (head and head.bands is not None) or revision > 1:
            found.append(Fault("wrong_tier", f"the file has no tier {quoted(values['tier'])}"))
        else:
            unchecked.append("tier")
    if head and not found:  # Every other command must be able to open what an audit passes.
        try:
            puzzle.record.parse(values)
        except InputError as error:
            found.append(Fault("invalid", error.message))
    return replace(
        entry,
        band=band,
        attempt=attempt,
        columns=None if attempt is None else {key: values[key] for key in unchecked},
        faults=tuple(found),
        unchecked=tuple(unchecked),
        revision=revision,
        theme=head.theme if head else None,
    )


def record_of(row: Row) -> tuple[Record, Head]:
    """Read a whole, well-formed row. The head is the file's, or says what the row itself does."""
    where, fields, head = row
    with located(where):
        puzzle = puzzle_of_row(fields, head)
        if head:
            return puzzle.record.parse(fields), head
        values = _standing_alone(fields, puzzle)
        if _is_in_cells(fields, puzzle):
            values = puzzle.reading.fields_of(entry_of(where, fields, None)) | values
        record, band = puzzle.record.parse(values), band_of(values, puzzle, None)
        bands, revision = band and {record.tier: band}, revision_of(values, None)
        return record, Head(puzzle, bands, revision, kept_out=marks_in(values))


def puzzle_of_row(fields: object, head: Head | None = None) -> AnyPuzzle:
    if isinstance(fields, InputError):
        raise fields
    if isinstance(fields, dict):
        if head:
            return head.puzzle
        named = _in_lower_case(fields)
        for puzzle in all_puzzles():
            if named.get(puzzle.reading.level_fields[0]) not in (None, ""):
                return puzzle
    needed = " or ".join(each.reading.level_fields[0] for each in all_puzzles())
    cause = (
        f"the level has no {needed}"
        if isinstance(fields, dict)
        else f"{quoted(fields)} is no level"
    )
    raise InputError(cause, "fix it, or remove it")


def band_of(values: Json, puzzle: AnyPuzzle, head: Head | None) -> Band | None:
    if not isinstance(tier := values.get("tier"), str):
        return None
    if head and head.bands is not None:
        return head.bands.get(tier)
    if not (text := values.get("band")):
        return puzzle.standard_bands.get(tier)
    if not (match := re.fullmatch("([0-9]{1,5})(?: to ([0-9]{1,5})| or more)", str(text))):
        raise InputError(f"band is {quoted(text)}", "write it as `6 to 10` or `30 or more`")
    return Band(int(match[1]), int(match[2] or UNBOUNDED))


def revision_of(values: Json, head: Head | None) -> int:
    return head.revision if head else whole_number(str(values.get("revision") or 1), "revision")


def marks_in(fields: Json) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", str(fields.get("kept_out") or "")))


def _in_lower_case(fields: Json) -> Json:
    return {key.lower(): value for key, value in fields.items()}


def _is_in_cells(fields: Json, puzzle: AnyPuzzle) -> bool:
    """Whether a row is from a CSV export, even if a program such as pandas has passed it on."""
    nested = [name for name, x in field_schemas(puzzle.record).items() if not fits_a_cell(x)]
    return fields.keys().isdisjoint(nested) and not isinstance(fields.get("solution"), list)


def _standing_alone(fields: Json, puzzle: AnyPuzzle) -> Json:
    """Give a row's values their types, and leave out the optional fields that are empty."""
    schemas, is_in_cells = field_schemas(puzzle.record), _is_in_cells(fields, puzzle)
    values: Json = {}
    for key, value in fields.items():
        name = key.lower() if key.lower() in (*schemas, *_ABOUT_THE_ROW) else key
        is_required = name in schemas and puzzle.record.model_fields[name].is_required()
        if value is None or value == "":
            if is_required:
                values[name] = [] if is_in_cells and schemas[name]["type"] == "array" else None
        elif name in schemas and is_in_cells and isinstance(value, str | int):
            values[name] = from_cell(str(value), schemas[name], name)
        else:
            values[name] = value
    if values.get("kind", puzzle.kind) != puzzle.kind:
        raise InputError(f"kind is {quoted(values['kind'])}", f"write {puzzle.kind}")
    return values
