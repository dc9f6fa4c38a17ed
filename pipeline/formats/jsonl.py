"""JSON Lines: one level to a line, with the fields of the JSON export and a `kind`."""

import json
from collections.abc import Iterable, Iterator

from pipeline.core.entries import Broken, Entry, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment
from pipeline.core.textfile import TextFile
from pipeline.formats import json_export
from pipeline.formats.records import Section
from pipeline.formats.rows import name_of, read_row


def recognise(head: list[Line]) -> bool:
    return any(line.text.lstrip().startswith('{"') for line in head[:20])


def read(file: TextFile, options: ReadOptions) -> Iterator[Entry | Broken]:
    begun = False
    for line in file:
        if not line.text.strip() or is_comment(line.text):
            continue
        begun = begun or bool(set('{}"') & set(line.text))
        if not begun:
            file.pass_title(line)
            continue
        file.use([line.number])
        where = Where(file.name, line.number)
        try:
            row, _ = json_export.decode(line.text)
        except json.JSONDecodeError as error:
            cause = f"this is not valid JSON ({error.msg}, column {error.colno})"
            yield Broken(where, InputError(cause, "mend the line"))
        else:
            yield guarded(where._replace(name=name_of(row)), read_row, row, options)


def write(sections: Iterable[Section]) -> str:
    rows = (row for section in sections for row in section.standalone_rows())
    return "".join(json_export.compact(row) + "\n" for row in rows)


READER = Reader(("jsonl",), 10, recognise, read)
