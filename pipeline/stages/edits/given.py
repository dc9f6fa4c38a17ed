"""Reading --extend, --drop, --arrange, --include and --exclude."""

import json
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.contract.generator import NO_NUMBER, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Record
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import Source, name_of
from pipeline.core.text import Line, is_comment, lines_of, note_title, quoted, read_text, words
from pipeline.jobs.audit.judging import verdicts
from pipeline.jobs.solve import without_claims
from pipeline.pack.model import Pack
from pipeline.pack.places import id_named, id_on_line, is_place
from pipeline.puzzles import puzzle_of
from pipeline.sources import is_id, open_pack, read_source
from pipeline.stages.edits.arranging import arrange
from pipeline.stages.edits.exclusions import Exclusion
from pipeline.stages.job import AnyGenerator, GivenLevels

log = logging.getLogger(__name__)

Generators = Mapping[str, AnyGenerator]


@dataclass(frozen=True)
class Edits:
    extend: Path | None = None
    drop: Sequence[str] = ()
    """The ids to drop, or files that list them."""
    include: Sequence[Source] = ()
    exclude: Sequence[Source] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    arrange: Path | None = None


def read_given(
    generators: Generators, edits: Edits, exclusions: Sequence[Exclusion]
) -> dict[str, GivenLevels]:
    given = {kind: GivenLevels() for kind in generators}
    if edits.extend:
        pack = open_pack(edits.extend)
        _keep(given, generators, pack, edits.extend, dict(_ids_to_drop(edits.drop, pack)))
        if edits.arrange:
            arrange(given, generators, pack, edits.arrange)
        for kind, own in given.items():
            _check_kept(kind, generators[kind].tiers, [*own.kept, *own.replaced], edits.extend)
    elif edits.drop or edits.arrange:
        option = "--drop" if edits.drop else "--arrange"
        raise InputError(f"{option} needs a pack to edit", "name it with --extend")
    if edits.include:
        _include(given, generators, edits)
    for source, reading in exclusions:
        if source is not None:
            _exclude(given, generators, source, reading)
    return given


def _ids_to_drop(names: Sequence[str], pack: Pack) -> Iterator[tuple[str, Where | None]]:
    """Yield each id with its place. In a file, other text beside an id is ignored as a note."""
    for name in names:
        if not os.path.lexists(name) and is_id(name.lower()):
            yield name.lower(), None
            continue
        if is_place(name):
            yield id_named(pack, name), None
            continue
        found = False
        for number, text in lines_of(read_text(name)):
            if is_comment(text) or not words(text):
                continue
            ids = [
                word for word in re.findall(r"[\w-]+", " ".join(words(text.lower()))) if is_id(word)
            ]
            if not ids and is_place(place := " ".join(words(text))):
                ids = [id_on_line(pack, place, Where(name, number))]
            if not ids and found:
                cause = f"there is no id in {quoted(text)}"
                raise InputError(cause, "fix it, or put # before a note", Where(name, number))
            if not ids:
                note_title(name, Line(number, text))
            found = found or bool(ids)
            yield from ((each, Where(name, number)) for each in ids)
        if not found:
            raise InputError("there is no id in it", "list one on each line", name)


def _keep(
    given: dict[str, GivenLevels],
    generators: Generators,
    pack: Pack,
    path: Path,
    drop: dict[str, Where | None],
) -> None:
    known: set[str] = set()
    for kind, section in pack.sections.items():
        if kind not in given:
            for record in section.records():
                fix = "add that tier to the config"
                raise InputError(f"{record.id} is in {kind}.tiers.{record.tier}", fix, path)
            continue
        own = given[kind]
        own.dropped = list(section.dropped)
        for record in (each.without_theme() for each in section.records()):
            packed = PackedRecord.of(record, generators[kind].draft_of(record))
            if record.id in drop:
                own.replaced.append(packed)
                own.dropped.append(record)
            else:
                own.kept.append(packed)
        if own.kept:
            own.revision = min(section.revision, own.revision)
        for record in section.dropped:
            if record.id in drop:
                log.info("%s was dropped before", record.id)
        known.update(each.id for each in own.dropped)
    for name in (each for each in drop if each not in known):
        raise InputError(f"{path} has no level {name} to drop", "check the id", drop[name])


