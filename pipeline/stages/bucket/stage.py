"""Number the verified levels within their tiers, and check their counts and variety again."""

from collections import Counter, defaultdict

from pipeline.contract.packed import PackedRecord
from pipeline.core.errors import BuildError
from pipeline.stages.bucket.numbering import numbered
from pipeline.stages.bucket.twins import separate_twins
from pipeline.stages.job import Job, Result, Tally


def bucket(job: Job, verified: Result) -> Result:
    tiers, given, held = job.generator.tiers, job.given, defaultdict[str, list[PackedRecord]](list)
    for record in verified.records:
        held[record.tier].append(record)
    places = Counter(each.tier for each in (*given.kept, *given.included, *given.replaced))
    short = [x.name for x in tiers if len(held[x.name]) < max(x.count, places[x.name])]
    if short and not job.accepts_short:
        cause = f"too few levels were verified for {job.puzzle.kind}.tiers.{short[0]}"
        raise BuildError(cause, "run `levelsmith build`")
    in_order = [record for tier in tiers for record in numbered(tier, held[tier.name], job.seed)]
    records, twinned = separate_twins(job, in_order)
    return Result(Tally(len(in_order), len(records), {}, 0, twinned, short), records=records)
