"""Splitting text into blocks: the lines of one lot, under its heading. Every layout shares this."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from pipeline.contract.text_file import TextFile
from pipeline.core.errors import Where
from pipeline.core.text import Line, is_comment, words
from pipeline.puzzles.lots.read.board_text import holds_cells
from pipeline.puzzles.lots.read.headings import (
    NO_HEADING,
    Heading,
    is_only_par,
    read_heading,
)

Body = TypeVar("Body")

FindLot = Callable[[int], tuple[int, Body] | None]
"""A layout. If a lot begins at this index of the lines, it gives the index past its end, and it."""


class Block(NamedTuple, Generic[Body]):
    where: Where
    heading: Heading
    body: Body


def split_blocks(
    file: TextFile, lines: Sequence[Line], find_lot: FindLot[Body]
) -> Iterator[Block[Body]]:
    """A line that ends up in no lot and in no heading stays unused, and the file reports it."""
    at, above, is_first, had_heading = 0, list[Line](), True, True
    while at < len(lines):
        if (found := find_lot(at)) is None:
            above.append(lines[at])
            at += 1
            continue
        end, body = found
        file.use(line.number for line in lines[at:end])
        own = _heading_lines(above)
        heading, titles = read_heading(own) if own else (NO_HEADING, [])
        if end < len(lines) and not heading.pars and _is_par_beneath(lines[end].text):
            own.append(lines[end])
            heading, end = read_heading(own)[0], end + 1
        if end - at == 1 and not (had_heading or heading.pars or heading.exit):
            own, heading, titles = [], NO_HEADING, []  # In a plain list, this is a broken level.
        # The nearest line is the lot's name, but at the top it may be the whole file's title too.
        for title in titles if is_first or end - at == 1 else titles[:-1]:
            file.pass_title(title)
        file.use(line.number for line in own)
        yield Block(Where(file.name, lines[at].number, heading.name), heading, body)
        at, above, is_first, had_heading = end, [], False, bool(own)
    for line in _heading_lines(above) if not is_first else ():
        if len(lines) - len(above) > 1 and had_heading and read_heading([line])[1]:
            file.pass_title(line)


def _is_par_beneath(text: str) -> bool:
    return len(text) < 30 and is_only_par(text)


def _heading_lines(above: list[Line]) -> list[Line]:
    """The lines after the last paragraph that holds cells, as a grid with numbered rows does."""
    heading, is_spoilt = list[Line](), False
    for line in above:
        if not words(line.text):
            is_spoilt = False
        elif not is_comment(line.text):
            is_spoilt = is_spoilt or holds_cells(line.text)
            heading = [] if is_spoilt else [*heading, line]
    return heading
