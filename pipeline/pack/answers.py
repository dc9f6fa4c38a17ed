"""Players' answers that name their levels by id, joined to the levels of a pack."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pipeline.contract.attempts import ATTEMPT, key_in, text_of
from pipeline.contract.entry import Broken, Deferred, Entry, Item
from pipeline.contract.record import Json
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.pack.model import Pack
from pipeline.puzzles import all_puzzles, puzzle_of


def is_answer(row: object) -> bool:
    """Whether a row has one of our ids and an attempt, and no level of its own."""
    if not isinstance(row, dict) or not key_in(row, ATTEMPT):
        return False
    puzzles, level_id = all_puzzles(), row.get(key_in(row, "id"))
    has_level = any(key_in(row, each.reading.level_fields[0]) for each in puzzles)
    return not has_level and any(each.is_id(level_id) for each in puzzles)


def with_levels(rows: Iterable[tuple[Where, Any]], pack: Pack, pack_name: str) -> Iterator[Item]:
    levels = {x["id"]: (kind, x) for kind, own in pack.sections.items() for x in own.rows()}
    for where, row in rows:
        if not isinstance(row, dict):
            fault = InputError(f"{quoted(row)} is no answer", "give an object with id and attempt")
            yield Broken(where, row if isinstance(row, InputError) else fault)
            continue
        columns = {key: value for key, value in row.items() if key}
        level_id, attempt, name = (
            text_of(columns.pop(key_in(row, key), None)) for key in ("id", ATTEMPT, "name")
        )
        where = where._replace(name=(name or level_id)[:80])
        if level_id in levels:
            yield Deferred(where, _entry, (*levels[level_id], attempt, columns))
        else:
            cause = f"{pack_name} has no level {quoted(level_id)}"
            yield Broken(
                where, InputError(cause, "name its pack with --catalogue"), columns=columns
            )


def _entry(where: Where, kind: str, level: Json, attempt: str, columns: Json) -> Entry:
    entry: Entry = puzzle_of(kind).reading.read_published(where, level)
    return replace(entry, attempt=attempt, columns=columns)
