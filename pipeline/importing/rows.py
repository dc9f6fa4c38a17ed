"""From named fields to a level and its claims, whether they come from JSON, Parquet or a table.

Every field is either part of the level, a claim that will be checked, or named as unchecked.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pipeline.contract.columns import plain
from pipeline.contract.entry import Entry, ReadOptions, moves_in
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Fault, Json
from pipeline.contract.theme import Theme
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import quoted, whole_number
from pipeline.core.values import UNBOUNDED, Band
from pipeline.importing.attempts import take_attempt
from pipeline.importing.keys import NAMES, keys_of
from pipeline.pack.write.schemas import field_schemas
from pipeline.pack.write.sections import Bands
from pipeline.puzzles import all_puzzles

_PLACE = ("id", "tier", "number")
_OUR_OWN = (*_PLACE, "tags", "included", "kind", "band", "revision")
"""In other people's files these follow rules of their own, which are not ours to judge."""

_NOT_COUNTED = "-1"
"""What other solvers write in place of a count of states that they did not finish."""


class Context(NamedTuple):
    """What the rest of a file says about its rows."""

    puzzle: AnyPuzzle | None = None
    bands: Bands | None = None
    revision: int | None = None
    """Set if the file calls itself an export. Then its rows must be whole."""
    theme: Theme | None = None
    in_cells: bool = False
    """Every value is text, and an empty one is null."""


NO_CONTEXT = Context()
NO_OPTIONS = ReadOptions()
_SURVEYED = 200


def puzzle_of_word(text: str) -> AnyPuzzle | None:
    word = "".join(text.split())
    return next(
        (p for p in all_puzzles() if p.reading.spells_level and p.reading.spells_level(word)), None
    )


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
    """Even if the level is too broken to tell by its shape. Our own names count first."""
    if puzzle := holds_level(row, options):
        return puzzle
    given = tuple(key for key, value in row.items() if value is not None and value != "")
    named = [p for p in all_puzzles() if p.reading.level_fields[0] in keys_of(given, p).fields]
    return min(named, key=lambda puzzle: puzzle.reading.level_fields[0] not in given, default=None)


def surveyed(rows: Iterable[object], options: ReadOptions) -> ReadOptions:
    """The options, with what a file's first levels show about how it counts."""

    def levels_of(puzzle: AnyPuzzle) -> Iterator[Json]:
        for row in first:
            with suppress(InputError):
                yield _named_fields(_with_level_found(row, puzzle, options), puzzle)[0]

    first = [row for row in islice(rows, _SURVEYED) if isinstance(row, dict)]
    for puzzle in all_puzzles():
        if puzzle.reading.survey and len(first) > 1:
            options = puzzle.reading.survey(levels_of(puzzle), options)
    return options


def _with_level_found(row: Json, puzzle: AnyPuzzle, options: ReadOptions) -> Json:
    if puzzle.reading.level_fields[0] in row and str(row.get("id")).startswith(puzzle.id_prefix):
        return row  # Our own, in which no other field may stand in for a broken one.
    return (puzzle.reading.find_level and puzzle.reading.find_level(row, options)) or row


def name_of(row: object) -> str:
    if isinstance(row, dict):
        names = {plain(key): value for key, value in row.items()}
        for key in (*NAMES, "id"):
            if isinstance(name := names.get(key), str | int) and name != "":
                return str(name)[:80]
    return ""


def read_row(
    where: Where, row: object, options: ReadOptions, context: Context = NO_CONTEXT
) -> Entry:
    if isinstance(row, str) and context.revision is None and (speller := puzzle_of_word(row)):
        row = {speller.reading.level_fields[0]: row}
    puzzle = _puzzle_for(row, context, options)
    assert isinstance(row, dict)
    attempt, row = take_attempt(row) if puzzle.judging.takes_attempts else (None, row)
    if context.revision is None:
        row = _with_level_found(row, puzzle, options)
    values, unchecked = _named_fields(row, puzzle)
    is_ours = context.bands is not None or _is_ours(values, puzzle)
    if is_ours and context.revision is None and _came_from_csv(values, puzzle):
        context = context._replace(in_cells=True)
        values = {name: "" if value is None else value for name, value in values.items()}
    if not is_ours:
        unchecked += [name for name in ("tier", "tags") if values.get(name)]
        values = {name: value for name, value in values.items() if name not in _OUR_OWN}
        if str(values.get("states")) == _NOT_COUNTED:
            unchecked.append("states")
            del values["states"]
    values, faults = _filled_in(values, puzzle, context, is_ours)
    if not is_ours and _is_other_notation(values.get("solution"), puzzle):
        unchecked.append("solution")
        del values["solution"]
    if puzzle.reading.level_fields[0] not in values:
        raise InputError(
            f"the level has no {puzzle.reading.level_fields[0]}", "fill it in, or remove it"
        )

    entry: Entry = puzzle.reading.read_fields(where, values, options)
    claimed = [
        name for name in puzzle.record.model_fields if name not in puzzle.reading.level_fields
    ]
    claims, malformed = puzzle.record.claims({key: values[key] for key in claimed if key in values})
    revision = context.revision or _revision(values)
    band = _band(values, claims.tier, puzzle, context) if "tier" in claims else None
    if "tier" in claims and band is None:
        if context.bands is not None or revision > 1:
            faults.append(Fault("wrong_tier", f"the file has no tier {quoted(claims.tier)}"))
        else:
            unchecked.append("tier")
    if context.revision is not None and not malformed and not faults:
        faults += _faults_of_the_whole(row, puzzle)
    return replace(
        entry,
        claims=claims,
        band=band,
        attempt=attempt,
        faults=(*entry.faults, *malformed, *faults),
        unchecked=(*entry.unchecked, *unchecked),
        revision=revision,
        theme=context.theme,
    )


