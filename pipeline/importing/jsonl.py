"""JSON Lines: one level to a line."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from pipeline.contract.attempts import may_hold_attempts, with_attempts
from pipeline.contract.entry import Broken, Deferred, Item, Reader, ReadOptions, entry_or_broken
from pipeline.contract.text_file import HEAD_LINES, TextFile
from pipeline.core.errors import InputError, Where
from pipeline.core.json_text import decode_or_fault
from pipeline.core.text import Line, is_comment
from pipeline.importing import tree
from pipeline.importing.rows import holds_level, name_of, read_row


def recognise(head: list[Line], options: ReadOptions) -> bool:
    return any(re.match(r'\s*(\[\s*)*({\s*"|\[\s*["\[])', line.text) for line in head[:20])


def read(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    values = _values(file)
    head = list(islice(values, HEAD_LINES))
    parts = [value for _, value in head]
    if len(head) < HEAD_LINES and all(isinstance(part, dict) for part in parts):
        whole = {"": parts}
        if parts and holds_level(whole, options):  # Each line is a part of one level.
            yield entry_or_broken(head[0][0], read_row, whole, options)
            return
    rows = (row for each in chain(head, values) for row in _rows(*each, options))
    # A file is held in memory only if its last line could make attempts of the earlier ones.
    has_attempts = any(may_hold_attempts(line.text) for line in file)
    for where, row in with_attempts(list(rows)) if has_attempts else rows:
        if isinstance(row, InputError):
            yield Broken(where, row)
        else:
            yield Deferred(where, read_row, (row, options))


def _values(file: TextFile) -> Iterator[tuple[Where, object]]:
    """Each line's value, or its fault."""
    begun = False
    for line in file:
        if not line.text.strip() or is_comment(line.text):
            continue
        begun = begun or bool(set('{}"[') & set(line.text))
        if not begun:
            file.pass_title(line)
            continue
        file.use([line.number])
        where = Where(file.name, line.number)
        yield where, decode_or_fault(line.text, where)


def _rows(where: Where, value: object, options: ReadOptions) -> list[tuple[Where, object]]:
    if isinstance(value, InputError):
        return [(where, value)]
    try:
        return tree.levels_in_part(value, where, options) or [(where, value)]
    except InputError as error:
        return [(where._replace(name=name_of(value)), InputError(error.cause, error.fix))]


READER = Reader(("jsonl",), 10, recognise, read)
