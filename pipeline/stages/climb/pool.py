"""Every graded draft that the climb has met, and which to work on next."""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pipeline.contract.generator import Draft, LevelIndex, Quota
from pipeline.core.values import Size

RELATIVE_PENALTY = 1
"""Grades that a draft loses for each of its relatives already climbed from.

Without it, the climb circles one family of hard levels, of which a tier can take only one.
"""

MOST_RECOUNTS = 8


class _Waiting(NamedTuple):
    """A draft that has not been climbed from. The least comes first."""

    penalty: int
    """When it was last worked out."""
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

    def add(
        self, drafts: Iterable[Draft], penalty: Callable[[Draft], int], finished: bool = False
    ) -> None:
        for draft in drafts:
            if draft.board not in self._boards:
                self._boards.add(draft.board)
                if not finished:
                    self._unfinished[draft.size][draft.grade].append(draft)
                waiting = _Waiting(penalty(draft), newest_first=-len(self), draft=draft)
                heapq.heappush(self._unclimbed[draft.size][draft.grade], waiting)

    def recompute_penalties(self, penalty: Callable[[Draft], int]) -> None:
        """For when the penalties are no longer at least what they were."""
        for heaps in self._unclimbed.values():
            for heap in heaps.values():
                heap[:] = [_Waiting(penalty(draft), age, draft) for _, age, draft in heap]
                heapq.heapify(heap)

    def best_of_each_grade(self, size: Size) -> list[Draft]:
        return [heap[0].draft for heap in self._unclimbed[size].values() if heap]

    def unfinished_grades(self, quota: Quota) -> list[int]:
        queues = self._unfinished[quota.size]
        return [grade for grade, queue in queues.items() if queue and not quota.gap(grade)]

    def take_unfinished(self, size: Size, grade: int) -> Iterator[Draft]:
        """Oldest first."""
        queue = self._unfinished[size][grade]
        while queue:
            yield queue.popleft()

    def put_back(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            self._unfinished[draft.size][draft.grade].append(draft)

    def to_climb(self, quota: Quota, penalty: Callable[[Draft], int]) -> Draft | None:
        """The draft nearest to the quota, after the penalties. The newest wins a tie.

        Penalties go stale but mostly grow, so just the most promising are worked out again.
        """
        heaps = self._unclimbed[quota.size]
        gaps = {grade: quota.gap(grade) for grade in heaps}

        def score(waiting: _Waiting) -> int:
            return gaps[waiting.draft.grade] + waiting.penalty

        hardest_first = [heaps[grade] for grade in sorted(heaps, reverse=True)]
        recounted: list[_Candidate] = []
        while len(recounted) < MOST_RECOUNTS:
            heap = min(filter(None, hardest_first), key=lambda each: score(each[0]), default=None)
            if heap is None or (recounted and min(recounted).score <= score(heap[0])):
                break
            _, age, draft = heapq.heappop(heap)
            relatives = RELATIVE_PENALTY * self._climbed.relatives(draft)
            waiting = _Waiting(relatives + penalty(draft), age, draft)
            recounted.append(_Candidate(score(waiting), waiting))
        if not recounted:
            return None
        best, *others = (candidate.waiting for candidate in sorted(recounted))
        for waiting in others:
            heapq.heappush(heaps[waiting.draft.grade], waiting)
        self._climbed.add(best.draft)
        return best.draft
