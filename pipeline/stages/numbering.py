"""The order of the levels within their tiers."""

from collections.abc import Sequence
from itertools import count

from pipeline.contract.generator import Draft, Tier
from pipeline.contract.record import Record
from pipeline.core.rng import Rng
from pipeline.stages.job import Job

FAR_APART = 10
"""Twins should have at least this many levels between them."""

_FARTHEST_SWAP = 40


def twins_by_id(job: Job, drafts: dict[str, Draft]) -> dict[str, set[str]]:
    """Map each level's id to the ids of its twins. An excluded twin is named `excluded`."""
    index = job.generator.new_index()
    names = [*drafts, *["excluded"] * len(job.given.excluded)]
    for draft in (*drafts.values(), *job.given.excluded):
        index.add(draft)
    return {
        name: {names[at] for at in index.twins(draft)} - {name} for name, draft in drafts.items()
    }


def numbered(
    job: Job,
    chosen: dict[str, list[Record]],
    drafts: dict[str, Draft],
    twins: dict[str, set[str]],
) -> list[Record]:
    """Number the levels of every tier.

    Kept levels keep their numbers, and a dropped level's goes to the new level most like it.
    The other new ones take the lowest free numbers, rising by grade and effort or shuffled.
    """
    kept = {record.id for record in job.given.kept}
    order: list[Record] = []
    groups: list[object] = []
    for tier in job.generator.tiers:
        settled = [each for each in chosen[tier.name] if each.id in kept]
        new = [each for each in chosen[tier.name] if each.id not in kept]
        settled += _replacements(job, tier, new)
        taken, names = {each.number for each in settled}, {each.id for each in settled}
        rest = _in_order(job, tier, [each for each in new if each.id not in names], drafts)
        free = (number for number in count(1) if number not in taken)
        rest = [record.changed(number=next(free)) for record in rest]
        for record in sorted(settled + rest, key=lambda each: each.number):
            order.append(record)
            may_swap_with = tier.name, "any" if tier.shuffled else record.tier_grade
            groups.append(record.id if record.id in names else may_swap_with)
    ids = [record.id for record in order]
    _separate_twins(ids, groups, twins)
    by_id = {record.id: record for record in order}
    return [by_id[name].changed(number=at.number) for name, at in zip(ids, order, strict=True)]


def _replacements(job: Job, tier: Tier, new: list[Record]) -> list[Record]:
    """Give dropped levels' numbers to new levels, matching the closest grades first."""
    pairs = [
        (abs(old.tier_grade - each.tier_grade), old.level.size != each.level.size, old.number, at)
        for old in job.given.replaced
        if old.tier == tier.name
        for at, each in enumerate(new)
        if not each.included
    ]
    numbers: dict[int, int] = {}
    for _, _, number, at in sorted(pairs):
        if at not in numbers and number not in numbers.values():
            numbers[at] = number
    return [new[at].changed(number=number) for at, number in numbers.items()]


def _in_order(
    job: Job, tier: Tier, records: list[Record], drafts: dict[str, Draft]
) -> list[Record]:
    rising = sorted(
        records, key=lambda each: (drafts[each.id].grade, drafts[each.id].effort, each.id)
    )
    return Rng(f"{job.seed} order {tier.name}").shuffled(rising) if tier.shuffled else rising


def _separate_twins(names: list[str], groups: Sequence[object], twins: dict[str, set[str]]) -> None:
    """Move twins apart, in place.

    A level may swap only with another of its group. It takes the swap that helps most, and the
    nearest one in a tie.
    """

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
