"""What the open places of a puzzle's tiers ask for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.contract.generator import NO_NUMBER, Quota, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.rng import Rng
from pipeline.core.values import UNBOUNDED
from pipeline.stages.job import GivenLevels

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


def needs_of(tiers: Sequence[Tier], given: GivenLevels, seed: int) -> list[Need]:
    """List what the tiers lack besides the given levels, the dearest first."""
    needs: list[Need] = []
    for tier in tiers:
        replaced = [each for each in given.replaced if each.tier == tier.name]
        held = [x for x in (*given.kept, *given.included) if x.tier == tier.name] + replaced
        needs += (_replacing(tier, each) for each in replaced)
        needs += _by_pattern(tier, held, seed) if tier.pattern else _by_quota(tier, held)
    return sorted(needs, key=lambda x: (not x.tier.hardest, -x.quotas[0].scarcity))


def _replacing(tier: Tier, dropped: PackedRecord) -> Need:
    """Replace a dropped level with one of the same grade, or else a near grade, or else any."""
    grade, (low, high) = dropped.draft.grade, tier.band
    if tier.pattern:
        widest = tier.quota_at(dropped.number)
    else:
        model = next((x for x in tier.quotas if x.size == dropped.draft.size), tier.quotas[-1])
        widest = replace(model, low=low, high=high, count=1, distinct=False)
    near = [
        replace(widest, low=max(widest.low, grade - x), high=min(widest.high, grade + x))
        for x in (0, NEAR_GRADES)
    ]
    quotas = dict.fromkeys(each for each in (*near, widest) if each.low <= each.high)
    return Need(replace(tier, hardest=False), list(quotas), [dropped.number])


def _by_pattern(tier: Tier, held: Sequence[PackedRecord], seed: int) -> Iterator[Need]:
    """Places that ask for the same band share its grades evenly, where they can."""
    alike = defaultdict[Quota, list[int]](list)
    for number in tier.open_places(held):
        alike[tier.quota_at(number)].append(number)
    for quota, places in alike.items():
        numbers = Rng(f"{seed} pattern {tier.name}").shuffled(places)
        whole = replace(quota, count=len(numbers))
        for share in [whole] if quota.high == UNBOUNDED else whole.shared_evenly()[::-1]:
            if share.count:
                own, numbers = numbers[: share.count], numbers[share.count :]
                yield Need(tier, list(dict.fromkeys([share, whole])), own)


def _by_quota(tier: Tier, held: Sequence[PackedRecord]) -> list[Need]:
    """A level counts towards every quota that it meets, and so will one that is yet to be found."""
    room, planned = tier.count - len(held), list[Need]()
    for quota in tier.quotas:
        drafts = (each.draft for each in held)
        grades = [x.grade for x in drafts if x.size == quota.size and not quota.gap(x.grade)]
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
