"""A kindred game whose exit, K, may be on any side. It is recognised only to be turned down."""

from collections.abc import Iterator

from pipeline.core.entries import Broken, Reader, ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.text import Line, words
from pipeline.core.textfile import TextFile
from pipeline.puzzles.lots.formats.entry import LotEntry


def recognise(head: list[Line]) -> bool:
    """A line with two numbers, a line with one, and then a grid with a P and a single K."""
    lines = [fields for line in head if (fields := words(line.text))]
    for at, size in enumerate(lines[:-2]):
        if len(size) == 2 and len(lines[at + 1]) == 1 and "".join(size + lines[at + 1]).isdigit():
            cells = "".join(cell for fields in lines[at + 2 :] for cell in fields)
            return cells.count("K") == 1 and "P" in cells
    return False


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    raise InputError(
        "this is another game, with P for the red car and an exit K on any side",
        "here the exit is always at the right end of the red car's row. Turn the board "
        "that way, remove K and the two lines of numbers, and give --red P",
        where=file.name,
    )


READER = Reader((), 60, recognise, read)
