"""Deciding when to give up on a quota. Work is counted in steps, so every machine agrees."""

from collections import Counter, deque

from pipeline.contract.generator import LOOK_ALIKE, TWIN
from pipeline.stages.climb.goals import FirstFit
from pipeline.stages.climb.scheduler import Scheduler

IDLE_SHARE_IF_ALIKE, IDLE_SHARE_OTHERWISE = 1 / 5, 1 / 2
"""The share of the step budget that may pass without progress.

It is smaller when most refusals are look-alikes or twins, since then few new levels are left.
"""

SHARE_FOR_PACE = 1 / 8
"""The recent pace is measured over this share of the step budget."""
FEWEST_ALIKE_REFUSALS = 3
MOST_FRUITLESS_TASKS = 100
MIN_STEPS = 5_000
OPTIMISM = 3
"""A quota is too slow if it would not fill even at this many times its recent pace."""


class StallWatch:
    """Tells when the search for one quota has stalled, or is too slow to finish."""

    def __init__(self, budget: int, steps: int) -> None:
        self._budget, self._start, self._now = budget, steps, steps
        self._excused = 0
        self._state: object = None
        self._nearest: tuple[int, int] | None = None
        self._changed_at = steps
        self._finds_nothing_new = False
        self._missing: int | None = None
        self._gains: deque[int] = deque()
        """The step at which each recent level was gained."""
        self._refused, self._refused_before = Counter[str](), Counter[str]()

    @property
    def idle_steps(self) -> int:
        return self._now - self._changed_at

    @property
    def refusals(self) -> Counter[str]:
        """The refusals since a level was last gained, or all of them if there were none since."""
        return (self._refused - self._refused_before) or self._refused

    def excuse(self, steps: int) -> None:
        """Do not count these steps, because they were spent on avoiding twins."""
        self._excused += steps

    def observe(self, scheduler: Scheduler, goal: FirstFit) -> None:
        self._now = scheduler.steps - self._excused
        if scheduler.refused is not self._refused:
            self._refused, self._refused_before = scheduler.refused, Counter()
        self._finds_nothing_new = scheduler.fruitless_tasks >= MOST_FRUITLESS_TASKS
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
        if self._finds_nothing_new and self.idle_steps > MIN_STEPS:
            return True
        refusals = self._refused - self._refused_before
        look_alikes = refusals[LOOK_ALIKE] + refusals[TWIN]
        mostly_alike = look_alikes >= max(FEWEST_ALIKE_REFUSALS, refusals.total() / 2)
        return self.idle_steps > self._window(
            IDLE_SHARE_IF_ALIKE if mostly_alike else IDLE_SHARE_OTHERWISE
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
