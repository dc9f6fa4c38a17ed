"""A designer's list of levels: a table with `id` and `tier` columns, in the order of play."""

from pathlib import Path
from typing import NamedTuple

from pipeline.core import csv_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import check_letters, read_text
from pipeline.puzzles import is_whole_id


class PlanRow(NamedTuple):
    where: Where
    id: str
    tier: str


def read_plan(path: Path) -> list[PlanRow]:
    table = csv_cells.rows_by_id(str(path), read_text(path), ["tier"], is_whole_id)
    if table is None:
        fix = "begin with `levelsmith export --format csv`, and save the sheet as CSV"
        raise InputError("no header names the columns id and tier", fix, path)
    rows = []
    for where, fields in table:
        if isinstance(fields, InputError):
            raise fields
        cells = {heading.lower(): cell for heading, cell in fields.items()}
        for missing in (column for column in ("id", "tier") if not cells[column]):
            raise InputError(f"this row has no {missing}", "fill it in, or remove the row", where)
        check_letters(cells["tier"], where)
        rows.append(PlanRow(where, cells["id"], cells["tier"]))
    if not rows:
        raise InputError("no level is listed", "give each a row with its id and tier", path)
    return rows
