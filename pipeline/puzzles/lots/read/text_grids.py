"""Text with a row of cells to a line: packed or spaced, with or without a frame."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from pipeline.contract.entry import HOW_TO_CONVERT, NOT_READ, Deferred, Reader, ReadOptions
from pipeline.contract.text_file import TextFile
from pipeline.core.csv_cells import separator_of, split_cells
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import Line, is_comment, words
from pipeline.puzzles.lots.grid import MIN_SIDE, vehicles_in
from pipeline.puzzles.lots.model import MAX_SIDE
from pipeline.puzzles.lots.read.blocks import split_blocks
from pipeline.puzzles.lots.read.board_text import looks_like_row
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import Exit
from pipeline.puzzles.lots.read.headings import Heading, numbers_in
from pipeline.puzzles.lots.read.matrix import Matrix, is_lot_like, read_matrix, without_frame
from pipeline.puzzles.lots.read.resolve import Stated, resolve

_LONGEST_LINE, _LONGEST_VEHICLE = 300, 4
_LOOKAHEAD = 4 * MAX_SIDE + 4
_RULE = re.compile(r"[-_=+*~]{3,}|#{3,}")
_NUMBERING = re.compile(r"\s*[0-9]{1,2}\.[\s,;]*")
_FRAME_EDGE = re.compile(r"([^\w\s.-]|[xX])\1*.?\1+")
_COMMENT_AT_END = re.compile(r"(?<=\S{3})\s+#.*")
_DECORATION = re.compile(r"[\[\]|]|(?<=[0-9])\.0\b")
"""NumPy and spreadsheets put brackets round a row, and write 6 as 6.0."""

Found = tuple[int, Matrix] | None


def _cells(text: str) -> list[str]:
    """A line's cells: its words, or the characters of its one word."""
    parts = words(_DECORATION.sub(" ", text[:_LONGEST_LINE].replace("−", "-")))
    if len(parts) > 1 and len(parts[0]) > 2 and parts[1].startswith("#"):
        parts = words(_COMMENT_AT_END.sub("", text))
    return list(parts[0]) if len(parts) == 1 else parts


def _by_delimiter(text: str) -> list[str]:
    return split_cells(text, separator_of([text]).replace(" ", ","))


def _by_second_character(text: str) -> list[str]:
    """A line that is not spaced out in this way gets more cells than any row can have."""
    return list(text.ljust(MAX_SIDE + 1) if text[1::2].strip() else text[::2])


_CUTS_KEEPING_BLANKS: tuple[Callable[[str], list[str]], ...] = (
    _by_delimiter,
    _by_second_character,
    list,
)


def _spells_empty_cells(rows: Matrix) -> bool:
    """Whether a grid has a symbol for an empty cell. A blank in it is then a cell that is lost."""
    cells = Counter(cell for row in rows for cell in row if cell.strip() and cell not in "xX#")
    is_too_long = max(cells.values(), default=0) > _LONGEST_VEHICLE
    blanks = sum(not cell.strip() for row in rows for cell in row)
    is_o_a_vehicle = 2 <= cells["o"] <= 3 and blanks > _LONGEST_VEHICLE
    return is_too_long or not cells.keys().isdisjoint("._-,;" if is_o_a_vehicle else "o._-,;")


