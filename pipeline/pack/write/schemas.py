"""The JSON Schema of an export, made from the records' declarations."""

from collections.abc import Sequence

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Count, Json, Model
from pipeline.contract.theme import Theme
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.model import FORMAT


class DroppedLevel(Model):
    id: str
    tier: str
    number: Count


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema(puzzles: Sequence[AnyPuzzle]) -> Json:
    def list_of(model: type[BaseModel]) -> Json:
        return {"type": "array", "items": references[model, "validation"]}

    models = [
        Theme,
        DroppedLevel,
        *(model for each in puzzles for model in (each.record, each.tier)),
    ]
    references, definitions = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_WithoutFieldTitles
    )
    return {
        "$schema": _WithoutFieldTitles.schema_dialect,
        "title": "levelsmith export",
        "description": "Later releases may add fields. Rows, columns and indices count from 0.",
        "type": "object",
        "required": ["format", "version", *(each.kind for each in puzzles)],
        "properties": {
            "format": {"const": FORMAT},
            "version": {"const": FORMAT_VERSION},
            "revision": {"type": "integer", "minimum": 1},
            "tiers": {
                "description": "For each kind, its tiers in the order of play.",
                "type": "object",
                "properties": {each.kind: list_of(each.tier) for each in puzzles},
            },
            "dropped": {
                "description": "For each kind, levels that were thrown out. They are not for play.",
                "type": "object",
                "properties": {each.kind: list_of(DroppedLevel) for each in puzzles},
            },
            "kept_out": {
                "description": "Digests of what the pack keeps out, for later edits.",
                "type": "array",
                "items": {"type": "string"},
            },
            "reordered": {
                "description": "True if the levels are listed in another order than their numbers.",
                "type": "boolean",
            },
            "theme": references[Theme, "validation"],
            **{each.kind: list_of(each.record) for each in puzzles},
        },
        **definitions,
    }
