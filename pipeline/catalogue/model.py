"""A catalogue in memory."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from pipeline.core.errors import InputError
from pipeline.core.fingerprint import digest
from pipeline.core.record import Json
from pipeline.core.theme import Theme
from pipeline.core.version import FORMAT_VERSION
from pipeline.formats.records import FORMAT, Section
from pipeline.puzzles import puzzle_of

MANIFEST = "manifest.json"
LEVELS = "levels.json"
SCHEMA = "levels.schema.json"


def file_names(kinds: Iterable[str]) -> list[str]:
    return [*(f"{kind}.parquet" for kind in kinds), LEVELS, SCHEMA, MANIFEST]


@dataclass(frozen=True)
class Catalogue:
    sections: dict[str, Section]
    """By kind."""
    origin: Json = field(default_factory=dict)
    """How it was built, as the manifest says. An export does not say."""
    theme: Theme | None = None

    @cached_property
    def digest(self) -> str:
        return digest({kind: section.rows() for kind, section in self.sections.items()})

    def manifest(self) -> Json:
        head = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "digest": self.digest,
            "counts": {kind: len(section.records) for kind, section in self.sections.items()},
        }
        return head | {key: value for key, value in self.origin.items() if key not in head}

    def themed(self, theme: Theme) -> "Catalogue":
        sections, used = dict(self.sections), theme
        for kind, section in sections.items():
            if section.puzzle.apply_theme:
                records, used = section.puzzle.apply_theme(section.records, theme)
                sections[kind] = section._replace(records=records)
        return replace(self, sections=sections, theme=used)

    def select(
        self, kind: str | None = None, tiers: Collection[str] = (), ids: Collection[str] = ()
    ) -> "Catalogue":
        """The levels that pass every filter given. Selecting nothing is an error."""
        kinds = [puzzle_of(kind).kind] if kind else list(self.sections)
        chosen = [section for each, section in self.sections.items() if each in kinds]
        known = list(dict.fromkeys(name for section in chosen for name in section.bands))
        for tier in tiers:
            if tier not in known:
                raise InputError(f"there is no tier {tier!r}", f"the tiers are {', '.join(known)}")
        present = {record.id for each in self.sections.values() for record in each.records}
        for name in set(ids) - present:
            raise InputError(
                f"the catalogue has no level {name}", "`levelsmith export` lists the ids"
            )
        sections = {}
        for each, section in self.sections.items():
            records = [
                record
                for record in section.records
                if each in kinds
                and (not tiers or record.tier in tiers)
                and (not ids or record.id in ids)
            ]
            sections[each] = section._replace(records=records)
        if not any(section.records for section in sections.values()):
            raise InputError("no level matches", "change --kind, --tier or --id")
        return replace(self, sections=sections)
