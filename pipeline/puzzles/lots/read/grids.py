"""Lots drawn as grids of letters, a row to a line, with or without names between them."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

from pipeline.contract.entry import Broken, Reader, ReadOptions, entry_or_broken
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import Line, words
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read.boards import board_entry
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import with_exit_in
from pipeline.puzzles.lots.read.spelling import PAR_IN_TEXT, is_comment, is_par, par_in

_LOOKAHEAD = 2 * MAX_SIDE + 2
_RULE_LINE = re.compile(r"([-_=+*~])[-_=+*~]{2,}")
_BLANK_CELLS = re.compile(r"(?=(?:.*[,;]){3})(?=[,;]|.*[,;]{2}[^,;])[^,;]?(?:[,;][^,;]?)+")
"""A spreadsheet's row of single characters, with one of them left out."""
_PART_OF_GRID = re.compile(r"(?=.*[A-Za-z])(?=.*[o._-].*[o._-]|.*([A-Z])\1.*([A-Z])\2)[\w.#:-]{4,}")
_RUN = re.compile(r"([A-Zao._-])\1|([a-z])\2([a-z])\3")
_COMMENT_AT_END = re.compile(r"(?<=\S{3})\s+#.*")
_NUMBERING = re.compile(r"[0-9]{1,4}[.)]?|.*:")
_WORD = re.compile(
    r"""[A-Z][a-z]*[a-np-wyz]{2}  # Level, Expert: but not a vehicle beside o or x
    | [A-Za-z]{3}[-_]?[0-9]+$  # LEVEL1
    | ^\#[a-z]*[a-np-wyz]{2}""",
    re.VERBOSE,
)


class _Item(NamedTuple):
    number: int
    text: str
    """The cells of a row, or the words of a label."""
    is_row: bool
    """As far as the line alone can tell. `easy` might be a row of a 4 × 4 grid."""
    after_gap: bool


@dataclass
class _Grid:
    labels: list[_Item]
    rows: list[_Item]

    @property
    def claims_par(self) -> bool:
        return any(PAR_IN_TEXT.search(label.text) for label in self.labels)

    @property
    def name(self) -> _Item | None:
        """The nearest label above, passing over those like `par 7` and `author: Ann`."""
        names = [each for each in self.labels if not PAR_IN_TEXT.fullmatch(each.text)]
        plain = [each for each in names if not re.match(r"\w+: ", each.text)]
        return (plain or names)[-1] if names else None


def recognise(head: list[Line], options: ReadOptions) -> bool:
    return sum(is_surely_a_row(line.text) for line in head) >= 2


def is_surely_a_row(text: str) -> bool:
    row = _cells(text) or ""
    return bool(_RUN.search(row) and not _WORD.search(row) and not _RULE_LINE.fullmatch(row))


def _cells(text: str) -> str | None:
    """A line's cells, if it is one word or a row of single characters."""
    cells = words(_COMMENT_AT_END.sub("", text[:200]).replace("|", " "))
    row = "".join(cells)
    is_numbering = _NUMBERING.fullmatch(row)
    return row if len(row) >= 3 and len(cells) in (1, len(row)) and not is_numbering else None


