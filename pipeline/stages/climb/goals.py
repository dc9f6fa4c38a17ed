"""Three ways to meet one quota: with the first levels found, without twins, or with the hardest."""

from collections import Counter
from dataclasses import replace

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import LOOK_ALIKE, TWIN, Quota, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.stages.climb.selection import NOT_NEEDED, Selection
from pipeline.stages.job import AnyGenerator

EXACT_GRADE_PENALTY = 8
"""The grades that a draft loses as a place to climb from, if it has the only grade wanted.

Its neighbours of that grade are mostly its twins.
"""

TWIN_PENALTY = 8
"""The grades that a draft loses as a place to climb from, if it is a chosen level's twin."""


class FirstFit:
    """Takes each level that fits, as it comes."""

    def __init__(self, generator: AnyGenerator, selection: Selection, tier: Tier, quota: Quota):
        self.generator, self.selection, self.tier, self.quota = generator, selection, tier, quota
        self.aim = quota
        """The quota that the climb heads for, which may be harder than the one to fill."""

    def missing(self) -> int:
        return self.selection.missing(self.tier, self.quota)

    def wanted(self) -> int:
        """How many more levels are worth finishing."""
        return self.missing()

    def progress(self) -> object:
        """A value that changes whenever the search has gained something."""
        return self.missing()

    def grades_held(self) -> Counter[int]:
        return self.selection.grades_held(self.tier, self.quota)

    def frames_held(self) -> Counter[Frame]:
        return self.selection.frames[self.tier.name]

    def urgency(self, grade: int, held: Counter[int]) -> tuple[int, int]:
        """A sort key for which grade to finish next: here, the one that the tier has least of."""
        return held[grade], grade

    def rules_out(self, draft: Draft) -> str | None:
        """Why a draft is not worth finishing, if it is not."""
        return self.quota.constraints.rules_out(draft) or self.selection.clash(draft)

    def twins(self, draft: Draft) -> int:
        return 0 if self.generator.twins == "allow" else len(self.selection.index.twins(draft))

    def penalty(self, draft: Draft) -> int:
        """The grades that a draft loses as a place to climb from."""
        return self.quota.constraints.misfit(draft)

    def offer(self, level: PackedRecord, unfit: str | None) -> str | None:
        """Take a level, or say why not. `unfit` is why it fails the constraints, if it does."""
        reason = self.selection.refusal(level.draft, unfit, self.tier, self.quota)
        if reason is None:
            self._choose(level)
        return reason

    def close(self) -> list[PackedRecord]:
        """Put what is chosen into the selection, and give back any other level that was taken."""
        return []

    def _choose(self, level: PackedRecord) -> None:
        self.selection.put(level._replace(tier=self.tier.name))


