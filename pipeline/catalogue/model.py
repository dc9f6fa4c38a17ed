"""A catalogue in memory."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from pipeline.errors import InputError
from pipeline.fingerprint import digest
from pipeline.formats.entries import Band
from pipeline.formats.json_export import FORMAT, KINDS
from pipeline.puzzle import Row
from pipeline.version import FORMAT_VERSION

MANIFEST = "manifest.json"
LEVELS = "levels.json"
SCHEMA = "levels.schema.json"
FILES = (*(f"{kind}.parquet" for kind in KINDS), LEVELS, SCHEMA, MANIFEST)


@dataclass(frozen=True)
class Catalogue:
    rows: dict[str, list[Row]]
    """By kind, in order of tier and number."""
    bands: dict[str, dict[str, Band]]
    """By kind and tier, the easiest tier first."""
    origin: Row = field(default_factory=dict)
    """How it was built. An export does not say."""

    @property
    def digest(self) -> str:
        return digest(self.rows)

    def manifest(self) -> Row:
        counts = {kind: len(rows) for kind, rows in self.rows.items()}
        head = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "digest": self.digest,
            "counts": counts,
        }
        return head | {key: value for key, value in self.origin.items() if key not in head}

    def select(
        self, kind: str | None = None, tiers: Collection[str] = (), ids: Collection[str] = ()
    ) -> "Catalogue":
        """The levels that pass every filter given. Selecting nothing is an error."""
        if kind not in (None, *KINDS):
            raise InputError(f"there is no kind {kind!r}; use {' or '.join(KINDS)}")
        kinds = [kind] if kind else KINDS
        known = list(dict.fromkeys(name for each in kinds for name in self.bands[each]))
        for tier in tiers:
            if tier not in known:
                raise InputError(f"there is no tier {tier!r}; the tiers are {', '.join(known)}")
        for name in set(ids) - {row["id"] for rows in self.rows.values() for row in rows}:
            raise InputError(
                f"the catalogue has no level {name}; `levelsmith export` lists the ids"
            )
        rows = {
            each: [
                row
                for row in self.rows[each]
                if each in kinds
                and (not tiers or row["tier"] in tiers)
                and (not ids or row["id"] in ids)
            ]
            for each in KINDS
        }
        if not any(rows.values()):
            raise InputError("no level matches; change --kind, --tier or --id")
        return replace(self, rows=rows)
