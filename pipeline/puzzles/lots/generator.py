"""Lots as the stages see them. A draft's board is the published one.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from dataclasses import dataclass

from pipeline.core.errors import TooLargeError
from pipeline.core.record import Level
from pipeline.core.rng import Rng
from pipeline.core.search import Draft, LevelIndex, Outcome, Quota, Tier
from pipeline.core.values import Band, Size
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import Lot
from pipeline.puzzles.lots.placing import random_lot
from pipeline.puzzles.lots.record import LotRecord


@dataclass(frozen=True)
class LotGenerator:
    width: int
    height: int
    walls: int
    min_vehicles: int
    min_distance: int
    tiers: tuple[Tier, ...]
    placements: int
    max_steps: int
    max_states: int

    advice = "lower lots.min_distance or lots.min_vehicles"

    def warm_up(self) -> None:
        from pipeline.puzzles.lots import climbing, solver

        lot = parse_board("ooooooooooooAAoooooooooooooooooooooo")
        solver.farthest(lot, self.max_states)
        climbing.best_neighbours(lot, Quota(lot.size, 1, 1, 1), self.max_states, Rng(""))

    def place(self, size: Size, rng: Rng) -> Draft:
        return Draft(random_lot(self.width, self.height, self.walls, rng).board, size)

    def grade(self, draft: Draft) -> Outcome:
        from pipeline.puzzles.lots import solver

        try:
            best = solver.farthest(parse_board(draft.board, self.width), self.max_states)
        except TooLargeError:
            return Outcome.dropping("too many states")
        if best is None:
            return Outcome.dropping("unsolvable")
        return Outcome([Draft(best.lot.labelled().board, draft.size, best.par)], steps=1)

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        from pipeline.puzzles.lots.climbing import best_neighbours

        return best_neighbours(parse_board(draft.board, self.width), quota, self.max_states, rng)

    def finish(self, draft: Draft, rng: Rng) -> Outcome:
        from pipeline.puzzles.lots.finishing import finish

        return finish(parse_board(draft.board, self.width), self.min_vehicles)

    def draft_of(self, record: LotRecord) -> Draft:
        return Draft(record.board, Size(record.width, record.height), record.par, record.states)

    def draft_like(self, level: Level) -> Draft | None:
        if isinstance(level, Lot) and (level.width, level.height) == (self.width, self.height):
            return Draft(level.labelled().board, level.size)
        return None

    def new_index(self) -> LevelIndex:
        from pipeline.puzzles.lots.variety import LotIndex

        return LotIndex(self.width, self.height, self.min_distance)

    def describe(self, quota: Quota) -> str:
        lots = f"lots of par {Band(quota.low, quota.high)}"
        return f"different pars among {lots}" if quota.distinct else lots
