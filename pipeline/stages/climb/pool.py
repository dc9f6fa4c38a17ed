"""Every graded draft that the climb has met, and which to work on next."""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import LevelIndex, Quota

RELATIVE_PENALTY = 1
"""The grades that a draft loses for each similar draft that has been climbed from.

Without this penalty, the climb stays in one family of hard levels, of which a tier takes only one.
"""

MOST_PENALTIES_RECOMPUTED = 8
"""To pick one draft, recompute the penalties of at most this many."""


class _Waiting(NamedTuple):
    """A heap entry for a draft that has not been climbed from. The smallest is taken first."""

    penalty: int
    """The draft's penalty when it was last computed, which may be out of date."""
    newest_first: int
    draft: Draft


class _Candidate(NamedTuple):
    score: int
    """How many grades the draft is from the quota, plus its penalty. Lower is better."""
    waiting: _Waiting


class Pool:
    def __init__(self, climbed: LevelIndex, frame_of: Callable[[Draft], Frame]) -> None:
        self._climbed, self._frame_of = climbed, frame_of
        self._boards: set[tuple[str, int]] = set()
        """Each draft's board and width, since a 5 × 6 board may be spelt as a 6 × 5 one is."""
        self._unfinished: defaultdict[Frame, defaultdict[int, deque[Draft]]]
        self._unfinished = defaultdict(lambda: defaultdict(deque))
        self._unclimbed: defaultdict[Frame, defaultdict[int, list[_Waiting]]]
        self._unclimbed = defaultdict(lambda: defaultdict(list))
        """A heap for each frame and grade."""

    def __len__(self) -> int:
        return len(self._boards)

    def has(self, frame: Frame) -> bool:
        """Whether the pool has ever held a draft in this frame."""
        return bool(self._unfinished[frame])

    def add(
        self, drafts: Iterable[Draft], penalty: Callable[[Draft], int], finished: bool = False
    ) -> None:
        for draft in drafts:
            if (board := (draft.board, draft.size.width)) not in self._boards:
                self._boards.add(board)
                frame = self._frame_of(draft)
                if not finished:
                    self._unfinished[frame][draft.grade].append(draft)
                waiting = _Waiting(penalty(draft), newest_first=-len(self), draft=draft)
                heapq.heappush(self._unclimbed[frame][draft.grade], waiting)

    def recompute_penalties(self, penalty: Callable[[Draft], int]) -> None:
        """Recompute every draft's priority, because penalties may have fallen."""
        for heaps in self._unclimbed.values():
            for heap in heaps.values():
                heap[:] = [_Waiting(penalty(draft), age, draft) for _, age, draft in heap]
                heapq.heapify(heap)

    def best_of_each_grade(self, frame: Frame) -> list[Draft]:
        return [heap[0].draft for heap in self._unclimbed[frame].values() if heap]

    def unfinished_grades(self, frame: Frame, quota: Quota) -> list[int]:
        queues = self._unfinished[frame]
        return [grade for grade, queue in queues.items() if queue and not quota.gap(grade)]

    def take_unfinished(self, frame: Frame, grade: int) -> Iterator[Draft]:
        """Remove and yield the unfinished drafts of a frame and grade, oldest first."""
        queue = self._unfinished[frame][grade]
        while queue:
            yield queue.popleft()

    def put_back(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            self._unfinished[self._frame_of(draft)][draft.grade].append(draft)

    def to_climb(self, frame: Frame, quota: Quota, penalty: Callable[[Draft], int]) -> Draft | None:
        """Take the draft nearest to the quota, counting penalties. The newest wins a tie.

        Stored penalties go stale but mostly grow, so only the best drafts' are recomputed.
        """
        heaps = self._unclimbed[frame]
        gaps = {grade: quota.gap(grade) for grade in heaps}

        def score(waiting: _Waiting) -> int:
            return gaps[waiting.draft.grade] + waiting.penalty

        hardest_first = [heaps[grade] for grade in sorted(heaps, reverse=True)]
        rescored: list[_Candidate] = []
        while len(rescored) < MOST_PENALTIES_RECOMPUTED:
            heap = min(filter(None, hardest_first), key=lambda each: score(each[0]), default=None)
            if heap is None or (rescored and min(rescored).score <= score(heap[0])):
                break
            _, age, draft = heapq.heappop(heap)
            relatives = RELATIVE_PENALTY * self._climbed.relatives(draft)
            waiting = _Waiting(relatives + penalty(draft), age, draft)
            rescored.append(_Candidate(score(waiting), waiting))
        if not rescored:
            return None
        best, *others = (candidate.waiting for candidate in sorted(rescored))
        for waiting in others:
            heapq.heappush(heaps[waiting.draft.grade], waiting)
        self._climbed.add(best.draft)
        return best.draft
