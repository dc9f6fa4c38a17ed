"""When a search has stopped finding anything. All is in steps, so every machine agrees."""

from collections import Counter, deque

from pipeline.contract.generator import LOOK_ALIKE, TWIN
from pipeline.stages.climb.goals import FirstFit
from pipeline.stages.climb.scheduler import Scheduler

SHARE_IF_REPEATING, SHARE_OTHERWISE = 1 / 5, 1 / 2
"""Of the budget, without a gain. Finding the same levels again shows that few others are left."""

SHARE_FOR_PACE = 1 / 8
FEWEST_REPEATS = 3
MOST_FRUITLESS_TASKS = 100
MIN_STEPS = 5_000
OPTIMISM = 3
"""A quota is too slow if it would not fill even at this many times its recent pace."""


class StallWatch:
    """Watches the search for one quota."""

    def __init__(self, budget: int, steps: int) -> None:
        self._budget, self._start, self._now = budget, steps, steps
        self._excused = 0
        self._state: object = None
        self._nearest: tuple[int, int] | None = None
        self._changed_at = steps
        self._is_used_up = False
        self._missing: int | None = None
        self._gains: deque[int] = deque()
        """The step at which each recent level was gained."""
        self._refused, self._refused_before = Counter[str](), Counter[str]()

    @property
    def idle_steps(self) -> int:
        return self._now - self._changed_at

    @property
    def refusals(self) -> Counter[str]:
        """Since the last gain."""
        return (self._refused - self._refused_before) or self._refused

    def excuse(self, steps: int) -> None:
        """Leave out steps that were spent on something else."""
        self._excused += steps

    def observe(self, scheduler: Scheduler, goal: FirstFit) -> None:
        self._now = scheduler.steps - self._excused
        if scheduler.refused is not self._refused:
            self._refused, self._refused_before = scheduler.refused, Counter()
        self._is_used_up = scheduler.fruitless_tasks >= MOST_FRUITLESS_TASKS
        # A new goal for the same quota forgets the nearest draft. Finding it again is no gain.
        self._nearest = min(filter(None, (self._nearest, scheduler.nearest_distance)), default=None)
        if (state := (goal.progress(), self._nearest)) != self._state:
            is_gain = self._state is not None and self._missing != goal.missing()
            self._state, self._changed_at = state, self._now
            if is_gain:
                self._refused_before = scheduler.refused.copy()
        if self._missing is not None:
            self._gains.extend([self._now] * (self._missing - goal.missing()))
        self._missing = goal.missing()

    def has_stalled(self) -> bool:
        if self._is_used_up and self.idle_steps > MIN_STEPS:
            return True
        refusals = self._refused - self._refused_before
        look_alikes = refusals[LOOK_ALIKE] + refusals[TWIN]
        is_repeating = look_alikes >= max(FEWEST_REPEATS, refusals.total() / 2)
        return self.idle_steps > self._window(
            SHARE_IF_REPEATING if is_repeating else SHARE_OTHERWISE
        )

    def is_too_slow(self, missing: int, steps_left: int) -> bool:
        window = self._window(SHARE_FOR_PACE)
        while self._gains and self._gains[0] < self._now - window:
            self._gains.popleft()
        if self._now - self._start < window or not self._gains:
            return False
        return OPTIMISM * (len(self._gains) + 1) * steps_left < missing * window and missing > 10

    def _window(self, share: float) -> float:
        return max(MIN_STEPS, share * self._budget)
