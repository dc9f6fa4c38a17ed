"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from pipeline.core.errors import InputError, Where
from pipeline.core.text import MAX_LINE, Line, is_comment, lines_of, note_title, quoted

SEPARATORS = "\t;,|"
TOO_MANY_CELLS = "the row has more cells than the header", "quote any cell with a comma in it"
EXCEL_MARK = "\N{BYTE ORDER MARK}"
"""Excel misreads a UTF-8 file that does not start with this mark."""
_MOST_TITLE_LINES = 50
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'")
_MONTHS = "jan|feb|mar|mär|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_TAKEN_FOR_A_VALUE = re.compile(
    rf"true|false|(?![1-9][0-9]{{0,10}}$)(?=.*[0-9])([\W0-9e]|[ap]m|({_MONTHS})[a-z]{{0,6}})++",
    re.I,
)
"""What a spreadsheet would turn into a date, a time or a number, and save in another spelling."""


class Name(str):
    """Text that must come back from a spreadsheet letter for letter, such as the tier `1-1`."""


csv.field_size_limit(MAX_LINE)


class Row(NamedTuple):
    line: Line
    """The row's first line."""
    cells: list[str]
    lines: range


def separator_of(texts: Sequence[str]) -> str:
    """Find the separator that divides the most of these lines, and then into the most cells."""

    def divided(separator: str) -> tuple[int, int]:
        counts = [len(split_cells(text, separator)) for text in texts]
        return sum(count > 1 for count in counts), sum(counts)

    return best if divided(best := max(SEPARATORS, key=divided))[0] else " "


def split_cells(text: str, separator: str) -> list[str]:
    """Split one line into cells."""
    if separator == " ":
        return text.split()
    return _cleaned(next(csv.reader([text[:MAX_LINE]], delimiter=separator, skipinitialspace=True)))


def _cleaned(cells: list[str]) -> list[str]:
    return [without_guard(cell.strip()) for cell in cells]


def split_rows(
    lines: Sequence[Line], separator: str, is_row: Callable[[str], bool] = lambda _: False
) -> Iterator[Row]:
    """Split lines into rows. A quoted cell may span lines, but none that `is_row` accepts.

    A line with a stray quote is a row by itself, so that it cannot swallow those below it.
    """
    at = 0
    while at < len(lines):
        texts = (lines[each].text.rstrip(" ") + "\n" for each in range(at, len(lines)))
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, own = _cleaned(next(reader)), lines[at : at + reader.line_num]
        except csv.Error:
            cells, own = [], []
        if separator == " " or not own or any(is_row(x.text.partition('"')[0]) for x in own[1:]):
            cells, own = split_cells(lines[at].text, separator), [lines[at]]
        yield Row(own[0], cells, range(own[0].number, own[-1].number + 1))
        at += len(own)


def rows_by_id(
    file: str, text: str, needed: Collection[str], is_id: Callable[[str], object]
) -> Iterator[tuple[Where, dict[str, str] | InputError]] | None:
    """Read a table with an `id` column, or return None if no header has the `needed` ones too.

    Each row is keyed by its headings, or is the fault that it has.
    """
    for line in islice(lines_of(text), _MOST_TITLE_LINES):
        separator = separator_of([line.text])
        headings = split_cells(line.text, separator)
        if {"id", *needed} <= set(map(str.lower, headings)) and not line.text.startswith("# "):
            return _rows_below(Where(file, line.number), text, separator, headings, is_id)
    return None


def _rows_below(
    header: Where, text: str, separator: str, headings: list[str], is_id: Callable[[str], object]
) -> Iterator[tuple[Where, dict[str, str] | InputError]]:
    def is_row(text: str) -> bool:
        return any(map(is_id, split_cells(text, separator)[id_column : id_column + 1]))

    lowered = [heading.lower() for heading in headings]
    for heading in (each for each in lowered if each and lowered.count(each) > 1):
        raise InputError(f"two columns are called {quoted(heading)}", "rename one", header)
    id_column, lines = lowered.index("id"), list(lines_of(text))
    for line, cells, _ in split_rows(lines, separator, is_row):
        where, has_id = header._replace(line=line.number), any(map(is_id, cells))
        is_header = [cell.lower() for cell in cells] == lowered  # Joined files repeat theirs.
        if is_header or not any(cells) or (is_comment(line.text) and not has_id):
            continue
        if where < header and not has_id:
            note_title(header.file, line)
        elif any(cells[len(headings) :]):
            yield where, InputError(*TOO_MANY_CELLS, where)
        else:
            yield where, dict(zip(headings, chain(cells, repeat("")), strict=False))


def format_row(values: Sequence[object]) -> str:
    """Format one row, with an apostrophe before text that a spreadsheet would run or alter."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(
        f"'{value}" if _needs_guard(value) else value for value in values
    )
    return line.getvalue()


def _needs_guard(value: object) -> bool:
    is_altered = isinstance(value, Name) and _TAKEN_FOR_A_VALUE.fullmatch(value)
    return bool(is_altered) or (isinstance(value, str) and value.startswith(_FORMULA_STARTS))


def without_guard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _needs_guard(Name(cell[1:])) else cell
