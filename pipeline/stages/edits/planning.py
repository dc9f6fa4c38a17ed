"""Planning a build: its config, the levels that its options bring, and its ledger."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pipeline.config import Config, load_config
from pipeline.contract.entry import ReadOptions
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Json
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import digest
from pipeline.core.opening import Source
from pipeline.core.text import listed, printable
from pipeline.core.version import VERSION
from pipeline.importing.level_list import Drop, read_drops
from pipeline.jobs.audit.judging import verdicts
from pipeline.jobs.audit.run import audited_entries
from pipeline.pack.ledger import Excluded, Ledger, is_whole
from pipeline.pack.model import Pack, place_name
from pipeline.pack.rows import Head, entry_of
from pipeline.puzzles import puzzle_of
from pipeline.stages.edits.arranging import arrange, with_new_counts
from pipeline.stages.edits.exclusions import read_exclusions
from pipeline.stages.edits.including import include
from pipeline.stages.edits.opening import Base
from pipeline.stages.job import AnyGenerator, GivenLevels

log = logging.getLogger(__name__)

_MOST_NAMED = 20


@dataclass(frozen=True)
class Edits:
    extend: Path | None = None
    drop: Sequence[str] = ()
    """The ids and places to drop, or files that list them."""
    include: Sequence[Source] = ()
    exclude: Sequence[Source] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    arrange: Path | None = None


class Planned(NamedTuple):
    """All that is known of a pack before the search."""

    config: Config
    given: dict[str, GivenLevels]
    ledger: Ledger


def config_for(source: Path | Json | None, seed: int | None, base: Base | None) -> Config:
    """Load the config that is named, or else that of the extended pack, or else the default."""
    config = load_config(base.ledger.config if source is None and base else source, seed)
    if source is None and base and base.ledger.config is None:
        held = Counter(
            (x, tier) for x, own in base.pack.sections.items() for tier in own.column("tier")
        )
        asked = {
            (x, tier.name): tier.count for x, own in config.generators.items() for tier in own.tiers
        }
        if held != asked:
            cause = "an export holds no config, and its tiers are not those of the default one"
            raise InputError(cause, "give --config, or extend the pack's folder")
    return config


def plan(config: Config, base: Base | None, edits: Edits) -> Planned:
    generators, ledger = config.generators, base.ledger if base else Ledger()
    given = {kind: GivenLevels() for kind in generators}
    dropped = {kind: {row.get("id"): row for row in ledger.dropped.get(kind, ())} for kind in given}
    if base:
        _keep(given, dropped, generators, base.pack, list(read_drops(edits.drop, base.pack)))
        if edits.arrange:
            arrange(given, generators, base.pack, edits.arrange)
    elif edits.drop or edits.arrange:
        option = "--drop" if edits.drop else "--arrange"
        raise InputError(f"{option} needs a pack to edit", "name it with --extend")
    entries = [
        x for source in edits.include for x in audited_entries(source, edits.reading, "included")
    ]
    include(given, generators, entries)
    excluded = read_exclusions(given, generators, edits.exclude, edits.reading, ledger.excluded)
    for kind, own in given.items():
        for live in (*own.kept, *own.included):
            dropped[kind].pop(live.id, None)
        record, rows = puzzle_of(kind).record, dropped[kind].values()
        own.dropped = [generators[kind].draft_of(record.parse(x)) for x in rows if is_whole(x)]
        own.dropped_ids = list(map(str, dropped[kind]))
        sources = [each.where for each in entries if each.kind == kind]
        _check_tiers(kind, generators[kind], own.kept, edits.extend)
        _check_levels(kind, generators[kind], own, sources, str(edits.extend))
    config = with_new_counts(config, given)
    recipe = digest([VERSION, config.settings, *(own.digest() for own in given.values())])[:16]
    new_ledger = Ledger(
        config=config.settings,
        edits=(*ledger.edits, recipe) if base else (),
        excluded=tuple(excluded),
        dropped={kind: tuple(rows.values()) for kind, rows in dropped.items()},
    )
    return Planned(config, given, new_ledger)


def refuse_unread(remembered: Sequence[Excluded], read: Sequence[Excluded], pack: Path) -> None:
    for each in (each for each in remembered if not each.is_within(read)):
        if each.path:
            cause = f"it keeps out the levels of {each.path}, which is gone or has lost some"
        else:
            cause = "it keeps out levels that cannot be read from here"
        fix = "give the same levels with --exclude, or extend the pack's own folder"
        if each.reading and not each.fingerprints:
            fix = "restore it, or give its new path with both --exclude and --force"
        raise InputError(cause, f"{fix}. With --force alone, they are no longer kept out", pack)


def _keep(
    given: Mapping[str, GivenLevels],
    dropped: Mapping[str, dict[object, Json]],
    generators: Mapping[str, AnyGenerator],
    pack: Pack,
    drops: list[Drop],
) -> None:
    """Sort the pack's levels into those that are kept and those that are dropped."""
    named, known = {(each.id, each.place) for each in drops}, set[object]()
    for kind, section in pack.sections.items():
        if kind not in given:
            if section:
                raise InputError(f"the config has no {kind}, and the pack has", "add its tiers")
            continue
        own, generator = given[kind], generators[kind]
        known.update(dropped[kind], section.column("id"))
        for name in (each.id for each in drops if each.id in dropped[kind]):
            log.info("%s was dropped before", name)
        refilled = {tier.name for tier in generator.tiers if tier.quotas}
        for record in (each.without_theme() for each in section.records()):
            packed = PackedRecord.of(record, generator.draft_of(record))
            if named.isdisjoint([(record.id, None), (record.id, (record.tier, record.number))]):
                own.kept.append(packed)
                own.revision = min(section.revision, own.revision)
            else:
                dropped[kind][record.id] = record.as_json()
                own.replaced += [packed] if record.tier in refilled else []
    for name, _, where in (each for each in drops if each.id not in known):
        raise InputError(f"the pack has no level {printable(name)} to drop", "check the id", where)


