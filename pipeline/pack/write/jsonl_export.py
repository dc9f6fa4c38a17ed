"""The JSON Lines export: one level to a line, with the fields of the JSON export and a `kind`."""

from collections.abc import Iterable, Iterator

from pipeline.pack.write.sections import Section, compact


def write(sections: Iterable[Section]) -> Iterator[str]:
    rows = (row for section in sections for row in section.standalone_rows())
    return (compact(row) + "\n" for row in rows)
