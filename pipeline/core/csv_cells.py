"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from pipeline.core.text import Line

DELIMITERS = ",;\t|"
EXCEL_MARK = "\N{BYTE ORDER MARK}"
"""Excel misreads a UTF-8 file that does not start with this mark."""
_MOST_LINES_IN_A_CELL = 1000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'")


def split_cells(text: str, delimiter: str, strict: bool = False) -> list[str]:
    """Split one row into cells. Malformed quoting raises csv.Error only if `strict`."""
    if delimiter == " ":
        return text.split()
    try:
        cells = next(
            csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict), []
        )
    except csv.Error:
        if strict:
            raise
        cells = text.split(delimiter)
    return [without_formula_guard(cell.strip()) for cell in cells]


class Row(NamedTuple):
    line: Line
    """The row's first line."""
    cells: list[str]
    lines: range


def records(
    lines: Iterable[Line], delimiter: str, is_row: Callable[[str], bool] = lambda _: False
) -> Iterator[Row]:
    """Group lines into rows.

    A quoted cell may span a few lines, but never a line that `is_row` accepts.
    """
    ahead: deque[Line] = deque()
    for line in lines:
        ahead.append(line)
        if len(ahead) > _MOST_LINES_IN_A_CELL:
            yield _take_record(ahead, delimiter, is_row)
    while ahead:
        yield _take_record(ahead, delimiter, is_row)


def _take_record(ahead: deque[Line], delimiter: str, is_row: Callable[[str], bool]) -> Row:
    first = ahead.popleft()
    text = first.text
    if text.count('"') % 2:
        for taken, line in enumerate(ahead, 1):
            if is_row(line.text.partition('"')[0]):
                break
            text += "\n" + line.text
            if line.text.count('"') % 2:
                try:
                    cells = split_cells(text, delimiter, strict=True)
                except csv.Error:
                    break
                for _ in range(taken):
                    ahead.popleft()
                return Row(first, cells, range(first.number, line.number + 1))
    return Row(first, split_cells(first.text, delimiter), range(first.number, first.number + 1))


def format_row(values: Sequence[object]) -> str:
    """Format one row, with an apostrophe before text that a spreadsheet would run as a formula."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(
        "'" + value if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
        for value in values
    )
    return line.getvalue()


def without_formula_guard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS) else cell
