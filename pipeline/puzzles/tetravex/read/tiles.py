"""A Tetravex set as other programs write it: one set to a file, in one of four layouts.

A file never says in which order it lists a tile's sides, so each layout has its usual one.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice
from typing import NamedTuple

from pipeline.contract.entry import Broken, LineError, Reader, ReadOptions, entry_or_broken
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import Line, is_comment, quoted, words
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.model import MAX_SIDE, Tile, TileSet
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.referee.backtracking import GaveUpError, solutions

USUAL_SIDES = {"epita": "NWES", "avignon": "WNES", "ddorn": "NESW", "packed": "NESW"}

_Fields = tuple[int, list[str]]
_MOST_LINES = 10 * MAX_SIDE**2
_FEW_TILES, _QUICK_SEARCH = 40, 20_000
_UNLIKE_ORDERS = ("NESW", "NEWS", "NSEW", "ENWS", "ENSW", "EWNS")
"""Any other order of sides gives the mirror image of one of these."""


class _Header(NamedTuple):
    size: Size | None
    layout: str
    rest: list[_Fields]
    """The lines of tiles below the header."""
    counts_symbols: bool = False


def is_surely_a_set(head: list[Line], options: ReadOptions) -> bool:
    """Four numbers to a line may be another puzzle's pieces, so look for evidence of tiles."""
    body = list(dropwhile(_is_title, _with_content(head)))
    if options.exit or options.red or options.columns.order or not body:
        return False
    try:
        entry = _read_set(Where(""), body, options)
    except InputError:  # A square of more tiles than the limit allows is a set all the same.
        tiles = [fields for _, fields in _header(body).rest if _looks_like_tiles(fields)]
        return len(tiles) > MAX_SIDE**2 and math.isqrt(len(tiles)) ** 2 == len(tiles)
    # A header such as `5 2` above ten lines may be a lot's exit, so only a square one is evidence.
    size = _header(body).size
    return (size is not None and size.width == size.height) or _fits_in_some_order(entry.level)


def _fits_in_some_order(tile_set: TileSet) -> bool:
    for sides in _UNLIKE_ORDERS if len(tile_set.tiles) < _FEW_TILES else ():
        tiles = [reordered(tile, sides) for tile in tile_set.tiles]
        with suppress(GaveUpError):
            if next(solutions(*tile_set.size, tiles, {}, _QUICK_SEARCH), None):
                return True
    return False


def recognise(head: list[Line], options: ReadOptions) -> bool:
    lines = list(dropwhile(_is_title, _with_content(head)))
    tiles = sum(_looks_like_tiles(fields) for _, fields in lines)
    return not options.columns.order and 2 * tiles >= len(lines) > 0


def _looks_like_tiles(fields: list[str]) -> bool:
    """Whether a line is meant as one tile in four numbers, or as tiles of four digits each."""
    is_one_or_packed = len(fields) <= 5 or any(len(field) == 4 for field in fields)
    return is_one_or_packed and bool(re.fullmatch("[0-9@]{4,}", "".join(fields)))


def _with_content(lines: Iterable[Line]) -> Iterator[_Fields]:
    for number, text in lines:
        if not is_comment(text) and (fields := words(text.replace("@", " @"))):
            yield number, fields


def _is_title(line: _Fields) -> bool:
    """A line of tiles, even a mistyped one, is mostly digits."""
    text = "".join(line[1])
    return 2 * len(re.findall("[0-9@]", text)) < len(text) or bool(
        re.fullmatch("[0-9]+x[0-9]+", text)
    )


def read(file: TextFile, options: ReadOptions) -> Iterator[SetEntry | Broken]:
    body = list(islice(_with_content(file), _MOST_LINES))
    while body and _is_title(body[0]):
        number, fields = body.pop(0)
        file.pass_title(Line(number, " ".join(fields)))
    if body:
        file.use(number for number, _ in body)
        yield entry_or_broken(Where(file.name, body[0][0]), _read_set, body, options)


def _header(body: list[_Fields]) -> _Header:
    (number, first), *below = body
    rest = [*first[1:], *(field for _, fields in below for field in fields)]
    if re.fullmatch("[0-9]{1,2}", first[0]) and rest and all(len(x) == 4 or x == "@" for x in rest):
        lines = [(number, first[1:]), *below] if first[1:] else below
        return _Header(Size(int(first[0]), int(first[0])), "packed", lines)
    match [int(field) if re.fullmatch("[0-9]{1,3}", field) else None for field in first]:
        case [int(height), int(width), int()]:
            return _Header(Size(width, height), "avignon", below, counts_symbols=True)
        case [int(width), int(height)]:
            if below and re.fullmatch("[0-9]{1,3}", " ".join(below[0][1])):
                return _Header(Size(width, height), "ddorn", below[1:], counts_symbols=True)
            return _Header(Size(width, height), "avignon", below)
    is_epita = len(first[0]) == 4 and all(set(fields[1:]) <= {"@"} for _, fields in body)
    return _Header(None, "epita" if is_epita else "packed", body)


def _read_set(where: Where, body: list[_Fields], options: ReadOptions) -> SetEntry:
    header = _header(body)
    rows = [_tiles_on(*line) for line in header.rest]
    stated_sides = options.sides or USUAL_SIDES.get(options.format or "")
    sides = stated_sides or USUAL_SIDES[header.layout]
    listed = [tile for row in rows for tile in row]
    width, height = options.size or header.size or _shape([len(row) for row in rows])
    tiles = tuple(reordered(symbols, sides) for symbols, _ in listed)
    fixed = tuple(at for at, (_, is_fixed) in enumerate(listed) if is_fixed)
    return SetEntry(
        where=where,
        level=TileSet(width, height, tiles, fixed),
        sides=sides,
        assumes_sides=not stated_sides,
        unchecked=("the number of symbols",) if header.counts_symbols else (),
    )


def reordered(symbols: Sequence[int], sides: str) -> Tile:
    north, east, south, west = (symbols[sides.index(side)] for side in "NESW")
    return north, east, south, west


def _tiles_on(number: int, fields: list[str]) -> list[tuple[list[int], bool]]:
    """Each tile's symbols, and whether it is fixed."""
    text = " ".join(fields) + " "
    if re.fullmatch("([0-9]{4} (@ )?)+", text):
        return [(list(map(int, a)), bool(b)) for a, b in re.findall("([0-9]{4}) (@)?", text)]
    if re.fullmatch("([0-9]{1,9} ){4}(@ )?", text):
        return [(list(map(int, fields[:4])), "@" in fields)]
    raise LineError(
        number,
        f"{quoted(text.strip())} is no tile",
        "write four digits, or four numbers with spaces between them (a spreadsheet "
        "may have dropped a leading 0)",
    )


def _shape(per_line: list[int]) -> tuple[int, int]:
    count, side = sum(per_line), math.isqrt(sum(per_line))
    if len(per_line) > 1 and len(set(per_line)) == 1 and per_line[0] > 1:
        width, height = per_line[0], len(per_line)
        if height > width and height % width == 0:
            raise AmbiguousError(
                "this could be several square sets or one tall one",
                f"give each set a file of its own, or give --size {width}x{height}",
            )
        return width, height
    if side * side != count:
        raise InputError(
            f"{count} tiles do not make a square",
            "add or remove one, or give --size for a rectangle",
        )
    return side, side


READERS = Reader((), 65, is_surely_a_set, read), Reader(tuple(USUAL_SIDES), 70, recognise, read)
