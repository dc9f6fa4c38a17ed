"""Planning the climb's tasks, and collecting what they find.

Tasks are collected in the order planned, with a fixed number (`lookahead`) under way. What is
planned next therefore never depends on which worker was quickest, or on how many there are.
"""

import logging
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import Constraints, Finished, Quota, TaskResult
from pipeline.contract.packed import PackedRecord
from pipeline.core.rng import Rng
from pipeline.stages.climb.goals import FirstFit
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
"""Give up on a frame after this many fresh starts, if no draft of it has ever been kept."""
CLIMBS_PER_LEVEL = 10
"""In mixing frames, this many tasks of climbing count as one level, so a hard frame gives way."""


class _Spare(NamedTuple):
    record: PackedRecord
    finished_for: Constraints
    refusal: str | None = None


class _Planned(NamedTuple):
    wait: Task[TaskResult]
    finishing: list[Draft]
    constraints: Constraints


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
        self.pool = Pool(job.generator.new_index(), job.generator.frame_of)
        self._job, self._generator = job, job.generator.for_workers()
        self._constraints = Constraints()
        self.pool.add(drafts, self._constraints.misfit)
        self._spare: list[_Spare] = []
        self._set_aside: list[Draft] = []
        self._fresh_starts = Counter[Frame]()
        self._climbs = Counter[Frame]()
        """The tasks that have climbed towards the present quota."""
        self._planned = 0
        self._under_way: deque[_Planned] = deque()

    def begin(self, goal: FirstFit) -> None:
        """Start on a goal, and offer it the finished levels that earlier goals did not take."""
        self.refused, self.nearest, self.fruitless_tasks = Counter(), None, 0
        self._climbs.clear()
        if goal.quota.constraints != self._constraints:
            self._constraints = goal.quota.constraints
            self.pool.recompute_penalties(self._constraints.misfit)
        for frame in goal.quota.frames:
            self._note_nearest(goal, self.pool.best_of_each_grade(frame))
        fitting = [level for level in self._spare if goal.quota.admits(level.record.draft)]
        self._spare = [level for level in self._spare if not goal.quota.admits(level.record.draft)]
        for level in sorted(fitting, key=lambda level: goal.twins(level.record.draft)):
            self._offer(goal, level)

    def end(self, goal: FirstFit) -> None:
        self._spare += [_Spare(record, goal.quota.constraints) for record in goal.close()]
        self.pool.put_back(self._set_aside)
        self._set_aside = []

    def advance(self, goal: FirstFit, may_climb: bool) -> bool:
        """Plan more tasks and collect the oldest. Return False if there is nothing to do."""
        while len(self._under_way) < self._job.lookahead and self._plan(goal, may_climb):
            self._planned += 1
        if not self._under_way:
            return False
        wait, _, constraints = self._under_way.popleft()
        result = wait()
        self.steps += result.steps
        self.dropped += result.dropped
        self.refused += result.dropped
        levels = [_Spare(record, constraints, refusal) for record, refusal in result.finished]
        unwanted = [level.record.draft for level in levels if self._offer(goal, level)]
        known = len(self.pool)
        self.pool.add(result.drafts, self._constraints.misfit)
        if result.drafts:
            self.fruitless_tasks = self.fruitless_tasks + 1 if len(self.pool) == known else 0
        self.pool.add(unwanted, self._constraints.misfit, finished=True)
        self._note_nearest(goal, result.drafts)
        return True

    def nothing_is_kept(self, frame: Frame) -> bool:
        """Whether random drafts in this frame keep being dropped, so that no climb can start."""
        return not self.pool.has(frame) and self._fresh_starts[frame] >= MOST_FRUITLESS_STARTS

    def _offer(self, goal: FirstFit, level: _Spare) -> str | None:
        record, finished_for, unfit = level
        if (constraints := goal.quota.constraints) != finished_for:
            unfit = NOT_NEEDED
            if constraints.accepts_finishing_of(finished_for):
                unfit = constraints.refusal(record.unpacked(self._job.puzzle.record))
        if record.id in self._job.given.dropped_ids:
            unfit = NOT_NEEDED
        if reason := goal.offer(record, unfit):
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
        frames = goal.quota.frames
        known += [draft for draft in drafts if self._generator.frame_of(draft) in frames]
        known.sort(key=lambda draft: draft.grade, reverse=True)
        self.nearest = min(known, key=distance, default=None)
        self.nearest_distance = distance(self.nearest) if self.nearest else None

    def _plan(self, goal: FirstFit, may_climb: bool) -> bool:
        generator, rng = self._generator, f"{self._job.seed} climb {self._planned}"
        finishing = [draft for task in self._under_way for draft in task.finishing]
        wanted = goal.wanted() + SPARE_DRAFTS - len(finishing)
        if wanted <= 0:
            return False
        held = goal.grades_held() + Counter(draft.grade for draft in finishing)
        batch = min(MOST_FINISHES_PER_TASK, 1 + 2 * wanted // self._job.lookahead, wanted)
        for frame in self._neediest_first(goal, finishing):
            ready: list[Draft] = []
            while len(ready) < batch and (draft := self._to_finish(goal, frame, held)):
                ready.append(draft)
                held[draft.grade] += 1
            if ready:
                task = partial(finish_some, generator, ready, goal.quota, rng)
            elif may_climb and not self.nothing_is_kept(frame):
                task = self._climbing_task(goal, frame, rng)
            else:
                continue
            wait = self._job.journal.submit(task)
            self._under_way.append(_Planned(wait, ready, goal.quota.constraints))
            return True
        return False

    def _neediest_first(self, goal: FirstFit, finishing: list[Draft]) -> list[Frame]:
        """The quota's frames, beginning with the one of which the tier has fewest levels."""
        if len(frames := goal.quota.frames) == 1:
            return frames
        held = goal.frames_held() + Counter(map(self._generator.frame_of, finishing))
        return sorted(frames, key=lambda x: held[x] * CLIMBS_PER_LEVEL + self._climbs[x])

    def _climbing_task(self, goal: FirstFit, frame: Frame, rng: str) -> "partial[TaskResult]":
        self._climbs[frame] += 1
        picks = (self.pool.to_climb(frame, goal.aim, goal.penalty) for _ in range(CLIMBS_PER_TASK))
        if starts := [start for start in picks if start]:
            return partial(climb_from, self._generator, starts, goal.aim, rng)
        self._fresh_starts[frame] += 1
        return partial(start_afresh, self._generator, frame, rng)

    def _to_finish(self, goal: FirstFit, frame: Frame, held: Counter[int]) -> Draft | None:
        """Pick the next draft to finish, from those that already meet the quota."""
        quota = goal.quota
        grades = [
            each
            for each in self.pool.unfinished_grades(frame, quota)
            if not (quota.distinct and held[each])
        ]
        for grade in sorted(grades, key=lambda grade: goal.urgency(grade, held)):
            compared: list[tuple[int, Draft]] = []
            for draft in self.pool.take_unfinished(frame, grade):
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
) -> TaskResult:
    rng = Rng(rng_name)
    result = TaskResult.total(generator.finish(draft, quota, rng) for draft in drafts)
    log.debug("finished %d of %d: %s", len(result.records), len(drafts), dict(result.dropped))
    finished = [
        Finished(PackedRecord.of(each, generator.draft_of(each)), quota.constraints.refusal(each))
        for each in result.records
    ]
    return replace(result, records=[], finished=finished)


def climb_from(
    generator: AnyGenerator, starts: Sequence[Draft], quota: Quota, rng_name: str
) -> TaskResult:
    rng = Rng(rng_name)
    result = TaskResult.total(generator.climb(start, quota, rng) for start in starts)
    reached = sorted({draft.grade for draft in result.drafts})
    log.debug("climbed from grades %s to %s", [start.grade for start in starts], reached)
    return result


def start_afresh(generator: AnyGenerator, frame: Frame, rng_name: str) -> TaskResult:
    orders = [(frame, f"{rng_name} {number}") for number in range(FRESH_DRAFTS)]
    graded = grade_some(generator, place_some(generator, orders).drafts)
    return TaskResult(graded.drafts, steps=graded.steps)
