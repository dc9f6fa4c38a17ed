"""One lot to a line: `par board states`, a bare board, or the fields that --columns names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from pipeline.contract.census import par_line
from pipeline.contract.columns import SKIP, Columns
from pipeline.contract.entry import Deferred, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.csv_cells import DELIMITERS, split_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, quoted, whole_number, words
from pipeline.puzzles.lots.grid import split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read import grids
from pipeline.puzzles.lots.read.boards import board_entry
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.spelling import (
    RED_CAR,
    is_comment,
    is_par,
    looks_like_board,
    par_in,
)
from pipeline.puzzles.lots.record import LotRecord

_TOO_HIGH_FOR_PAR = 150
_UNSPACED_COLON = re.compile(r":(?=[\w.#]{15}|[0-9]+:)")
_USUAL_LINE = re.compile(r"([0-9]{1,8})[ \t]([A-Za-z.#][A-Za-z.#/]{8,})[ \t]([0-9]{1,8})")
"""`par board states`. The numbers are too short to be boards, so there is nothing to weigh."""


def recognise(head: list[Line], options: ReadOptions) -> bool:
    """A short word could as well be one row of a grid, but a grid has just one row with red."""
    if "board" in options.columns.order:
        return True
    lines = [
        fields for line in head if not is_comment(line.text) and (fields := _fields(line.text))
    ]
    boards = [field for fields in lines for field in fields if looks_like_board(field)]
    with_red = [board for board in boards if RED_CAR.search(board)]
    is_long = any(len(board) > MAX_SIDE + 2 or "/" in board for board in boards)
    return is_long or 2 * len(with_red) >= len(lines) > 0


def _fields(text: str) -> list[str]:
    """A square board whose rows are spaced apart is still one field."""
    fields = words(_UNSPACED_COLON.sub(": ", text))
    for at, field in enumerate(fields[:3]):
        rows = fields[at : at + len(field)]
        is_square = len(rows) == len(field) and all(len(row) == len(field) for row in rows)
        if is_square and not field.isdecimal() and looks_like_board("".join(rows)):
            return [*fields[:at], "".join(rows), *fields[at + len(rows) :]]
    return fields


def read(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    """Lines above the first that is meant as a level, however broken, are titles."""
    begun, order = False, options.columns.order
    if not order:
        _check_usual_order(file)
    read_line = _read_columns if order else _read_line
    for line in file:
        if _is_blank_or_comment(line.text):
            continue
        if not begun:
            fields = _fields(line.text)
            between_numbers = len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit()
            has_board = any(map(looks_like_board, fields))
            is_stray = is_par(line.text) or grids.is_surely_a_row(line.text)
            begun = between_numbers or has_board or is_stray
        if begun:
            file.use([line.number])
            yield Deferred(Where(file.name, line.number), read_line, (line.text, options))
        else:
            file.pass_title(line)


def _is_blank_or_comment(text: str) -> bool:
    return not text[:1].isalnum() and (is_comment(text) or not _fields(text))


def _check_usual_order(file: TextFile) -> None:
    """Refuse the file, with the option to try, if most lines have no par where it should be."""
    lines = [
        fields
        for line in file.head[:50]
        if any(map(looks_like_board, fields := _fields(line.text)))
    ]
    table = [fields for fields in lines if len(fields) == len(lines[0])]
    columns = list(zip(*table, strict=True))
    numbers = {
        at: [int(cell) for cell in column]
        for at, column in enumerate(columns)
        if all(re.fullmatch("[0-9]{1,15}", cell) for cell in column)
    }
    boards = [at for at, column in enumerate(columns) if looks_like_board(column[0])]
    if len(boards) != 1 or not numbers or 2 * len(table) <= len(lines):
        return
    if not columns[0][0][-1].isdigit() and boards[0] > 1:  # As in `Level 1`.
        numbers.pop(1, None)
    if not numbers or (len(numbers) < 3 and median(numbers[min(numbers)]) < _TOO_HIGH_FOR_PAR):
        return
    order = dict.fromkeys(range(len(columns)), SKIP) | {boards[0]: "board"}
    by_size = sorted(numbers, key=lambda at: median(numbers[at]))
    order[by_size.pop()] = "states"
    for at in sorted(by_size):
        counts_up = numbers[at] == list(range(numbers[at][0], numbers[at][0] + len(table)))
        role = "name" if counts_up and len(by_size) > 1 and "name" not in order.values() else "par"
        order[at] = SKIP if role in order.values() else role
    raise InputError(
        f"lines such as {quoted(' '.join(table[0]))} are not `par board states`",
        f"name their fields: try {Columns(tuple(order.values()))}",
        file.name,
    )


def _read_columns(where: Where, text: str, options: ReadOptions) -> LotEntry:
    order = options.columns.order
    splits = [_fields(text.replace(":", " ")), *(split_cells(text, each) for each in DELIMITERS)]
    fields = next((fields for fields in splits if len(fields) == len(order)), None)
    if fields is None:
        cause = (
            f"{quoted(text.strip())} has {len(splits[0])} fields, and --columns names {len(order)}"
        )
        raise InputError(cause, "name each, with _ for one to skip")
    values = dict(zip(order, fields, strict=True))
    par, states = (whole_number(values[x], x) if values.get(x) else None for x in ("par", "states"))
    rows = split_board(values["board"], *options.size or ())
    where = where._replace(name=values.get("name", ""))
    return board_entry(where, rows, options, par=par, states=states)


def _read_line(where: Where, text: str, options: ReadOptions) -> LotEntry:
    if usual := _USUAL_LINE.fullmatch(text):
        rows = split_board(usual[2], *options.size or ())
        return board_entry(where, rows, options, par=int(usual[1]), states=int(usual[3]))
    return _read_fields(where, _fields(text), options)


def _read_fields(where: Where, fields: list[str], options: ReadOptions) -> LotEntry:
    at = max(range(len(fields)), key=lambda at: (looks_like_board(fields[at]), len(fields[at])))
    name, board, numbers = fields[:at], fields[at], fields[at + 1 :]
    # A number before the board is par if it stands alone. In `Level 1` it is part of a name.
    is_numbering = len(name) == 1 and name[0].endswith(":")
    stands_alone = len(name) == 1 or (len(name) > 1 and name[-2][-1] in "0123456789:")
    if stands_alone and name[-1][0] in "+-0123456789" and not is_numbering:
        numbers = [name.pop().removesuffix(":"), *numbers]
    if len(numbers) > 2 or len(board) < 9 or any(map(looks_like_board, name)):
        raise InputError(
            f"{quoted(' '.join(fields))} is not `par board states`",
            "put # before a note, name the fields with --columns, "
            "and keep grids in a file of their own",
        )
    par, states = [*map(whole_number, numbers, ("par", "the state count")), None, None][:2]
    rows = split_board(board, *options.size or ())
    where = where._replace(name=" ".join(name).removesuffix(":"))
    par = par_in([where.name, "" if par is None else f"par {par}"]) if name else par
    entry = board_entry(where, rows, options, par=par, states=states)
    if par is None and any(word.strip(":()").isdigit() for word in name):
        return replace(entry, unchecked=("a number in the name",))
    return entry


def write(lots: Sequence[LotRecord]) -> str:
    if not lots:
        raise InputError("the lines format holds only lots, and none was selected", "select some")
    return "".join(par_line(lot.par, lot.board, lot.width, lot.states) for lot in lots)


READER = Reader(("lines",), 50, recognise, read)
