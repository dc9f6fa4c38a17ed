"""The keys that mean something to a puzzle."""

from functools import lru_cache

from pipeline.contract.columns import Columns, Keys, match_keys
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json

NAMES = ("name", "title", "levelname", "level")


@lru_cache(maxsize=256)
def keys_of(keys: tuple[str, ...], puzzle: AnyPuzzle) -> Keys:
    own = {name: (name,) for name in puzzle.record.model_fields}
    return match_keys(keys, own | dict(puzzle.reading.headings) | {"name": NAMES})


def renamed(row: Json, columns: Columns) -> Json:
    """Give the keys that --columns names their fields. A key that had such a name steps aside."""
    if not columns.keys:
        return row
    for _, path in columns.keys:
        row = _lifted(row, path)
    fields = {key: field for key in row if (field := columns.field_of(key))}
    aside = {key: f"the file's own {key}" for key in row if key.lower() in fields.values()}
    return {(aside | fields).get(key, key): value for key, value in row.items()}


def _lifted(row: Json, path: str) -> Json:
    """Move the value at a dotted path, such as `par.moves`, up to a key of that spelling."""
    first, dot, rest = path.lower().partition(".")
    for key, inner in row.items():
        if dot and key.lower() == first and isinstance(inner, dict):
            others = dict(_lifted(inner, rest))
            if name := next((name for name in others if name.lower() == rest), None):
                value = others.pop(name)
                return row | {key: others or None, f"{key}.{name}": value}
    return row
