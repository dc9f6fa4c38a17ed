"""JSON Lines: one level to a line, with the fields of the JSON export and a `kind`."""

import json
from collections.abc import Iterable, Iterator

from pipeline.formats import json_export, records
from pipeline.formats.entries import Broken, Entry, ReadOptions, Where, guarded
from pipeline.formats.text import Line, is_comment, note_title
from pipeline.puzzle import Row


def recognise(head: list[Line]) -> bool:
    return any(line.text.lstrip().startswith('{"') for line in head[:20])


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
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
            cause = f"this is not valid JSON ({error.msg}, column {error.colno}); mend the line"
            yield Broken(Where(file, number), cause)
        else:
            yield guarded(Where(file, number, records.name_of(row)), records.read_row, row, options)


def write(rows: Iterable[Row]) -> str:
    return "".join(json_export.compact(row) + "\n" for row in rows)
