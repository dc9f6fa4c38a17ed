"""Choosing among the levels that fit one quota, so that no two chosen ones are rivals."""

from collections import Counter

from pipeline.contract.draft import Draft
from pipeline.contract.generator import LevelIndex
from pipeline.contract.packed import PackedRecord


class Shortlist:
    """Two levels are rivals if they are look-alikes, or twins while twins are not taken.

    A choice may be undone: if one chosen level is all that keeps out two others, they replace it.
    """

    def __init__(self, index: LevelIndex, avoids_twins: bool, by_grade: bool) -> None:
        """With `by_grade`, a harder level always displaces its rivals."""
        self.index, self._avoids_twins, self._by_grade = index, avoids_twins, by_grade
        self.levels: list[PackedRecord] = []
        self._rivals: list[set[int]] = []
        self.chosen: set[int] = set()
        self.grades = Counter[int]()
        """How many of the chosen levels have each grade."""

    def look_alikes(self, draft: Draft) -> list[PackedRecord]:
        """The levels on the list that leave no room for the draft."""
        alike = (self.levels[at] for at in self.index.look_alikes(draft))
        return [each for each in alike if not self._by_grade or each.draft.grade >= draft.grade]

    def chosen_twins(self, draft: Draft) -> int:
        return len(self.chosen.intersection(self.index.twins(draft)))

    def best_first(self) -> list[PackedRecord]:
        order = sorted(self.chosen, key=lambda at: -self._grade_of(at) if self._by_grade else at)
        return [self.levels[at] for at in order]

    def add(self, level: PackedRecord, wants_new_grade: bool = False) -> None:
        new, rivals = len(self.levels), set(self.index.look_alikes(level.draft))
        if self._avoids_twins:
            rivals.update(self.index.twins(level.draft))
        if wants_new_grade:
            rivals.update(at for at in range(new) if self._grade_of(at) == level.draft.grade)
        self.levels.append(level)
        self.index.add(level.draft)
        self._rivals.append(rivals)
        for rival in rivals:
            self._rivals[rival].add(new)
        blockers = rivals & self.chosen
        if not blockers:
            self.chosen.add(new)
            self.grades[level.draft.grade] += 1
        elif self._by_grade:
            self._choose(
                self._without_rivals(set(), sorted(range(new + 1), key=self._grade_of)[::-1])
            )
        elif len(blockers) == 1:
            (blocker,) = blockers
            freed = sorted(self._rivals[blocker] - {new})
            others = self._without_rivals(self.chosen - blockers | {new}, freed)
            if len(others) > len(self.chosen) or len(rivals) < len(self._rivals[blocker]):
                self._choose(others)

    def _without_rivals(self, chosen: set[int], candidates: list[int]) -> set[int]:
        for at in candidates:
            if self._rivals[at].isdisjoint(chosen):
                chosen.add(at)
        return chosen

    def _choose(self, chosen: set[int]) -> None:
        self.chosen, self.grades = chosen, Counter(map(self._grade_of, chosen))

    def _grade_of(self, at: int) -> int:
        return self.levels[at].draft.grade
