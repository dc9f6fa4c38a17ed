"""Number the verified levels within their tiers, and move any twins apart."""

from collections import defaultdict

from pipeline.contract.packed import PackedRecord
from pipeline.stages.bucket.numbering import numbered
from pipeline.stages.bucket.twins import separate_twins
from pipeline.stages.job import Job, Result, Tally


def bucket(job: Job, verified: Result) -> Result:
    tiers, held = job.generator.tiers, defaultdict[str, list[PackedRecord]](list)
    for record in verified.records:
        held[record.tier].append(record)
    short = [tier.name for tier in tiers if len(held[tier.name]) < job.layout.count(tier.name)]
    in_order = [record for tier in tiers for record in numbered(tier, held[tier.name], job.seed)]
    records, twinned = separate_twins(job, in_order)
    return Result(Tally(len(in_order), len(records), {}, 0, twinned, short), records=records)
