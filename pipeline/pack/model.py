"""A pack in memory: a table of sound levels for each puzzle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from pipeline.contract.fields import field_schemas
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json, Record
from pipeline.contract.theme import Theme
from pipeline.core import parquet
from pipeline.core.fingerprint import digest
from pipeline.core.values import Band
from pipeline.core.version import REVISION
from pipeline.puzzles import kinds

FORMAT, FLAT_FORMAT = "levelsmith", "levelsmith-flat"
MANIFEST, LEVELS, SCHEMA = "manifest.json", "levels.json", "levels.schema.json"

Bands = Mapping[str, Band]


def file_names(held: Iterable[str]) -> list[str]:
    return [*(f"{kind}.parquet" for kind in held), LEVELS, SCHEMA, MANIFEST]


def place_name(kind: str, tier: str, number: int) -> str:
    """Name a place so that it cannot be taken for that of another puzzle's tier."""
    return f"{tier}:{number}" if kind == kinds()[0] else f"{kind}:{tier}:{number}"


def ids_in(rows_by_kind: Mapping[str, Iterable[Json]]) -> set[str]:
    return {str(row.get("id")) for rows in rows_by_kind.values() for row in rows}


def table_of(puzzle: AnyPuzzle, texts: Iterable[str]) -> parquet.Table:
    """Make a section's table of records in JSON text."""
    return joined(puzzle, [part_of(puzzle, texts)])


def part_of(puzzle: AnyPuzzle, texts: Iterable[str]) -> parquet.Table:
    """Make a table with a column for every field, in which one that is not given is null."""
    return parquet.table_of(texts, field_schemas(puzzle.record))


def joined(puzzle: AnyPuzzle, parts: Sequence[parquet.Table]) -> parquet.Table:
    """Join parts into a section's table, which has an optional field in every row or in none."""
    table = pa.concat_tables(parts or [part_of(puzzle, [])])
    for name, declared in puzzle.record.model_fields.items():
        column, at = table[name], table.schema.get_field_index(name)
        if column.null_count == len(table) and not declared.is_required():
            table = table.remove_column(at)
        elif column.null_count:
            table = table.set_column(at, name, column.fill_null(declared.default))
    return table


@dataclass(frozen=True)
class Section:
    """One puzzle's part of a pack. It gives a row at a time, so that a large one fits in memory."""

    puzzle: AnyPuzzle
    table: parquet.Table
    """The levels, in order of tier and number unless the pack is `reordered`."""
    bands: Bands
    """The band of grades of each tier, in the order of play."""
    revision: int = REVISION
    """The revision of the section's oldest level."""

    def __len__(self) -> int:
        return len(self.table)

    def rows(self) -> Iterator[Json]:
        return parquet.rows_of(self.table)

    def records(self) -> Iterator[Record]:
        return map(self.puzzle.record.parse, self.rows())

    def column(self, name: str) -> list[Any]:
        """Each level's value for a field, which is None if the puzzle has no such field."""
        is_known = name in self.table.column_names
        return self.table[name].to_pylist() if is_known else [None] * len(self)

    def places(self) -> list[tuple[str, int]]:
        return list(zip(self.column("tier"), self.column("number"), strict=True))

    def only(self, rows: Iterable[int]) -> "Section":
        """The section with just these rows, in this order."""
        indices = parquet.plain_table([(row,) for row in rows], {"row": int})["row"]
        return replace(self, table=self.table.take(indices))

    def in_order(self) -> "Section":
        """The section in order of tier and number."""
        ranks = {tier: rank for rank, tier in enumerate(self.bands)}
        places = [(ranks[tier], number) for tier, number in self.places()]
        order = sorted(range(len(places)), key=places.__getitem__)
        return self if order == list(range(len(order))) else self.only(order)

    def tiers(self) -> list[Json]:
        return [self.puzzle.tier.of(name, band).as_json() for name, band in self.bands.items()]


@dataclass(frozen=True)
class Pack:
    sections: dict[str, Section]
    """The section of each puzzle, keyed by its kind."""
    origin: Json = field(default_factory=dict)
    """How the pack was built, from its manifest. This is empty for an export."""
    theme: Theme | None = None
    dropped: Mapping[str, list[Json]] = field(default_factory=dict)
    """By kind, the id and place of each level that was thrown out."""
    kept_out: Sequence[str] = ()
    """The marks of the pack's ledger."""
    reordered: bool = False
    """Whether the levels are in an order that was asked for, and not in that of their places."""

    def __len__(self) -> int:
        return sum(map(len, self.sections.values()))

    @property
    def revision(self) -> int:
        return min(section.revision for section in self.sections.values())

    def ids_by_place(self) -> list[tuple[str, str]]:
        """Each level's place, as a command would take it, and its id."""
        return [
            (place_name(kind, *place), name)
            for kind, section in self.sections.items()
            for place, name in zip(section.places(), section.column("id"), strict=True)
        ]

    def places(self) -> dict[str, str]:
        return {name: place for place, name in self.ids_by_place()}

    def dropped_ids(self) -> set[str]:
        return ids_in(self.dropped)

    def included_ids(self) -> set[str]:
        pairs = (
            zip(x.column("id"), x.column("included"), strict=True) for x in self.sections.values()
        )
        return {name for own in pairs for name, included in own if included}

    def state(self) -> str:
        """A short digest of which level is in which place."""
        return digest(self.ids_by_place())[:16]

    def themed(self, theme: Theme) -> "Pack":
        sections, used = dict(self.sections), theme
        for kind, section in sections.items():
            if section.puzzle.output.apply_theme:
                records, used = section.puzzle.output.apply_theme(list(section.records()), theme)
                table = table_of(section.puzzle, map(Record.as_text, records))
                sections[kind] = replace(section, table=table)
        return replace(self, sections=sections, theme=used)
