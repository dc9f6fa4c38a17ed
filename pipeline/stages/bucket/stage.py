"""Fill the tiers with the verified levels, checking quotas and variety again, and number them."""

from collections import Counter

from pipeline.core.errors import BuildError
from pipeline.stages.bucket.numbering import numbered
from pipeline.stages.bucket.twins import separate_twins
from pipeline.stages.climb.selection import Selection
from pipeline.stages.job import Job, Result, Tally


def bucket(job: Job, verified: Result) -> Result:
    selection = Selection(job.generator, job.given)
    given = {record.id for record in (*job.given.kept, *job.given.included)}
    dropped = Counter[str]()
    for record in verified.records:
        if record.id not in given:
            if reason := selection.clash(record.draft):
                dropped[reason] += 1
            else:
                selection.put(record)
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
    in_order = [
        record
        for tier in job.generator.tiers
        for record in numbered(tier, selection.records[tier.name], job.seed)
    ]
    records, twinned = separate_twins(job, in_order)
    tally = Tally(len(verified.records), len(records), dict(dropped), 0, twinned, short)
    return Result(tally, records=records)
