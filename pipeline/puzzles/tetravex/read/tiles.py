"""A Tetravex set as other programs write it: one set to a file, in one of four layouts.

A file never says in which order it lists a tile's sides, so each layout has its usual one.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice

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
_FEW_LINES, _QUICK_SEARCH = 40, 20_000


def is_solvable_set(head: list[Line], options: ReadOptions) -> bool:
    """Four numbers to a line may be another puzzle's pieces, but those seldom make a set."""
    if options.exit or options.red:
        return False
    body = list(dropwhile(_is_title, _with_content(head)))
    with suppress(InputError, GaveUpError):
        if body and len(body[-1][1]) == 4 and len(body) < _FEW_LINES:
            found = _read_set(Where(""), body, options).level
            return next(solutions(*found.size, found.tiles, {}, _QUICK_SEARCH), None) is not None
    return False


def recognise(head: list[Line], options: ReadOptions) -> bool:
    lines = list(dropwhile(_is_title, _with_content(head)))
    tiles = sum(bool(re.fullmatch("[0-9@]{4,}", "".join(fields))) for _, fields in lines)
    return 2 * tiles >= len(lines) > 0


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


def _read_set(where: Where, body: list[_Fields], options: ReadOptions) -> SetEntry:
    size, layout, first = options.size, "packed", body[0][1]
    rest = [*first[1:], *(field for _, fields in body[1:] for field in fields)]
    if re.fullmatch("[0-9]{1,2}", first[0]) and rest and all(len(x) == 4 or x == "@" for x in rest):
        size = size or Size(int(first[0]), int(first[0]))
        body = [(body[0][0], first[1:]), *body[1:]] if first[1:] else body[1:]
    if len(first) == 2 and all(re.fullmatch("[0-9]{1,3}", field) for field in first):
        size, layout, body = size or Size(int(first[0]), int(first[1])), "avignon", body[1:]
        if body and re.fullmatch("[0-9]{1,3}", " ".join(body[0][1])):
            layout, body = "ddorn", body[1:]
    rows = [_tiles_on(*line) for line in body]
    if layout == "packed" and all(len(row) == 1 for row in rows) and len(first[0]) == 4:
        layout = "epita"
    sides = (
        options.sides or USUAL_SIDES[options.format if options.format in USUAL_SIDES else layout]
    )
    listed = [tile for row in rows for tile in row]
    width, height = size or _shape([len(row) for row in rows])
    tiles = tuple(reordered(symbols, sides) for symbols, _ in listed)
    fixed = tuple(at for at, (_, is_fixed) in enumerate(listed) if is_fixed)
    return SetEntry(
        where=where,
        level=TileSet(width, height, tiles, fixed),
        sides=sides,
        unchecked=("the number of symbols",) if layout == "ddorn" else (),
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


READERS = Reader((), 65, is_solvable_set, read), Reader(tuple(USUAL_SIDES), 70, recognise, read)
