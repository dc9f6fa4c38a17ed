"""Boards as rows of numbers, where 0 or -1 is an empty cell."""

import re
from collections.abc import Iterable, Iterator

from pipeline.contract.entry import Broken, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import Where
from pipeline.core.text import Line, is_comment, words
from pipeline.puzzles.lots.read.blocks import read_blocks
from pipeline.puzzles.lots.read.boards import board_entry, is_lot_like
from pipeline.puzzles.lots.read.entry import LotEntry

_CELL = re.compile(r"-?[0-9]{1,3}|[._x#-]|[A-Za-z][0-9]{1,2}")


def _cells(text: str) -> list[str]:
    """Spreadsheets and NumPy write 6 as 6.0."""
    cells = words(re.sub(r"[\[\]]|(?<=[0-9])\.0\b", " ", text[:200].replace("−", "-")))
    if len(cells) == 1 and len(cells[0]) > 4:
        cells = list(cells[0])
    return cells if len(cells) > 3 and all(map(_CELL.fullmatch, cells)) else []


def _matrices(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A matrix ends at a line of another kind, or at a blank one once it is nearly square."""
    rows: list[Line] = []
    for line in lines:
        if _cells(line.text):
            rows.append(line)
            continue
        is_gap = not words(line.text) or is_comment(line.text)
        is_spaced_out = len(rows) < 2 or rows[1].number > rows[0].number + 1
        is_short = bool(rows) and len(rows) < len(_cells(rows[0].text))
        if rows and not (is_gap and is_short and (is_spaced_out or len(rows) < 3)):
            yield from _squares(rows)
            rows = []
    if rows:
        yield from _squares(rows)


def _squares(rows: list[Line]) -> list[list[Line]]:
    side = len(_cells(rows[0].text))
    if len(rows) % side:
        return [rows]
    return [rows[at : at + side] for at in range(0, len(rows), side)]


def recognise(head: list[Line], options: ReadOptions) -> bool:
    first = [_cells(line.text) for line in next(_matrices(head), [])]
    has_numbers = any(cell[-1].isdecimal() for row in first for cell in row)
    return has_numbers and is_lot_like(first)


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    return read_blocks(file, _matrices(file), _read_matrix, options)


def _read_matrix(where: Where, rows: list[Line], par: int | None, options: ReadOptions) -> LotEntry:
    return board_entry(where, [_cells(line.text) for line in rows], options, par=par)


READER = Reader(("matrix",), 67, recognise, read)
