"""Lots as the stages see them. A draft's board has the same notation as a record's.

Modules that need Numba are imported where they are used, so the parent process never loads it.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self, cast

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.entry import Entry
from pipeline.contract.generator import (
    LOOK_ALIKE,
    TWIN,
    Crowding,
    Generator,
    LevelIndex,
    Quota,
    TaskResult,
    Tier,
    Variety,
)
from pipeline.contract.tiers import MAX_COUNT
from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.text import plural
from pipeline.core.values import Band, Size
from pipeline.puzzles.lots.generate import cards, constraints
from pipeline.puzzles.lots.generate.boards import Board, is_large, usual_max_states
from pipeline.puzzles.lots.generate.constraints import LotConstraints, constraints_of
from pipeline.puzzles.lots.generate.hopeless import min_vehicles_key, why_hopeless
from pipeline.puzzles.lots.generate.outline import draft_of, outlines_of
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import SWEEP_SIDE, Lot
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.record import LotRecord

_HIGHEST_SCARCE_PAR, _LOWEST_SCARCE_PAR = 4, 30
"""On a small board, few minimal lots have a par outside these two."""
_PAR_OF_ONE_A_SEARCH = 65


@dataclass(frozen=True, kw_only=True)
class LotGenerator(Generator[LotRecord]):
    max_states: int | None = None
    """None leaves the limit to `usual_max_states`."""
    tiers: tuple[Tier, ...] = ()
    placements: int = 0
    max_steps: int = 0
    allow_cards: bool = False
    twin_steps: int = 0
    always_named: tuple[str, ...] = (cards.CARD,)

    def steps_per_search(self, frame: Frame, round_number: int) -> int:
        """Annealing goes on from where the last round ended. The other climb needs its pool."""
        return 300_000 << (0 if is_large(frame.size) else min(round_number, 3))

    def heeds_crowding(self, frame: Frame) -> bool:
        return is_large(frame.size)

    def levels_per_search(self, quota: Quota, variety: Variety) -> float:
        if is_large(quota.size):
            return max(1, (_PAR_OF_ONE_A_SEARCH / quota.low) ** 2)
        if quota.size.cells <= 36 and quota.low >= _LOWEST_SCARCE_PAR:
            return MAX_COUNT  # Separate searches would all find the same few lots.
        is_bulk = variety.twins == "allow" and variety.min_distance == 1
        return (400 if is_bulk else 40) * (1 if quota.size.cells <= 36 else 0.25)

    def for_workers(self) -> Self:
        return replace(self, tiers=())

    def warm_up(self) -> None:
        """Take one small lot through each step, since each has kernels of its own."""
        draft = Draft("oooooooooBooAAoBoooooooooooooooooooo", Size(6, 6))
        quota = Quota(draft.size, 2, 2, 1, constraints=LotConstraints(1, 2))
        self.grade(draft)
        self.finish(draft, quota, Rng(""))
        if not all(is_large(each.size) for tier in self.tiers for each in tier.quotas):
            self.climb(draft, quota, Rng(""), lambda _: 0)

    def frame_of(self, draft: Draft) -> Frame:
        return Board.under(draft).frame

    def random_draft(self, frame: Frame, rng: Rng) -> Draft:
        return Draft(random_lot(Board.of(frame), rng).board, frame.size)

    def grade(self, draft: Draft) -> TaskResult:
        from pipeline.puzzles.lots.sweep import solver

        try:
            best = solver.farthest(_lot_of(draft), self._states_limit(draft.size, is_random=True))
        except TooLargeError:
            return TaskResult.dropping(constraints.TOO_MANY_STATES)
        if best is None:
            return TaskResult.dropping("unsolvable")
        lot = best.lot.labelled()
        return TaskResult([Draft(lot.board, draft.size, best.par, len(lot.vehicles))], steps=1)

    def climb(self, draft: Draft, quota: Quota, rng: Rng, crowding: Crowding) -> TaskResult:
        from pipeline.puzzles.lots.generate.annealing import anneal
        from pipeline.puzzles.lots.generate.climbing import best_neighbours

        lot, limit = _lot_of(draft), self._states_limit(draft.size, is_random=False)
        if is_large(draft.size):
            return anneal(lot, quota, constraints_of(quota), limit, rng, crowding)
        return best_neighbours(lot, quota, constraints_of(quota), limit, rng)

    def _states_limit(self, size: Size, is_random: bool) -> int:
        return self.max_states or usual_max_states(size, is_random)

    def finish(self, draft: Draft, quota: Quota, rng: Rng) -> TaskResult:
        from pipeline.puzzles.lots.generate.finishing import finish

        result = finish(_lot_of(draft), constraints_of(quota))
        if any(
            self.why_barred(Draft(cast(LotRecord, x).board, draft.size)) for x in result.records
        ):
            return TaskResult.dropping(cards.CARD, result.steps)
        return result

    def fingerprint(self, draft: Draft) -> str:
        return cards.fingerprint(draft)

    def why_barred(self, draft: Draft) -> str | None:
        is_barred = not self.allow_cards and cards.is_card(draft)
        return f"{cards.CARD}, unless you {cards.ALLOW_CARDS}" if is_barred else None

    def draft_of(self, record: LotRecord) -> Draft:
        draft = draft_of(record.level, record.solution)
        return draft._replace(outline=outlines_of(draft))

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

    def impossible(self, tier: Tier, quota: Quota) -> tuple[str, str] | None:
        return why_hopeless(tier, quota, self.allow_cards)

    def advice(self, tier: Tier, quota: Quota, reason: str | None) -> str | None:
        key, wanted = f"lots.tiers.{tier.name}", constraints_of(tier)
        is_capped = wanted.max_vehicles < quota.size.cells // 2
        room = f"{key}.max_vehicles" if is_capped else "lots.search.max_states"
        is_scarce = wanted.minimal and tier.band.low <= _HIGHEST_SCARCE_PAR
        min_distance, twins = tier.variety
        if is_scarce and reason == LOOK_ALIKE and min_distance > 1:
            return f"set {key}.min_distance = 1: few lots are so easy"
        if is_scarce and reason in (LOOK_ALIKE, TWIN):
            return f"raise {key}.min_par, or set minimal = false: few minimal lots are so easy"
        return {
            LOOK_ALIKE: f"lower {key}.min_distance" if min_distance > 1 else None,
            TWIN: f'set {key}.twins = "avoid"' if twins == "never" else None,
            cards.CARD: cards.ALLOW_CARDS,
            constraints.TOO_FEW: f"lower {min_vehicles_key(tier)}, or set minimal = false",
            constraints.TOO_MANY: f"raise {key}.max_vehicles",
            constraints.TAG_MISSING: f"ask for less in {key}.tags",
            constraints.TAG_UNWANTED: f"ask for less in {key}.without_tags",
            constraints.IDLE_WALL: f"lower lots.walls, or raise {key}.min_par",
            constraints.TOO_MANY_STATES: "raise lots.search.max_states",
            None: f"lower the pars of {key}, or raise {room}",
        }.get(reason)


def _lot_of(draft: Draft) -> Lot:
    return parse_board(draft.board, draft.size.width)
