"""The CSV export: a header, and then one level to a row."""

import json
from collections.abc import Iterable, Sequence

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.core import csv_cells
from pipeline.pack.write.schemas import field_schemas
from pipeline.pack.write.sections import Section

_FIRST_COLUMNS = ("kind", "id", "tier", "number", "band", "width", "height", "solution")
_LAST_COLUMNS = ("included", "pairs", "revision")
"""These columns come last, so that those of the first release keep their positions."""


def columns_for(puzzles: Iterable[AnyPuzzle]) -> list[str]:
    """Name the columns. Lists of objects get none: they follow from the level, and fit no cell."""
    columns = dict.fromkeys(_FIRST_COLUMNS)
    for puzzle in puzzles:
        for name, schema in field_schemas(puzzle.record).items():
            if schema.get("items", {}).get("type") != "object" and name not in _LAST_COLUMNS:
                columns[name] = None
    return [*columns, *_LAST_COLUMNS]


def write(sections: Sequence[Section]) -> list[str]:
    """Return the lines. They are short, and the first depends on whether all are ASCII."""
    columns = columns_for(section.puzzle for section in sections)
    rows = (row for section in sections for row in section.standalone_rows())
    table = ([_cell(row.get(column, "")) for column in columns] for row in rows)
    lines = [csv_cells.format_row(columns), *map(csv_cells.format_row, table)]
    return lines if all(map(str.isascii, lines)) else [csv_cells.EXCEL_MARK, *lines]


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, list):
        return value
    nested = bool(value) and isinstance(value[0], list)
    holds_text = nested and isinstance(value[0][0], str)
    if holds_text:
        return json.dumps(value, ensure_ascii=False)
    return (" / " if nested else " ").join(str(_cell(item)) for item in value)
