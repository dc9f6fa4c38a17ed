"""Text with a board to a line: `par board states`, a bare board, or what --columns names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from pipeline.contract.columns import NOT_COUNTED, SKIP, Columns
from pipeline.contract.entry import Deferred, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.csv_cells import separator_of, split_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, quoted, whole_number, words
from pipeline.puzzles.lots.grid import split_board
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read.blocks import split_blocks
from pipeline.puzzles.lots.read.board_text import RED_CAR, holds_cells, looks_like_board
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.headings import Heading, pars_in
from pipeline.puzzles.lots.read.matrix import is_lot_like
from pipeline.puzzles.lots.read.resolve import Stated, resolve

_TOO_HIGH_FOR_PAR = 150
_UNSPACED_COLON = re.compile(r":(?=[\w.#]{15}|[0-9]+:)")
_USUAL_LINE = re.compile(r"([0-9]{1,8})[ \t]([A-Za-z.#][A-Za-z.#/]{8,})[ \t]([0-9]{1,8})")
"""`par board states`. The numbers are too short to be boards, so there is nothing to weigh."""


def recognise(head: list[Line], options: ReadOptions) -> bool:
    """Look for long boards, or for a red car on most lines: a grid has it in one row only."""
    if "board" in options.columns.order:
        return True
    lines = [fields for line in head if not _is_note(line.text) and (fields := _fields(line.text))]
    boards = [board for fields in lines if (board := _board_among(fields))]
    with_red = [board for board in boards if RED_CAR.search(board)]
    is_long = any(len(board) > MAX_SIDE + 2 or "/" in board for board in boards)
    return is_long or 2 * len(with_red) >= len(lines) > 0


def _board_among(fields: list[str]) -> str | None:
    """Find a board, sound or slightly broken, on a line that is no program's."""
    if re.search("[{}]", "".join(fields)):
        return None
    for field in filter(looks_like_board, fields):
        with suppress(InputError):
            if not is_lot_like(split_board(field)) and not RED_CAR.search(field):
                continue
        return field
    return None


def read(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    if not options.columns.order:
        _check_usual_order(file)
    lines = list(file)

    def find_lot(at: int) -> tuple[int, str] | None:
        return (at + 1, lines[at].text) if _is_meant_as_level(lines[at].text) else None

    for where, heading, text in split_blocks(file, lines, find_lot):
        yield Deferred(where, _read_line, (text, heading, options))


def _is_note(text: str) -> bool:
    """`#` also spells a wall, so a board may begin with one."""
    return is_comment(text) and not looks_like_board(text.split()[0])


def _is_meant_as_level(text: str) -> bool:
    """Whether a line is a level, however broken, and not a heading."""
    if _USUAL_LINE.fullmatch(text):
        return True
    fields = _fields(text)
    is_between_numbers = len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit()
    return not _is_note(text) and (is_between_numbers or holds_cells(" ".join(fields)))


def _fields(text: str) -> list[str]:
    """A square board whose rows are spaced apart is still one field."""
    fields = words(_UNSPACED_COLON.sub(": ", text))
    for at, field in enumerate(fields[:3]):
        rows = fields[at : at + len(field)]
        is_square = len(rows) == len(field) and all(len(row) == len(field) for row in rows)
        if is_square and not field.isdecimal() and looks_like_board("".join(rows)):
            return [*fields[:at], "".join(rows), *fields[at + len(rows) :]]
    return fields


def _check_usual_order(file: TextFile) -> None:
    """Refuse the file, with the option to try, if most lines have no par where it should be."""
    lines = [x for line in file.head[:50] if any(map(looks_like_board, x := _fields(line.text)))]
    table = [fields for fields in lines if len(fields) == len(lines[0])]
    columns = list(zip(*table, strict=True))
    numbers = {
        at: [int(cell) for cell in column if cell.isdecimal()] or [0]
        for at, column in enumerate(columns)
        if all(re.fullmatch("[0-9]{1,15}", cell) or cell in NOT_COUNTED for cell in column)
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


def _read_line(where: Where, text: str, heading: Heading, options: ReadOptions) -> LotEntry:
    order = options.columns.order
    values = _named_fields(text, order) if order else _usual_fields(text)
    name, unchecked = values.get("name", ""), list(heading.unchecked)
    if values.get("states") in NOT_COUNTED:
        del values["states"]
        unchecked.append("states")
    par, states = (whole_number(values[x], x) if values.get(x) else None for x in ("par", "states"))
    par = heading.par(par, *pars_in([name] if name and not order else []))
    if par is None and not order and any(word.strip(":()").isdigit() for word in name.split()):
        unchecked.append("a number in the name")
    is_our_line = values.keys() >= {"par", "states"} and not name
    stated = Stated(
        exit=heading.exit, par=par, states=states, unchecked=unchecked, is_our_line=is_our_line
    )
    rows = split_board(values["board"], *options.size or ())
    return resolve(where._replace(name=name) if name else where, rows, stated, options)


def _named_fields(text: str, order: tuple[str, ...]) -> dict[str, str]:
    splits = [_fields(text.replace(":", " ")), split_cells(text, separator_of([text]))]
    for fields in splits:
        if len(fields) == len(order):
            return dict(zip(order, fields, strict=True))
    cause = f"{quoted(text.strip())} has {len(splits[0])} fields, and --columns names {len(order)}"
    raise InputError(cause, "name each, with _ for one to skip")


def _usual_fields(text: str) -> dict[str, str]:
    if usual := _USUAL_LINE.fullmatch(text):
        return {"par": usual[1], "board": usual[2], "states": usual[3]}
    fields = _fields(text)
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
            "look for a lost or doubled character, put # before a note, name other fields with "
            "--columns, and keep grids in a file of their own",
        )
    claims = dict(zip(("par", "states"), numbers, strict=False))
    return claims | {"board": board, "name": " ".join(name).removesuffix(":")}


READER = Reader(("lines",), 50, recognise, read)
