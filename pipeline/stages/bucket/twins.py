"""The twins that remain in a pack: moving them apart, counting them, and telling of them."""

import logging
import pickle
from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from pipeline.contract.draft import Draft
from pipeline.contract.generator import NO_NUMBER, LevelIndex, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.text import plural
from pipeline.stages.bucket.spacing import Spacing
from pipeline.stages.job import Job
from pipeline.workers import chunks_of, in_chunks

log = logging.getLogger(__name__)

USUAL_GAP = 10
_PASSES, _PASSES_IF_ASKED = 2, 30
_MOST_PAIRS_NAMED = 5
_LEVELS_PER_TASK = 3000


def separate_twins(job: Job, records: Sequence[PackedRecord]) -> tuple[list[PackedRecord], int]:
    """Return the levels with twins moved apart, and how many have a twin within the pack."""
    tiers = {tier.name: tier for tier in job.generator.tiers}
    asked = [tiers[record.tier].twin_gap for record in records]
    gaps = [USUAL_GAP if gap is None else gap for gap in asked]
    spacing = Spacing(_groups(job, tiers, records) if any(gaps) else gaps, gaps)
    index, in_order = job.generator.new_index(), [record.draft for record in records]
    for draft in in_order:
        index.add(draft)
    cases = [
        (level, draft, spacing.neighbourhood(level) if gaps[level] else None)
        for level, draft in enumerate(in_order)
    ]
    compare = partial(_compare, pickle.dumps(index))  # Pickled here, it is pickled only once.
    compared = in_chunks(job.workers, compare, chunks_of(cases, _LEVELS_PER_TASK))
    near = dict(chain.from_iterable(compared))
    for level, twins in near.items():
        spacing.twins[level] = twins
    twinned = list(near)
    spacing.separate(_PASSES_IF_ASKED if any(asked) else _PASSES)
    moved = [
        record if level == place else records[level]._replace(number=record.number)
        for place, (record, level) in enumerate(zip(records, spacing.levels, strict=True))
    ]
    crowded = [(moved[a], moved[b]) for a, b in spacing.too_near() if asked[a] and asked[b]]
    _tell_of_gaps(job, crowded)
    _tell_of_excluded(job, in_order)
    unwanted = {x for x in twinned if tiers[records[x].tier].variety.twins != "allow"}
    _tell_of_twins(job, index, dict(zip(spacing.levels, moved, strict=True)), unwanted)
    return moved, len(twinned)


def _compare(
    pickled_index: bytes, cases: Sequence[tuple[int, Draft, range | None]]
) -> list[tuple[int, list[int]]]:
    """List each level that has a twin, with those of its twins that are in its neighbourhood."""
    index, twinned = pickle.loads(pickled_index), []
    for level, draft, neighbourhood in cases:
        near = index.twins_among(draft, neighbourhood) if neighbourhood else []
        if (others := [twin for twin in near if twin != level]) or index.has_twin(draft, level):
            twinned.append((level, others))
    return twinned


def _groups(job: Job, tiers: Mapping[str, Tier], records: Sequence[PackedRecord]) -> list[Hashable]:
    """Levels of one group may change places. A level whose place was given stands alone."""
    fixed = {spot for spot, x in job.layout.places() if x.level or x.replaces}
    fixed -= {spot for spot, x in job.layout.places() if x.level and x.level.number == NO_NUMBER}

    def group_of(record: PackedRecord) -> Hashable:
        tier = tiers[record.tier]
        if (tier.name, record.number) in fixed or record.included:
            return record.id
        if tier.pattern:
            return tier.name, tier.quota_at(record.number)
        return tier.name, "any" if tier.shuffled else record.draft.grade

    return list(map(group_of, records))


def _tell_of_gaps(job: Job, crowded: list[tuple[PackedRecord, PackedRecord]]) -> None:
    if crowded:
        log.warning(
            "twin_gap could not be kept for %s of twins, such as %s and %s; lower it, raise "
            "%s.search.twin_steps, or mix more boards",
            plural(len(crowded), "pair"),
            *(record.id_and_place for record in crowded[0]),
            job.puzzle.kind,
        )


def _tell_of_excluded(job: Job, drafts: Sequence[Draft]) -> None:
    """Twins of excluded levels are counted apart, so that `stats` gives the build's own count."""
    if not job.layout.excluded or all(x.variety.twins == "allow" for x in job.generator.tiers):
        return
    index = job.generator.new_index()
    for draft in job.layout.excluded:
        index.add(draft)
    if twinned := sum(map(index.has_twin, drafts)):
        counts = f"{twinned:,} of {len(drafts):,} {job.puzzle.plural}"
        log.warning("%s are twins of excluded levels, which `stats` does not count", counts)


def _tell_of_twins(
    job: Job, index: LevelIndex, records: Mapping[int, PackedRecord], unwanted: set[int]
) -> None:
    """Name some pairs. More search helps only against a twin that this search has taken."""
    pairs = (
        (records[one], records[other])
        for one in sorted(unwanted)
        for other in index.twins(records[one].draft)
        if one < other and other in unwanted
    )
    if not (named := list(islice(pairs, _MOST_PAIRS_NAMED))):
        return
    given = {level.id for level in job.layout.levels()}
    fix = "no search could help that, so --drop one of each pair or leave it out"
    if any(records[level].id not in given for level in unwanted):
        fix = f"for fewer, raise {job.puzzle.kind}.search.twin_steps or ask for less"
    counts = f"{len(unwanted):,} of {len(records):,} {job.puzzle.plural}"
    log.warning("%s have a twin; %s", counts, fix)
    for one, other in named:
        log.warning("%s and %s are twins", one.id_and_place, other.id_and_place)
    if next(pairs, None):
        log.warning("for the other twins, run `levelsmith audit --no-twins`")
