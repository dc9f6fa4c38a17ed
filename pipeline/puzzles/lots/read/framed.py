"""Grids inside a frame of one symbol, where a gap is the exit."""

import re
from collections.abc import Iterable, Iterator

from pipeline.contract.entry import Broken, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import Where
from pipeline.core.text import Line
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read.blocks import read_blocks
from pipeline.puzzles.lots.read.boards import board_entry, without_frame
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import UNSTATED

_EDGE = re.compile(r"([^\w\s.-]|[xX])\1*.?\1+")
_RULED_EDGE = re.compile(r"\+-* ?-*\+")
"""The top or bottom of a frame whose sides are |."""
_SPACED = re.compile(r"(.[ ,;\t]){4,}.?")


def _cells(text: str) -> str:
    text = text.strip()
    if _RULED_EDGE.fullmatch(text):
        return re.sub("[+-]", "|", text)
    return text[::2] if _SPACED.fullmatch(text) else text


def _frames(lines: Iterable[Line]) -> Iterator[list[Line]]:
    frame: list[Line] = []
    for number, text in lines:
        if not (row := _cells(text[:100])):
            continue
        symbol, width = (frame[0].text[0], len(frame[0].text)) if frame else ("", 0)
        if frame and len(row) < width and text.startswith(" ") and row[0] != symbol:
            row = row.rjust(width)  # Blanks at a line's end are a gap too.
        row = row.ljust(width) if row[0] == symbol and not row.startswith("# ") else row
        if frame and len(row) == width and symbol in (row[0], row[-1]):
            frame.append(Line(number, row))
            if _EDGE.fullmatch(row) and without_frame([line.text for line in frame])[1]:
                yield frame
                frame = []
        else:
            frame = [Line(number, row)] if _EDGE.fullmatch(row) and len(row) > 4 else []
        if len(frame) > MAX_SIDE + 2:
            frame = []


def recognise(head: list[Line], options: ReadOptions) -> bool:
    """A closed box of ruled lines may stand among plain grids, and is left to their reader."""
    frames = ([line.text for line in frame] for frame in _frames(head))
    return any(rows[0][0] != "|" or without_frame(rows)[1] != UNSTATED for rows in frames)


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    return read_blocks(file, _frames(file), _read_frame, options)


def _read_frame(where: Where, lines: list[Line], par: int | None, options: ReadOptions) -> LotEntry:
    return board_entry(where, [line.text for line in lines], options, par=par)


READER = Reader(("framed",), 45, recognise, read)
