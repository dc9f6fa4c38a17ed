"""Every graded draft that the climb has met, and which to work on next."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pipeline.core.search import Draft, LevelIndex, Quota
from pipeline.core.values import Size

RELATIVE_PENALTY = 1
"""Grades that a draft loses for each of its relatives already climbed from.

Without it, the climb circles one family of hard levels, of which a tier can take only one.
"""

MOST_RECOUNTS = 8


class _Waiting(NamedTuple):
    """A draft that has not been climbed from. The least comes first."""

    relatives: int
    """When they were last counted."""
    newest_first: int
    draft: Draft


class _Candidate(NamedTuple):
    score: int
    """Its distance from the quota, with the penalty. Lower is better."""
    waiting: _Waiting


class Pool:
    def __init__(self, climbed: LevelIndex) -> None:
        self._climbed = climbed
        self._boards: set[str] = set()
        self._unfinished: defaultdict[Size, defaultdict[int, deque[Draft]]]
        self._unfinished = defaultdict(lambda: defaultdict(deque))
        self._unclimbed: defaultdict[Size, defaultdict[int, list[_Waiting]]]
        self._unclimbed = defaultdict(lambda: defaultdict(list))
        """A heap for each size and grade."""

    def __len__(self) -> int:
        return len(self._boards)

    def has(self, size: Size) -> bool:
        """Whether it has ever held a draft of this size."""
        return bool(self._unfinished[size])

    def add(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            if draft.board not in self._boards:
                self._boards.add(draft.board)
                self._unfinished[draft.size][draft.grade].append(draft)
                waiting = _Waiting(relatives=0, newest_first=-len(self), draft=draft)
                heapq.heappush(self._unclimbed[draft.size][draft.grade], waiting)

    def to_finish(
        self, quota: Quota, held: Counter[int], unwanted: Callable[[Draft], bool]
    ) -> Draft | None:
        """A draft that already meets the quota, of the grade that the tier has least of."""
        queues = self._unfinished[quota.size]
        grades = [g for g in queues if not quota.gap(g) and not (quota.distinct and held[g])]
        for grade in sorted(grades, key=lambda grade: (held[grade], grade)):
            while queues[grade]:
                draft = queues[grade].popleft()
                if quota.admits(draft) and not unwanted(draft):
                    return draft
        return None

    def to_climb(self, quota: Quota) -> Draft | None:
        """The draft nearest to the quota, after the penalty. The newest wins a tie.

        Counts of relatives go stale but only grow, so just the most promising are counted again.
        """
        heaps = self._unclimbed[quota.size]
        gaps = {grade: quota.gap(grade) for grade in heaps}

        def score(waiting: _Waiting) -> int:
            return gaps[waiting.draft.grade] + RELATIVE_PENALTY * waiting.relatives

        hardest_first = [heaps[grade] for grade in sorted(heaps, reverse=True)]
        recounted: list[_Candidate] = []
        while len(recounted) < MOST_RECOUNTS:
            heap = min(filter(None, hardest_first), key=lambda each: score(each[0]), default=None)
            if heap is None or (recounted and min(recounted).score <= score(heap[0])):
                break
            waiting = heapq.heappop(heap)
            waiting = waiting._replace(relatives=self._climbed.relatives(waiting.draft))
            recounted.append(_Candidate(score(waiting), waiting))
        if not recounted:
            return None
        best, *others = (candidate.waiting for candidate in sorted(recounted))
        for waiting in others:
            heapq.heappush(heaps[waiting.draft.grade], waiting)
        self._climbed.add(best.draft)
        return best.draft
