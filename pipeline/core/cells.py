"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from pipeline.core.text import Line

DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_CELL = 16
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "'")


def split_cells(text: str, delimiter: str, strict: bool = False) -> list[str]:
    """Raises csv.Error only if `strict`."""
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
    return [unguarded(cell.strip()) for cell in cells]


def records(lines: Iterable[Line], delimiter: str) -> Iterator[tuple[Line, list[str]]]:
    """A quoted cell may run over a few lines, but a stray quote spoils only its own."""
    ahead: deque[Line] = deque()
    for line in lines:
        ahead.append(line)
        if len(ahead) > _MOST_LINES_IN_A_CELL:
            yield _take_record(ahead, delimiter)
    while ahead:
        yield _take_record(ahead, delimiter)


def _take_record(ahead: deque[Line], delimiter: str) -> tuple[Line, list[str]]:
    first = ahead.popleft()
    text = first.text
    if text.count('"') % 2:
        for taken, line in enumerate(ahead, 1):
            text += "\n" + line.text
            if line.text.count('"') % 2:
                try:
                    cells = split_cells(text, delimiter, strict=True)
                except csv.Error:
                    break
                for _ in range(taken):
                    ahead.popleft()
                return first, cells
    return first, split_cells(first.text, delimiter)


def format_row(values: Sequence[object]) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(
        "'" + value if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
        for value in values
    )
    return line.getvalue()


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_STARTS) else cell
