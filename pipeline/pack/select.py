"""Selecting and ordering a pack's levels. Each keeps its tier and its number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pipeline.core.errors import InputError
from pipeline.core.text import quoted
from pipeline.core.values import Band, Size
from pipeline.pack.model import Pack, Section
from pipeline.pack.places import id_named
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
    sort: bool = False
    """Whether each tier is to come easiest first. Otherwise `ids` give the order, if any."""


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


def select(pack: Pack, filters: Filters) -> Pack:
    """Return the part of a pack that passes the filters. An empty part is an error.

    The part does not carry the pack's list of dropped levels.
    """
    if not any(filters):
        return pack
    kinds = [puzzle_of(filters.kind).kind] if filters.kind else list(pack.sections)
    filters = filters._replace(ids=tuple(id_named(pack, x, filters.kind) for x in filters.ids))
    _check_names(pack, kinds, filters)
    sections = {
        kind: each.only(_passing(each, filters) if kind in kinds else [])
        for kind, each in pack.sections.items()
    }
    if not any(sections.values()):
        raise InputError("no level matches", "change --kind, --tier, --id, --par, --tag or --size")
    reordered = any(each.in_order() is not each for each in sections.values())
    return replace(pack, sections=sections, dropped={}, reordered=reordered)


def by_tier(pack: Pack) -> Iterator[tuple[str, str, Pack]]:
    """Yield the kind and the name of each tier that has levels, and the tier as a pack."""
    empty = {x: replace(each.only([]), bands={}) for x, each in pack.sections.items()}
    for kind, section in pack.sections.items():
        rows = defaultdict[str, list[int]](list)
        for row, tier in enumerate(section.column("tier")):
            rows[tier].append(row)
        for tier in rows:
            own = replace(section.only(rows[tier]), bands={tier: section.bands[tier]})
            yield kind, tier, replace(pack, sections=empty | {kind: own}, dropped={})


def _passing(section: Section, filters: Filters) -> Iterator[int]:
    """Yield the row of each level that passes, in the order that is asked for."""
    taken = Counter[str]()
    ids = {name: at for at, name in enumerate(dict.fromkeys(filters.ids))}
    columns = map(section.column, ("tier", "id", "par", "effort", "tags", "width", "height"))
    levels = list(zip(*columns, strict=True))
    ranks = {tier: rank for rank, tier in enumerate(section.bands)}

    def turn(row: int) -> tuple[int, ...]:
        tier, name, par, effort, *_ = levels[row]
        return (ranks[tier], par or effort or 0) if filters.sort else (ids.get(name, 0),)

    for row in sorted(range(len(levels)), key=turn):
        tier, name, par, _, tags, *size = levels[row]
        if (
            (not filters.tiers or tier in filters.tiers)
            and (not ids or name in ids)
            and (filters.par is None or (par is not None and filters.par.holds(par)))
            and set(filters.tags) <= set(tags or ())
            and filters.size in (None, tuple(size))
        ):
            taken[tier] += 1
            if filters.first is None or taken[tier] <= filters.first:
                yield row


def _check_names(pack: Pack, kinds: list[str], filters: Filters) -> None:
    sections = pack.sections.values()
    tiers = [name for each in sections if each.puzzle.kind in kinds for name in each.bands]
    tags = [tag for each in sections for tag in each.puzzle.tags]
    for what, wanted, known in (("tier", filters.tiers, tiers), ("tag", filters.tags, tags)):
        for name in set(wanted) - set(known):
            names = ", ".join(dict.fromkeys(known))
            raise InputError(f"there is no {what} {name!r}", f"the {what}s are {names}")
    held = (name for each in sections for name in each.column("id"))
    for name in set(filters.ids).difference(held) if filters.ids else ():
        raise InputError(f"the catalogue has no level {name}", "`levelsmith export` lists the ids")
