"""Every finished draft that has been found, and which of them rule one another out."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeAlias

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Constraints, Generator, LevelIndex, Quota, Variety
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.pack.ledger import is_whole
from pipeline.stages.layout import Layout

Numbers: TypeAlias = "array[int]"
_Group = tuple[Variety, bool]
"""The variety of some levels, and whether they are dropped ones."""


class Candidates:
    """Levels are numbered from 0, the fixed ones first. Between two, the looser variety holds."""

    def __init__(self, new_index: Callable[[int], LevelIndex], barred_ids: set[str]) -> None:
        self.drafts: list[Draft] = []
        self.fixed = 0
        """How many of the levels are not for choosing, but only to be kept clear of."""
        self.look_alikes: list[Numbers] = []
        self.twins: list[Numbers] = []
        """Each level's twins among the others, except where twins are allowed."""
        self._new_index, self._barred_ids = new_index, barred_ids
        self._groups: dict[_Group, tuple[LevelIndex, list[int]]] = {}
        self._shelves = defaultdict[object, dict[int, dict[str, int]]](dict)
        """The candidates' numbers: by what they were found for, then by grade, then by id."""

    def fix(self, draft: Draft, variety: Variety, is_dropped: bool = False) -> None:
        """A dropped level's twins count as look-alikes, so that they stay out of any tier."""
        self._append(draft, (variety, is_dropped), array("I"), array("I"))
        self.fixed += 1

    def add(self, draft: Draft, constraints: Constraints, own: Variety) -> bool:
        """Make a draft a candidate, unless it is known already."""
        shelf = self._shelves[draft.frame, constraints, own].setdefault(draft.grade, {})
        if draft.id in shelf or draft.id in self._barred_ids:
            return False
        shelf[draft.id], look_alikes, twins = len(self.drafts), array("I"), array("I")
        for (variety, is_dropped), (index, numbers) in self._groups.items():
            distance = min(own.min_distance, variety.min_distance)
            look_alikes.extend([numbers[at] for at in index.look_alikes(draft, distance)])
            if is_dropped or own.minds_twins_beside(variety):
                rivals = look_alikes if is_dropped else twins
                rivals.extend([numbers[at] for at in index.twins(draft)])
        self._append(draft, (own, False), look_alikes, twins)
        return True

    def fitting(self, quota: Quota, variety: Variety) -> list[list[int]]:
        """The candidates that a quota admits, in a list for each frame and grade."""
        return [
            [x for x in shelf.values() if self.drafts[x].effort >= quota.min_effort]
            for frame in quota.frames
            for grade, shelf in self._shelves[frame, quota.constraints, variety].items()
            if not quota.gap(grade)
        ]

    def _append(self, draft: Draft, group: _Group, alike: Numbers, twins: Numbers) -> None:
        for rivals, lists in ((alike, self.look_alikes), (twins, self.twins)):
            for rival in rivals:
                lists[rival].append(len(self.drafts))
            lists.append(rivals)
        if group not in self._groups:
            self._groups[group] = self._new_index(group[0].min_distance), []
        index, numbers = self._groups[group]
        index.add(draft)
        numbers.append(len(self.drafts))
        self.drafts.append(draft)


def fixed_levels(puzzle: AnyPuzzle, generator: Generator[Any], layout: Layout) -> Candidates:
    """Begin with all that a layout holds, excludes or has dropped."""
    found = Candidates(generator.new_index, {*layout.dropped, *layout.excluded_ids})
    varieties = {tier.name: tier.variety for tier in generator.tiers}
    strictest = Variety(max((x.min_distance for x in varieties.values()), default=1), "never")
    for draft in layout.excluded:
        found.fix(draft, strictest)
    for row in filter(is_whole, layout.dropped.values()):
        found.fix(generator.draft_of(puzzle.record.parse(row)), strictest, is_dropped=True)
    for level in layout.levels():
        found.fix(level.draft, varieties[level.tier])
    return found
