"""The twins that remain in a pack: moving them apart, counting them, and telling of them."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from itertools import islice

from pipeline.contract.draft import Draft
from pipeline.contract.generator import LevelIndex, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.text import plural
from pipeline.stages.bucket.spacing import Spacing
from pipeline.stages.job import Job

log = logging.getLogger(__name__)

USUAL_GAP = 10
_PASSES, _PASSES_IF_ASKED = 2, 30
_MOST_PAIRS_NAMED = 10


def separate_twins(job: Job, records: Sequence[PackedRecord]) -> tuple[list[PackedRecord], int]:
    """Return the levels with twins moved apart, and how many have a twin within the pack."""
    tiers = {tier.name: tier for tier in job.generator.tiers}
    asked = [tiers[record.tier].twin_gap for record in records]
    gaps = [USUAL_GAP if gap is None else gap for gap in asked]
    spacing = Spacing(_groups(job, tiers, records), gaps)
    index, in_order = job.generator.new_index(), [record.draft for record in records]
    for draft in in_order:
        index.add(draft)
    twinned = []
    for level, draft in enumerate(in_order):
        if gaps[level]:
            near = index.twins_among(draft, spacing.neighbourhood(level))
            spacing.twins[level] = [twin for twin in near if twin != level]
        if spacing.twins[level] or index.has_twin(draft, besides=level):
            twinned.append(level)
    spacing.separate(_PASSES_IF_ASKED if any(asked) else _PASSES)
    moved = [
        record if level == place else records[level]._replace(number=record.number)
        for place, (record, level) in enumerate(zip(records, spacing.levels, strict=True))
    ]
    crowded = [(moved[a], moved[b]) for a, b in spacing.too_near() if asked[a] and asked[b]]
    _tell_of_gaps(job, crowded)
    _tell_of_excluded(job, in_order)
    if job.generator.twins == "never":
        _name_pairs(index, in_order, twinned, dict(zip(spacing.levels, moved, strict=True)))
    return moved, len(twinned)


def _groups(job: Job, tiers: Mapping[str, Tier], records: Sequence[PackedRecord]) -> list[Hashable]:
    """Levels of one group may change places. A level whose place was given stands alone."""
    given = job.given
    fixed = {(each.tier, each.number) for each in (*given.kept, *given.included, *given.replaced)}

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
    if job.generator.twins == "allow" or not job.given.excluded:
        return
    index = job.generator.new_index()
    for draft in job.given.excluded:
        index.add(draft)
    if twinned := sum(map(index.has_twin, drafts)):
        counts = f"{twinned:,} of {len(drafts):,} {job.puzzle.plural}"
        log.warning("%s are twins of excluded levels, which `stats` does not count", counts)


def _name_pairs(
    index: LevelIndex,
    drafts: Sequence[Draft],
    twinned: list[int],
    records: Mapping[int, PackedRecord],
) -> None:
    pairs = ((one, other) for one in twinned for other in index.twins(drafts[one]) if one < other)
    for one, other in islice(pairs, _MOST_PAIRS_NAMED):
        fix = 'twins = "never" binds only new levels, so --drop one or leave it out'
        names = records[one].id_and_place, records[other].id_and_place
        log.warning("%s and %s are twins; %s", *names, fix)
    if next(pairs, None):
        log.warning("for the other twins, run `levelsmith audit --no-twins`")
