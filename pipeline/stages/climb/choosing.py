"""Choosing levels among the candidates. Each round chooses afresh, so no early pick is binding."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import LOOK_ALIKE, TWIN
from pipeline.contract.packed import PackedRecord
from pipeline.stages.climb.candidates import Candidates
from pipeline.stages.needs import Need

_PICKS_PER_SORT = 1 / 20
"""A need's candidates are sorted again once this share of its open places has been filled."""


def choose(found: Candidates, needs: Sequence[Need], held: Sequence[PackedRecord]) -> "Choice":
    """Fill the needs in order, each time with the candidate that rules out fewest others.

    No need settles for less until all have had their first wish, and twins are taken last.
    """
    choice = Choice(found, held)
    for need in needs:
        choice.fill(need, 0)
    for need in needs:
        for rank in range(1, len(need.wishes) + (need.tier.variety.twins == "avoid")):
            choice.fill(need, rank)
    return choice


class Choice:
    """A candidate is *free* until it, a look-alike or a twin of it is taken."""

    def __init__(self, found: Candidates, held: Sequence[PackedRecord]) -> None:
        self.picks = defaultdict[Need, dict[int, int]](dict)
        """Each need's picks, with the rank of the wish that each meets. A twin ranks after all."""
        self.frames: dict[Need, list[Frame]] = {}
        """The frames that still had room in an even mix, once a need had made its first picks."""
        self.grades = defaultdict[str, Counter[int]](Counter)
        self._variants = defaultdict[str, Counter[tuple[int, ...]]](Counter)
        for record in held:
            self._count(record.tier, record.draft)
        self._found, count = found, len(found.drafts)
        self._is_out, self._twins = np.zeros(count, bool), np.zeros(count, int)
        rivals = zip(found.look_alikes, found.twins, strict=True)
        self._free_rivals = np.array([len(alike) + len(twins) for alike, twins in rivals], int)
        for level in range(found.fixed):
            self._take(level)

    def fill(self, need: Need, rank: int) -> None:
        picks, takes_twins = self.picks[need], rank == len(need.wishes)
        quota, shelves, next_sort = need.wishes[-1 if takes_twins else rank], None, 0.0
        while missing := len(need.numbers) - len(picks):
            if shelves is None or len(picks) >= next_sort:
                fitting = shelves or self._found.fitting(quota, need.tier.variety)
                shelves = list(map(self._best_last, fitting))
                next_sort = len(picks) + missing * _PICKS_PER_SORT
            for shelf in shelves:
                while shelf and self._is_barred(shelf[-1], takes_twins):
                    shelf.pop()
            offered = [x[-1] for x in shelves if x and self._is_wanted(need, rank, x[-1])]
            if not offered:
                break
            picks[best := min(offered, key=partial(self._preference, need))] = rank
            self._count(need.tier.name, self._found.drafts[best])
            self._take(best)
        self.frames.setdefault(need, [x for x in quota.frames if self._has_room(need, x.variant)])

    def lacks_grades(self, need: Need) -> bool:
        """Whether the need's next level must have a grade that is new to its tier."""
        return need.quotas[0].distinct and len(self.grades[need.tier.name]) < need.quotas[0].count

    def why_not(self, candidate: int) -> str:
        """The reason why a candidate was not picked."""
        if self._is_out[candidate]:
            return LOOK_ALIKE
        return TWIN if self._twins[candidate] else "not needed"

    def _is_barred(self, candidate: int, takes_twins: bool) -> bool:
        return bool(self._is_out[candidate] or (self._twins[candidate] and not takes_twins))

    def _is_wanted(self, need: Need, rank: int, candidate: int) -> bool:
        draft = self._found.drafts[candidate]
        is_repeat = self.lacks_grades(need) and self.grades[need.tier.name][draft.grade]
        return not is_repeat and (rank > 0 or self._has_room(need, draft.variant))

    def _has_room(self, need: Need, variant: tuple[int, ...]) -> bool:
        """Whether the tier has less than its share of a variant. Any remainder is for the first."""
        if not need.mixes_frames:
            return True
        held = self._variants[need.tier.name]
        share, rest = divmod(need.tier.count, len(need.quotas[0].variants))
        is_rest_left = sum(count > share for count in held.values()) < rest
        return held[variant] < share + is_rest_left

    def _preference(self, need: Need, candidate: int) -> tuple[int, ...]:
        draft, tier = self._found.drafts[candidate], need.tier
        grade = -draft.grade if tier.hardest else self.grades[tier.name][draft.grade]
        variant = self._variants[tier.name][draft.variant]
        return self._twins[candidate], grade, variant, self._free_rivals[candidate]

    def _count(self, tier: str, draft: Draft) -> None:
        self.grades[tier][draft.grade] += 1
        self._variants[tier][draft.variant] += 1

    def _best_last(self, shelf: list[int]) -> list[int]:
        numbers = np.array(shelf, int)
        order = np.lexsort((numbers, self._free_rivals[numbers], self._twins[numbers]))
        return list(numbers[order[::-1]].tolist())

    def _take(self, level: int) -> None:
        look_alikes, twins = self._found.look_alikes, self._found.twins
        for gone in {level, *look_alikes[level], *twins[level]}:
            if (rivals := look_alikes[gone] + twins[gone]) and not self._is_barred(gone, False):
                np.subtract.at(self._free_rivals, rivals, 1)
        self._is_out[level] = True
        if look_alikes[level] or twins[level]:
            self._is_out[look_alikes[level]] = True
            self._twins[twins[level]] += 1