def _puzzle_for(row: object, context: Context, options: ReadOptions) -> AnyPuzzle:
    needed = " or ".join(each.reading.level_fields[0] for each in all_puzzles())
    if not isinstance(row, dict):
        raise InputError(f"{quoted(row)} is no level", f"a level is an object with {needed}")
    puzzle = context.puzzle or puzzle_of_row(row, options)
    if puzzle is None:
        raise InputError(f"the level has no {needed}", "fill it in, or remove the level")
    return puzzle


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
    return values, [key for key in keys.others if row[key] is not None and row[key] != ""]


def _is_ours(values: Json, puzzle: AnyPuzzle) -> bool:
    has_our_id = str(values.get("id")).startswith(puzzle.id_prefix)
    return has_our_id or {"tier", "number", "solution"} <= values.keys()


def _came_from_csv(values: Json, puzzle: AnyPuzzle) -> bool:
    """Whether this is a row of our CSV export that a program such as pandas has passed on.

    Such a row has its solution as text, and lacks the nested fields that no cell can hold.
    """
    required = {name for name, field in puzzle.record.model_fields.items() if field.is_required()}
    return isinstance(values.get("solution"), str) and not required <= values.keys()


def _filled_in(
    values: Json, puzzle: AnyPuzzle, context: Context, is_ours: bool
) -> tuple[Json, list[Fault]]:
    """Without the nulls. Outside our own JSON, text is turned into what it stands for."""
    schemas, declared = field_schemas(puzzle.record), puzzle.record.model_fields
    filled, faults = {}, []
    is_export = is_ours and values.keys() >= set(_PLACE)
    if is_export and values.get("kind", puzzle.kind) != puzzle.kind:
        faults.append(Fault("invalid", f"kind is {quoted(values['kind'])}; write {puzzle.kind}"))
    for name, value in values.items():
        is_needed = is_export and name in declared and declared[name].is_required()
        is_list = schemas.get(name, {}).get("type") == "array"
        if value is None or (value == "" and context.in_cells and not (is_needed and is_list)):
            if is_needed:
                faults.append(Fault("invalid", f"{name} is empty; fill it in"))
        elif isinstance(value, str) and name in schemas and (context.in_cells or not is_ours):
            filled[name] = _from_text(value, schemas[name], name)
        else:
            filled[name] = value
    return filled, faults


def _from_text(text: str, schema: Json, name: str) -> object:
    if schema.get("type") == "integer":
        return whole_number(text, name)
    if schema.get("type") == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    if schema.get("type") != "array" or schema["items"]["type"] == "object":
        return text
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    items = text.split("/") if schema["items"]["type"] == "array" else moves_in(text)
    return [_from_text(item, schema["items"], name) for item in items]


def _is_other_notation(solution: object, puzzle: AnyPuzzle) -> bool:
    """Whether the puzzle's solutions are slides, and this one is a structure without any."""
    if field_schemas(puzzle.record).get("solution", {}).get("items", {}).get("type") != "string":
        return False
    is_structured = isinstance(solution, list | dict) and bool(solution)
    return is_structured and not re.search(r"\w[+-][0-9]", str(solution))


def _revision(values: Json) -> int:
    return whole_number(str(values.get("revision", 1)), "revision")


def _band(values: Json, tier: str, puzzle: AnyPuzzle, context: Context) -> Band | None:
    if context.bands is not None:
        return context.bands.get(tier)
    if "band" not in values:
        return puzzle.standard_bands.get(tier)
    text = str(values["band"])
    if not (match := re.fullmatch("([0-9]{1,5})(?: to ([0-9]{1,5})| or more)", text)):
        raise InputError(f"band is {quoted(text)}", "write it as `6 to 10` or `30 or more`")
    return Band(int(match[1]), int(match[2] or UNBOUNDED))


def _faults_of_the_whole(row: Json, puzzle: AnyPuzzle) -> list[Fault]:
    """What an audit passes, every other command must be able to read."""
    try:
        puzzle.record.parse(row)
    except InputError as error:
        return [Fault("invalid", error.message)]
    return []
