"""Selecting levels from a catalogue by kind, tier, id, par, tag, size and place in the tier."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import from_json

from pipeline.contract.record import Json, Record, RecordList, texts_of
from pipeline.core.errors import InputError
from pipeline.core.text import quoted
from pipeline.core.values import Band, Size
from pipeline.pack.model import Catalogue
from pipeline.pack.places import id_named
from pipeline.pack.write.sections import Section
from pipeline.puzzles import puzzle_of


class Filters(NamedTuple):
    """A level must pass every filter that is set: any of the tiers and ids, and all the tags."""

    kind: str | None = None
    tiers: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    """Ids, or places such as `hard:3`."""
    par: Band | None = None
    tags: tuple[str, ...] = ()
    size: Size | None = None
    first: int | None = None
    """How many levels to keep from the start of each tier, among those that pass the rest."""

    def passes(self, row: Json, record: type[Record]) -> bool:
        par = row.get("par")
        return (
            (not self.tiers or row["tier"] in self.tiers)
            and (not self.ids or row["id"] in self.ids)
            and (self.par is None or (par is not None and self.par.holds(par)))
            and set(self.tags) <= set(row.get("tags", ()))
            and (self.size is None or record.parse(row).level.size == self.size)
        )


def par_range(text: str | None) -> Band | None:
    if text is None:
        return None
    if band := Band.parse(text):
        return band
    raise InputError(f"{quoted(text)} is no range of pars", "write it as 15-24, 30- or 12")


def size_of(text: str | None) -> Size | None:
    if text is None:
        return None
    if not (match := re.fullmatch("([1-9][0-9]?)(?:[xX×]([1-9][0-9]?))?", text)):
        raise InputError(f"{quoted(text)} is no size", "give width x height, such as 9x9")
    return Size(int(match[1]), int(match[2] or match[1]))


def select(catalogue: Catalogue, filters: Filters) -> Catalogue:
    """Return the part of a catalogue that passes the filters. An empty part is an error.

    The part does not carry the catalogue's list of dropped levels.
    """
    if not any(filters):
        return catalogue
    kinds = [puzzle_of(filters.kind).kind] if filters.kind else list(catalogue.sections)
    ids = tuple(id_named(catalogue, name, filters.kind) for name in filters.ids)
    filters = filters._replace(ids=ids)
    _check_names(catalogue, kinds, filters)
    sections = {}
    for kind, section in catalogue.sections.items():
        texts = list(_passing(section, filters)) if kind in kinds else []
        records = RecordList(section.puzzle.record, texts)
        sections[kind] = section._replace(records=records, dropped=())
    if not any(section.records for section in sections.values()):
        raise InputError("no level matches", "change --kind, --tier, --id, --par, --tag or --size")
    return replace(catalogue, sections=sections)


def _passing(section: Section, filters: Filters) -> Iterator[str]:
    """Yield the JSON text of each level that passes."""
    taken = Counter[str]()
    for text in texts_of(section.records):
        if filters.passes(row := from_json(text), section.puzzle.record):
            taken[row["tier"]] += 1
            if filters.first is None or taken[row["tier"]] <= filters.first:
                yield text


def _check_names(catalogue: Catalogue, kinds: list[str], filters: Filters) -> None:
    sections = catalogue.sections.values()
    tiers = [name for each in sections if each.puzzle.kind in kinds for name in each.bands]
    tags = [tag for each in sections for tag in each.puzzle.tags]
    for what, wanted, known in (("tier", filters.tiers, tiers), ("tag", filters.tags, tags)):
        for name in set(wanted) - set(known):
            names = ", ".join(dict.fromkeys(known))
            raise InputError(f"there is no {what} {name!r}", f"the {what}s are {names}")
    held = (row["id"] for each in sections for row in each.iter_rows())
    for name in set(filters.ids).difference(held) if filters.ids else ():
        raise InputError(f"the catalogue has no level {name}", "`levelsmith export` lists the ids")
