"""The JSON export. It is written with one level to a line, so that changes diff well."""

import json
from collections.abc import Collection

from pipeline.contract.record import Json
from pipeline.contract.theme import Theme
from pipeline.core.version import FORMAT_VERSION
from pipeline.formats.own.sections import (
    FORMAT,
    Section,
    dropped_field,
)


def as_json(sections: Collection[Section], theme: Theme | None = None) -> Json:
    tiers = {section.puzzle.kind: section.tiers() for section in sections}
    revision = min(section.revision for section in sections)
    export: Json = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "revision": revision,
        "tiers": tiers,
    }
    if theme:
        export["theme"] = theme.model_dump(mode="json", exclude_defaults=True)
    export |= {section.puzzle.kind: section.rows() for section in sections}
    return export | dropped_field(sections)


def write(export: Json) -> str:
    fields = []
    for key, value in export.items():
        if isinstance(value, list):
            levels = ",".join(f"\n  {compact(row)}" for row in value)
            fields.append(f' "{key}": [{levels}\n ]')
        else:
            fields.append(f' "{key}": {compact(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
