"""A table with a header and a level to a row: anyone's spreadsheet, and our own CSV."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from pipeline.core import cells
from pipeline.core.entries import HEAD_LINES, Broken, Entry, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.puzzle import AnyPuzzle
from pipeline.core.record import Json
from pipeline.core.text import Line, is_comment, moves_in, note_title, whole_number, words
from pipeline.formats import records
from pipeline.formats.records import Section
from pipeline.formats.schemas import field_schemas
from pipeline.puzzles import all_puzzles

log = logging.getLogger(__name__)

_MOST_COLUMNS = 200
_FIRST_COLUMNS = ("kind", "id", "tier", "number", "band", "width", "height", "solution")
_LAST_COLUMNS = ("included",)
_NAME_HEADINGS = ("name", "title", "levelname", "level")


class _Header(NamedTuple):
    line: int
    delimiter: str
    columns: dict[str, int]
    width: int


def columns_for(puzzles: Iterable[AnyPuzzle]) -> list[str]:
    """Lists of objects are left out: they follow from the level, and no cell could hold them."""
    columns = dict.fromkeys(_FIRST_COLUMNS)
    for puzzle in puzzles:
        for name, schema in field_schemas(puzzle.record).items():
            if schema.get("items", {}).get("type") != "object":
                columns[name] = None
    # Programs may count on the places of the first release's columns.
    return [name for name in columns if name not in _LAST_COLUMNS] + list(_LAST_COLUMNS)


def _spells_level(word: str) -> bool:
    return any(each.spells_level and each.spells_level(word) for each in all_puzzles())


def _level_fields() -> set[str]:
    return {each.level_fields[0] for each in all_puzzles()}


def recognise(head: list[Line]) -> bool:
    return _find_header(head) is not None


def _find_header(head: list[Line]) -> _Header | None:
    """The last line above the first level that names a column of levels."""
    patterns: dict[str, Sequence[str]] = {name: [name] for name in _FIRST_COLUMNS}
    for puzzle in all_puzzles():
        patterns |= {name: [name] for name in puzzle.record.model_fields} | dict(puzzle.headings)
    patterns["name"] = _NAME_HEADINGS
    found = None
    for line in head:
        if any(
            map(_spells_level, words(line.text)[:1] if is_comment(line.text) else words(line.text))
        ):
            return found
        if is_comment(line.text) and line.text.strip()[1:2] not in tuple(cells.DELIMITERS):
            continue
        readings = [_as_header(line, each, patterns) for each in cells.DELIMITERS + " "]
        found = max(filter(None, readings), key=lambda each: len(each.columns), default=found)
    return found if found and found.width > 1 else None


def _as_header(line: Line, delimiter: str, patterns: dict[str, Sequence[str]]) -> _Header | None:
    row = cells.split_cells(line.text, delimiter)
    headings = [re.sub("[^a-z]", "", cell.lower()) for cell in row[:_MOST_COLUMNS]]
    columns: dict[str, int] = {}
    for field, likeliest_first in patterns.items():
        for pattern in likeliest_first:
            for at, heading in enumerate(headings):
                if re.fullmatch(pattern, heading):
                    columns.setdefault(field, at)
    is_title = (delimiter == " " and len(columns) < len(row)) or (
        len(row) == 1 and re.search("[0-9]", line.text)
    )
    if is_title or not _level_fields() & columns.keys():
        return None
    return _Header(line.number, delimiter, columns, len(row))


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry | Broken]:
    lines = iter(lines)
    head = list(islice(lines, HEAD_LINES))
    if (header := _find_header(head)) is None:
        raise InputError("no header names a board column", "add one, such as name,board,par", file)
    for line in head:
        if line.number < header.line and words(line.text) and not is_comment(line.text):
            note_title(file, line)
    if not {"par", "tiles"} & header.columns.keys() and header.width > len(header.columns):
        log.info("%s:%d: no column is named par, so no par is checked", file, header.line)
    body = (line for line in chain(head, lines) if line.number > header.line)
    for line, row in cells.records(body, header.delimiter):
        given = {
            field: row[at] for field, at in header.columns.items() if at < len(row) and row[at]
        }
        level = next((given[field] for field in _level_fields() if field in given), "")
        # A name may begin with #, as a comment does.
        holds_level = _spells_level(level) or (len(row) == header.width > 1 and " " not in level)
        is_remark = is_comment(line.text) and not holds_level
        is_header_again = level.lower() in ("board", "lot", "puzzle", "position")
        if any(row) and not is_remark and not is_header_again:
            where = Where(file, line.number, given.get("name", given.get("id", "")))
            yield guarded(where, _read_row, given, any(row[header.width :]), options)


def _read_row(where: Where, given: dict[str, str], overflows: bool, options: ReadOptions) -> Entry:
    if overflows:
        raise InputError(
            "the row has more cells than the header", "quote any cell with a comma in it"
        )
    row: Json = dict(given)
    if puzzle := records.puzzle_of_row(row):
        for name, schema in field_schemas(puzzle.record).items():
            if name in given and name != "number":
                row[name] = _value(given[name], schema, name)
    # A notation of the user's own is not ours to judge.
    if "board" in given and not re.search(r"\w[+-][0-9]", " ".join(row.get("solution", []))):
        row.pop("solution", None)
    with suppress(KeyError, InputError):
        row["number"] = whole_number(given["number"], "number")
    return records.read_row(where, row, options, puzzle)


def _value(cell: str, schema: Json, name: str) -> object:
    """The reverse of `_cell`."""
    if schema.get("type") == "integer":
        return whole_number(cell, name)
    if schema.get("type") == "boolean":
        return {"true": True, "false": False}.get(cell.lower(), cell)
    if schema.get("type") != "array":
        return cell
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    items = cell.split("/") if schema["items"]["type"] == "array" else moves_in(cell)
    return [_value(item, schema["items"], name) for item in items]


def write(sections: Sequence[Section]) -> str:
    columns = columns_for(section.puzzle for section in sections)
    rows = (row for section in sections for row in section.standalone_rows())
    table = ([_cell(row.get(column, "")) for column in columns] for row in rows)
    text = cells.format_row(columns) + "".join(map(cells.format_row, table))
    return text if text.isascii() else "\ufeff" + text  # Without the mark, Excel misreads UTF-8.


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, list):
        return value
    nested = bool(value) and isinstance(value[0], list)
    worded = nested and isinstance(value[0][0], str)
    if worded:
        return json.dumps(value, ensure_ascii=False)
    return (" / " if nested else " ").join(str(_cell(item)) for item in value)


READER = Reader(("csv",), 30, recognise, read)
