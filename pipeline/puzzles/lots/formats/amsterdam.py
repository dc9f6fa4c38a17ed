"""The University of Amsterdam's CSV: one lot, a vehicle to a row, counted from 1, with X red."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from pipeline.core.cells import split_cells
from pipeline.core.entries import Broken, LineError, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, quoted, whole_number, words
from pipeline.core.textfile import TextFile
from pipeline.puzzles.lots.formats.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.formats.spelling import is_comment, par_in
from pipeline.puzzles.lots.formats.vehicle_lists import draw, lies_flat
from pipeline.puzzles.lots.model import Vehicle

_COLUMNS = ("car", "orientation", "col", "row", "length")


def recognise(head: list[Line]) -> bool:
    headings = (set(words(line.text.lower())) for line in head if not is_comment(line.text))
    return any("orientation" in names and len(names & set(_COLUMNS)) > 2 for names in headings)


def _header(lines: Iterator[Line]) -> tuple[int, str, list[int]]:
    """Its line, its delimiter, and where each of our columns stands."""
    for number, text in lines:
        for delimiter in "" if is_comment(text) else ",;\t ":
            names = [name.replace("column", "col") for name in _fields(text.lower(), delimiter)]
            if set(_COLUMNS) <= set(names):
                return number, delimiter, list(map(names.index, _COLUMNS))
    raise InputError("there is no whole header", f"begin the file with {','.join(_COLUMNS)}")


def _fields(text: str, delimiter: str) -> list[str]:
    """An empty cell keeps its place. A comment after the last one is dropped."""
    return [" ".join(words(cell)) for cell in split_cells(text, delimiter)]


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    yield guarded(Where(file.name), _read_lot, file, options)


def _read_lot(where: Where, file: TextFile, options: ReadOptions) -> LotEntry:
    lines = iter(file)
    header_line, delimiter, columns = _header(lines)
    body = [line for line in lines if words(line.text) and not is_comment(line.text)]
    file.use([header_line, *(line.number for line in body)])
    titles = [line for line in file.head if line.number < header_line and not is_comment(line.text)]
    for title in titles:
        file.pass_title(title)
    listed = [(line.number, _vehicle(line, delimiter, columns)) for line in body]
    if not listed:
        raise InputError("no vehicle follows the header", "list one on each line")
    vehicles, notes = [vehicle for _, vehicle in listed], []
    if options.size:
        width, height = options.size
    elif named := re.search("([0-9]{1,2})[xX×]([0-9]{1,2})", PurePath(where.file).name):
        width, height = int(named[1]), int(named[2])
    else:
        width = height = max(
            [6, *(max(each.lane + 1, each.start + each.length) for each in vehicles)]
        )
        notes.append(
            f"taken to be {width} × {height}, as the file's name gives no size; --size sets it"
        )
    red = options.red or ("X" if any(each.label == "X" for each in vehicles) else None)
    where = where._replace(line=header_line)
    return lot_entry(
        where, draw(width, height, listed), red, notes, par=par_in(title.text for title in titles)
    )


def _vehicle(line: Line, delimiter: str, columns: list[int]) -> Vehicle:
    fields = _fields(line.text, delimiter)
    if not all(column < len(fields) and fields[column] for column in columns):
        cause = f"a field is empty or missing in {quoted(line.text.strip())}"
        raise LineError(line.number, f"{cause}", f"give {','.join(_COLUMNS)}")
    label, orientation, *numbers = (fields[column] for column in columns)
    try:
        col, row, length = map(whole_number, numbers, _COLUMNS[2:])
    except InputError as error:
        raise LineError(line.number, error.cause, error.mend) from None
    return Vehicle(row - 1, col - 1, length, lies_flat(line.number, orientation), label.upper())


READER = Reader(("amsterdam",), 20, recognise, read)
