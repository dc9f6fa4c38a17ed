"""A size, a count, and a grid with P for the red car and a K outside it for the exit."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.contract.entry import Broken, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, words
from pipeline.puzzles.lots.read.blocks import read_blocks
from pipeline.puzzles.lots.read.boards import board_entry
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import Exit


def _lot_in(head: list[Line]) -> list[Line]:
    """A line with two numbers, a line with one, and then a grid with a P and a single K."""
    content = [line for line in head if words(line.text) and not is_comment(line.text)]
    lines = [words(line.text) for line in content]
    for at, size in enumerate(lines[:-2]):
        if len(size) == 2 and len(lines[at + 1]) == 1 and "".join(size + lines[at + 1]).isdigit():
            cells = "".join(cell for fields in lines[at + 2 :] for cell in fields)
            return content[at:] if cells.count("K") == 1 and "P" in cells else []
    return []


def recognise(head: list[Line], options: ReadOptions) -> bool:
    return bool(_lot_in(head))


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    return read_blocks(file, [_lot_in(file.head)], _read_lot, options)


def _read_lot(where: Where, lines: list[Line], par: int | None, options: ReadOptions) -> LotEntry:
    rows = ["".join(words(line.text)) for line in lines[2:]]
    at = next(at for at, row in enumerate(rows) if "K" in row)
    if rows[at] == "K" and at in (0, len(rows) - 1):
        exit = Exit("bottom" if at else "top")
    elif "K" in (rows[at][0], rows[at][-1]):
        exit = Exit("left" if rows[at][0] == "K" else "right", (at,))
    else:
        raise InputError("the exit K is inside the board", "put it beside the red car's lane")
    rows = [row.replace("K", "") for row in rows if row != "K"]
    entry = board_entry(where, rows, replace(options, red=options.red or "P"), (), exit, par=par)
    size, count = words(lines[0].text), words(lines[1].text)
    if sorted(size) != sorted(map(str, entry.level.size)):
        raise InputError(f"the board is not {' × '.join(size)}", "fix it, or the first line")
    is_counted = count[0] in (str(len(entry.level.vehicles) - red) for red in (0, 1))
    return entry if is_counted else replace(entry, unchecked=("the number of vehicles",))


READER = Reader((), 60, recognise, read)