def _check_kept(kind: str, tiers: Sequence[Tier], kept: list[PackedRecord], source: Path) -> None:
    bands = {tier.name: tier.band for tier in tiers}
    seen: set[object] = set()
    for record in kept:
        key = f"{kind}.tiers.{record.tier}"
        if record.tier not in bands:
            raise InputError(f"{record.id} is in {key}", "add that tier to the config", source)
        if not bands[record.tier].holds(record.draft.grade):
            raise InputError(
                f"{record.id} is outside the config's {key}", "widen that tier", source
            )
        if not seen.isdisjoint(names := {record.id, (record.tier, record.number)}):
            raise InputError(f"the id or number of {record.id} occurs twice", "remove one", source)
        seen |= names


def _readable_entries(source: Source, options: ReadOptions, verb: str) -> Iterator[Entry]:
    for entry in read_source(source, options):
        if isinstance(entry, Broken):
            fix = f"{entry.error.fix}. A level that cannot be read cannot be {verb}"
            raise InputError(entry.error.cause, fix, entry.where)
        yield entry


def _include(given: dict[str, GivenLevels], generators: Generators, edits: Edits) -> None:
    entries = [
        without_claims(entry)
        for source in edits.include
        for entry in _readable_entries(source, edits.reading, "included")
    ]
    kept = [
        puzzle_of(kind).reading.read_published(
            Where(str(edits.extend), None, record.id), json.loads(record.as_text())
        )
        for kind in {entry.kind for entry in entries} & given.keys()
        for record in given[kind].kept
    ]
    judged = list(
        verdicts([*kept, *entries], SolverOptions("sweep"), find_duplicates=True, workers=1)
    )
    for entry, verdict in zip(entries, judged[len(kept) :], strict=True):
        try:
            if verdict.faults:
                raise InputError(verdict.faults[0].message, "fix it, or leave it out")
            record = _record_in_tier(entry, generators, given)
        except InputError as error:
            raise InputError(f"cannot be included: {error.cause}", error.fix, entry.where) from None
        own = given[entry.kind]
        own.included.append(record)
        place = record.tier, record.number
        own.replaced = [each for each in own.replaced if (each.tier, each.number) != place]
        own.dropped = [each for each in own.dropped if each.id != record.id]
        log.info("%s: including it as %s, in the tier %s", entry.where, record.id, record.tier)


def _record_in_tier(
    entry: Entry, generators: Generators, given: dict[str, GivenLevels]
) -> PackedRecord:
    """Put a level in the first that fits of a dropped level's place, a free place, and a tier."""
    if entry.kind not in generators:
        raise InputError(f"the config has no {entry.kind}", "add a tier for it")
    generator, own = generators[entry.kind], given[entry.kind]
    record: Record = generator.record_like(entry)
    tiers = {
        tier.name: tier
        for tier in generator.tiers
        if tier.band.holds(record.tier_grade) and not tier.constraints.refusal(record)
    }
    nearest = sorted(own.replaced, key=lambda each: abs(each.draft.grade - record.tier_grade))
    places = [(tiers[each.tier], each.number) for each in nearest if each.tier in tiers]
    for tier in tiers.values():
        held = [x for x in (*own.kept, *own.included, *own.replaced) if x.tier == tier.name]
        places += [(tier, x) for x in (tier.open_places(held) if tier.pattern else [NO_NUMBER])]
    draft = generator.draft_of(record)
    fitting = [(x, at) for x, at in places if not x.pattern or x.quota_at(at).admits(draft)]
    if choices := fitting or [(tier, NO_NUMBER) for tier in tiers.values()]:
        tier, number = choices[0]
        return PackedRecord.of(record.changed(included=True), draft).at(tier.name, number)
    what = generator.describe_draft(draft)
    raise InputError(f"it is {what}, which fits no tier", f"widen or add one in {entry.kind}.tiers")


def _exclude(
    given: dict[str, GivenLevels], generators: Generators, source: Source, options: ReadOptions
) -> None:
    read = relevant = 0
    for entry in _readable_entries(source, options, "kept out"):
        read += 1
        generator = generators.get(entry.kind)
        if generator and (draft := generator.draft_like(entry)):
            given[entry.kind].excluded.append(draft)
            relevant += 1
    name = name_of(source)
    log.info("%s: keeping out %s levels and their look-alikes", name, f"{relevant:,}")
    if read > relevant:
        cause = "lots over 8 × 8, or sets without one solution, can match nothing here"
        log.warning("%s: %s levels are not kept out: %s", name, f"{read - relevant:,}", cause)
