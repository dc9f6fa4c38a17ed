"""A table with a header and a level to a row, as a spreadsheet saves it."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from pipeline.contract.attempts import (
    ATTEMPT_KEYS,
    attempts_key,
    key_in,
    with_attempt,
)
from pipeline.contract.columns import Columns
from pipeline.contract.entry import Deferred, Entry, Reader, ReadOptions
from pipeline.contract.record import Json
from pipeline.contract.text_file import TextFile
from pipeline.core import csv_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, words
from pipeline.importing.keys import keys_of, renamed
from pipeline.importing.rows import name_of, read_row
from pipeline.puzzles import all_puzzles, puzzle_of_word

_MOST_COLUMNS = 200


class _Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]
    """The columns' names, of which no two are the same."""
    level_columns: list[str]

    @property
    def may_hold_attempts(self) -> bool:
        return any(key_in(self.headings, name) for name in ATTEMPT_KEYS)

    def holds_row(self, text: str) -> bool:
        """Whether a line is a row of the table, and not a part of a quoted note or grid."""
        # A line of an answer may be a list with commas, or quote the board.
        if self.may_hold_attempts:
            return self.delimiter in text and _has_level(text.split(self.delimiter))
        is_full = text.count(self.delimiter) >= max(2, len(self.headings) - 1)
        return _has_level(words(text)) or (is_full and self.delimiter + " " not in text)


def _has_level(candidates: list[str]) -> bool:
    return any(len(word) > 14 and puzzle_of_word(word) for word in candidates)


def recognise(head: list[Line], options: ReadOptions) -> bool:
    return not options.columns.order and _find_header(head, options.columns) is not None


def _find_header(head: list[Line], columns: Columns) -> _Header | None:
    """Find the last line above the first level that names a column of levels."""
    found = None
    for line in head:
        is_note = is_comment(line.text) and line.text.strip()[1:2] not in tuple(
            csv_cells.SEPARATORS
        )
        if any(map(puzzle_of_word, words(line.text)[: 1 if is_note else None])):
            return found
        if not is_note:
            found = _as_header(line, csv_cells.separator_of([line.text]), columns) or found
    return found if found and len(found.headings) > 1 else None


def _as_header(line: Line, delimiter: str, columns: Columns) -> _Header | None:
    headings: list[str] = []
    for at, cell in enumerate(csv_cells.split_cells(line.text, delimiter)[:_MOST_COLUMNS], 1):
        headings.append(cell if cell and cell not in headings else f"{cell} ({at})".strip())
    headings = list(renamed(dict.fromkeys(headings), columns))
    unknown, level_columns = set(headings), []
    for puzzle in all_puzzles():
        keys = keys_of(tuple(headings), puzzle)
        unknown &= set(keys.others)
        level_columns += keys.fields.get(puzzle.reading.level_fields[0], [])
    is_title = (delimiter == " " and unknown) or (
        len(headings) == 1 and re.search("[0-9]", line.text)
    )
    if is_title or not level_columns:
        return None
    return _Header(line.number, delimiter, headings, level_columns)


def read(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    if (header := _find_header(file.head, options.columns)) is None:
        fix = "add one, such as name,board,par"
        raise InputError("no header names a board column", fix, file.name)
    file.use([header.line])
    for line in file.head:
        if line.number < header.line:
            file.pass_title(line)
    attempts = _attempts_key(header, file)
    for line, row, lines in _rows(header, file):
        values: Json = dict(zip(header.headings, row, strict=False))
        if _is_remark(line, row, header):
            continue
        file.use(lines)
        if any(row) and not _is_header_again(values, header):
            where = Where(file.name, line.number, name_of(values))
            overflows = any(row[len(header.headings) :])
            yield Deferred(where, _read_row, (with_attempt(values, attempts), overflows, options))


def _rows(header: _Header, lines: Iterable[Line]) -> Iterator[csv_cells.Row]:
    body = [line for line in lines if line.number > header.line]
    return csv_cells.split_rows(body, header.delimiter, header.holds_row)


def _attempts_key(header: _Header, file: TextFile) -> str | None:
    if not header.may_hold_attempts:
        return None
    rows = (
        {heading: cell or None for heading, cell in zip_longest(header.headings, row) if heading}
        for line, row, _ in _rows(header, file)
        if not _is_remark(line, row, header)
    )
    return attempts_key(row for row in rows if not _is_header_again(row, header))


def _is_remark(line: Line, row: list[str], header: _Header) -> bool:
    """A name may begin with #, as a comment does. What stands in the level's column tells which."""
    if not is_comment(line.text):
        return False
    values = dict(zip(header.headings, row, strict=False))
    level = next(filter(None, map(values.get, header.level_columns)), "")
    is_one_word = bool(level) and " " not in level and len(row) > 1
    is_row = len(row) == len(header.headings) or not re.match(r"\W*(#\s|//)", line.text)
    return not (puzzle_of_word(level) and level.split()[0] != "#") and not (is_one_word and is_row)


def _is_header_again(values: Json, header: _Header) -> bool:
    """Whether a row repeats the header, as in files that were joined end to end."""
    return all(str(cell).lower() in heading.lower() for heading, cell in values.items()) and any(
        str(values.get(heading)).lower() == heading.lower() for heading in header.level_columns
    )


def _read_row(where: Where, values: Json, overflows: bool, options: ReadOptions) -> Entry:
    if overflows:
        raise InputError(*csv_cells.TOO_MANY_CELLS)
    return read_row(where, values, options)


READER = Reader(("csv",), 30, recognise, read)
