"""A designer's list of levels: a table with `id` and `tier` columns, in the order of play."""

from pathlib import Path
from typing import NamedTuple

from pipeline.core import csv_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, lines_of, note_title, read_text, words

_COLUMNS = ("id", "tier")


class PlanRow(NamedTuple):
    where: Where
    id: str
    tier: str


def read_plan(path: Path) -> list[PlanRow]:
    lines = [line for line in lines_of(read_text(path)) if words(line.text)]
    at, delimiter, header = _find_header(lines, str(path))
    for title in lines[:at]:
        note_title(str(path), title)
    rows = []
    for line, cells, _ in csv_cells.records(lines[at + 1 :], delimiter):
        values, where = dict(zip(header, cells, strict=False)), Where(str(path), line.number)
        name, tier = (values.get(column, "") for column in _COLUMNS)
        if name and tier and (name.lower(), tier.lower()) != _COLUMNS:
            rows.append(PlanRow(where, name, tier))
        elif not (name and tier) and not is_comment(line.text):
            missing = "tier" if name else "id"
            raise InputError(f"this row has no {missing}", "fill it in, or remove the row", where)
    if not rows:
        raise InputError("no level is listed", "give each a row with its id and tier", path)
    return rows


def _find_header(lines: list[Line], file: str) -> tuple[int, str, list[str]]:
    for at, line in enumerate(lines):
        for delimiter in csv_cells.DELIMITERS:
            header = [cell.lower() for cell in csv_cells.split_cells(line.text, delimiter)]
            if set(_COLUMNS) <= set(header):
                for column in (each for each in _COLUMNS if header.count(each) > 1):
                    cause = f"two columns are called {column}"
                    raise InputError(cause, "rename one", Where(file, line.number))
                return at, delimiter, header
    fix = "begin with `levelsmith export --format csv`, and save the sheet as CSV"
    raise InputError("no header names the columns id and tier", fix, file)
