"""Fill the tiers with the verified levels, checking quotas and variety again, and number them."""

from collections import Counter, defaultdict

from pipeline.core.record import Record
from pipeline.stages.job import AnyGenerator, Job, Result, Tally
from pipeline.stages.selection import Selection


def bucket(job: Job, verified: Result) -> Result:
    selection, kept = Selection(job), {record.id for record in job.given.kept}
    waiting: defaultdict[str, list[Record]] = defaultdict(list)
    for record in verified.records:
        if record.id not in kept:
            waiting[record.tier].append(record)
    for tier, quota in selection.quotas():
        offered = waiting[tier.name]
        waiting[tier.name] = [each for each in offered if selection.offer(each, tier, quota)]
        if selection.missing(tier, quota):
            raise selection.shortage(tier, quota, "no more were verified", "run `levelsmith build`")
    records = []
    for chosen in selection.records.values():
        records += _numbered(job.generator, chosen, kept)
    dropped = +Counter({"not needed": len(verified.records) - len(records)})
    return Result(Tally(len(verified.records), len(records), dict(dropped)), records=records)


def _numbered(generator: AnyGenerator, records: list[Record], kept: set[str]) -> list[Record]:
    """Kept levels keep their numbers. New ones follow, by rising grade and effort."""

    def difficulty(record: Record) -> tuple[int, int, str]:
        draft = generator.draft_of(record)
        return draft.grade, draft.effort, record.id

    old = sorted((each for each in records if each.id in kept), key=lambda each: each.number)
    new = sorted((each for each in records if each.id not in kept), key=difficulty)
    first = old[-1].number + 1 if old else 1
    return old + [record.changed(number=number) for number, record in enumerate(new, first)]
