"""The order of the levels within their tiers."""

from collections.abc import Sequence

from pipeline.core.record import Record
from pipeline.core.rng import Rng
from pipeline.core.search import Draft, Tier
from pipeline.stages.job import Job

FAR_APART = 10
"""Twins should have at least this many levels between them."""

_FARTHEST_SWAP = 40


def twins_by_id(job: Job, drafts: dict[str, Draft]) -> dict[str, set[str]]:
    """For each of these levels its twins among them, or `excluded` for one that is kept out."""
    index, sizes = (
        job.generator.new_index(),
        {q.size for t in job.generator.tiers for q in t.quotas},
    )
    comparable = {name: draft for name, draft in drafts.items() if draft.size in sizes}
    names = [*comparable, *["excluded"] * len(job.given.excluded)]
    for draft in (*comparable.values(), *job.given.excluded):
        index.add(draft)
    twins: dict[str, set[str]] = {name: set() for name in drafts}
    for name, draft in comparable.items():
        twins[name] = {names[at] for at in index.twins(draft)} - {name}
    return twins


def numbered(
    job: Job,
    chosen: dict[str, list[Record]],
    drafts: dict[str, Draft],
    twins: dict[str, set[str]],
) -> list[Record]:
    """Kept levels keep their numbers. New ones follow, rising by grade and effort or shuffled."""
    kept = {record.id for record in job.given.kept}
    order: list[Record] = []
    groups: list[object] = []
    for tier in job.generator.tiers:
        old = sorted((each for each in chosen[tier.name] if each.id in kept), key=_number)
        new = _in_order(
            job, tier, [each for each in chosen[tier.name] if each.id not in kept], drafts
        )
        first = old[-1].number + 1 if old else 1
        order += old + [record.changed(number=number) for number, record in enumerate(new, first)]
        groups += [each.id for each in old]
        groups += [(tier.name, tier.shuffled or drafts[each.id].grade) for each in new]
    names = [record.id for record in order]
    _spread(names, groups, twins)
    by_id = {record.id: record for record in order}
    return [by_id[name].changed(number=at.number) for name, at in zip(names, order, strict=True)]


def _number(record: Record) -> int:
    return record.number


def _in_order(
    job: Job, tier: Tier, records: list[Record], drafts: dict[str, Draft]
) -> list[Record]:
    rising = sorted(
        records, key=lambda each: (drafts[each.id].grade, drafts[each.id].effort, each.id)
    )
    return Rng(f"{job.seed} order {tier.name}").shuffled(rising) if tier.shuffled else rising


def _spread(names: list[str], groups: Sequence[object], twins: dict[str, set[str]]) -> None:
    """Move twins apart by swapping levels of one group, each with the nearest that helps most."""

    def crowding(at: int) -> int:
        own = twins[names[at]]
        near = range(max(0, at - FAR_APART), min(len(names), at + FAR_APART + 1))
        return sum(2 * FAR_APART - abs(other - at) for other in near if names[other] in own)

    def swap(first: int, second: int) -> None:
        names[first], names[second] = names[second], names[first]

    for at in 2 * [at for at, name in enumerate(names) if twins[name]]:
        if not (own := crowding(at)):
            continue
        reach = range(max(0, at - _FARTHEST_SWAP), min(len(names), at + _FARTHEST_SWAP + 1))
        best, best_gain = at, 0
        for other in sorted(reach, key=lambda other: abs(other - at)):
            if groups[other] == groups[at] and best_gain < own:
                before = own + crowding(other)
                swap(at, other)
                if (gain := before - crowding(at) - crowding(other)) > best_gain:
                    best, best_gain = other, gain
                swap(at, other)
        swap(at, best)
