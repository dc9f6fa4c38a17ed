"""One lot to a line: `par board states`, or a bare board."""

import re
from collections.abc import Iterable, Iterator

from pipeline.errors import InputError
from pipeline.formats import grids
from pipeline.formats.entries import Claims, Entry, ReadOptions, Where, guarded, lot_entry
from pipeline.formats.text import (
    Line,
    is_comment,
    looks_like_board,
    note_title,
    quoted,
    whole_number,
    words,
)
from pipeline.lots.grid import split_board
from pipeline.puzzle import Row


def recognise(head: list[Line]) -> bool:
    return any(
        any(map(looks_like_board, _fields(line.text))) and not is_comment(line.text)
        for line in head
    )


def _fields(text: str) -> list[str]:
    """A square board whose rows are spaced apart is still one field."""
    fields = words(text)
    for at, field in enumerate(fields[:3]):
        rows = fields[at : at + len(field)]
        if [len(row) for row in rows] == [len(field)] * len(field) and looks_like_board(
            "".join(rows)
        ):
            return [*fields[:at], "".join(rows), *fields[at + len(rows) :]]
    return fields


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
    begun = False
    for line in lines:
        if is_comment(line.text) or not (fields := _fields(line.text)):
            continue
        begun = begun or _is_meant_as_level(fields) or grids.is_surely_a_row(line.text)
        if begun:
            yield guarded(Where(file, line.number), _read_line, fields, options)
        else:
            note_title(file, line)


def _is_meant_as_level(fields: list[str]) -> bool:
    """However broken. Any other line above the first level is a title."""
    between_numbers = len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit()
    has_jumble = any(re.search("[A-Z]{2}[o.]+[A-Z]", each) and len(each) > 8 for each in fields)
    has_36 = any(len(each) == 36 and each.isalpha() for each in fields)
    return between_numbers or has_jumble or has_36 or any(map(looks_like_board, fields))


def _read_line(where: Where, fields: list[str], options: ReadOptions) -> Entry:
    at = max(range(len(fields)), key=lambda at: (looks_like_board(fields[at]), len(fields[at])))
    name, board, numbers = fields[:at], fields[at], fields[at + 1 :]
    # A number before the board is par if it stands alone. In `Level 1` it is part of a name.
    if name and name[-1][0] in "+-0123456789" and (len(name) == 1 or name[-2][-1].isdigit()):
        numbers = [name.pop(), *numbers]
    if len(numbers) > 2 or len(board) < 9:
        raise InputError(
            f"{quoted(' '.join(fields))} is not `par board states`; put # before a note, "
            "name the columns in a header, and keep grids in a file of their own"
        )
    par, states = [*map(whole_number, numbers, ("par", "the state count")), None, None][:2]
    rows = split_board(board, *options.size or ())
    return lot_entry(where._replace(name=" ".join(name)), rows, options.red, Claims(par, states))


def write(lots: Iterable[Row]) -> str:
    return "".join(f"{lot['par']:02} {_spelt(lot)} {lot['states']}\n" for lot in lots)


def _spelt(lot: Row) -> str:
    """A line has no width field, so a board that is not square shows where its rows end."""
    square = lot["width"] == lot["height"]
    return ("" if square else "/").join(split_board(lot["board"], lot["width"]))
