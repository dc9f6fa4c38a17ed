"""Improve drafts and finish the best, until every tier's quotas are met or seen to be hopeless."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Quota, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.contract.tiers import hardest_first, hardest_tiers_first
from pipeline.core.progress import progress_bar
from pipeline.core.rng import Rng
from pipeline.core.values import UNBOUNDED
from pipeline.stages.climb.goals import FirstFit, Hardest, WithoutTwins
from pipeline.stages.climb.scheduler import Scheduler
from pipeline.stages.climb.selection import NOT_NEEDED, Selection
from pipeline.stages.climb.shortage import diagnose, shortage
from pipeline.stages.climb.stopping import StallWatch
from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.verify import verifying

log = logging.getLogger(__name__)

PROGRESS_LOG_SECONDS = 5
"""Without a progress bar, a long search logs its progress this often."""

TWIN_STEPS_PER_LEVEL = 500
"""Each missing level adds this many steps to the credit for avoiding twins."""
NEAR_GRADES = 3
"""A dropped level's replacement should be within this many grades of it."""


def climb(job: Job, swept: Result) -> Result:
    wanted = sum(tier.count for tier in job.generator.tiers)
    with progress_bar(job.title, "levels", wanted) as bar:
        climber = _Climber(job, swept.drafts, bar)
        for record in sorted(job.given.replaced, key=lambda each: each.draft.grade, reverse=True):
            climber.replace(record)
        # The hardest come first, so that common look-alikes cannot block rare levels.
        for tier in hardest_tiers_first(job.generator.tiers):
            climber.fill(tier)
    scheduler = climber.scheduler
    records = [record for chosen in climber.selection.records.values() for record in chosen]
    taken = len(scheduler.pool) + len(job.given.kept) + len(job.given.included)
    scheduler.dropped[NOT_NEEDED] += max(0, taken - len(records) - scheduler.dropped.total())
    return Result(
        Tally(taken, len(records), dict(+scheduler.dropped), scheduler.steps), records=records
    )


