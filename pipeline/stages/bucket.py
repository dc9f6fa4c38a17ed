"""Fill the tiers with the verified levels, checking quotas and variety again, and number them."""

import logging
from collections import Counter

from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.numbering import numbered, twins_by_id
from pipeline.stages.selection import NOT_NEEDED, Selection
from pipeline.stages.shortage import shortage

log = logging.getLogger(__name__)


def bucket(job: Job, verified: Result) -> Result:
    selection, kept = Selection(job), {record.id for record in job.given.kept}
    drafts = {record.id: job.generator.draft_of(record) for record in verified.records}
    waiting = [record for record in verified.records if record.id not in kept]
    short: dict[str, None] = {}
    for tier, quota in selection.quotas():
        offered, waiting = waiting, []
        for record in offered:
            draft = drafts[record.id]
            if record.tier != tier.name or selection.refusal(record, draft, tier, quota):
                waiting.append(record)
            else:
                selection.put(record, draft)
        if selection.missing(tier, quota):
            short[tier.name] = None
            if not job.accepts_short:
                cause = "no more were verified"
                raise shortage(job, selection, tier, quota, cause, "run `levelsmith build`")
    chosen = {each.id: drafts[each.id] for tier in selection.records.values() for each in tier}
    twins = twins_by_id(job, chosen)
    records = numbered(job, selection.records, chosen, twins)
    dropped = dict(+Counter({NOT_NEEDED: len(waiting)}))
    twinned = sum(map(bool, twins.values()))
    tally = Tally(len(verified.records), len(records), dropped, 0, twinned, list(short)[::-1])
    return Result(tally, records=records)
