"""Every graded draft that the climb has met, and which to work on next."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable

from pipeline.puzzle import Crowd, Draft, Quota

KIN_PENALTY = 0.5
"""Grades that a draft loses for each of its kin already climbed from.

Without it, the climb circles one family of hard levels, of which a tier can take only one.
"""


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
        """The draft nearest to the quota, after the penalty. The newest wins a tie."""
        heaps = self._unclimbed[quota.size]
        while grades := [grade for grade, heap in heaps.items() if heap]:
            grade = min(grades, key=lambda g: (quota.gap(g) + KIN_PENALTY * heaps[g][0][0], -g))
            counted, arrival, draft = heapq.heappop(heaps[grade])
            # Kin only ever grow, so a draft whose old count still holds is truly the best.
            if (kin := self._climbed.kin(draft)) == counted:
                self._climbed.add(draft)
                return draft
            heapq.heappush(heaps[grade], (kin, arrival, draft))
        return None
