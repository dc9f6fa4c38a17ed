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

from pipeline.dice import Dice
from pipeline.progress import progress_bar
from pipeline.puzzle import Draft, Outcome, Puzzle, Quota, Row, Tier
from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.place import place_some
from pipeline.stages.pool import Pool
from pipeline.stages.shelf import Shelf
from pipeline.stages.sweep import sweep_some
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


def climb(job: Job, swept: list[Row]) -> Result:
    drafts = [Draft(**row) for row in swept]
    search = Search(job, drafts)
    wanted = sum(tier.count for tier in job.puzzle.tiers)
    next_word = time.monotonic() + QUIET_SECONDS
    with progress_bar(job.title, "levels", wanted) as bar:
        for tier, quota in search.shelf.quotas():
            aim = replace(quota, min_effort=_effort_to_pass(quota, drafts))
            while search.shelf.missing(tier, aim):
                search.advance(tier, aim)
                if bar.disable and time.monotonic() > next_word:
                    next_word += QUIET_SECONDS
                    spent = f"{search.steps:,} of {job.puzzle.max_steps:,} steps spent"
                    log.info("%s: looking for %s; %s", job.title, job.puzzle.describe(aim), spent)
                bar.set_postfix_str(f"{search.steps:,} steps", refresh=False)
                bar.update(sum(map(len, search.shelf.rows.values())) - bar.n)
    rows = [row for rows in search.shelf.rows.values() for row in rows]
    taken = len(search.pool) + len(job.heritage.kept)
    search.dropped["not needed"] += max(0, taken - len(rows) - search.dropped.total())
    return Result(rows, Tally(taken, len(rows), dict(+search.dropped), search.steps))


def _effort_to_pass(quota: Quota, swept: list[Draft]) -> int:
    efforts = sorted(each.effort for each in swept if each.size == quota.size)
    if not quota.percentile or not efforts:
        return 0
    return efforts[len(efforts) * quota.percentile // 100] + 1


class Search:
    def __init__(self, job: Job, drafts: list[Draft]) -> None:
        self.shelf = Shelf(job.puzzle, job.heritage)
        self.pool = Pool(job.puzzle.crowd())
        self.pool.add(drafts)
        self.steps = 0
        self.dropped = Counter[str]()
        self._job = job
        self._fresh_starts = Counter[str]()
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
        for row in outcome.rows:
            if refusal := self.shelf.offer(row, tier, quota):
                self.dropped[refusal] += 1
                self.pool.add([self._job.puzzle.draft_of(row)])

    def _plan(self, tier: Tier, quota: Quota) -> bool:
        puzzle, dice = self._job.puzzle, f"{self._job.seed} climb {self._planned}"
        promised = [draft for _, drafts in self._under_way for draft in drafts]
        wanted = self.shelf.missing(tier, quota) + SPARE - len(promised)
        if wanted <= 0:
            return False
        held = self.shelf.grades_held(tier, quota) + Counter(draft.grade for draft in promised)
        ready: list[Draft] = []
        for _ in range(min(MOST_FINISHED_TOGETHER, 1 + 2 * wanted // self._job.lookahead, wanted)):
            if draft := self.pool.to_finish(quota, held, self._is_look_alike):
                ready.append(draft)
                held[draft.grade] += 1
        if ready:
            task = partial(finish_some, puzzle, ready, dice)
        elif self.steps >= puzzle.max_steps or self._is_hopeless(quota.size):
            return False
        elif starts := [*filter(None, map(self.pool.to_climb, [quota] * CLIMBED_TOGETHER))]:
            task = partial(climb_from, puzzle, starts, quota, dice)
        else:
            self._fresh_starts[quota.size] += 1
            task = partial(start_afresh, puzzle, quota.size, dice)
        self._under_way.append((self._job.journal.submit(task), ready))
        return True

    def _is_hopeless(self, size: str) -> bool:
        return not self.pool.has(size) and self._fresh_starts[size] >= MOST_FRUITLESS_STARTS

    def _is_look_alike(self, draft: Draft) -> bool:
        repeats = self.shelf.repeats(draft)
        self.dropped["look-alike"] += repeats
        return repeats

    def _give_up(self, tier: Tier, quota: Quota) -> Exception:
        puzzle = self._job.puzzle
        if self._is_hopeless(quota.size):
            tried = puzzle.placements + MOST_FRUITLESS_STARTS * FRESH_DRAFTS
            cause, key = f"the sweep kept none of {tried:,} random ones", "placements"
        else:
            cause, key = f"the search has spent its {puzzle.max_steps:,} steps", "max_steps"
        mend = f"Ask less of the tier, raise {puzzle.kind}.search.{key}, or {puzzle.advice}."
        return self.shelf.shortage(tier, quota, cause, mend)


def finish_some(puzzle: Puzzle, drafts: Sequence[Draft], dice_name: str) -> Outcome:
    dice = Dice(dice_name)
    outcome = Outcome.total(puzzle.finish(draft, dice) for draft in drafts)
    log.debug("finished %d of %d: %s", len(outcome.rows), len(drafts), dict(outcome.dropped))
    return outcome


def climb_from(puzzle: Puzzle, starts: Sequence[Draft], quota: Quota, dice_name: str) -> Outcome:
    dice = Dice(dice_name)
    outcome = Outcome.total(puzzle.climb(start, quota, dice) for start in starts)
    reached = sorted({draft.grade for draft in outcome.drafts})
    log.debug("climbed from grades %s to %s", [start.grade for start in starts], reached)
    return outcome


def start_afresh(puzzle: Puzzle, size: str, dice_name: str) -> Outcome:
    orders = [(size, f"{dice_name} {number}") for number in range(FRESH_DRAFTS)]
    swept = sweep_some(puzzle, place_some(puzzle, orders).drafts)
    return Outcome(swept.drafts, steps=swept.steps)
