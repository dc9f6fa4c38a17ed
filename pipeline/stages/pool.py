"""Every graded draft that the climb has met, and which to work on next."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable

from pipeline.puzzle import Crowd, Draft, Quota

KIN_PENALTY = 1
"""Grades that a draft loses for each of its kin already climbed from.

Without it, the climb circles one family of hard levels, of which a tier can take only one.
"""

MOST_RECOUNTS = 8


class Pool:
    def __init__(self, climbed: Crowd) -> None:
        self._climbed = climbed
        self._boards: set[str] = set()
        self._unfinished: defaultdict[str, defaultdict[int, deque[Draft]]]
        self._unfinished = defaultdict(lambda: defaultdict(deque))
        self._unclimbed: defaultdict[str, defaultdict[int, list[tuple[int, int, Draft]]]]
        self._unclimbed = defaultdict(lambda: defaultdict(list))
        """By size and grade, heaps of (kin when last counted, minus its arrival, draft)."""

    def __len__(self) -> int:
        return len(self._boards)

    def has(self, size: str) -> bool:
        """Whether it has ever held a draft of this size."""
        return bool(self._unfinished[size])

    def add(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            if draft.board not in self._boards:
                self._boards.add(draft.board)
                self._unfinished[draft.size][draft.grade].append(draft)
                heapq.heappush(self._unclimbed[draft.size][draft.grade], (0, -len(self), draft))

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

        Counts of kin go stale but only ever grow, so just the most promising are counted again.
        """
        heaps = self._unclimbed[quota.size]
        gaps = {grade: quota.gap(grade) for grade in heaps}
        recounted: list[tuple[int, int, int, Draft]] = []
        while len(recounted) < MOST_RECOUNTS:
            tops = [(gaps[g] + KIN_PENALTY * heap[0][0], -g) for g, heap in heaps.items() if heap]
            if not tops or (recounted and min(recounted)[0] <= min(tops)[0]):
                break
            _, arrival, draft = heapq.heappop(heaps[-min(tops)[1]])
            kin = self._climbed.kin(draft)
            recounted.append((gaps[draft.grade] + KIN_PENALTY * kin, kin, arrival, draft))
        if not recounted:
            return None
        (_, _, _, best), *others = sorted(recounted)
        for _, kin, arrival, draft in others:
            heapq.heappush(heaps[draft.grade], (kin, arrival, draft))
        self._climbed.add(best)
        return best
