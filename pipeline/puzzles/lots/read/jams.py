"""Princeton's jams: a name, a size, `x y h|v length` from 0 for each vehicle, and a full stop.

The first vehicle is red. The file has no labels, so vehicles are A, B, C... in its order.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from pipeline.contract.entry import Broken, LineError, Reader, ReadOptions, entry_or_broken
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, quoted, words
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import MAX_SIDE, Vehicle
from pipeline.puzzles.lots.read.boards import parked_entry
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import Exit
from pipeline.puzzles.lots.read.spelling import PAR_IN_TEXT, is_comment, par_in
from pipeline.puzzles.lots.read.vehicle_fields import Listed, lies_flat
from pipeline.puzzles.lots.read.vehicle_lists import LETTERS, park

_VEHICLE = re.compile("([0-9]{1,3}) ([0-9]{1,3}) ([hHvV]) ([0-9]{1,3})")
_SIZE = re.compile("[0-9]{1,3}")


def recognise(head: list[Line], options: ReadOptions) -> bool:
    lines = [" ".join(words(line.text)) for line in head]
    has_heading = "." in lines or any(map(_SIZE.fullmatch, lines))
    return has_heading and any(map(_VEHICLE.fullmatch, lines))


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    file.use(line.number for line in file if words(line.text) == ["."])
    for jam in _jams(file):
        heading = list(takewhile(lambda line: not _VEHICLE.fullmatch(line.text), jam))
        sizes = [at for at, line in enumerate(heading) if _SIZE.fullmatch(line.text)]
        size_at = sizes[-1] if sizes else 1
        *titles, name = jam[:size_at] or [Line(jam[0].number, "")]
        for title in titles:
            if not PAR_IN_TEXT.search(title.text):
                file.pass_title(title)
        file.use(line.number for line in (name, *jam[size_at:]))
        yield entry_or_broken(
            Where(file.name, name.number, name.text[:80]), _read_jam, jam[size_at:], options
        )


def _jams(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A full stop ends a jam. Where that is missing, the next jam's name and size do."""
    jam: list[Line] = []
    for number, text in lines:
        text = "" if is_comment(text) else " ".join(words(text))
        if _SIZE.fullmatch(text) and len(jam) > 2 and _VEHICLE.fullmatch(jam[-2].text):
            name = [] if _VEHICLE.fullmatch(jam[-1].text) else [jam.pop()]
            yield jam
            jam = name
        if text not in ("", "."):
            jam.append(Line(number, text))
        if jam and (text == "." or len(jam) > MAX_SIDE**2):
            yield jam
            jam = []
    if jam:
        yield jam


def _read_jam(where: Where, lines: list[Line], options: ReadOptions) -> LotEntry:
    if not lines or not _SIZE.fullmatch(lines[0].text):
        raise InputError("the board's size is missing", "put it on the line after the name")
    vehicles = []
    for (number, text), label in zip(lines[1:], LETTERS, strict=False):
        if not (match := _VEHICLE.fullmatch(text)):
            raise LineError(
                number, f"{quoted(text)} is not `x y h|v length`", "a line with . ends each jam"
            )
        col, row, length = int(match[1]), int(match[2]), int(match[4])
        vehicles.append(Listed(number, Vehicle(row, col, length, lies_flat(match[3]), label)))
    side = int(lines[0].text)
    lot = park(vehicles, Size(side, side), options.origin or 0)
    return parked_entry(where, lot, Exit(options.exit), "A", (), True, par=par_in([where.name]))


READER = Reader(("jams",), 40, recognise, read)
