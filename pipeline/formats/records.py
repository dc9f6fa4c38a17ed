"""A level as named fields, whether they came from JSON, Parquet or a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pipeline.core.entries import Entry, ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.puzzle import AnyPuzzle
from pipeline.core.record import Fault, Json, Record
from pipeline.core.text import quoted
from pipeline.core.values import UNBOUNDED, Band
from pipeline.core.version import FORMAT_VERSION
from pipeline.puzzles import all_puzzles

FORMAT = "levelsmith"

Bands = Mapping[str, Band]

_OUR_OWN = ("id", "tier", "number", "tags")
"""In other people's files these follow rules of their own, which are not ours to judge."""


class Section(NamedTuple):
    """One puzzle's part of a catalogue."""

    puzzle: AnyPuzzle
    records: list[Record]
    """In order of tier and number."""
    bands: Bands
    """By tier, the easiest first."""
    dropped: Sequence[Record] = ()
    """Levels that were thrown out, and must never return."""

    def rows(self) -> list[Json]:
        """An optional field is in every row or in none, so that the rows make a table."""
        used = {name for record in self.records for name in record.model_fields_set}
        return [record.model_dump(mode="json", include=used) for record in self.records]

    def tiers(self) -> list[Json]:
        return [self.puzzle.tier.of(name, band).as_json() for name, band in self.bands.items()]

    def standalone_rows(self) -> list[Json]:
        """For a format with no header, where each row must say its kind and any unusual band."""
        rows = [{"kind": self.puzzle.kind, **row} for row in self.rows()]
        for row in rows if self.puzzle.tier.stated_on_levels else []:
            low, high = band = self.bands[row["tier"]]
            if band != self.puzzle.standard_bands.get(row["tier"]):
                row["band"] = f"{low} or more" if high == UNBOUNDED else f"{low} to {high}"
        return rows


class Found(NamedTuple):
    """One list of levels as a file has it. Nothing in the rows has been checked."""

    rows: list[tuple[Where, Any]]
    puzzle: AnyPuzzle | None = None
    """If the file says which."""
    bands: Bands | None = None
    """If the file lists its tiers."""


class Document(NamedTuple):
    lists: list[Found]
    head: Json
    """Whatever else the file says."""


def dropped_field(sections: Iterable[Section]) -> Json:
    """For a manifest or an export. It is left out until something has been dropped."""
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


def read_bands(puzzle: AnyPuzzle, tiers: object, source: str) -> Bands:
    if not isinstance(tiers, list):
        raise InputError("the list of tiers is damaged", "export the levels again", source)
    parsed = [puzzle.tier.parse(tier, Where(source, name="tiers")) for tier in tiers]
    return {tier.name: tier.band for tier in parsed}


def name_of(row: object) -> str:
    name = row.get("name", row.get("id")) if isinstance(row, dict) else None
    return str(name)[:80] if isinstance(name, str | int) else ""


def puzzle_of_row(row: Json) -> AnyPuzzle | None:
    return next((each for each in all_puzzles() if row.get(each.level_fields[0]) is not None), None)


def puzzle_of_word(text: str) -> AnyPuzzle | None:
    word = "".join(text.split())
    return next((p for p in all_puzzles() if p.spells_level and p.spells_level(word)), None)


def read_row(
    where: Where,
    row: object,
    options: ReadOptions,
    puzzle: AnyPuzzle | None = None,
    bands: Bands | None = None,
) -> Entry:
    """Only the level's own fields are needed. The others are claims about it."""
    needed = " or ".join(each.level_fields[0] for each in all_puzzles())
    if isinstance(row, str) and (speller := puzzle_of_word(row)):
        row = {speller.level_fields[0]: row}
    if not isinstance(row, dict):
        raise InputError(f"{quoted(row)} is no level", f"a level is an object with {needed}")
    row = {str(name).lower(): value for name, value in row.items() if value is not None}
    puzzle = puzzle or puzzle_of_row(row)
    if puzzle is None or puzzle.level_fields[0] not in row:
        missing = puzzle.level_fields[0] if puzzle else needed
        raise InputError(f"the level has no {missing}", "fill it in, or remove the level")
    if "par" not in row and type(row.get("moves")) is int:
        row["par"] = row["moves"]
    is_export = bands is not None or {"tier", "number", "solution"} <= row.keys()
    if not is_export and not str(row.get("id")).startswith(puzzle.id_prefix):
        row = {name: value for name, value in row.items() if name not in _OUR_OWN}
    entry: Entry = puzzle.read_fields(where, row, options)
    claimed = [name for name in puzzle.record.model_fields if name not in puzzle.level_fields]
    claims, faults = puzzle.record.claims({name: row[name] for name in claimed if name in row})
    band = _band(row, claims.tier, puzzle, bands) if "tier" in claims else None
    if "tier" in claims and bands is not None and band is None:
        faults.append(Fault("wrong_tier", f"the file lists no tier {quoted(claims.tier)}"))
    return replace(entry, claims=claims, band=band, faults=tuple(faults))


def _band(row: Json, tier: str, puzzle: AnyPuzzle, bands: Bands | None) -> Band | None:
    if bands is not None:
        return bands.get(tier)
    if "band" not in row:
        return puzzle.standard_bands.get(tier)
    if not (match := re.fullmatch("([0-9]{1,5})(?: to ([0-9]{1,5})| or more)", str(row["band"]))):
        raise InputError(f"band is {quoted(row['band'])}", "write it as `6 to 10` or `30 or more`")
    return Band(int(match[1]), int(match[2] or UNBOUNDED))
