"""Making a pack of any levels that an audit reads, for the commands that take a pack."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath

from pipeline.config import Config, load_config
from pipeline.contract.entry import Broken, Entry, ReadOptions, parsed
from pipeline.contract.record import Fault, Record
from pipeline.contract.verdict import SolverOptions, Verdict
from pipeline.core.errors import BuildError, InputError, Where
from pipeline.core.opening import Source
from pipeline.core.progress import with_progress
from pipeline.core.text import plural, printable
from pipeline.core.values import Band
from pipeline.core.version import REVISION
from pipeline.jobs.audit.judging import faults_in_row, verdicts
from pipeline.pack.model import Pack, Section, table_of
from pipeline.pack.rows import Head
from pipeline.pack.select import Filters, select
from pipeline.puzzles import kinds, puzzle_of
from pipeline.sources import ARGUMENT, pack_or_entries, read_sources
from pipeline.workers import chunks_of, in_chunks, start_workers

log = logging.getLogger(__name__)

_LEVELS_PER_TASK = 64
_FAULTS_OF_CLAIMS = ("wrong_", "illegal_move", "unfinished")
"""How the statuses begin that leave the level itself sound."""
_HOW_TO_GO_ON = (
    "Correct that, or give --force to `export` or `preview`, "
    "to take the true pars and leave out what cannot be used."
)
_LONGEST_TIER_NAME = 36


def selected_levels(
    sources: Sequence[Source],
    reading: ReadOptions,
    filters: Filters,
    force: bool = False,
    workers: int | None = None,
) -> Pack:
    """Open one pack, or make one of anything else, and take the levels that pass the filters."""
    found = pack_or_entries(sources[0], reading) if len(sources) == 1 else None
    if isinstance(found, Pack):
        return select(found, filters)
    return adopted(found or map(parsed, read_sources(sources, reading)), filters, force, workers)


def adopted(
    found: Iterator[Entry | Broken], filters: Filters, force: bool, workers: int | None
) -> Pack:
    """Make a pack of outside levels. Sorting renumbers them, as no player knows their places."""
    pack = _pack_of(_usable(list(found), force, workers))
    # Outside a pack, --size is no filter: it has told the reader the boards' size.
    pack = select(pack, filters._replace(size=None))
    if not filters.sort:
        return pack
    sections = pack.sections.items()
    return _pack_of([(kind, record) for kind, own in sections for record in own.records()])


def _usable(
    entries: list[Entry | Broken], force: bool, workers: int | None
) -> list[tuple[str, Record]]:
    """Audit the levels, and return the kind and the record of each that a pack can hold."""
    judged = verdicts(entries, SolverOptions("sweep"), True, workers)
    audited = list(with_progress(judged, "audit", "levels"))
    sound = [
        entry
        for entry, verdict in zip(entries, audited, strict=True)
        if isinstance(entry, Entry) and _is_sound(verdict)
    ]
    with start_workers(workers if len(sound) > _LEVELS_PER_TASK else 1) as pool:
        work = partial(_records_of, load_config(None))
        made = in_chunks(pool, work, chunks_of(sound, _LEVELS_PER_TASK))
        records = iter([each for chunk in made for each in chunk])
    usable = dict[str, tuple[str, Record]]()
    faults = list[str]()
    tiers = dict[str, str]()
    for entry, verdict in zip(entries, audited, strict=True):
        record = next(records) if isinstance(entry, Entry) and _is_sound(verdict) else None
        if isinstance(record, Record) and record.id in usable:  # Each has an attempt of its own.
            record = Fault("duplicate", "an earlier row has the same level")
        if isinstance(record, Fault):
            verdict.faults.append(record)
        elif record and isinstance(entry, Entry):
            tier = entry.claims.tier if "tier" in entry.claims else _tier_of(entry.where, tiers)
            usable[record.id] = entry.kind, record.changed(tier=tier)
        if said := "; ".join(f"{status}: {message}" for status, message in verdict.faults):
            outcome = "; corrected" if isinstance(record, Record) else "; left out"
            faults.append(printable(f"{verdict.where}: {said}{outcome if force else ''}"))
    for note in dict.fromkeys((x.where.file, y) for x in audited for y in x.notes):
        log.info("%s", printable(": ".join(note)))
    if not usable or (faults and not force):
        cause = "\n".join([f"{plural(len(faults), 'level')} cannot be taken as given:", *faults])
        raise InputError(f"{cause}\n{_HOW_TO_GO_ON}" if usable else cause)
    for fault in faults:
        log.warning("%s", fault)
    return list(usable.values())


def _is_sound(verdict: Verdict) -> bool:
    return all(fault.status.startswith(_FAULTS_OF_CLAIMS) for fault in verdict.faults)


def _records_of(config: Config, entries: Sequence[Entry]) -> list[Record | Fault]:
    """Give each level our fields, as --include does, and have the referee verify them."""
    records: list[Record | Fault] = []
    for entry in entries:
        try:
            record = config.generators[entry.kind].record_like(entry).changed(included=True)
        except InputError as error:
            records.append(Fault("unusable", error.cause))
            continue
        row = record.changed(tier="any", number=1).as_json()
        head = Head(puzzle_of(entry.kind), {"any": Band(0)}, REVISION)
        for fault in faults_in_row(row, head):
            fix = "this is a fault in levelsmith: please report it"
            raise BuildError(f"the referee rejects this level: {fault.message}", fix, entry.where)
        records.append(record)
    return records


def _tier_of(where: Where, tiers: dict[str, str]) -> str:
    """Name a file's tier after the file. `tiers` has those of the files so far."""
    if where.file not in tiers:
        is_named = where != ARGUMENT and not where.file.startswith("<")
        name = printable(PurePath(where.file).stem if is_named else "")[:_LONGEST_TIER_NAME]
        name = name.replace(":", "-").strip() or "levels"
        options = [name, *(f"{name}-{number}" for number in range(2, len(tiers) + 2))]
        tiers[where.file] = next(each for each in options if each not in tiers.values())
    return tiers[where.file]


def _pack_of(levels: Sequence[tuple[str, Record]]) -> Pack:
    """Number each tier's levels in the order given. A tier's band is that of its levels."""
    tiers = {kind: defaultdict[str, list[Record]](list) for kind in kinds()}
    for kind, record in levels:
        own = tiers[kind][record.tier]
        own.append(record.changed(number=len(own) + 1))
    sections = {}
    for kind, named in tiers.items():
        grades = {tier: [record.tier_grade for record in own] for tier, own in named.items()}
        bands = {tier: Band(min(own), max(own)) for tier, own in grades.items()}
        texts = (record.as_text() for own in named.values() for record in own)
        sections[kind] = Section(puzzle_of(kind), table_of(puzzle_of(kind), texts), bands)
    return Pack(sections)