def read(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    """Labels that hold rows, and a par with no grid, are left for the file to report."""
    for grid in _grids(_items(file), options):
        grid.labels = _without_rows(grid.labels)
        name = grid.name if grid.rows else None
        for label in grid.labels:
            if label is name or (grid.rows and PAR_IN_TEXT.search(label.text)):
                file.use([label.number])
            elif not PAR_IN_TEXT.search(label.text):
                file.pass_title(Line(label.number, label.text))
        if grid.rows:
            file.use(row.number for row in grid.rows)
            where = Where(file.name, grid.rows[0].number, name.text[:80] if name else "")
            yield entry_or_broken(where, _read_grid, grid, options)


def _without_rows(labels: list[_Item]) -> list[_Item]:
    """Rows that are numbered, or stand side by side, pass for labels. Leave out their block."""

    def holds_row(label: _Item) -> bool:
        cells = label.text.split()
        spaced = "".join(cell for cell in cells if len(cell) == 1 and not cell.isdigit())
        return any(_PART_OF_GRID.fullmatch(x) and is_surely_a_row(x) for x in (*cells, spaced))

    blocks: list[list[_Item]] = []
    for label in labels:
        if label.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(label)
    return [label for block in blocks if not any(map(holds_row, block)) for label in block]


def _items(file: TextFile) -> Iterator[_Item]:
    """Blank lines, comments and ruled lines become gaps."""
    lines = iter(file)
    head = list(islice(lines, 200))
    # A line of hyphens is a row of empty cells only in a file that spells them so.
    in_use = {cell for line in head if is_surely_a_row(line.text) for cell in line.text}
    after_gap, width = True, 0
    for number, text in chain(head, lines):
        row = _cells(text)
        ruled = row and _RULE_LINE.fullmatch(row) and not set(row) <= in_use & set("-_")
        # A word after # is a comment, unless it could be a row that begins with a wall.
        may_be_row = row and row[0] == "#" and (width in (0, len(row)) or not _WORD.search(row))
        if ruled or not words(text) or (is_comment(text) and not may_be_row):
            file.use([number] if ruled or not words(text.replace("|", " ")) else [])
            after_gap, width = True, 0
            continue
        if len(text) < 80 and _BLANK_CELLS.fullmatch(text.strip()):
            row = "".join(cell or " " for cell in re.split("[,;]", text.strip()))
        yield _Item(number, row or " ".join(words(text)), bool(row), after_gap)
        after_gap, width = False, len(row or "")


def _grids(items: Iterator[_Item], options: ReadOptions) -> Iterator[_Grid]:
    ahead: deque[_Item] = deque()
    labels: list[_Item] = []
    while True:
        ahead.extend(islice(items, _LOOKAHEAD - len(ahead)))
        if not ahead:
            yield _Grid(labels, [])
            return
        rows = list(takewhile(lambda item: item.is_row, ahead))
        if not rows or _is_name(rows):
            labels.append(ahead.popleft())
            continue
        height = min(options.size[1], len(rows)) if options.size else _height(rows)
        grid, labels = _Grid(labels, [ahead.popleft() for _ in range(height)]), []
        if ahead and not ahead[0].after_gap and not grid.claims_par and is_par(ahead[0].text):
            grid.labels.append(ahead.popleft())  # Its par stands beneath it.
        yield grid


def _is_name(rows: list[_Item]) -> bool:
    """Whether the first of some would-be rows is a name: a word, above a grid of its own."""
    first, *rest = rows
    if not rest:
        return bool(_WORD.search(first.text)) or first.text.isalpha()
    width = len(rest[0].text)
    square = rest[:width]
    is_whole = [len(row.text) for row in square] == [width] * width and _is_one_lot(square)
    evenly_spaced = len({row.after_gap for row in square[1:]}) == 1
    if len(first.text) == width:
        return is_whole and evenly_spaced and bool(_WORD.search(first.text))
    return (is_whole and evenly_spaced) or bool(_WORD.search(first.text))


def _height(rows: list[_Item]) -> int:
    """A grid ends at a gap, unless a square ends sooner, or the gap falls within a square."""
    side = len(rows[0].text)
    until_gap = next((at for at, row in enumerate(rows) if at and row.after_gap), len(rows))
    if until_gap > side:
        return side if until_gap >= 2 * side or _is_name(rows[side:]) else until_gap
    ends_there = len(rows) == side or (len(rows) > side and rows[side].after_gap)
    return side if ends_there and _is_one_lot(rows[:side]) else until_gap


def _is_one_lot(rows: list[_Item]) -> bool:
    """Parts of two grids can add up to a square too, but then a red car lies in two rows."""
    same_width = len({len(row.text) for row in rows}) == 1
    return same_width and all(sum(red in row.text for row in rows) < 2 for red in ("AA", "XX"))


def _read_grid(where: Where, grid: _Grid, options: ReadOptions) -> LotEntry:
    rows = [row.text for row in grid.rows]
    if any(" " in row for row in rows):
        raise InputError("some cells of the grid are blank", "put . in every empty cell")
    width, height = len(rows[0]), len(rows)
    has_rule = any(map(_RULE_LINE.fullmatch, (rows[0], rows[-1])))
    if has_rule and height == width + 1 and not options.size:
        raise AmbiguousError(
            "a line of hyphens here could be an underline or a row of empty cells",
            f"remove it, or give --size {width}x{height}",
        )
    notes = [f"read as {width} × {height}"] if width != height else []
    labels = [label.text for label in grid.labels]
    return board_entry(where, rows, with_exit_in(labels, options), notes, par=par_in(labels))


READER = Reader(("grid",), 90, recognise, read)
