"""The tiers of one puzzle as they fill."""

from collections import Counter
from collections.abc import Callable

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import LOOK_ALIKE, TWIN, Quota, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.values import Size
from pipeline.stages.job import AnyGenerator, GivenLevels

NOT_NEEDED = "not needed"


class Selection:
    def __init__(self, generator: AnyGenerator, given: GivenLevels) -> None:
        self._generator = generator
        self.index = generator.new_index()
        """An index of the chosen and the excluded levels."""
        self.records: dict[str, list[PackedRecord]] = {tier.name: [] for tier in generator.tiers}
        self._held = Counter[tuple[str, Size, int]]()
        """How many levels are chosen, by tier, size and grade."""
        self.frames = {tier.name: Counter[Frame]() for tier in generator.tiers}
        self._left_empty = Counter[str]()
        self.on_choice: Callable[[PackedRecord], None] = lambda _: None
        for draft in given.excluded:
            self.index.add(draft)
        for record in (*given.kept, *given.included):
            self.put(record)
        self._dropped = generator.new_index() if given.dropped else None
        if self._dropped:
            for draft in given.dropped:
                self._dropped.add(draft)

    def __len__(self) -> int:
        return sum(map(len, self.records.values()))

    def grades_held(self, tier: Tier, quota: Quota) -> Counter[int]:
        return Counter(
            {
                grade: count
                for (name, size, grade), count in self._held.items()
                if name == tier.name and size == quota.size and not quota.gap(grade)
            }
        )

    def missing(self, tier: Tier, quota: Quota) -> int:
        held = self.grades_held(tier, quota)
        short = quota.count - (len(held) if quota.distinct else held.total())
        return max(0, min(short, tier.count - self.places_taken(tier)))

    def places_taken(self, tier: Tier) -> int:
        return len(self.records[tier.name]) + self._left_empty[tier.name]

    def leave_empty(self, tier: Tier, quota: Quota) -> None:
        """Give up on a quota. Its places count as taken, so that no other grade fills them."""
        missing = self.missing(tier, quota)
        self._held[tier.name, quota.size, quota.low] += missing
        self._left_empty[tier.name] += missing

    def refusal(self, draft: Draft, unfit: str | None, tier: Tier, quota: Quota) -> str | None:
        """Why a finished level cannot serve a quota, if it cannot.

        `unfit` is why it fails the quota's constraints, if it does.
        """
        known_grade = quota.distinct and self._held[tier.name, draft.size, draft.grade]
        fits = quota.admits(draft) and self._generator.frame_of(draft) in quota.frames
        if not fits or known_grade or not self.missing(tier, quota):
            return NOT_NEEDED
        return unfit or self.clash(draft)

    def clash(self, draft: Draft) -> str | None:
        """Why a level is too like one that is chosen, excluded or dropped, if it is."""
        if self.index.look_alikes(draft):
            return LOOK_ALIKE
        if self._dropped and (self._dropped.look_alikes(draft) or self._dropped.twins(draft)):
            return LOOK_ALIKE
        if self._generator.twins == "never" and self.index.twins(draft):
            return TWIN
        return None

    def put(self, record: PackedRecord) -> None:
        self.on_choice(record)
        draft = record.draft
        self.records[record.tier].append(record)
        self._held[record.tier, draft.size, draft.grade] += 1
        self.frames[record.tier][self._generator.frame_of(draft)] += 1
        self.index.add(draft)
