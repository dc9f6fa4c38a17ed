"""Lots as the stages see them. A draft's board has the same notation as a record's.

Modules that need Numba are imported where they are used, so the parent process never loads it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.entry import Entry
from pipeline.contract.generator import (
    Generator,
    LevelIndex,
    Order,
    Quota,
    TaskResult,
    Tier,
)
from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.text import plural
from pipeline.core.values import Band, Size
from pipeline.puzzles.lots.generate import cards, constraints
from pipeline.puzzles.lots.generate.advice import advice
from pipeline.puzzles.lots.generate.boards import Board, is_large, usual_max_states
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.hopeless import why_hopeless
from pipeline.puzzles.lots.generate.outline import draft_of, finished_draft
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import SWEEP_SIDE, Lot, Move
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.record import LotRecord

_STEPS_PER_ORDER, _STEPS_PER_ORDER_IF_LARGE = 10_000, 40_000
"""Small boards need few orders in all, so theirs are shorter, to keep every worker busy."""


@dataclass(frozen=True, kw_only=True)
class LotGenerator(Generator[LotRecord]):
    max_states: int | None = None
    """None leaves the limit to `usual_max_states`."""
    allow_cards: bool = False

    def warm_up(self) -> None:
        start = Draft("CCoooooooBooAAoBoooooooooooooooooooo", Size(6, 6), variant=(0, 2))
        quota = Quota(start.size, 2, 3, 1, constraints=LotConstraints(1, 9))
        self.climb(start, Order(start.frame, quota, floor=2, steps=10), Rng(""))

    def steps_per_order(self, quota: Quota) -> int:
        return _STEPS_PER_ORDER_IF_LARGE if is_large(quota.size) else _STEPS_PER_ORDER

    def random_draft(self, frame: Frame, rng: Rng) -> Draft:
        return Draft(random_lot(Board.of(frame), rng).board, frame.size, variant=frame.variant)

    def grade(self, draft: Draft) -> TaskResult:
        from pipeline.puzzles.lots.sweep import solver

        limit = self.max_states or usual_max_states(draft.size, par=0)
        try:
            best = solver.farthest(_lot_of(draft), limit)
        except TooLargeError:
            return TaskResult.dropping(constraints.TOO_MANY_STATES)
        if best is None:
            return TaskResult.dropping("unsolvable")
        lot = best.lot.labelled()
        graded = draft._replace(board=lot.board, grade=best.par, effort=len(lot.vehicles))
        return TaskResult([graded], steps=1)

    def climb(self, start: Draft, order: Order, rng: Rng) -> TaskResult:
        from pipeline.puzzles.lots.generate.climbing import climb

        limit = self.max_states or usual_max_states(start.size, order.quota.low)
        result = climb(_lot_of(start), order, limit, rng)
        for card in list(filter(self.why_barred, result.drafts)):
            result.drafts.remove(card)
            result.dropped[cards.CARD] += 1
        return result

    def record_of(self, finished: Draft) -> LotRecord:
        from pipeline.puzzles.lots.generate.finishing import record_of

        solution = list(map(Move.parse, finished.solution.split()))
        return record_of(_lot_of(finished), solution, finished.states)

    def fingerprint(self, draft: Draft) -> str:
        return cards.fingerprint(draft)

    def why_barred(self, draft: Draft) -> str | None:
        is_barred = not self.allow_cards and cards.is_card(draft)
        return f"{cards.CARD}, unless you {cards.ALLOW_CARDS}" if is_barred else None

    def draft_of(self, record: LotRecord) -> Draft:
        return finished_draft(record.level, record.solution, record.states)

    def draft_like(self, entry: Entry) -> Draft | None:
        if not isinstance(entry, LotEntry) or max(entry.level.size) > SWEEP_SIDE:
            return None
        lot, solution = entry.level, None
        if "solution" in entry.claims:
            return draft_of(lot, list(map(entry.turned, entry.claims.solution)))
        if any(tier.variety.twins != "allow" for tier in self.tiers):
            from pipeline.puzzles.lots.generate import finishing
            from pipeline.puzzles.lots.sweep import solver

            with suppress(TooLargeError):  # Without a solution, twins are found by look alone.
                solution = solver.explore(lot, finishing.MAX_STATES).solution
        return draft_of(lot, solution or ())

    def record_like(self, entry: Entry) -> LotRecord:
        from pipeline.puzzles.lots.generate.finishing import as_drawn

        assert isinstance(entry, LotEntry)
        return as_drawn(entry.level)

    def new_index(self, min_distance: int = 1) -> LevelIndex:
        from pipeline.puzzles.lots.generate.likeness import LotIndex

        return LotIndex(min_distance)

    def describe(self, quota: Quota) -> str:
        lots = f"lots of par {Band(quota.low, quota.high)}"
        return f"different pars among {lots}" if quota.distinct else lots

    def describe_draft(self, draft: Draft) -> str:
        return f"par {draft.grade} with {plural(draft.effort, 'vehicle')}"

    def impossible(self, tier: Tier, quota: Quota) -> str | None:
        return why_hopeless(tier, quota, self.allow_cards)

    def advice(self, tier: Tier, quota: Quota, reasons: Sequence[str]) -> str:
        return advice(tier, quota, reasons, is_hopeless=bool(self.impossible(tier, quota)))


def _lot_of(draft: Draft) -> Lot:
    return parse_board(draft.board, draft.size.width)
