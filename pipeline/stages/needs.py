"""What the open places of a puzzle's tiers ask for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.contract.draft import Draft
from pipeline.contract.generator import NO_NUMBER, Quota, Tier
from pipeline.core.rng import Rng
from pipeline.core.values import UNBOUNDED
from pipeline.stages.layout import OPEN, Layout

NEAR_GRADES = 3
"""A dropped level's replacement should be within this many grades of it."""


@dataclass(frozen=True, eq=False)
class Need:
    """Some open places of a tier that ask for the same."""

    tier: Tier
    quotas: Sequence[Quota]
    """The quota that is preferred, and then any wider ones to fall back on."""
    numbers: Sequence[int]
    """The number of each place, which is `NO_NUMBER` if the bucket stage is to give it."""

    @property
    def mixes_frames(self) -> bool:
        return len(self.quotas[0].variants) > 1 and not self.tier.hardest

    @cached_property
    def wishes(self) -> Sequence[Quota]:
        """The quotas. If frames are mixed, the first comes twice: with an even mix, and without."""
        return [self.quotas[0], *self.quotas] if self.mixes_frames else self.quotas


def needs_of(tiers: Sequence[Tier], layout: Layout, seed: int) -> list[Need]:
    """List what the open places ask for, beginning with what is hardest to find."""
    needs: list[Need] = []
    for tier in tiers:
        places = list(enumerate(layout.tiers[tier.name], 1))
        needs += (
            _replacing(tier, at, x.replaces.draft) for at, x in places if x.is_open and x.replaces
        )
        free = [number for number, place in places if place == OPEN]
        held = [level.draft for _, place in places if (level := place.level or place.replaces)]
        needs += _by_pattern(tier, free, seed) if tier.pattern else _by_quota(tier, len(free), held)
    return sorted(needs, key=lambda x: (not x.tier.hardest, -x.quotas[0].scarcity))


def _replacing(tier: Tier, number: int, dropped: Draft) -> Need:
    """Replace a dropped level with one of the same grade, or else a near grade, or else any."""
    grade, (low, high) = dropped.grade, tier.band
    if tier.pattern:
        widest = tier.quota_at(number)
    else:
        model = next((x for x in tier.quotas if x.size == dropped.size), tier.quotas[-1])
        widest = replace(model, low=low, high=high, count=1, distinct=False)
    near = [
        replace(widest, low=max(widest.low, grade - x), high=min(widest.high, grade + x))
        for x in (0, NEAR_GRADES)
    ]
    quotas = dict.fromkeys(each for each in (*near, widest) if each.low <= each.high)
    return Need(replace(tier, hardest=False), list(quotas), [number])


def _by_pattern(tier: Tier, free: Sequence[int], seed: int) -> Iterator[Need]:
    """Places that ask for the same band share its grades evenly, where they can."""
    alike = defaultdict[Quota, list[int]](list)
    for number in free:
        alike[tier.quota_at(number)].append(number)
    for quota, places in alike.items():
        numbers = Rng(f"{seed} pattern {tier.name}").shuffled(places)
        whole = replace(quota, count=len(numbers))
        for share in [whole] if quota.high == UNBOUNDED else whole.shared_evenly()[::-1]:
            if share.count:
                own, numbers = numbers[: share.count], numbers[share.count :]
                yield Need(tier, list(dict.fromkeys([share, whole])), own)


def _by_quota(tier: Tier, room: int, held: Sequence[Draft]) -> list[Need]:
    """A level counts towards every quota that it meets, and so will one that is yet to be found."""
    planned: list[Need] = []
    for quota in tier.quotas:
        grades = [x.grade for x in held if x.size == quota.size and not quota.gap(x.grade)]
        coming = sum(
            len(need.numbers)
            for need in planned
            for own in need.quotas
            if own.size == quota.size and quota.low <= own.low <= own.high <= quota.high
        )
        short = quota.count - (len(set(grades)) if quota.distinct else len(grades) + coming)
        if (count := min(short, room)) > 0:
            planned.append(Need(tier, [quota], [NO_NUMBER] * count))
            room -= count
    return planned
