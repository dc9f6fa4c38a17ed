"""Looking up what the options of an edit name. Places and tiers mean the pack before the edit."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.contract.entry import Entry, ReadOptions
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Record
from pipeline.core.errors import InputError, Where, located
from pipeline.core.opening import Source, name_of
from pipeline.core.text import quoted
from pipeline.importing.level_list import read_names
from pipeline.importing.plan import read_plan
from pipeline.jobs.audit.run import audited_entries
from pipeline.pack.model import Pack
from pipeline.pack.places import PLACE, level_at, tier_named
from pipeline.stages.job import AnyGenerator
from pipeline.stages.layout import Spot

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Edits:
    extend: Path | None = None
    rename: Sequence[tuple[str, str]] = ()
    drop: Sequence[str] = ()
    """The ids and places to drop, or files that list them. `remove` takes the same."""
    remove: Sequence[str] = ()
    put: Sequence[tuple[str, Source]] = ()
    move: Sequence[tuple[str, str]] = ()
    arrange: Path | None = None
    include: Sequence[Source] = ()
    exclude: Sequence[Source] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)


@dataclass
class Changes:
    """What the options ask of one puzzle, with its tiers under their new names."""

    names: dict[str, str] = field(default_factory=dict)
    dropped: list[Spot] = field(default_factory=list)
    put: dict[Spot, PackedRecord] = field(default_factory=dict)
    moves: dict[Spot, Spot | None] = field(default_factory=dict)
    """A level that is removed moves to None."""
    order: dict[str, str] = field(default_factory=dict)
    """The tier of each level of --arrange, by id, in order."""
    included: list[Record] = field(default_factory=list)
    sources: dict[str, Where] = field(default_factory=dict)
    """By id, where each level of --put and --include was read."""

    def spot(self, tier: str, number: int) -> Spot:
        return self.names.get(tier, tier), number


def read_changes(
    edits: Edits, pack: Pack, generators: Mapping[str, AnyGenerator]
) -> dict[str, Changes]:
    if edits.move and edits.arrange:
        raise InputError("--move and --arrange both give the order", "make them two edits")
    asked = {kind: Changes() for kind in generators}
    held = defaultdict[str, list[tuple[str, Spot]]](list)
    for old, new in edits.rename:
        kind, tier = tier_named(pack, old)
        asked[kind].names[tier] = new.removeprefix(f"{kind}:")
    for kind, section in pack.sections.items():
        for name, spot in zip(section.column("id"), section.places(), strict=True):
            held[name].append((kind, spot))

    def look_up(name: str, where: Where | None, verb: str) -> Iterator[tuple[str, str, Spot]]:
        """Yield a level's id, kind and place. After a merge, one id may have two places."""
        with located(where):
            place, found = level_at(pack, name) if PLACE.fullmatch(name) else (None, name.lower())
        if found not in held and verb in ("drop", "remove") and found in pack.dropped_ids():
            log.info("%s was dropped before", found)
        elif found not in held:
            raise InputError(
                f"the pack has no level {quoted(name)} to {verb}", "check the id", where
            )
        spots = (x for x in held.get(found, ()) if place in (None, x[1]))
        return ((found, kind, asked[kind].spot(*spot)) for kind, spot in spots)

    def brought_in(entry: Entry, verb: str) -> Record:
        if entry.kind not in generators:
            raise InputError(f"the config has no {entry.kind}", "add a tier for it", entry.where)
        try:
            record: Record = generators[entry.kind].record_like(entry).changed(included=True)
        except InputError as error:
            raise InputError(f"cannot be {verb}: {error.cause}", error.fix, entry.where) from None
        asked[entry.kind].sources[record.id] = entry.where
        return record

    for name, where in read_names(edits.drop, pack):
        for _, kind, spot in look_up(name, where, "drop"):
            asked[kind].dropped.append(spot)
    for place, source in edits.put:
        if len(entries := audited_entries(source, edits.reading, "put in")) != 1:
            fix = "give --put one level, or --include them all"
            raise InputError(f"this has {len(entries):,} levels", fix, name_of(source))
        record, own = brought_in(entries[0], "put in"), asked[kind := entries[0].kind]
        if (spot := _target(place, kind, own)) in own.put:
            raise InputError(f"two levels are put at {quoted(place)}", "give each its own place")
        own.put[spot] = PackedRecord.of(record, generators[kind].draft_of(record))
    for name, where in dict(read_names(edits.remove, pack)).items():
        for _, kind, spot in look_up(name, where, "remove"):
            _add_move(asked[kind], spot, None)
    for name, place in edits.move:
        for _, kind, spot in look_up(name, None, "move"):
            _add_move(asked[kind], spot, _target(place, kind, asked[kind]))
    for where, name, tier in read_plan(edits.arrange) if edits.arrange else ():
        found, kind, _ = next(look_up(name, where, "arrange"))
        if found in asked[kind].order:
            raise InputError(f"{found} is listed twice", "remove one of the two", where)
        asked[kind].order[found] = asked[kind].names.get(tier, tier)
    for source in edits.include:
        for entry in audited_entries(source, edits.reading, "included"):
            record = brought_in(entry, "included")
            asked[entry.kind].included.append(record)
    return asked


def _target(place: str, kind: str, own: Changes) -> Spot:
    if not (match := PLACE.fullmatch(place)):
        raise InputError(f"{quoted(place)} is no place", "give a tier and a number, such as hard:3")
    return own.spot(match["tier"].removeprefix(f"{kind}:"), int(match["number"]))


def _add_move(own: Changes, spot: Spot, target: Spot | None) -> None:
    if spot in (*own.dropped, *own.put) or own.moves.get(spot, target) != target:
        raise InputError(
            f"two options name the level at {spot[0]}:{spot[1]}", "make them two edits"
        )
    if target and target in own.moves.values():
        raise InputError(f"two levels are moved to {target[0]}:{target[1]}", "move only one there")
    own.moves[spot] = target
