"""One lot to a line: `par board states`, or a bare board."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.core.entries import Broken, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, quoted, whole_number, words
from pipeline.core.textfile import TextFile
from pipeline.puzzles.lots.formats import grids
from pipeline.puzzles.lots.formats.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.formats.spelling import PAR_IN_TEXT, is_comment, looks_like_board, par_in
from pipeline.puzzles.lots.grid import split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.record import LotRecord


def recognise(head: list[Line]) -> bool:
    """A short word could as well be one row of a grid, but a grid has just one row with red."""
    lines = [
        fields for line in head if not is_comment(line.text) and (fields := _fields(line.text))
    ]
    boards = [field for fields in lines for field in fields if looks_like_board(field)]
    with_red = [board for board in boards if re.search("AA|XX|RR", board)]
    is_long = any(len(board) > MAX_SIDE + 2 or "/" in board for board in boards)
    return is_long or 2 * len(with_red) >= len(lines) > 0


def _fields(text: str) -> list[str]:
    """A square board whose rows are spaced apart is still one field."""
    fields = words(text)
    for at, field in enumerate(fields[:3]):
        rows = fields[at : at + len(field)]
        is_square = len(rows) == len(field) and all(len(row) == len(field) for row in rows)
        if is_square and looks_like_board("".join(rows)):
            return [*fields[:at], "".join(rows), *fields[at + len(rows) :]]
    return fields


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    """Lines above the first that is meant as a level, however broken, are titles."""
    begun = False
    for line in file:
        if is_comment(line.text) or not (fields := _fields(line.text)):
            continue
        if not begun:
            between_numbers = len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit()
            has_board = any(map(looks_like_board, fields))
            is_claim = PAR_IN_TEXT.fullmatch(line.text.strip()) is not None
            begun = between_numbers or has_board or is_claim or grids.is_surely_a_row(line.text)
        if begun:
            file.use([line.number])
            yield guarded(Where(file.name, line.number), _read_line, fields, options)
        else:
            file.pass_title(line)


def _read_line(where: Where, fields: list[str], options: ReadOptions) -> LotEntry:
    at = max(range(len(fields)), key=lambda at: (looks_like_board(fields[at]), len(fields[at])))
    name, board, numbers = fields[:at], fields[at], fields[at + 1 :]
    # A number before the board is par if it stands alone. In `Level 1` it is part of a name.
    if name and name[-1][0] in "+-0123456789" and (len(name) == 1 or name[-2][-1].isdigit()):
        numbers = [name.pop(), *numbers]
    if len(numbers) > 2 or len(board) < 9 or any(map(looks_like_board, name)):
        raise InputError(
            f"{quoted(' '.join(fields))} is not `par board states`",
            "put # before a note, name the columns in a header, "
            "and keep grids in a file of their own",
        )
    par, states = [*map(whole_number, numbers, ("par", "the state count")), None, None][:2]
    rows = split_board(board, *options.size or ())
    where = where._replace(name=" ".join(name))
    par = par_in([where.name, "" if par is None else f"par {par}"]) if name else par
    entry = lot_entry(where, rows, options.red, par=par, states=states)
    if par is None and any(word.strip(":()").isdigit() for word in name):
        return replace(entry, unchecked=("a number in the name",))
    return entry


def write(lots: Sequence[LotRecord]) -> str:
    if not lots:
        raise InputError("the lines format holds only lots, and none was selected", "select some")
    return "".join(f"{lot.par:02} {_spelt(lot)} {lot.states}\n" for lot in lots)


def _spelt(lot: LotRecord) -> str:
    """A line has no width field, so a board that is not square shows where its rows end."""
    return lot.board if lot.width == lot.height else "/".join(split_board(lot.board, lot.width))


READER = Reader(("lines",), 50, recognise, read)