class _GridFinder:
    """Finds where each grid ends by trying: the right rows make a lot whose vehicles are sound."""

    def __init__(self, lines: Sequence[Line], options: ReadOptions) -> None:
        self._texts, self._options = [line.text[:_LONGEST_LINE] for line in lines], options
        self._cells = list(map(_cells, self._texts))
        rows = [x for x in self._cells if looks_like_row(x) and not _RULE.fullmatch("".join(x))]
        spellings = {(cell, len(row)) for row in rows for cell in row}
        # A ruled line is a row only if the file's other rows are as long and use its symbol.
        self.rules = {
            at
            for at, cells in enumerate(self._cells)
            if _RULE.fullmatch("".join(cells)) and {(x, len(cells)) for x in cells} - spellings
        }

    def __call__(self, at: int) -> Found:
        if (found := self.sound_grid(at)) or self._gives_size(at):
            return found
        return self._square(at) or self._broken_grid(at)

    def _gives_size(self, at: int) -> bool:
        """Whether a line such as `6 6 12` begins with the size of the grid below it."""
        numbers = numbers_in(self._texts[at])
        below = 2 <= len(numbers) <= 3 and at + 1 < len(self._texts) and self.sound_grid(at + 1)
        return bool(below and sorted(numbers[:2]) == sorted((len(below[1]), len(below[1][0]))))

    def sound_grid(self, at: int) -> Found:
        if framed := self._framed_grid(at):
            return framed
        if not self._is_skipped(at):
            return self._plain_grid(at) or self._grid_with_blanks(at)
        if self._texts[at] and not self._cells[at] and (found := self._grid_with_blanks(at)):
            # A row of blanks may be padding, unless nothing else stands above or below the grid.
            around = self._texts[max(0, at - 1) : at] + self._texts[found[0] : found[0] + 1]
            return None if any(around) else found
        return None

    def _is_row(self, at: int) -> bool:
        if at in self.rules or at >= len(self._cells) or _NUMBERING.fullmatch(self._texts[at]):
            return False
        beside = self._cells[max(0, at - 1) : at] + self._cells[at + 1 : at + 2]
        return looks_like_row(self._cells[at], {cell for row in beside for cell in row})

    def _is_skipped(self, at: int) -> bool:
        """`#` also spells a wall, so a row may begin as a comment does."""
        is_note = is_comment(self._texts[at]) and not self._is_row(at)
        return at in self.rules or not self._cells[at] or is_note

    def _following(self, at: int) -> tuple[list[int], int]:
        """The lines with content from here on, and how many of them come before the first gap."""
        ahead = range(at, min(len(self._texts), at + _LOOKAHEAD))
        found = [each for each in ahead if not self._is_skipped(each)]
        steps = [later - earlier for earlier, later in pairwise(found)]
        return found, 1 + len(list(takewhile(lambda step: step <= min(steps[:3]), steps)))

    def _is_sound(self, rows: Matrix) -> bool:
        with suppress(InputError):
            return bool(vehicles_in(read_matrix(rows, self._options.red)[0])[0])
        return False

    def _plain_grid(self, at: int) -> Found:
        (following, together), width = self._following(at), len(self._cells[at])
        alike = list(takewhile(lambda each: len(self._cells[each]) == width, following))
        whole = min(together, len(alike))
        size = self._options.size
        heights = [size.height] if size and size.width == width else []
        # A name of the same length may follow the last row, or a gap may fall within a square.
        heights += sorted({width, whole, whole - 1} if whole < 2 * width else {width}, reverse=True)
        for height in heights:
            rows = [self._cells[each] for each in alike[:height]]
            goes_on = height < together and self._is_row(following[height])
            is_cut_short = goes_on and (whole < 2 * height or height < min(whole, heights[0]))
            is_too_wide = height < min(whole, width) and height != heights[0]
            is_cut_short = is_cut_short or (height == width - 1 and bool(self._square(at)))
            if len(rows) == height and not (is_cut_short or is_too_wide) and self._is_sound(rows):
                return alike[height - 1] + 1, rows
        return None

    def _grid_with_blanks(self, at: int) -> Found:
        """Blanks at a line's end may have been trimmed, so this needs a square or --size."""
        texts = self._texts[at : at + MAX_SIDE + 1]
        size = self._options.size
        for cut in _CUTS_KEEPING_BLANKS:
            for width, height in [size] if size else [(x, x) for x in range(MAX_SIDE, 3, -1)]:
                rows = list(map(cut, texts[:height]))
                if len(rows) < height or max(map(len, rows)) > width or not texts[height - 1]:
                    continue
                if not (size or max(map(len, rows)) == width) or self._is_row(at + height):
                    continue
                rows = [row + [" "] * (width - len(row)) for row in rows]
                if not _spells_empty_cells(rows) and self._is_sound(rows):
                    return at + height, rows
        return None

    def _square(self, at: int) -> Found:
        """A square with one mistyped row, which must not pass as a shorter board under a name."""
        width = len(self._cells[min(at + 1, len(self._cells) - 1)])
        rows, end = self._cells[at : at + width], at + width
        is_square = len(rows) == width > MIN_SIDE and all(abs(len(x) - width) <= 1 for x in rows)
        if self._options.size or not is_square or self._is_skipped(at) or self._is_row(end):
            return None
        return (end, rows) if sum(map(self._is_row, range(at, end))) >= width - 2 else None

    def _broken_grid(self, at: int) -> Found:
        """Lines that are meant as rows, so that their fault can be named."""
        if self._is_skipped(at) or not self._is_row(at):
            return None
        (following, together), width = self._following(at), len(self._cells[at])

        def belongs(each: int) -> bool:
            return self._is_row(each) or (len(self._cells[each]) == width and each < at + width)

        own = list(takewhile(belongs, following[:together]))
        own = own[:width] if len(own) >= 2 * width else own
        if len(own) < MIN_SIDE - 1:
            return None
        return own[-1] + 1, [self._cells[each] for each in own]

    def _framed_grid(self, at: int) -> Found:
        top = _unspaced(self._texts[at])
        if len(top) < MIN_SIDE + 2 or not _FRAME_EDGE.fullmatch(top):
            return None
        rows, symbol = [top], top[0]
        below = list(map(_unspaced, self._texts[at + 1 : at + _LOOKAHEAD]))
        for end, text in enumerate(below, at + 2):
            if not text or _is_comment_in_frame(text, top, below):
                continue
            # A gap on the left or on the right may have been trimmed from the line.
            row = text.ljust(len(top)) if text[0] == symbol else text.rjust(len(top))
            if len(row) != len(top) or symbol not in (row[0], row[-1]):
                return None
            rows.append(row)
            if _FRAME_EDGE.fullmatch(row) and without_frame(rows)[1] is not None:
                return end, rows
        return None


