"""A catalogue in memory."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from pipeline.contract.record import Json
from pipeline.contract.theme import Theme
from pipeline.core.fingerprint import digest, digest_of_lists
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.write.schemas import json_schema
from pipeline.pack.write.sections import FORMAT, Section, dropped_field

MANIFEST = "manifest.json"
LEVELS = "levels.json"
SCHEMA = "levels.schema.json"


def file_names(kinds: Iterable[str]) -> list[str]:
    return [*(f"{kind}.parquet" for kind in kinds), LEVELS, SCHEMA, MANIFEST]


@dataclass(frozen=True)
class Catalogue:
    sections: dict[str, Section]
    """The section of each puzzle, keyed by its kind."""
    origin: Json = field(default_factory=dict)
    """How the catalogue was built, from its manifest. This is empty for an export."""
    theme: Theme | None = None

    @cached_property
    def digest(self) -> str:
        return digest_of_lists({kind: each.iter_rows() for kind, each in self.sections.items()})

    def manifest(self) -> Json:
        head = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "revision": min(section.revision for section in self.sections.values()),
            "digest": self.digest,
            "schema_digest": digest(json_schema([each.puzzle for each in self.sections.values()])),
            "counts": {kind: len(section.records) for kind, section in self.sections.items()},
        }
        origin = {key: value for key, value in self.origin.items() if key not in head}
        return head | origin | dropped_field(self.sections.values())

    def themed(self, theme: Theme) -> "Catalogue":
        sections, used = dict(self.sections), theme
        for kind, section in sections.items():
            if section.puzzle.output.apply_theme:
                records, used = section.puzzle.output.apply_theme(section.records, theme)
                sections[kind] = section._replace(records=records)
        return replace(self, sections=sections, theme=used)
