"""The fields of a record, as its JSON Schema declares them and as cells spell them."""

import json
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from typing import Any, cast

from pydantic import BaseModel

from pipeline.contract.answers import MINUS_SIGNS
from pipeline.contract.record import Json
from pipeline.core.text import whole_number, words


def field_schemas(record: type[BaseModel]) -> dict[str, Json]:
    """Return the JSON Schema of each field, with every `$ref` replaced by its definition."""
    return _field_schemas(cast(Hashable, record))


@cache
def _field_schemas(record: type[BaseModel]) -> dict[str, Json]:
    schema = record.model_json_schema()
    fields: dict[str, Json] = _resolved(schema["properties"], schema.get("$defs", {}))
    return fields


def _resolved(value: Any, definitions: Json) -> Any:
    if isinstance(value, list):
        return [_resolved(item, definitions) for item in value]
    if not isinstance(value, dict):
        return value
    if "$ref" in value:
        return _resolved(definitions[value["$ref"].removeprefix("#/$defs/")], definitions)
    return {key: _resolved(item, definitions) for key, item in value.items()}


def fits_a_cell(schema: Json) -> bool:
    """Lists of objects fit no cell. They follow from the level, so a table leaves them out."""
    return bool(schema.get("items", {}).get("type") != "object")


def as_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, list):
        return value
    is_nested = bool(value) and isinstance(value[0], list)
    if is_nested and isinstance(value[0][0], str):
        return json.dumps(value, ensure_ascii=False)
    return (" / " if is_nested else " ").join(str(as_cell(item)) for item in value)


def from_cell(text: str, schema: Json, name: str) -> object:
    if schema.get("type") == "integer":
        return whole_number(text, name)
    if schema.get("type") == "boolean":
        return {"true": True, "false": False}.get(text.lower(), text)
    if schema.get("type") != "array" or not fits_a_cell(schema):
        return text
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    items = (
        text.split("/")
        if schema["items"]["type"] == "array"
        else words(text.translate(MINUS_SIGNS))
    )
    return [from_cell(item, schema["items"], name) for item in items]