def _is_comment_in_frame(text: str, top: str, lines: Sequence[str]) -> bool:
    """Whether a line below the frame's `top` is a comment, and not a row.

    In a frame of `#`, every row begins as a comment does. The exit's row may lack the closing `#`
    too, so it is known by the labels that it shares with the closed rows among `lines`.
    """
    symbol = top[0]
    if not is_comment(text):
        return False
    if symbol not in (text[0], text[-1]):
        return True
    if len(text) > len(top):
        return not looks_like_row(text)
    cells = {cell for line in lines if line.endswith(symbol) for cell in line}
    return not (text.endswith(symbol) or looks_like_row(text, cells))


def _unspaced(text: str) -> str:
    """A line of a frame, with one character for each cell, and | for all of a ruled frame."""
    text = text.strip()
    if re.fullmatch(r"\+-* ?-*\+", text):
        return re.sub("[+-]", "|", text)
    return text[::2] if re.fullmatch(r"(.[ ,;\t]){4,}.?", text) else text


def _has_sound_grid(head: list[Line], options: ReadOptions) -> bool:
    return any(map(_GridFinder(head, options).sound_grid, range(min(len(head), _LOOKAHEAD))))


def _has_exit_mark(head: list[Line], options: ReadOptions) -> bool:
    return _without_exit_mark(head)[1] is not None


def _has_broken_grid(head: list[Line], options: ReadOptions) -> bool:
    found = filter(None, map(_GridFinder(head, options), range(len(head))))
    return any(is_lot_like(rows) for _, rows in found)


def read(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    lines, exit = _without_exit_mark(list(file))
    finder = _GridFinder(lines, options)
    file.use(lines[at].number for at in finder.rules)
    file.use(line.number for line in lines if not words(line.text.replace("|", " ")))
    lines = [Line(x.number, "") if at in finder.rules else x for at, x in enumerate(lines)]
    for where, heading, rows in split_blocks(file, lines, finder):
        yield Deferred(where, _read_grid, (rows, heading, exit, options))


def _without_exit_mark(lines: list[Line]) -> tuple[list[Line], Exit | None]:
    """Below a size and a count, a lone K beside the grid marks the exit, and P is the red car."""
    content = [at for at, x in enumerate(lines[:99]) if words(x.text) and not is_comment(x.text)]
    rows = ["".join(words(lines[at].text)) for at in content]
    start = next((at + 2 for at in range(len(rows) - 2) if (rows[at] + rows[at + 1]).isdigit()), 0)
    rows, cells = rows[start:], "".join(rows[start:])
    if not start or cells.count("K") != 1 or "P" not in cells:
        return lines, None
    at = next(at for at, row in enumerate(rows) if "K" in row)
    if rows[at] == "K" and at in (0, len(rows) - 1):
        exit = Exit("bottom" if at else "top")
    elif "K" in (rows[at][0], rows[at][-1]):
        exit = Exit("left" if rows[at][0] == "K" else "right", (at,))
    else:
        return lines, None
    marked = lines[content[start + at]]
    return [x._replace(text=x.text.replace("K", "")) if x is marked else x for x in lines], exit


def _read_grid(
    where: Where, rows: Matrix, heading: Heading, exit: Exit | None, options: ReadOptions
) -> LotEntry:
    inside = without_frame(rows)[0]
    width, height = len(inside[0]), len(inside)
    has_rule = any(_RULE.fullmatch("".join(row)) for row in (inside[0], inside[-1]))
    if has_rule and height == width + 1 and not options.size:
        cause = "a ruled line here could be an underline or a row of the grid"
        raise AmbiguousError(cause, f"remove it, or give --size {width}x{height}")
    notes = [f"read as {width} × {height}"] if width != height else []
    if any(not cell.strip() for row in inside for cell in row):
        if _spells_empty_cells(inside):
            cause = "a row has a blank, though empty cells are spelt in another way"
            raise InputError(cause, "look for a lost character")
        if any("o" in row for row in inside):
            cause = f"{NOT_READ}: o may be a vehicle here, but like a blank it spells an empty cell"
            raise InputError(cause, f"give that vehicle another small letter, or {HOW_TO_CONVERT}")
        notes = [f"taken to be {width} × {height}, with a blank for an empty cell (--size)"]
    stated = Stated(
        exit=exit or heading.exit,
        red="P" if exit else None,
        par=heading.par(),
        notes=notes,
        unchecked=heading.unchecked,
    )
    entry = resolve(where, rows, stated, options)
    for line, numbers in heading.numbers:
        is_size = len(numbers) == 2 and min(numbers) >= MIN_SIDE
        if is_size and sorted(numbers) != sorted((width, height)) and exit:
            raise InputError(f"the board is not {line.text.strip()}", "fix it, or that line")
    if heading.numbers and not (where.name or exit):
        return replace(entry, where=where._replace(name=heading.numbers[-1][0].text.strip()))
    return entry


READERS = (
    Reader(("grid", "framed", "matrix"), 66, _has_sound_grid, read),
    Reader((), 66, _has_exit_mark, read),
    Reader((), 68, _has_broken_grid, read),
)
