"""What each tier still lacks, and when to give up on it. Work is counted in steps."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pipeline.contract.draft import Frame
from pipeline.contract.generator import LOOK_ALIKE, NO_NUMBER, TWIN, Quota, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.contract.tiers import hardest_first
from pipeline.core.rng import Rng
from pipeline.core.values import UNBOUNDED
from pipeline.stages.climb.search import Report
from pipeline.stages.job import GivenLevels

NEAR_GRADES = 3
"""A dropped level's replacement should be within this many grades of it."""
IDLE_SHARE_IF_ALIKE, IDLE_SHARE_OTHERWISE = 1 / 5, 1 / 2
"""The share of the budget that may pass without progress.

It is smaller when most refusals are look-alikes or twins, since then few new levels are left.
"""
MIN_STEPS = 5_000
OPTIMISM = 3
"""A quota is too slow if it would not fill even at this many times its last round's pace."""


@dataclass(eq=False)
class Want:
    """Some levels that a tier lacks, with a budget of their own."""

    tier: Tier
    quotas: list[Quota]
    """The quota that is sought now, and then any wider ones to fall back on."""
    numbers: list[int]
    """The number of each level that is missing, which may be `NO_NUMBER`."""
    found: int = 0
    takes_twins: bool = False
    oversupply: float = 1.02
    """In bulk, the levels to look for for each that is missing, since searches repeat others."""
    steps: int = 0
    idle: Report = field(default_factory=Report)
    """What the searches have done since they last gained a level or came nearer."""
    failures: Counter[Frame] = field(default_factory=Counter)
    """In each frame, the searches that have found nothing since a level was last gained."""
    exhausted: set[Frame] = field(default_factory=set)
    trouble: tuple[str, str] | None = None
    """The cause and the fix, once the want has been given up."""

    @property
    def quota(self) -> Quota:
        return self.quotas[0]

    @property
    def is_open(self) -> bool:
        return bool(self.numbers) and self.trouble is None

    def patience(self, budget: int) -> int:
        """The steps that the next round may take."""
        refused = self.idle.refused
        is_mostly_alike = refused[LOOK_ALIKE] + refused[TWIN] >= max(3, refused.total() / 2)
        share = IDLE_SHARE_IF_ALIKE if is_mostly_alike else IDLE_SHARE_OTHERWISE
        return min(budget - self.steps, max(MIN_STEPS, int(share * budget)) - self.idle.steps)

    def why_to_give_up(self, budget: int, gained: int, steps: int) -> str | None:
        """Judge a round that has taken `steps` to gain some levels."""
        missing, left = len(self.numbers), budget - self.steps
        if left <= 0:
            return f"the search has spent its {budget:,} steps"
        if self.exhausted >= set(self.quota.frames) and not self.idle.nearest:
            return "the sweep keeps none of the random ones"
        # A quota that has a wider one to fall back on is a preference, and gets one try.
        has_waited = self.quotas[1:] and self.failures.total() and not gained
        if has_waited or self.patience(budget) <= 0 or self.exhausted >= set(self.quota.frames):
            return f"the search has found nothing new in {self.idle.steps:,} steps"
        if gained and missing > 10 and OPTIMISM * (gained + 1) * left < missing * steps:
            return "new ones have become too rare for the tier to fill"
        return None

    def start_again(self) -> None:
        self.idle, self.failures, self.exhausted = Report(), Counter(), set()


def wants_of(tier: Tier, given: GivenLevels, seed: int) -> list[Want]:
    """List what a tier lacks besides the given levels, the hardest to find first."""
    replaced = [each for each in given.replaced if each.tier == tier.name]
    held = [each for each in (*given.kept, *given.included) if each.tier == tier.name] + replaced
    replaced.sort(key=lambda each: each.draft.grade, reverse=True)
    lacking = _by_pattern(tier, held, seed) if tier.pattern else _by_quota(tier, held)
    return [*(_replacing(tier, each) for each in replaced), *lacking]


def _replacing(tier: Tier, dropped: PackedRecord) -> Want:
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
    return Want(replace(tier, hardest=False), list(quotas), [dropped.number])


def _by_pattern(tier: Tier, held: Sequence[PackedRecord], seed: int) -> Iterator[Want]:
    """Places that ask for the same band share its grades evenly, where they can."""
    alike = defaultdict[Quota, list[int]](list)
    for number in tier.open_places(held):
        alike[tier.quota_at(number)].append(number)
    for quota in hardest_first(alike):
        numbers = Rng(f"{seed} pattern {tier.name}").shuffled(alike[quota])
        whole = replace(quota, count=len(numbers))
        for share in [whole] if quota.high == UNBOUNDED else whole.shared_evenly()[::-1]:
            if share.count:
                own, numbers = numbers[: share.count], numbers[share.count :]
                yield Want(tier, list(dict.fromkeys([share, whole])), own)


def _by_quota(tier: Tier, held: Sequence[PackedRecord]) -> Iterator[Want]:
    """A level counts towards every quota that it meets, and so will one that is yet to be found."""
    room, planned = tier.count - len(held), list[Want]()
    for quota in tier.quotas:
        drafts = (each.draft for each in held)
        grades = [x.grade for x in drafts if x.size == quota.size and not quota.gap(x.grade)]
        coming = sum(
            len(want.numbers)
            for want in planned
            if want.quota.size == quota.size
            and quota.low <= want.quota.low <= want.quota.high <= quota.high
        )
        short = quota.count - (len(set(grades)) if quota.distinct else len(grades) + coming)
        if (count := min(short, room)) > 0:
            planned.append(Want(tier, [quota], [NO_NUMBER] * count))
            room -= count
    return iter(planned)
