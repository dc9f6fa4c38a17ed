"""The JSON export with no list inside a list and no null, which Unity's JsonUtility needs.

Inner lists of a fixed length are joined into one list. A null number is written as -1, and null
text as the empty string.
"""

from collections.abc import Callable
from typing import Any

from pipeline.contract.fields import field_schemas
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json, Model
from pipeline.contract.theme import Theme
from pipeline.pack.model import FLAT_FORMAT
from pipeline.puzzles import all_puzzles

_NULL_SUBSTITUTES = {"integer": -1, "string": ""}

_Change = Callable[[Any, Json], Any]


def flattened(export: Json) -> Json:
    return _map_fields(export, _flatten) | {"format": FLAT_FORMAT}


def flattened_row(puzzle: AnyPuzzle, row: Json) -> Any:
    return _walk(row, {"properties": field_schemas(puzzle.record)}, _flatten)


def unflattened_row(puzzle: AnyPuzzle, row: object) -> Any:
    return _walk(row, {"properties": field_schemas(puzzle.record)}, _unflatten)


def unflattened(export: Json) -> Json:
    return _map_fields(export, _unflatten)


def _map_fields(export: Json, change: _Change) -> Json:
    """Apply `change` to each field of an export's head, passing it the field's value and schema."""

    def list_of(model: type[Model]) -> Json:
        return {"items": {"properties": field_schemas(model)}}

    tiers = {puzzle.kind: list_of(puzzle.tier) for puzzle in all_puzzles()}
    fields = {"tiers": {"properties": tiers}, "theme": {"properties": field_schemas(Theme)}}
    changed: Json = _walk(export, {"properties": fields}, change)
    return changed


def _walk(value: Any, schema: Json, change: _Change) -> Any:
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {key: _walk(item, fields.get(key, {}), change) for key, item in value.items()}
    if isinstance(value, list) and "properties" in schema.get("items", {}):
        return [_walk(item, schema["items"], change) for item in value]
    return change(value, schema)


def _flatten(value: Any, schema: Json) -> Any:
    if value is None:
        return _NULL_SUBSTITUTES[schema["anyOf"][0]["type"]]
    if "maxItems" in schema.get("items", {}):
        return [item for inner in value for item in inner]
    return value


def _unflatten(value: Any, schema: Json) -> Any:
    if "anyOf" in schema and value == _NULL_SUBSTITUTES[schema["anyOf"][0]["type"]]:
        return None
    if isinstance(value, list) and (length := schema.get("items", {}).get("maxItems")):
        return [value[start : start + length] for start in range(0, len(value), length)]
    return value
