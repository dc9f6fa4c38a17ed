"""The JSON Lines export: one level to a line, with the fields of the JSON export and a `kind`."""

from collections.abc import Iterable

from pipeline.formats.own import json_export
from pipeline.formats.own.sections import Section


def write(sections: Iterable[Section]) -> str:
    rows = (row for section in sections for row in section.standalone_rows())
    return "".join(json_export.compact(row) + "\n" for row in rows)