def _effort_to_pass(quota: Quota, swept: Sequence[Draft]) -> int:
    efforts = sorted(each.effort for each in swept if each.size == quota.size)
    if not quota.percentile or not efforts:
        return 0
    return efforts[len(efforts) * quota.percentile // 100] + 1


class _Climber:
    def __init__(self, job: Job, drafts: Sequence[Draft], bar: Any) -> None:
        self.selection, self.scheduler = Selection(job.generator, job.given), Scheduler(job, drafts)
        self._job, self._generator, self._swept, self._bar = job, job.generator, drafts, bar
        if job.head_start:
            self.selection.on_choice = partial(job.head_start.add, verifying(job))
        self._budget = job.generator.max_steps
        """The step at which climbing ends. Steps spent only on avoiding twins are added to it."""
        self._twin_credit = job.generator.twin_steps
        self._next_log_time = time.monotonic() + PROGRESS_LOG_SECONDS

    def fill(self, tier: Tier) -> None:
        if not tier.pattern:
            for quota in tier.quotas:
                self._meet(tier, quota)
            return
        alike = defaultdict[Quota, list[int]](list)
        for number in tier.open_places(self.selection.records[tier.name]):
            alike[tier.quota_at(number)].append(number)
        for place in hardest_first(alike):
            numbers = Rng(f"{self._job.seed} pattern {tier.name}").shuffled(alike[place])
            wanted = replace(place, count=len(numbers))
            shares = [] if place.high == UNBOUNDED else wanted.shared_evenly()[::-1]
            self._fill_places(tier, numbers, wanted, shares)

    def replace(self, dropped: PackedRecord) -> None:
        """Replace a dropped level with one of the same grade, or else a near grade, or else any."""
        tier = next(each for each in self._generator.tiers if each.name == dropped.tier)
        draft, (low, high) = dropped.draft, tier.band
        if tier.pattern:
            wanted = tier.quota_at(dropped.number)
        else:
            model = next((x for x in tier.quotas if x.size == draft.size), tier.quotas[-1])
            wanted = replace(model, low=low, high=high, count=1, distinct=False)
        near = [
            replace(
                wanted, low=max(wanted.low, draft.grade - x), high=min(wanted.high, draft.grade + x)
            )
            for x in (0, NEAR_GRADES)
        ]
        self._fill_places(tier, [dropped.number], wanted, [x for x in near if x.low <= x.high])

    def _fill_places(
        self, tier: Tier, numbers: list[int], wanted: Quota, preferred: list[Quota]
    ) -> None:
        """Find new levels for these places: those that are preferred, and then any of `wanted`."""
        records = self.selection.records[tier.name]
        first = len(records)
        roomy = replace(tier, count=self.selection.places_taken(tier) + len(numbers))

        def on_top(quota: Quota) -> Quota:
            held = self.selection.grades_held(tier, quota).total()
            return replace(
                quota, count=held + min(quota.count, first + len(numbers) - len(records))
            )

        for quota in preferred:
            if quota != wanted:
                self._try(replace(roomy, hardest=False), on_top(quota))
        self._meet(roomy, on_top(wanted))
        found = zip(records[first:], numbers, strict=False)
        records[first:] = [record._replace(number=number) for record, number in found]

    def _meet(self, tier: Tier, quota: Quota) -> None:
        if trouble := self._try(tier, quota):
            kind = self._job.puzzle.kind
            error = shortage(kind, self._generator, self.selection, tier, quota, *trouble)
            if not self._job.accepts_short:
                raise error
            log.warning("%s", error.cause)
            self.selection.leave_empty(tier, quota)

    def _try(self, tier: Tier, quota: Quota) -> tuple[str, str] | None:
        """Search for a quota's levels. Return the cause and the fix if it is not met."""
        generator = self._generator
        if not self.selection.missing(tier, quota):
            return None
        # Ask about one level only, since a part of the quota may still be possible.
        if trouble := generator.impossible(tier, replace(quota, count=1)):
            return trouble
        quota = replace(quota, min_effort=_effort_to_pass(quota, self._swept))
        parts = generator, self.selection, tier, quota
        watch = StallWatch(generator.max_steps, self.scheduler.steps)
        if tier.hardest:
            self._seek_hardest(Hardest(*parts))
            watch = StallWatch(generator.max_steps, self.scheduler.steps)
        elif generator.twins != "allow":
            trouble = self._seek_without_twins(WithoutTwins(*parts), watch)
        if self.selection.missing(tier, quota) and not (trouble and generator.twins == "never"):
            return self._seek_any(FirstFit(*parts), watch)
        return trouble

    def _seek_hardest(self, goal: Hardest) -> None:
        """Search with half of the remaining budget, or with all of it if there is only one tier."""
        share = 1 if len(self._generator.tiers) == 1 else 2
        last_step = self.scheduler.steps + (self._budget - self.scheduler.steps) // share
        watch = StallWatch(self._generator.max_steps, self.scheduler.steps)
        for _ in self._rounds(goal, until_full=False):
            watch.observe(self.scheduler, goal)
            if self.scheduler.steps >= last_step or watch.has_stalled():
                break
        while self.scheduler.advance(goal, may_climb=False):
            pass  # The hardest drafts are often the latest, and are still to be finished.
        self.scheduler.end(goal)

    def _seek_without_twins(self, goal: WithoutTwins, watch: StallWatch) -> tuple[str, str] | None:
        """Search for levels that have no twins.

        Under `avoid`, once twins could fill the quota, further steps are paid from the twin credit
        instead of the budget.
        """
        self._twin_credit += TWIN_STEPS_PER_LEVEL * goal.missing()
        avoiding, waited, missing = self._generator.twins == "avoid", 0, goal.missing()
        for steps in self._rounds(goal):
            if avoiding and goal.could_settle():
                self._budget += steps
                self._twin_credit -= steps
                waited = waited + steps if goal.missing() == missing else 0
                missing = goal.missing()
                watch.excuse(steps)
                if waited > self._twin_credit:  # A stalled quota leaves half of the credit.
                    break
            elif self._gives_up(goal, watch):
                break
        self._twin_credit = max(0, self._twin_credit)
        return self._end(goal, watch)

    def _seek_any(self, goal: FirstFit, watch: StallWatch) -> tuple[str, str] | None:
        for _ in self._rounds(goal):
            if self._gives_up(goal, watch):
                break
        return self._end(goal, watch)

    def _gives_up(self, goal: FirstFit, watch: StallWatch) -> bool:
        watch.observe(self.scheduler, goal)
        steps_left = self._budget - self.scheduler.steps
        too_slow = not self._job.accepts_short and watch.is_too_slow(goal.missing(), steps_left)
        return too_slow or watch.has_stalled()

    def _end(self, goal: FirstFit, watch: StallWatch) -> tuple[str, str] | None:
        """Close the goal. Return the cause and the fix if it was missed."""
        self.scheduler.end(goal)
        if not self.selection.missing(goal.tier, goal.quota):
            return None
        return diagnose(
            self._job, self.scheduler, goal, watch, self.scheduler.steps >= self._budget
        )

    def _rounds(self, goal: FirstFit, until_full: bool = True) -> Iterator[int]:
        """Advance the scheduler, and yield the steps that each task took."""
        scheduler, found = self.scheduler, len(self.selection) + goal.missing()
        scheduler.begin(goal)
        while goal.missing() or not until_full:
            before = scheduler.steps
            if not scheduler.advance(goal, may_climb=scheduler.steps < self._budget):
                return
            self._show_progress(goal, found - goal.missing())
            yield scheduler.steps - before

    def _show_progress(self, goal: FirstFit, levels: int) -> None:
        bar, quota = self._bar, goal.quota
        if bar.disable and time.monotonic() < self._next_log_time:
            return
        generator, nearest = self._generator, self.scheduler.nearest
        if goal.tier.hardest:
            text = f"the best so far is {generator.describe_draft(nearest)}" if nearest else ""
        else:
            found = f"{quota.count - goal.missing():,} of {quota.count:,}"
            text = f"{found} {generator.describe(quota)}"
        text = f"{goal.tier.name}: {text}, {self.scheduler.steps:,} steps"
        if bar.disable:
            self._next_log_time = time.monotonic() + PROGRESS_LOG_SECONDS
            wanted = sum(tier.count for tier in generator.tiers)
            log.info("%s: %s; %s", self._job.title, f"{levels:,} of {wanted:,} in all", text)
        bar.set_postfix_str(text, refresh=False)
        bar.update(levels - bar.n)
