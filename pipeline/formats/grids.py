"""Lots drawn as grids of letters, a row to a line, with or without names between them."""

import re
from collections.abc import Iterable, Iterator

from pipeline.formats.entries import Claims, Entry, ReadOptions, Where, guarded, lot_entry
from pipeline.formats.text import Line, is_comment, words
from pipeline.lots.model import MAX_SIDE

_MOST_ROWS_HELD = 4 * MAX_SIDE


def recognise(head: list[Line]) -> bool:
    rows = [row for line in head if (row := _as_row(line.text))]
    return sum(bool(re.search(r"([A-Za-z._-])\1", row)) for row in rows) >= 2


def _as_row(text: str, width: int | None = None) -> str | None:
    """A line's cells, or None if it is a name, a number or a comment."""
    cells = words(text.replace("|", " "))
    row = "".join(cells)
    if len(row) < 3 or (len(cells) > 1 and len(cells) != len(row)) or row.isdigit():
        return None
    if re.search("[A-Z][a-np-wyz][a-z]|[a-z][0-9]+$|^[-=+*]{13,}$|:$", row) and len(row) != width:
        return None
    if is_comment(text) and len(row) != width and not re.fullmatch("[A-Zox#._-]+", row):
        return None
    return row


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
    for name, rows in _grids(lines):
        yield guarded(Where(file, rows[0].number, name), _read_grid, rows, options)


def _grids(lines: Iterable[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Names end a grid. So does a blank line, unless it falls within what proves a square."""
    name, after_gap = "", True
    parts: list[list[Line]] = []
    for number, text in lines:
        width = len(parts[0][0].text) if parts and not after_gap else None
        if row := _as_row(text, width):
            if after_gap or not parts:
                parts.append([])
            parts[-1].append(Line(number, row))
            after_gap = False
            while sum(map(len, parts)) > _MOST_ROWS_HELD:
                yield name, _take_grid(parts)
                name = ""
        elif is_comment(text) or not words(text):
            after_gap = True
        else:
            while parts:
                yield name, _take_grid(parts)
                name = ""
            name = name if text.strip().isdigit() and name else " ".join(words(text))[:80]
    while parts:
        yield name, _take_grid(parts)
        name = ""


def _take_grid(parts: list[list[Line]]) -> list[Line]:
    """Remove the first grid from some runs of rows."""
    first, side = parts[0], len(parts[0][0].text)
    even = all(len(row.text) == side for row in first[: 2 * side])
    if len(first) >= 2 * side and (even or len(first) > _MOST_ROWS_HELD):
        parts[0] = first[side:]
        return first[:side]
    rows: list[Line] = []
    for count, part in enumerate(parts, 1):
        rows += part
        if len(rows) == side and (count == 1 or _one_lot(rows)):
            del parts[:count]
            return rows
    return parts.pop(0)


def _one_lot(rows: list[Line]) -> bool:
    """Two small grids also add up to a square, but then a red car lies in two rows."""
    same_width = len({len(row.text) for row in rows}) == 1
    return same_width and all(sum(red in row.text for row in rows) < 2 for red in ("AA", "XX"))


def _read_grid(where: Where, lines: list[Line], options: ReadOptions) -> Entry:
    rows = [line.text for line in lines]
    par = re.search(r"\b(?:par|moves)\W*([0-9]{1,4})\b|([0-9]{1,4}) moves", where.name, re.I)
    width, height = len(rows[0]), len(rows)
    note = f"read as {width} × {height}" * (width != height)
    return lot_entry(where, rows, options.red, Claims(int(par[1] or par[2]) if par else None), note)
