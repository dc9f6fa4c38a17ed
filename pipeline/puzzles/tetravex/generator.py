"""Tetravex as the stages see it. A draft is a solved grid; finishing shuffles it.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from dataclasses import dataclass
from itertools import islice

from pipeline.core.entries import Entry
from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.search import UNPLACED, Draft, Generator, LevelIndex, Outcome, Quota, Tier
from pipeline.core.values import Size
from pipeline.puzzles.tetravex import drafts
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade, TileSet, set_id
from pipeline.puzzles.tetravex.reasoning import explain
from pipeline.puzzles.tetravex.record import SetRecord
from pipeline.puzzles.tetravex.variety import SetIndex

_PLACEMENTS_TO_EXCLUDE = 30_000_000
"""A set that takes more to prove unique is harder than any that we make."""


@dataclass(frozen=True)
class SetGenerator(Generator[SetRecord]):
    symbols: int
    tiers: tuple[Tier, ...] = ()
    placements: int = 0
    max_steps: int = 0

    def warm_up(self) -> None:
        self.grade(Draft("abcd", Size(1, 1)))

    def place(self, size: Size, rng: Rng) -> Draft:
        return drafts.spell(drafts.plant(size, self.symbols, rng))

    def grade(self, draft: Draft) -> Outcome:
        from pipeline.puzzles.tetravex.climbing import graded

        return graded(drafts.read(draft))

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        from pipeline.puzzles.tetravex.climbing import ascend, descend

        return (descend if draft.grade > quota.high else ascend)(draft, quota, self.symbols, rng)

    def finish(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        """Every order but the solved one is equally likely, so the order tells nothing."""
        shuffled = solved = drafts.read(draft)
        if len(solved.kinds) == 1:
            return Outcome.dropping("all tiles alike")
        order: list[int] = []
        while shuffled == solved:
            order = rng.shuffled(range(len(solved.tiles)))
            shuffled = solved.arranged(order)
        fields = UNPLACED | {
            "id": set_id(solved),
            "grade": Grade(draft.grade).word,
            "effort": draft.effort,
            "width": solved.width,
            "height": solved.height,
            "symbols": self.symbols,
            "tiles": shuffled.tiles,
            "solution": [order.index(cell) for cell in range(len(order))],
            "hints": [hint._asdict() for hint in explain(shuffled).hints],
        }
        return Outcome(records=[SetRecord.parse(fields)], steps=1)

    def draft_of(self, record: SetRecord) -> Draft:
        solved = record.level.arranged(record.solution)
        return drafts.spell(solved, record.tier_grade, record.effort)

    def draft_like(self, entry: Entry) -> Draft | None:
        if not isinstance(level := entry.level, TileSet):
            return None
        from pipeline.puzzles.tetravex.solver import solutions

        used = sorted({symbol for tile in level.tiles for symbol in tile})
        if len(used) > MAX_SYMBOLS:
            return None
        name = {symbol: symbol if used[-1] < MAX_SYMBOLS else at for at, symbol in enumerate(used)}
        tiles = tuple((name[n], name[e], name[s], name[w]) for n, e, s, w in level.tiles)
        loose = TileSet(level.width, level.height, tiles)
        try:
            found = list(islice(solutions(loose, _PLACEMENTS_TO_EXCLUDE), 2))
        except TooLargeError:
            return None
        return drafts.spell(loose.arranged(found[0])) if len(found) == 1 else None

    def new_index(self) -> LevelIndex:
        return SetIndex()

    def describe(self, quota: Quota) -> str:
        return f"unique {Grade(quota.low).word} {quota.size} sets with {self.symbols} symbols"

    def describe_draft(self, draft: Draft) -> str:
        return f"{Grade(draft.grade).word}, with effort {draft.effort:,}"

    def advice(self, tier: Tier, reason: str | None) -> str:
        return "change tetravex.symbols (more make sets unique and easier) or the tier's sizes"
