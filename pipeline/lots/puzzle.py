"""Lots as the stages see them. A draft's board is the published one.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from dataclasses import dataclass

from pipeline.dice import Dice
from pipeline.errors import TooLargeError
from pipeline.lots.grid import parse_board
from pipeline.lots.model import Lot
from pipeline.lots.placing import random_lot
from pipeline.puzzle import UNBOUNDED, Crowd, Draft, Outcome, Quota, Row, Tier


@dataclass(frozen=True)
class Lots:
    width: int
    height: int
    walls: int
    min_vehicles: int
    min_distance: int
    tiers: tuple[Tier, ...]
    placements: int
    max_steps: int
    max_states: int

    kind = "lots"
    advice = "lower lots.min_distance or lots.min_vehicles"

    def warm_up(self) -> None:
        from pipeline.lots import climbing, sweep

        lot = parse_board("ooooooooooooAAoooooooooooooooooooooo")
        sweep.farthest(lot, self.max_states)
        climbing.best_neighbours(lot, Quota(lot.size, 1, 1, 1), self.max_states, Dice(""))

    def place(self, size: str, dice: Dice) -> Draft:
        return Draft(random_lot(self.width, self.height, self.walls, dice).board, size)

    def sweep(self, draft: Draft) -> Outcome:
        from pipeline.lots import sweep

        try:
            best = sweep.farthest(parse_board(draft.board, self.width), self.max_states)
        except TooLargeError:
            return Outcome.dropping("too many states")
        if best is None:
            return Outcome.dropping("unsolvable")
        return Outcome([Draft(best.lot.labelled().board, draft.size, best.par)], steps=1)

    def climb(self, draft: Draft, quota: Quota, dice: Dice) -> Outcome:
        from pipeline.lots.climbing import best_neighbours

        return best_neighbours(parse_board(draft.board, self.width), quota, self.max_states, dice)

    def finish(self, draft: Draft, dice: Dice) -> Outcome:
        from pipeline.lots.finishing import finish

        return finish(parse_board(draft.board, self.width), self.min_vehicles)

    def draft_of(self, row: Row) -> Draft:
        return Draft(row["board"], f"{row['width']}x{row['height']}", row["par"], row["states"])

    def adopt(self, level: object) -> Draft | None:
        if isinstance(level, Lot) and (level.width, level.height) == (self.width, self.height):
            return Draft(level.labelled().board, level.size)
        return None

    def crowd(self) -> Crowd:
        from pipeline.lots.variety import LotCrowd

        return LotCrowd(self.width, self.height, self.min_distance)

    def describe(self, quota: Quota) -> str:
        return (
            f"{'different pars among ' * quota.distinct}lots of par {band(quota.low, quota.high)}"
        )


def band(low: int, high: int) -> str:
    return (
        f"{low} or more" if high == UNBOUNDED else str(low) if low == high else f"{low} to {high}"
    )
