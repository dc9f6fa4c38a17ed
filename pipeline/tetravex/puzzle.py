"""Tetravex as the stages see it. A draft is a solved grid; finishing shuffles it.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from dataclasses import dataclass
from itertools import islice

from pipeline.dice import Dice
from pipeline.errors import TooLargeError
from pipeline.puzzle import Crowd, Draft, Outcome, Quota, Row, Tier
from pipeline.tetravex import drafts
from pipeline.tetravex.model import MAX_SYMBOLS, Grade, TileSet, set_id
from pipeline.tetravex.reasoning import explain
from pipeline.tetravex.variety import SetCrowd

_PLACEMENTS_TO_ADOPT = 30_000_000
"""A set that takes more to prove unique is harder than any that we make."""


@dataclass(frozen=True)
class Tetravex:
    symbols: int
    tiers: tuple[Tier, ...]
    placements: int
    max_steps: int

    kind = "tetravex"
    advice = "change tetravex.symbols (more make sets unique and easier) or the tier's sizes"

    def warm_up(self) -> None:
        self.sweep(Draft("abcd", "1x1"))

    def place(self, size: str, dice: Dice) -> Draft:
        return drafts.spell(drafts.plant(size, self.symbols, dice))

    def sweep(self, draft: Draft) -> Outcome:
        from pipeline.tetravex.climbing import graded

        return graded(drafts.read(draft))

    def climb(self, draft: Draft, quota: Quota, dice: Dice) -> Outcome:
        from pipeline.tetravex.climbing import ascend, descend

        return (descend if draft.grade > quota.high else ascend)(draft, quota, self.symbols, dice)

    def finish(self, draft: Draft, dice: Dice) -> Outcome:
        """Every order but the solved one is equally likely, so the order tells nothing."""
        shuffled = solved = drafts.read(draft)
        if len(solved.kinds) == 1:
            return Outcome.dropping("all tiles alike")
        order: list[int] = []
        while shuffled == solved:
            order = dice.shuffled(range(len(solved.tiles)))
            shuffled = solved.arranged(order)
        row = {
            "id": set_id(solved),
            "grade": Grade(draft.grade).word,
            "effort": draft.effort,
            "width": solved.width,
            "height": solved.height,
            "symbols": self.symbols,
            "tiles": [list(tile) for tile in shuffled.tiles],
            "solution": [order.index(cell) for cell in range(len(order))],
            "hints": [hint._asdict() for hint in explain(shuffled).hints],
        }
        return Outcome(rows=[row], steps=1)

    def draft_of(self, row: Row) -> Draft:
        shuffled = TileSet(row["width"], row["height"], tuple(map(tuple, row["tiles"])))
        grade = Grade[row["grade"].upper()]
        return drafts.spell(shuffled.arranged(row["solution"]), grade, row["effort"])

    def adopt(self, level: object) -> Draft | None:
        if not isinstance(level, TileSet):
            return None
        from pipeline.tetravex.sweep import solutions

        used = sorted({symbol for tile in level.tiles for symbol in tile})
        if len(used) > MAX_SYMBOLS:
            return None
        name = {symbol: symbol if used[-1] < MAX_SYMBOLS else at for at, symbol in enumerate(used)}
        tiles = tuple((name[n], name[e], name[s], name[w]) for n, e, s, w in level.tiles)
        loose = TileSet(level.width, level.height, tiles)
        try:
            found = list(islice(solutions(loose, _PLACEMENTS_TO_ADOPT), 2))
        except TooLargeError:
            return None
        return drafts.spell(loose.arranged(found[0])) if len(found) == 1 else None

    def crowd(self) -> Crowd:
        return SetCrowd()

    def describe(self, quota: Quota) -> str:
        return f"unique {Grade(quota.low).word} {quota.size} sets with {self.symbols} symbols"
