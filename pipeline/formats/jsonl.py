"""JSON Lines: one level to a line, with the fields of the JSON export and a `kind`."""

import json
from collections.abc import Iterable, Iterator

from pipeline.core.entries import Broken, Entry, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, note_title
from pipeline.formats import json_export, records
from pipeline.formats.records import Section


def recognise(head: list[Line]) -> bool:
    return any(line.text.lstrip().startswith('{"') for line in head[:20])


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry | Broken]:
    begun = False
    for number, text in lines:
        if not text.strip() or is_comment(text):
            continue
        begun = begun or bool(set('{}"') & set(text))
        if not begun:
            note_title(file, Line(number, text))
            continue
        try:
            row, _ = json_export.decode(text)
        except json.JSONDecodeError as error:
            cause = f"this is not valid JSON ({error.msg}, column {error.colno})"
            yield Broken(Where(file, number), InputError(cause, "mend the line"))
        else:
            yield guarded(Where(file, number, records.name_of(row)), records.read_row, row, options)


def write(sections: Iterable[Section]) -> str:
    rows = (row for section in sections for row in section.standalone_rows())
    return "".join(json_export.compact(row) + "\n" for row in rows)


READER = Reader(("jsonl",), 10, recognise, read)