def _check_tiers(
    kind: str, generator: AnyGenerator, kept: list[PackedRecord], source: Path | None
) -> None:
    bands, taken = {tier.name: tier.band for tier in generator.tiers}, set()
    for record in kept:
        key = f"{kind}.tiers.{record.tier}"
        if record.tier not in bands:
            fix = "add that tier to the config, or --drop its levels"
            raise InputError(f"{record.id} is in {key}", fix, source)
        if not bands[record.tier].holds(record.draft.grade):
            raise InputError(f"{record.id} is outside the config's {key}", "widen it", source)
        if (record.tier, record.number) in taken:
            raise InputError(f"{record.id_and_place} shares its place", "--drop one", source)
        taken.add((record.tier, record.number))


def _check_levels(
    kind: str, generator: AnyGenerator, own: GivenLevels, sources: list[Where], pack: str
) -> None:
    """Refuse kept and included levels that are kept out, or are duplicates of one another."""
    levels = [*own.kept, *own.included]
    wheres = [
        Where(pack, None, x.id, place_name(kind, x.tier, x.number)) for x in own.kept
    ] + sources
    fingerprints = [generator.fingerprint(each.draft) for each in levels]
    excluded, times = set(map(generator.fingerprint, own.excluded)), Counter(fingerprints)
    barred, alike = [], []
    for level, where, fingerprint in zip(levels, wheres, fingerprints, strict=True):
        if why := "excluded" if fingerprint in excluded else generator.why_barred(level.draft):
            barred.append(f"{where} is {why}")
        if times[fingerprint] > 1:
            head = Head(puzzle_of(kind), None, own.revision)
            alike.append(entry_of(where, json.loads(level.as_text()), head))
    if barred:
        cause = f"the pack would hold what it keeps out: {listed(barred, _MOST_NAMED)}"
        raise InputError(printable(cause), "--drop such levels, or do not include them")
    for verdict in verdicts(alike, SolverOptions("sweep"), True, workers=1):
        for _, cause in (each for each in verdict.faults if each.status == "duplicate"):
            if verdict.where in sources:
                raise InputError(f"cannot be included: {cause}", "leave it out", verdict.where)
            raise InputError(cause, "--drop one of the two by its place", verdict.where)
