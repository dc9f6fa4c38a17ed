"""Planning the climb's tasks, and collecting what they find.

Tasks are collected in the order planned, with a fixed number (`lookahead`) under way. What is
planned next therefore never depends on which worker was quickest, or on how many there are.
"""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import partial

from pipeline.contract.generator import Constraints, Draft, Outcome, Quota
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.stages.climb.goals import Finished, FirstFit
from pipeline.stages.climb.pool import Pool
from pipeline.stages.climb.selection import NOT_NEEDED
from pipeline.stages.job import AnyGenerator, Job
from pipeline.stages.place import place_some
from pipeline.stages.sweep import grade_some
from pipeline.workers import Task

log = logging.getLogger(__name__)

SPARE_DRAFTS = 2
"""Finish this many more drafts than are missing, since some fail and workers would stand idle."""

CLIMBS_PER_TASK = 2
MOST_FINISHES_PER_TASK = 16
DRAFTS_COMPARED = 4
"""Compare this many drafts, and finish the one with the fewest twins."""
FRESH_DRAFTS = 50
"""When no draft is left to climb from, a fresh start places this many random ones."""
MOST_FRUITLESS_STARTS = 20
"""Give up on a size after this many fresh starts, if no draft of it has ever been kept."""


class Scheduler:
    def __init__(self, job: Job, drafts: Iterable[Draft]) -> None:
        self.steps = 0
        self.dropped = Counter[str]()
        self.refused = Counter[str]()
        """Why drafts and levels in the present quota's band did not serve it."""
        self.nearest: Draft | None = None
        """The draft that has come nearest to the present quota."""
        self.nearest_distance: tuple[int, int] | None = None
        self.fruitless_tasks = 0
        """How many climbs and fresh starts in a row have found only known drafts."""
        self.pool = Pool(job.generator.new_index())
        self._job, self._generator, self._constraints = (
            job,
            job.generator.for_workers(),
            Constraints(),
        )
        self.pool.add(drafts, self._constraints.misfit)
        self._spare: list[Finished] = []
        self._set_aside: list[Draft] = []
        self._fresh_starts = Counter[Size]()
        self._planned = 0
        self._under_way: deque[tuple[Task[Outcome], list[Draft]]] = deque()
        """Each task, with the drafts that it is finishing."""

    def begin(self, goal: FirstFit) -> None:
        """Start on a goal, and offer it the finished levels that earlier goals did not take."""
        self.refused, self.nearest, self.fruitless_tasks = Counter(), None, 0
        if goal.quota.constraints != self._constraints:
            self._constraints = goal.quota.constraints
            self.pool.recompute_penalties(self._constraints.misfit)
        self._note_nearest(goal, self.pool.best_of_each_grade(goal.quota.size))
        fitting = [level for level in self._spare if goal.quota.admits(level.draft)]
        self._spare = [level for level in self._spare if not goal.quota.admits(level.draft)]
        for level in sorted(fitting, key=lambda level: goal.twins(level.draft)):
            self._offer(goal, level)

    def end(self, goal: FirstFit) -> None:
        self._spare += goal.close()
        self.pool.put_back(self._set_aside)
        self._set_aside = []

    def advance(self, goal: FirstFit, may_climb: bool) -> bool:
        """Plan more tasks and collect the oldest. Return False if there is nothing to do."""
        while len(self._under_way) < self._job.lookahead and self._plan(goal, may_climb):
            self._planned += 1
        if not self._under_way:
            return False
        outcome = self._under_way.popleft()[0]()
        self.steps += outcome.steps
        self.dropped += outcome.dropped
        self.refused += outcome.dropped
        levels = [Finished(each, self._job.generator.draft_of(each)) for each in outcome.records]
        unwanted = [level.draft for level in levels if self._offer(goal, level)]
        known = len(self.pool)
        self.pool.add(outcome.drafts, self._constraints.misfit)
        if outcome.drafts:
            self.fruitless_tasks = self.fruitless_tasks + 1 if len(self.pool) == known else 0
        self.pool.add(unwanted, self._constraints.misfit, finished=True)
        self._note_nearest(goal, outcome.drafts)
        return True

    def nothing_is_kept(self, size: Size) -> bool:
        """Whether random drafts of this size keep being dropped, so that no climb can start."""
        return not self.pool.has(size) and self._fresh_starts[size] >= MOST_FRUITLESS_STARTS

    def _offer(self, goal: FirstFit, level: Finished) -> str | None:
        if reason := goal.offer(level):
            self._spare.append(level)
            self._refuse(reason)
        return reason

    def _refuse(self, reason: str) -> None:
        if reason != NOT_NEEDED:
            self.dropped[reason] += 1
            self.refused[reason] += 1

    def _note_nearest(self, goal: FirstFit, drafts: Iterable[Draft]) -> None:
        def distance(draft: Draft) -> tuple[int, int]:
            lacking = max(0, goal.aim.min_effort - draft.effort)
            return goal.aim.gap(draft.grade) + self._constraints.misfit(draft), lacking

        known = [self.nearest] if self.nearest else []
        known += [draft for draft in drafts if draft.size == goal.quota.size]
        known.sort(key=lambda draft: draft.grade, reverse=True)
        self.nearest = min(known, key=distance, default=None)
        self.nearest_distance = distance(self.nearest) if self.nearest else None

    def _plan(self, goal: FirstFit, may_climb: bool) -> bool:
        generator, rng = self._generator, f"{self._job.seed} climb {self._planned}"
        finishing = [draft for _, drafts in self._under_way for draft in drafts]
        wanted = goal.wanted() + SPARE_DRAFTS - len(finishing)
        if wanted <= 0:
            return False
        held = goal.grades_held() + Counter(draft.grade for draft in finishing)
        ready: list[Draft] = []
        for _ in range(min(MOST_FINISHES_PER_TASK, 1 + 2 * wanted // self._job.lookahead, wanted)):
            if draft := self._to_finish(goal, held):
                ready.append(draft)
                held[draft.grade] += 1
        if ready:
            task = partial(finish_some, generator, ready, goal.quota, rng)
        elif not may_climb or self.nothing_is_kept(goal.quota.size):
            return False
        elif starts := self._to_climb(goal):
            task = partial(climb_from, generator, starts, goal.aim, rng)
        else:
            self._fresh_starts[goal.quota.size] += 1
            task = partial(start_afresh, generator, goal.quota.size, rng)
        self._under_way.append((self._job.journal.submit(task), ready))
        return True

    def _to_climb(self, goal: FirstFit) -> list[Draft]:
        starts = (self.pool.to_climb(goal.aim, goal.penalty) for _ in range(CLIMBS_PER_TASK))
        return [start for start in starts if start]

    def _to_finish(self, goal: FirstFit, held: Counter[int]) -> Draft | None:
        """Pick the next draft to finish, from those that already meet the quota."""
        quota = goal.quota
        grades = [
            each
            for each in self.pool.unfinished_grades(quota)
            if not (quota.distinct and held[each])
        ]
        for grade in sorted(grades, key=lambda grade: goal.urgency(grade, held)):
            compared: list[tuple[int, Draft]] = []
            for draft in self.pool.take_unfinished(quota.size, grade):
                if reason := (goal.rules_out(draft) if quota.admits(draft) else NOT_NEEDED):
                    self._set_aside.append(draft)
                    self._refuse(reason)
                    continue
                compared.append((goal.twins(draft), draft))
                if compared[-1][0] == 0 or len(compared) == DRAFTS_COMPARED:
                    break
            if compared:
                best, *others = (draft for _, draft in sorted(compared))
                self.pool.put_back(others)
                return best
        return None


def finish_some(
    generator: AnyGenerator, drafts: Sequence[Draft], quota: Quota, rng_name: str
) -> Outcome:
    rng = Rng(rng_name)
    outcome = Outcome.total(generator.finish(draft, quota, rng) for draft in drafts)
    log.debug("finished %d of %d: %s", len(outcome.records), len(drafts), dict(outcome.dropped))
    return outcome


def climb_from(
    generator: AnyGenerator, starts: Sequence[Draft], quota: Quota, rng_name: str
) -> Outcome:
    rng = Rng(rng_name)
    outcome = Outcome.total(generator.climb(start, quota, rng) for start in starts)
    reached = sorted({draft.grade for draft in outcome.drafts})
    log.debug("climbed from grades %s to %s", [start.grade for start in starts], reached)
    return outcome


def start_afresh(generator: AnyGenerator, size: Size, rng_name: str) -> Outcome:
    orders = [(size, f"{rng_name} {number}") for number in range(FRESH_DRAFTS)]
    graded = grade_some(generator, place_some(generator, orders).drafts)
    return Outcome(graded.drafts, steps=graded.steps)
