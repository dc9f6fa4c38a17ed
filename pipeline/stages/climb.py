"""Improve drafts and finish the best, until every tier's quotas are met.

Tasks are planned in one place and collected in the order planned, a fixed number behind. What
is planned next therefore never depends on which worker was quickest, or on how many there are.
"""

import logging
import time
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pipeline.core.progress import progress_bar
from pipeline.core.rng import Rng
from pipeline.core.search import Draft, Outcome, Quota, Tier
from pipeline.core.values import Size
from pipeline.stages.job import AnyGenerator, Job, Result, Tally
from pipeline.stages.place import place_some
from pipeline.stages.pool import Pool
from pipeline.stages.selection import Selection
from pipeline.stages.sweep import grade_some
from pipeline.workers import Task

log = logging.getLogger(__name__)

QUIET_SECONDS = 15
"""Where no bar shows, a long search says this often that it is alive."""

SPARE = 2
"""Drafts finished beyond what is missing: some will fail, and workers would stand idle."""

CLIMBED_TOGETHER = 2
MOST_FINISHED_TOGETHER = 16
FRESH_DRAFTS = 50
MOST_FRUITLESS_STARTS = 20


def climb(job: Job, swept: Result) -> Result:
    drafts = list(swept.drafts)
    search = Search(job, drafts)
    wanted = sum(tier.count for tier in job.generator.tiers)
    next_word = time.monotonic() + QUIET_SECONDS
    with progress_bar(job.title, "levels", wanted) as bar:
        for tier, quota in search.selection.quotas():
            aim = replace(quota, min_effort=_effort_to_pass(quota, drafts))
            while search.selection.missing(tier, aim):
                search.advance(tier, aim)
                if bar.disable and time.monotonic() > next_word:
                    next_word += QUIET_SECONDS
                    spent = f"{search.steps:,} of {job.generator.max_steps:,} steps spent"
                    log.info(
                        "%s: looking for %s; %s", job.title, job.generator.describe(aim), spent
                    )
                bar.set_postfix_str(f"{search.steps:,} steps", refresh=False)
                bar.update(sum(map(len, search.selection.records.values())) - bar.n)
    records = [record for records in search.selection.records.values() for record in records]
    taken = len(search.pool) + len(job.given.kept)
    search.dropped["not needed"] += max(0, taken - len(records) - search.dropped.total())
    return Result(Tally(taken, len(records), dict(+search.dropped), search.steps), records=records)


def _effort_to_pass(quota: Quota, swept: list[Draft]) -> int:
    efforts = sorted(each.effort for each in swept if each.size == quota.size)
    if not quota.percentile or not efforts:
        return 0
    return efforts[len(efforts) * quota.percentile // 100] + 1


class Search:
    def __init__(self, job: Job, drafts: list[Draft]) -> None:
        self.selection = Selection(job)
        self.pool = Pool(job.generator.new_index())
        self.pool.add(drafts)
        self.steps = 0
        self.dropped = Counter[str]()
        self._job = job
        self._fresh_starts = Counter[Size]()
        self._planned = 0
        self._under_way: deque[tuple[Task[Outcome], list[Draft]]] = deque()
        """Each task, with the drafts that it is finishing."""

    def advance(self, tier: Tier, quota: Quota) -> None:
        """Top up the tasks under way, and collect the oldest."""
        while len(self._under_way) < self._job.lookahead and self._plan(tier, quota):
            self._planned += 1
        if not self._under_way:
            raise self._give_up(tier, quota)
        outcome = self._under_way.popleft()[0]()
        self.steps += outcome.steps
        self.dropped += outcome.dropped
        self.pool.add(outcome.drafts)
        for record in outcome.records:
            if refusal := self.selection.offer(record, tier, quota):
                self.dropped[refusal] += 1
                self.pool.add([self._job.generator.draft_of(record)])

    def _plan(self, tier: Tier, quota: Quota) -> bool:
        generator, rng = self._job.generator, f"{self._job.seed} climb {self._planned}"
        promised = [draft for _, drafts in self._under_way for draft in drafts]
        wanted = self.selection.missing(tier, quota) + SPARE - len(promised)
        if wanted <= 0:
            return False
        held = self.selection.grades_held(tier, quota) + Counter(draft.grade for draft in promised)
        ready: list[Draft] = []
        for _ in range(min(MOST_FINISHED_TOGETHER, 1 + 2 * wanted // self._job.lookahead, wanted)):
            if draft := self.pool.to_finish(quota, held, self._is_look_alike):
                ready.append(draft)
                held[draft.grade] += 1
        if ready:
            task = partial(finish_some, generator, ready, rng)
        elif self.steps >= generator.max_steps or self._is_hopeless(quota.size):
            return False
        elif starts := [*filter(None, map(self.pool.to_climb, [quota] * CLIMBED_TOGETHER))]:
            task = partial(climb_from, generator, starts, quota, rng)
        else:
            self._fresh_starts[quota.size] += 1
            task = partial(start_afresh, generator, quota.size, rng)
        self._under_way.append((self._job.journal.submit(task), ready))
        return True

    def _is_hopeless(self, size: Size) -> bool:
        return not self.pool.has(size) and self._fresh_starts[size] >= MOST_FRUITLESS_STARTS

    def _is_look_alike(self, draft: Draft) -> bool:
        repeats = self.selection.repeats(draft)
        self.dropped["look-alike"] += repeats
        return repeats

    def _give_up(self, tier: Tier, quota: Quota) -> Exception:
        generator = self._job.generator
        if self._is_hopeless(quota.size):
            tried = generator.placements + MOST_FRUITLESS_STARTS * FRESH_DRAFTS
            cause, key = f"the sweep kept none of {tried:,} random ones", "placements"
        else:
            cause, key = f"the search has spent its {generator.max_steps:,} steps", "max_steps"
        kind = self._job.puzzle.kind
        mend = f"ask less of the tier, raise {kind}.search.{key}, or {generator.advice}"
        return self.selection.shortage(tier, quota, cause, mend)


def finish_some(generator: AnyGenerator, drafts: Sequence[Draft], rng_name: str) -> Outcome:
    rng = Rng(rng_name)
    outcome = Outcome.total(generator.finish(draft, rng) for draft in drafts)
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
    swept = grade_some(generator, place_some(generator, orders).drafts)
    return Outcome(swept.drafts, steps=swept.steps)
