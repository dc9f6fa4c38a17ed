"""From named fields to a level and its claims, whether they come from JSON, Parquet or a table.

Every field is either part of the level, a claim that will be checked, or named as unchecked.
"""

import re
from dataclasses import replace

from pipeline.contract.attempts import take_attempt
from pipeline.contract.columns import NOT_COUNTED, plain
from pipeline.contract.entry import Entry, ReadOptions, with_claims
from pipeline.contract.fields import field_schemas, from_cell
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import quoted
from pipeline.importing.keys import NAMES, keys_of
from pipeline.puzzles import all_puzzles, puzzle_of_word

_OTHER_RULES = ("tier", "number", "tags", "included")
"""In other people's files these fields follow rules of their own, which are not ours to judge."""


NO_OPTIONS = ReadOptions()


def holds_level(row: Json, options: ReadOptions) -> AnyPuzzle | None:
    """The puzzle whose fields the object has by name, or else one whose level it has by shape."""
    puzzles = all_puzzles()
    for puzzle in puzzles:
        level, *others = (row.get(name) for name in puzzle.reading.level_fields)
        if level and not isinstance(level, dict) and all(others):
            return puzzle
    return next(
        (p for p in puzzles if p.reading.find_level and p.reading.find_level(row, options)), None
    )


def puzzle_of_row(row: Json, options: ReadOptions = NO_OPTIONS) -> AnyPuzzle | None:
    """Find a row's puzzle by its shape or, if its level is broken, by its keys."""
    if puzzle := holds_level(row, options):
        return puzzle
    given = tuple(key for key, value in row.items() if value is not None and value != "")
    named = [p for p in all_puzzles() if p.reading.level_fields[0] in keys_of(given, p).fields]
    return min(named, key=lambda puzzle: puzzle.reading.level_fields[0] not in given, default=None)


def _with_level_found(row: Json, puzzle: AnyPuzzle, options: ReadOptions) -> Json:
    return (puzzle.reading.find_level and puzzle.reading.find_level(row, options)) or row


def name_of(row: object) -> str:
    if isinstance(row, dict):
        names = {plain(key): value for key, value in row.items()}
        for key in (*NAMES, "id"):
            if isinstance(name := names.get(key), str | int) and name != "":
                return str(name)[:80]
    return ""


def read_row(where: Where, row: object, options: ReadOptions) -> Entry:
    if isinstance(row, str) and (speller := puzzle_of_word(row)):
        row = {speller.reading.level_fields[0]: row}
    needed = " or ".join(each.reading.level_fields[0] for each in all_puzzles())
    if not isinstance(row, dict):
        raise InputError(f"{quoted(row)} is no level", f"a level is an object with {needed}")
    if (puzzle := puzzle_of_row(row, options)) is None:
        raise InputError(f"the level has no {needed}", "fill it in, or remove the level")
    reading, schemas = puzzle.reading, field_schemas(puzzle.record)
    attempt, row = take_attempt(row) if puzzle.judging.takes_attempts else (None, row)
    fields = _with_level_found(row, puzzle, options)
    values, unchecked = _named_fields(fields, puzzle)
    unchecked += [name for name in ("tier", "tags") if values.get(name)]
    values = {
        name: from_cell(x, schemas[name], name) if isinstance(x, str) and name in schemas else x
        for name, x in values.items()
        if x not in (None, "") and name not in _OTHER_RULES and (name != "id" or puzzle.is_id(x))
    }
    if _is_other_notation(values.get("solution"), puzzle):
        unchecked.append("solution")
        del values["solution"]
    if reading.level_fields[0] not in values:
        raise InputError(f"the level has no {reading.level_fields[0]}", "fill it in, or remove it")
    entry: Entry = (
        reading.read_fields(where, values, options)
        if reading.read_fields
        else reading.read_published(where, values)
    )
    claimed = {name: x for name, x in values.items() if name not in reading.level_fields}
    columns = None if attempt is None else {key: row[key] for key in unchecked if key in row}
    own_keys = keys_of(tuple(fields), puzzle).fields
    named = tuple(own_keys.get(name, [name])[0] for name in (*entry.unchecked, *unchecked))
    entry = replace(entry, attempt=attempt, columns=columns, unchecked=named)
    return with_claims(entry, puzzle.record, claimed)


def _named_fields(row: Json, puzzle: AnyPuzzle) -> tuple[Json, list[str]]:
    """The values under our own names, and the keys that mean nothing to us."""
    keys, values = keys_of(tuple(row), puzzle), {}
    for field, candidates in keys.fields.items():
        filled = [key for key in candidates if row[key] is not None and row[key] != ""]
        first, *rivals = filled or candidates[:1]
        for rival in rivals:
            if row[rival] != row[first] and field != "name":
                raise AmbiguousError(
                    f"both {quoted(first)} and {quoted(rival)} could be {field}, and they differ",
                    "remove or rename one",
                )
        values[field] = row[first]
        if field in ("par", "states") and isinstance(row[first], dict) and row[first]:
            raise AmbiguousError(
                f"{first} is {quoted(row[first])}, not a number",
                f"name the part to check, as in --columns {field}={first}.{next(iter(row[first]))}",
            )
    unchecked = [key for key in keys.others if row[key] is not None and row[key] != ""]
    if str(values.get("states")) in NOT_COUNTED:
        unchecked.append("states")
        del values["states"]
    return values, unchecked


def _is_other_notation(solution: object, puzzle: AnyPuzzle) -> bool:
    """Whether the puzzle's solutions are slides, and this one is a structure without any."""
    if field_schemas(puzzle.record).get("solution", {}).get("items", {}).get("type") != "string":
        return False
    is_structured = isinstance(solution, list | dict) and bool(solution)
    return is_structured and not re.search(r"\w[+-][0-9]", str(solution))
