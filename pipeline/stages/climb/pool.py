"""Every graded draft that one search has met, and which to work on next."""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Constraints, LevelIndex, Quota

MOST_PENALTIES_RECOMPUTED = 8
"""To pick one draft, recompute the penalties of at most this many."""


class _Waiting(NamedTuple):
    """A heap entry for a draft that has not been climbed from. The smallest is taken first."""

    penalty: int
    """The grades that the draft loses as a start, when that was last computed."""
    newest_first: int
    draft: Draft


class Pool:
    def __init__(self, climbed: LevelIndex, constraints: Constraints) -> None:
        self._climbed, self._constraints = climbed, constraints
        self._boards: set[str] = set()
        self._unclimbed = defaultdict[int, list[_Waiting]](list)
        self.unfinished = defaultdict[int, deque[Draft]](deque)
        """By grade, the drafts that have yet to be weighed for finishing, oldest first."""

    def __len__(self) -> int:
        return len(self._boards)

    def add(self, drafts: Iterable[Draft], is_finished: bool = False) -> None:
        for draft in drafts:
            if draft.board not in self._boards:
                self._boards.add(draft.board)
                if not is_finished:
                    self.unfinished[draft.grade].append(draft)
                waiting = _Waiting(self._constraints.misfit(draft), -len(self), draft)
                heapq.heappush(self._unclimbed[draft.grade], waiting)

    def nearest(self, quota: Quota, count: int) -> list[Draft]:
        """The best drafts to climb from, by their penalties as last computed."""
        tops = (each for heap in self._unclimbed.values() for each in heap[:count])
        best = heapq.nsmallest(count, tops, lambda x: (quota.gap(x.draft.grade) + x.penalty, x))
        return [each.draft for each in best]

    def to_climb(self, quota: Quota, penalty: Callable[[Draft], int]) -> Draft | None:
        """Take the draft nearest to the quota, counting penalties. The newest wins a tie.

        A draft also loses a grade for each relative that has been climbed from, or the climb would
        stay in one family. Penalties mostly grow, so only the best drafts' are recomputed.
        """
        gaps = {grade: quota.gap(grade) for grade in self._unclimbed}

        def score(waiting: _Waiting) -> int:
            return gaps[waiting.draft.grade] + waiting.penalty

        hardest_first = [self._unclimbed[grade] for grade in sorted(gaps, reverse=True)]
        rescored: list[_Waiting] = []
        while len(rescored) < MOST_PENALTIES_RECOMPUTED:
            heap = min(filter(None, hardest_first), key=lambda each: score(each[0]), default=None)
            if heap is None or (rescored and min(map(score, rescored)) <= score(heap[0])):
                break
            _, age, draft = heapq.heappop(heap)
            lost = self._constraints.misfit(draft) + self._climbed.relatives(draft) + penalty(draft)
            rescored.append(_Waiting(lost, age, draft))
        if not rescored:
            return None
        best, *others = sorted(rescored, key=lambda each: (score(each), each))
        for waiting in others:
            heapq.heappush(self._unclimbed[waiting.draft.grade], waiting)
        self._climbed.add(best.draft)
        return best.draft
