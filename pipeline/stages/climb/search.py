"""The search for one need: when to stop, and how much to order until then, counted in steps."""

from collections import Counter
from dataclasses import replace
from math import ceil

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Order, TaskResult, Variety
from pipeline.contract.tiers import apportion
from pipeline.core.values import UNBOUNDED
from pipeline.stages.climb.choosing import Choice
from pipeline.stages.job import AnyGenerator
from pipeline.stages.needs import Need

ORDERS_FOR_HARDEST = 8
SURPLUS_POWER = 1.25
"""The last places take more finds than the first did, so the average is raised to this power."""
PLACES_PER_SPARE = 50
"""Later rounds order some spare levels, or a large need would end in many small rounds."""
MOST_GROWTH = 4
"""A round takes at most this many times the steps so far, or half while nothing is found."""
ORDERS_FOR_A_WISH = 5
"""A wish that has a lesser one to fall back on may go this many orders without progress."""
PATIENCE, PATIENCE_IF_REFUSED, MANY_REFUSALS = 1 / 2, 1 / 20, 300
"""The share of the budget that may pass without progress, and the share after many refusals."""
REFUSALS_PER_FIND = 1000
OPTIMISM = 3
"""A need is too slow if it would not fill even at this many times its last round's pace."""


class Search:
    def __init__(self, need: Need, generator: AnyGenerator) -> None:
        self.need, self._generator, self.aim = need, generator, need.quotas[0]
        self.steps, self.refused = 0, Counter[str]()
        self.nearest: Draft | None = None
        self.trouble: str | None = None
        """Why the search has been given up."""
        self.avoids_twins = False
        """Whether the need is filled, though with twins, so that `twin_steps` pays."""
        self._rank = self._finds = self._idle_steps = self._idle_refusals = 0
        self._best: tuple[object, ...] = ()
        self._last_round = 0, 0
        """The steps, and the unfilled places, when the last round began."""

    def note(self, found: TaskResult) -> None:
        finds = sum(map(self.aim.admits, found.drafts))
        self.steps, self._finds = self.steps + found.steps, self._finds + finds
        self.refused += found.dropped
        self._idle_steps += found.steps
        self._idle_refusals += finds + found.dropped.total()
        self.nearest = self.aim.nearer(self.nearest, found.nearest)

    def next_orders(self, choice: Choice, twin_credit: int, turn: int) -> list[Order]:
        """Order what the choice lacks. `turn` says which of the frames is next."""
        need, ranks = self.need, list(choice.picks[self.need].values())
        wish, unfilled = need.wishes[self._rank], len(need.numbers) - len(ranks)
        unmet = unfilled + sum(rank > self._rank for rank in ranks)
        # A tier of the hardest levels is first filled like any other, and then improved.
        improves = need.tier.hardest and not unfilled
        grades = sorted(choice.grades[need.tier.name].elements()) if improves else []
        self.aim = replace(wish, low=UNBOUNDED, high=UNBOUNDED) if improves else wish
        self.avoids_twins = len(need.wishes) in ranks and not (unfilled or improves)
        gaps = self.aim.distance(self.nearest) if self.nearest else (UNBOUNDED,)
        progress = (-unfilled, grades, -unmet, [-gap for gap in gaps])
        if progress > self._best or not (unmet or improves):
            self._best, self._idle_steps, self._idle_refusals = progress, 0, 0
        if self.trouble or not (unmet or improves):
            return []
        impossible = self._generator.impossible(replace(need.tier, count=1), replace(wish, count=1))
        patience_left = self._patience() - self._idle_steps
        if need.wishes[self._rank + 1 :] and (impossible or patience_left <= 0):
            self._rank, self._best = self._rank + 1, ()
            return self.next_orders(choice, twin_credit, turn)
        steps = twin_credit
        if not self.avoids_twins:
            self.trouble = impossible or self._why_to_stop(unfilled)
            steps = (
                0 if self.trouble else min(self._generator.max_steps - self.steps, patience_left)
            )
        self._last_round = self.steps, unfilled
        return self._orders(choice, unfilled or unmet, steps, turn) if steps > 0 else []

    def _patience(self) -> int:
        """The steps that may pass without progress."""
        budget, fruitful = self._generator.max_steps, self.steps - self._idle_steps
        patience = PATIENCE * budget
        if self.need.wishes[self._rank + 1 :]:
            least = ORDERS_FOR_A_WISH * self._generator.steps_per_order(self.aim)
            patience = min(patience / 2, max(least, fruitful))
        elif self._idle_refusals >= MANY_REFUSALS and self.aim.low != UNBOUNDED:
            patience = min(patience, max(PATIENCE_IF_REFUSED * budget, fruitful))
        return ceil(patience)

    def _why_to_stop(self, unfilled: int) -> str | None:
        budget = self._generator.max_steps
        steps_before, unfilled_before = self._last_round
        steps_per_pick = (self.steps - steps_before) / max(1, 1 + unfilled_before - unfilled)
        if self.steps >= budget:
            return f"the search has spent its {budget:,} steps"
        if self._idle_steps >= self._patience():
            return f"the search has found nothing new in {self._idle_steps:,} steps"
        is_futile = max(self.refused.values(), default=0) > REFUSALS_PER_FIND * (self._finds + 1)
        if is_futile and self.steps >= PATIENCE_IF_REFUSED * budget:
            return "nearly all that the search finds is refused"
        if unfilled > 10 and unfilled * steps_per_pick > OPTIMISM * (budget - self.steps):
            return "new ones have become too rare for the tier to fill"
        return None

    def _orders(self, choice: Choice, missing: int, most_steps: int, turn: int) -> list[Order]:
        """Cut the work by its size alone, so that the levels never depend on the workers."""
        tier, aim, held = self.need.tier, self.aim, choice.grades[self.need.tier.name]
        frames = aim.frames if self._rank else choice.frames[self.need] or aim.frames
        # A climb towards the top of a tier's band passes the tier's easier levels on its way.
        floor = aim.low if tier.pattern or aim.low == aim.high else tier.band.low
        if choice.lacks_grades(self.need):
            lacking = [x for x in range(aim.low, aim.high + 1) if not held[x]][: 2 * missing]
            aim = self.aim = replace(aim, low=lacking[0], high=lacking[-1])
        finds_per_place = max(1, (self._finds + 1) / (len(self.need.numbers) - missing + 1))
        spare = ceil(len(self.need.numbers) / PLACES_PER_SPARE) if self.steps else 0
        count = ceil(missing * finds_per_place**SURPLUS_POWER) + spare
        growth = min(count / (self._finds + 1), (self._finds + 1) / 2, MOST_GROWTH)
        per_order = self._generator.steps_per_order(aim)
        tasks = max(ceil(min(growth * self.steps, most_steps) / per_order), min(count, len(frames)))
        if aim.low == UNBOUNDED:
            floor, count, tasks = min(held), 1, ORDERS_FOR_HARDEST
        is_bulk = tier.variety == Variety()
        steps = min(per_order, ceil(most_steps / tasks))
        return [
            Order(frames[at % len(frames)], replace(aim, count=share or 1), floor, steps, is_bulk)
            for at, share in enumerate(apportion(count, [1] * tasks), turn)
        ]
