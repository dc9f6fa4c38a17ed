"""Fill the tiers with the verified levels, checking quotas and variety again, and number them."""

import logging
from collections import Counter

from pipeline.contract.record import Record
from pipeline.core.errors import BuildError
from pipeline.stages.climb.selection import Selection
from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.numbering import numbered, twins_by_id

log = logging.getLogger(__name__)

_MOST_PAIRS_NAMED = 10


def bucket(job: Job, verified: Result) -> Result:
    selection = Selection(job.generator, job.given)
    given = {record.id for record in (*job.given.kept, *job.given.included)}
    drafts = {record.id: job.generator.draft_of(record) for record in verified.records}
    dropped = Counter[str]()
    for record in verified.records:
        if record.id not in given:
            if reason := selection.clash(drafts[record.id]):
                dropped[reason] += 1
            else:
                selection.put(record, drafts[record.id])
    short = []
    for tier in job.generator.tiers:
        places = (*job.given.kept, *job.given.included, *job.given.replaced)
        is_whole = len(selection.records[tier.name]) >= sum(
            each.tier == tier.name for each in places
        )
        if not is_whole or any(selection.missing(tier, quota) for quota in tier.quotas):
            short.append(tier.name)
    if short and not job.accepts_short:
        cause = f"too few levels were verified for {job.puzzle.kind}.tiers.{short[0]}"
        raise BuildError(cause, "run `levelsmith build`")
    chosen = {each.id: drafts[each.id] for tier in selection.records.values() for each in tier}
    twins = twins_by_id(job, chosen)
    records = numbered(job, selection.records, chosen, twins)
    twinned = sum(not chosen.keys().isdisjoint(own) for own in twins.values())
    _explain_twins(job, records, twins)
    tally = Tally(len(verified.records), len(records), dict(dropped), 0, twinned, short)
    return Result(tally, records=records)


def _explain_twins(job: Job, records: list[Record], twins: dict[str, set[str]]) -> None:
    """Tell of twins that the count leaves out, and name the pairs that `never` could not prevent.

    The count is of twins within the pack, so that `stats` gives the same.
    """
    names = {each.id: f"{each.id} ({each.tier}:{each.number})" for each in records}
    of_excluded = sum(not own <= names.keys() for own in twins.values())
    if of_excluded and job.generator.twins != "allow":
        counts = f"{of_excluded:,} of {len(records):,} {job.puzzle.plural}"
        log.warning("%s are twins of excluded levels, which `stats` does not count", counts)
    if job.generator.twins == "never":
        pairs = [
            f"{names[name]} and {names.get(other, 'an excluded level')}"
            for name in names
            for other in sorted(twins[name])
            if other not in names or name < other
        ]
        fix = 'twins = "never" binds only new levels, so --drop one or leave it out'
        for pair in pairs[:_MOST_PAIRS_NAMED]:
            log.warning("%s are twins; %s", pair, fix)
        if pairs[_MOST_PAIRS_NAMED:]:
            log.warning("for the other twins, run `levelsmith audit --no-twins`")
