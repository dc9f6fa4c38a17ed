"""The rounds of the climb. Results are taken in the order of their tasks, never of their speed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import FOUND_AGAIN, Order, Quota
from pipeline.contract.packed import PackedRecord
from pipeline.core.progress import LongProgress
from pipeline.stages.climb.candidates import Candidates, fixed_levels
from pipeline.stages.climb.choosing import Choice, choose
from pipeline.stages.climb.finding import find, records_of
from pipeline.stages.climb.search import Search
from pipeline.stages.climb.shortage import report_shortages
from pipeline.stages.job import Job, Result, Tally

TWIN_STEPS_PER_LEVEL = 500
"""Each open place adds this many steps to the credit for avoiding twins."""


def climb(job: Job, swept: Result) -> Result:
    generator, held = job.generator, job.layout.levels()
    starts = defaultdict[Frame, list[Draft]](list)
    for draft in swept.drafts:
        starts[draft.frame].append(draft)
    needs = [
        replace(need, quotas=[_with_effort(quota, starts) for quota in need.quotas])
        for need in job.needs
    ]
    searches = [Search(need, generator) for need in needs]
    found = fixed_levels(job.puzzle, generator, job.layout)
    places, tasks = sum(len(need.numbers) for need in needs), 0
    twin_credit = generator.twin_steps + TWIN_STEPS_PER_LEVEL * places
    finder = partial(find, job.generator_for_workers)
    with LongProgress(job.title, "levels", places) as progress:
        while True:
            choice, under_way = choose(found, needs, held), []
            for search in searches:
                for order in search.next_orders(choice, twin_credit, tasks):
                    tasks, name = tasks + 1, f"{job.stream} climb {tasks}"
                    task = partial(finder, _with_starts(order, starts), name)
                    under_way.append((search, order, job.journal.submit(task, name)))
            if not under_way:
                break
            filled = sum(rank < len(x.wishes) for x in needs for rank in choice.picks[x].values())
            for search, order, wait in under_way:
                search.note(result := wait())
                for draft in result.drafts:
                    is_new = found.add(draft, order.quota.constraints, search.need.tier.variety)
                    search.refused[FOUND_AGAIN] += not is_new
                starts[order.frame] += result.leads
                twin_credit -= result.steps if search.avoids_twins else 0
                best = generator.describe_draft(search.nearest) if search.nearest else "nothing"
                progress.show(filled, f"{search.need.tier.name} has reached {best}")
    report_shortages(job, searches, found, choice)
    records = [*held, *_records(job, found, choice)]
    dropped = sum((search.refused for search in searches), Counter[str]())
    taken = len(held) + len(found.drafts) - found.fixed + dropped.total()
    unpicked = set(range(found.fixed, len(found.drafts))).difference(*choice.picks.values())
    dropped.update(map(choice.why_not, sorted(unpicked)))
    steps = sum(search.steps for search in searches)
    return Result(Tally(taken, len(records), dict(dropped), steps), records=records)


def _with_effort(quota: Quota, swept: Mapping[Frame, list[Draft]]) -> Quota:
    """Turn the quota's percentile into the effort that it stands for."""
    efforts = sorted(x.effort for frame in quota.frames if quota.percentile for x in swept[frame])
    if not efforts:
        return quota
    return replace(quota, min_effort=efforts[len(efforts) * quota.percentile // 100] + 1)


def _with_starts(order: Order, unused: dict[Frame, list[Draft]]) -> Order:
    """Give an order the unused drafts that are nearest to its quota, one for each level."""
    nearest = sorted(unused[order.frame], key=order.quota.distance)
    unused[order.frame] = nearest[order.quota.count :]
    return order._replace(starts=nearest[: order.quota.count])


def _records(job: Job, found: Candidates, choice: Choice) -> Iterator[PackedRecord]:
    places = [
        (need.tier.name, number, found.drafts[pick])
        for need, picks in choice.picks.items()
        for number, pick in zip(need.numbers, picks, strict=False)
    ]
    texts = job.in_tasks(partial(records_of, job.generator_for_workers), [x[-1] for x in places])
    for (tier, number, draft), text in zip(places, chain.from_iterable(texts), strict=True):
        yield PackedRecord(draft.id, tier, number, False, draft, text)