class WithoutTwins(FirstFit):
    """Keeps a shortlist of the levels that fit, and chooses as many as it can without twins.

    A choice may be undone: if one chosen level is all that keeps out two others, they replace it.
    """

    def __init__(self, generator: AnyGenerator, selection: Selection, tier: Tier, quota: Quota):
        super().__init__(generator, selection, tier, quota)
        self._needed = super().missing()
        self._shortlist: list[PackedRecord] = []
        self._index = generator.new_index()
        self._rivals: list[set[int]] = []
        """For each level on the shortlist, the others that cannot be chosen with it."""
        self._chosen: set[int] = set()
        self._reserve, self._reserve_count = generator.new_index(), 0
        """An index and a count of the twins passed over. None is a look-alike of another."""

    def missing(self) -> int:
        return max(0, self._needed - len(self._chosen))

    def could_settle(self) -> bool:
        """Whether the quota could be met now by accepting twins."""
        return self._reserve_count >= self.missing()

    def grades_held(self) -> Counter[int]:
        chosen = Counter(self._shortlist[at].draft.grade for at in self._chosen)
        return super().grades_held() + chosen

    def frames_held(self) -> Counter[Frame]:
        chosen = (self._shortlist[at].draft for at in self._chosen)
        return super().frames_held() + Counter(map(self.generator.frame_of, chosen))

    def rules_out(self, draft: Draft) -> str | None:
        if reason := super().rules_out(draft):
            return reason
        if self._index.look_alikes(draft):
            return LOOK_ALIKE
        if (
            super().twins(draft)
            or len(self._chosen.intersection(self._shortlisted_twins(draft))) > 1
        ):
            return self._pass_over(draft)
        return None

    def twins(self, draft: Draft) -> int:
        return super().twins(draft) + len(self._chosen.intersection(self._shortlisted_twins(draft)))

    def penalty(self, draft: Draft) -> int:
        penalty = super().penalty(draft) + (TWIN_PENALTY if self.twins(draft) else 0)
        return penalty + (
            EXACT_GRADE_PENALTY if self.aim.low == draft.grade == self.aim.high else 0
        )

    def offer(self, level: PackedRecord, unfit: str | None) -> str | None:
        if reason := self.selection.refusal(level.draft, unfit, self.tier, self.quota):
            return reason
        if super().twins(level.draft):
            return self._pass_over(level.draft)
        look_alikes = set(self._index.look_alikes(level.draft))
        twins = self._shortlisted_twins(level.draft)
        if any(self._shortlist[at].id == level.id for at in look_alikes):
            return LOOK_ALIKE
        new, rivals = len(self._shortlist), look_alikes | twins
        if self.quota.distinct:
            grades = (each.draft.grade for each in self._shortlist)
            rivals |= {at for at, grade in enumerate(grades) if grade == level.draft.grade}
        self._shortlist.append(level)
        self._index.add(level.draft)
        self._rivals.append(rivals)
        for rival in rivals:
            self._rivals[rival].add(new)
        self._choose_again(new)
        if twins & self._chosen and not look_alikes & self._chosen:
            self._pass_over(level.draft)
        return None

    def close(self) -> list[PackedRecord]:
        chosen = self._best_first()[: self._needed]
        for at in chosen:
            self._choose(self._shortlist[at])
        return [level for at, level in enumerate(self._shortlist) if at not in chosen]

    def _best_first(self) -> list[int]:
        return sorted(self._chosen)

    def _shortlisted_twins(self, draft: Draft) -> set[int]:
        return set() if self.generator.twins == "allow" else set(self._index.twins(draft))

    def _pass_over(self, draft: Draft) -> str:
        if self._reserve_count < self._needed and not self._reserve.look_alikes(draft):
            self._reserve.add(draft)
            self._reserve_count += 1
        return TWIN

    def _choose_again(self, new: int) -> None:
        """Choose the new level if no chosen one is its rival, or if replacing one rival helps."""
        blockers = self._rivals[new] & self._chosen
        if not blockers:
            self._chosen.add(new)
        elif len(blockers) == 1:
            (blocker,) = blockers
            others = self._chosen - blockers | {new}
            for freed in sorted(self._rivals[blocker] - {new}):
                if self._rivals[freed].isdisjoint(others):
                    others.add(freed)
            gains = len(others) > len(self._chosen)
            if gains or len(self._rivals[new]) < len(self._rivals[blocker]):
                self._chosen = others


class Hardest(WithoutTwins):
    """Chooses from the top of its shortlist, and always wants something harder."""

    def __init__(self, generator: AnyGenerator, selection: Selection, tier: Tier, quota: Quota):
        super().__init__(generator, selection, tier, quota)
        self.aim = replace(quota, low=quota.high)
        self._floor = 0
        """The grade that a level must pass to displace another."""

    def wanted(self) -> int:
        return self._needed

    def progress(self) -> object:
        return sorted(self._shortlist[at].draft.grade for at in self._chosen)

    def urgency(self, grade: int, held: Counter[int]) -> tuple[int, int]:
        return -grade, 0

    def rules_out(self, draft: Draft) -> str | None:
        if draft.grade <= self._floor:
            return NOT_NEEDED
        alike = {*self._index.look_alikes(draft), *self._shortlisted_twins(draft)} & self._chosen
        if any(self._shortlist[at].draft.grade >= draft.grade for at in alike):
            return LOOK_ALIKE
        return FirstFit.rules_out(self, draft)

    def _best_first(self) -> list[int]:
        return sorted(self._chosen, key=self._grade_of, reverse=True)

    def _grade_of(self, at: int) -> int:
        return self._shortlist[at].draft.grade

    def _choose_again(self, new: int) -> None:
        self._chosen = set()
        for at in sorted(range(new + 1), key=self._grade_of, reverse=True):
            if self.missing() and self._rivals[at].isdisjoint(self._chosen):
                self._chosen.add(at)
        self._floor = 0 if self.missing() else min(map(self._grade_of, self._chosen))
