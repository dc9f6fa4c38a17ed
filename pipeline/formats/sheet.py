"""A table with a header and a level to a row: anyone's spreadsheet, and our own CSV."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.formats import cells, records
from pipeline.formats.entries import Entry, ReadOptions, Where, guarded
from pipeline.formats.text import (
    Line,
    is_comment,
    looks_like_board,
    note_title,
    slides_in,
    whole_number,
    words,
)
from pipeline.puzzle import Row

log = logging.getLogger(__name__)

HEAD_LINES = 200
_MOST_COLUMNS = 200
COLUMNS = (
    *("kind", "id", "tier", "number", "band", "width", "height", "solution"),
    *("par", "states", "board", "tags"),
    *("grade", "effort", "symbols", "tiles", "faces"),
)
_HEADINGS = {name: (name,) for name in COLUMNS} | {
    "board": ("board", "board.*", "grid.*", "layout.*", "lot", "puzzle", "position"),
    "par": ("par", "par(moves|value)|(claimed|stated)par", ".*moves", "optim(um|al)", ".*steps"),
    "states": ("states", "statecount", "clustersize"),
    "name": ("name", "title", "levelname", "level"),
}
"""For each field, patterns of the headings that mean it, the likeliest first."""


class _Header(NamedTuple):
    line: int
    delimiter: str
    columns: dict[str, int]
    width: int


def recognise(head: list[Line]) -> bool:
    return _find_header(head) is not None


def _find_header(head: list[Line]) -> _Header | None:
    """The last line above the first board that names a board column."""
    found = None
    for line in head:
        if is_comment(line.text) and line.text.strip()[1:2] not in tuple(cells.DELIMITERS):
            continue
        if any(map(looks_like_board, words(line.text))):
            return found
        readings = [_as_header(line, delimiter) for delimiter in cells.DELIMITERS + " "]
        found = max(filter(None, readings), key=lambda each: len(each.columns), default=found)
    return found if found and found.width > 1 else None


def _as_header(line: Line, delimiter: str) -> _Header | None:
    headings = [
        re.sub("[^a-z]", "", cell.lower()) for cell in cells.split_cells(line.text, delimiter)
    ]
    columns = {
        field: at
        for field, patterns in _HEADINGS.items()
        for pattern in reversed(patterns)
        for at, heading in reversed(list(enumerate(headings[:_MOST_COLUMNS])))
        if re.fullmatch(pattern, heading)
    }
    is_title = (delimiter == " " and len(columns) < len(headings)) or (
        len(headings) == 1 and re.search("[0-9]", line.text)
    )
    if is_title or not {"board", "tiles"} & columns.keys():
        return None
    return _Header(line.number, delimiter, columns, len(headings))


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
    lines = iter(lines)
    head = list(islice(lines, HEAD_LINES))
    if (header := _find_header(head)) is None:
        raise InputError(f"{file}: no header names a board column; add one, such as name,board,par")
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
        board = given.get("board", "")  # A name may begin with #, as a comment does.
        holds_level = looks_like_board(board) or (len(row) == header.width > 1 and " " not in board)
        is_remark = is_comment(line.text) and not holds_level
        if any(row) and not is_remark and not _is_header_again(given):
            where = Where(file, line.number, given.get("name", given.get("id", "")))
            yield guarded(where, _read_row, given, any(row[header.width :]), options)


def _is_header_again(given: dict[str, str]) -> bool:
    """Files that were joined end to end repeat their header."""
    return given.get("board", "").lower() in _HEADINGS["board"]


def _read_row(where: Where, given: dict[str, str], overflows: bool, options: ReadOptions) -> Entry:
    if overflows:
        raise InputError(
            "the row has more cells than the header; quote any cell with a comma in it"
        )
    row: Row = dict(given)
    for field in given.keys() & {"par", "states", "width", "height", "symbols"}:
        row[field] = whole_number(given[field], field)
    solution = row.pop("solution", "")
    if "tiles" in given:
        row["tiles"] = [_numbers(tile, "a symbol") for tile in given["tiles"].split("/")]
        if order := _numbers(solution, "a tile's index"):
            row["solution"] = order
    else:
        moves = slides_in(solution)  # A notation of the user's own is not ours to judge.
        if any(re.fullmatch(r"\w+[+-][0-9]+", move) for move in moves):
            row["solution"] = moves
    return records.read_row(where, row, options)


def _numbers(text: str, what: str) -> list[int]:
    return [whole_number(word, what) for word in words(text)]


def write(rows: Iterable[Row]) -> str:
    """`vehicles` and `hints` are left out: they follow from the board and the tiles."""
    flat = ([_flat(row.get(column, "")) for column in COLUMNS] for row in rows)
    text = "".join(map(cells.format_row, [COLUMNS, *flat]))
    return text if text.isascii() else "\ufeff" + text  # Without the mark, Excel misreads UTF-8.


def _flat(value: object) -> object:
    if not isinstance(value, list):
        return value
    nested = bool(value) and isinstance(value[0], list)
    worded = nested and isinstance(value[0][0], str)
    if worded:
        return json.dumps(value, ensure_ascii=False)
    return (" / " if nested else " ").join(str(_flat(item)) for item in value)
