"""The keys that mean something to a puzzle."""

from functools import lru_cache

from pipeline.contract.columns import Columns, Keys, match_keys
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json

ABOUT_THE_ROW = ("kind", "band", "revision")
"""What a level must say for itself in a format with no header."""

NAMES = ("name", "title", "levelname", "level")


@lru_cache(maxsize=256)
def keys_of(keys: tuple[str, ...], puzzle: AnyPuzzle) -> Keys:
    own = {name: (name,) for name in (*ABOUT_THE_ROW, *puzzle.record.model_fields)}
    return match_keys(keys, own | dict(puzzle.reading.headings) | {"name": NAMES})


def renamed(row: Json, columns: Columns) -> Json:
    """With the keys that the user has named. One that had such a name before steps aside."""
    if not columns.keys:
        return row
    fields = {key: field for key in row if (field := columns.field_of(key))}
    aside = {key: f"the file's own {key}" for key in row if key.lower() in fields.values()}
    return {(aside | fields).get(key, key): value for key, value in row.items()}
