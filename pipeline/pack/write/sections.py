"""The lists of levels in our own files: `Section` once parsed, and `LevelList` before that."""

import json
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json, Record, texts_of
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.core.values import UNBOUNDED, Band
from pipeline.core.version import FORMAT_VERSION, REVISION

FORMAT = "levelsmith"

Bands = Mapping[str, Band]

compact = json.JSONEncoder(separators=(",", ":")).encode
"""Spells a value as our files do: JSON with no spaces, and with ASCII escapes."""


class Section(NamedTuple):
    """One puzzle's part of a catalogue."""

    puzzle: AnyPuzzle
    records: Sequence[Record]
    """The levels, in order of tier and number."""
    bands: Bands
    """The band of grades of each tier, with the easiest tier first."""
    dropped: Sequence[Record] = ()
    """Levels that were thrown out, and must never return."""
    revision: int = REVISION
    """The revision of the section's oldest level."""

    def texts(self) -> Iterator[str]:
        """Yield each level's `compact` JSON. An optional field is in every row or in none."""
        texts, fields = texts_of(self.records), self.puzzle.record.model_fields
        # Within a JSON string every quote is escaped, so only a key can match one of these.
        optional = {name: f'"{name}":' for name, each in fields.items() if not each.is_required()}
        used = {name: key for name, key in optional.items() if any(key in text for text in texts)}
        names = [name for name in fields if name in used or name not in optional]
        for text in texts:
            if text.isascii() and "\x7f" not in text and all(key in text for key in used.values()):
                yield text
            else:
                row = from_json(text)
                yield compact({name: row.get(name, fields[name].default) for name in names})

    def iter_rows(self) -> Iterator[Json]:
        return map(from_json, self.texts())

    def rows(self) -> list[Json]:
        return list(self.iter_rows())

    def tiers(self) -> list[Json]:
        return [self.puzzle.tier.of(name, band).as_json() for name, band in self.bands.items()]

    def standalone_rows(self) -> Iterator[Json]:
        """Yield rows that carry their own kind, revision and band, as CSV and JSON Lines need."""
        for fields in self.iter_rows():
            row = {"kind": self.puzzle.kind, **fields, "revision": self.revision}
            low, high = band = self.bands[row["tier"]]
            if band != self.puzzle.standard_bands.get(row["tier"]):
                row["band"] = f"{low} or more" if high == UNBOUNDED else f"{low} to {high}"
            yield row


class PackedRows(Sequence[tuple[Where, Any]]):
    """Rows with their places, each held as a pickle, which takes a fifth of the room of a dict."""

    def __init__(self, rows: Iterable[tuple[Where, Any]] = ()) -> None:
        self._pickles = list(map(pickle.dumps, rows))

    def append(self, row: tuple[Where, Any]) -> None:
        self._pickles.append(pickle.dumps(row))

    def __len__(self) -> int:
        return len(self._pickles)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return PackedRows(map(pickle.loads, self._pickles[at]))
        return pickle.loads(self._pickles[at])


class LevelList(NamedTuple):
    """One list of levels as a file has it. Nothing in the rows has been checked."""

    rows: Sequence[tuple[Where, Any]]
    puzzle: AnyPuzzle | None = None
    """The puzzle of the levels, if the file names it."""
    bands: Bands | None = None
    """The band of each tier, if the file lists its tiers."""
    revision: int | None = None
    """The file's revision, if the file says that it is an export."""


class Document(NamedTuple):
    """A decoded file, whose levels have not been parsed yet."""

    lists: list[LevelList]
    head: Json
    """The file's top-level fields, other than its lists of levels."""


def dropped_field(sections: Iterable[Section]) -> Json:
    """Return the `dropped` field of a manifest or export, or nothing if no level was dropped."""
    dropped = {
        section.puzzle.kind: [record.as_json() for record in section.dropped]
        for section in sections
        if section.dropped
    }
    return {"dropped": dropped} if dropped else {}


def check_version(version: object, source: str) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"the format version is {quoted(version)}", "it should be 1", source)
    if version > FORMAT_VERSION:
        raise InputError(
            f"this has format version {version}, which is newer than this levelsmith "
            f"knows ({FORMAT_VERSION})",
            "upgrade levelsmith",
            source,
        )


def read_revision(head: Json, source: str) -> int:
    revision = head.get("revision", 1)
    if type(revision) is not int or revision < 1:
        raise InputError(f"the revision is {quoted(revision)}", "export the levels again", source)
    return revision


def read_bands(puzzle: AnyPuzzle, tiers: object, source: str) -> Bands:
    if not isinstance(tiers, list):
        raise InputError("the list of tiers is damaged", "export the levels again", source)
    parsed = [puzzle.tier.parse(tier, Where(source, name="tiers")) for tier in tiers]
    bands = {tier.name: tier.band for tier in parsed}
    if len(bands) < len(parsed):
        raise InputError("a tier is listed twice", "export the levels again", source)
    return bands
