"""Tetravex as the stages see it. A draft is a solved grid; finishing shuffles it.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from dataclasses import dataclass
from itertools import islice

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.entry import Entry
from pipeline.contract.generator import UNPLACED, Generator, LevelIndex, Quota, TaskResult, Tier
from pipeline.core.errors import InputError, TooLargeError
from pipeline.core.fingerprint import digest
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.generate.likeness import SetIndex
from pipeline.puzzles.tetravex.hints.reasoning import Explanation, explain
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade, TileSet, set_id
from pipeline.puzzles.tetravex.record import SetRecord

_PLACEMENTS_TO_EXCLUDE = 30_000_000
"""The search limit for a user's set.

A set that takes more placements to prove unique is harder than any generated one.
"""


@dataclass(frozen=True)
class SetGenerator(Generator[SetRecord]):
    symbols: int
    tiers: tuple[Tier, ...] = ()
    placements: int = 0
    max_steps: int = 0

    def warm_up(self) -> None:
        self.grade(Draft("abcd", Size(1, 1)))

    def random_draft(self, frame: Frame, rng: Rng) -> Draft:
        return drafts.spell(drafts.plant(frame.size, self.symbols, rng))

    def grade(self, draft: Draft) -> TaskResult:
        from pipeline.puzzles.tetravex.generate.climbing import graded

        return graded(drafts.read(draft))

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> TaskResult:
        from pipeline.puzzles.tetravex.generate.climbing import ascend, descend

        return (descend if draft.grade > quota.high else ascend)(draft, quota, self.symbols, rng)

    def finish(self, draft: Draft, quota: Quota, rng: Rng) -> TaskResult:
        """Shuffle a set and add its hints.

        Every order but the solved one is equally likely, so the order gives nothing away.
        """
        from pipeline.puzzles.tetravex.generate.climbing import shorten

        shuffled = solved = drafts.read(draft)
        if len(solved.kinds) == 1:
            return TaskResult.dropping("all tiles alike")
        order: list[int] = []
        while shuffled == solved:
            order = rng.shuffled(range(len(solved.tiles)))
            shuffled = solved.arranged(order)
        draft, explanation = shorten(draft, order, quota, self.symbols, rng)
        shuffled = drafts.read(draft).arranged(order)
        solution = [order.index(cell) for cell in range(len(order))]
        record = self._record(shuffled, solution, Grade(draft.grade), draft.effort, explanation)
        return TaskResult(records=[record], steps=1)

    def _record(
        self,
        tiles: TileSet,
        solution: list[int],
        grade: Grade,
        effort: int,
        explanation: Explanation,
    ) -> SetRecord:
        fields = {
            "id": set_id(tiles.arranged(solution)),
            "grade": grade.word,
            "effort": effort,
            **tiles.size._asdict(),
            "symbols": max(self.symbols, max(map(max, tiles.tiles)) + 1),
            "tiles": tiles.tiles,
            "solution": solution,
            **explanation.as_json(),
        }
        return SetRecord.parse(UNPLACED | fields)

    def draft_of(self, record: SetRecord) -> Draft:
        solved = record.level.arranged(record.solution)
        return drafts.spell(solved, record.tier_grade, record.effort)

    def fingerprint(self, draft: Draft) -> str:
        return digest(set_id(drafts.read(draft)))[:12]

    def draft_like(self, entry: Entry) -> Draft | None:
        from pipeline.puzzles.tetravex.sweep.solver import solutions

        if (loose := _in_our_symbols(entry)) is None:
            return None
        try:
            found = list(islice(solutions(loose, _PLACEMENTS_TO_EXCLUDE), 2))
        except TooLargeError:
            return None
        return drafts.spell(loose.arranged(found[0])) if len(found) == 1 else None

    def record_like(self, entry: Entry) -> SetRecord:
        from pipeline.puzzles.tetravex.sweep.solver import rate, solutions

        if (tiles := _in_our_symbols(entry)) is None:
            raise InputError(f"it has over {MAX_SYMBOLS} symbols", "use fewer")
        grade, effort, _ = rate(tiles, _PLACEMENTS_TO_EXCLUDE)
        if grade is None or (isinstance(entry.level, TileSet) and entry.level.fixed):
            raise InputError("it has fixed tiles, or is too large to grade", "leave it out")
        if grade == Grade.BEYOND:
            raise InputError("it needs nested guessing, and so fits no tier", "leave it out")
        solution = next(solutions(tiles, _PLACEMENTS_TO_EXCLUDE))
        return self._record(tiles, solution, grade, effort, explain(tiles, solution))

    def could_make(self, record: SetRecord, tier: Tier) -> bool:
        return record.symbols == self.symbols and super().could_make(record, tier)

    def new_index(self) -> LevelIndex:
        return SetIndex()

    def describe(self, quota: Quota) -> str:
        return f"unique {Grade(quota.low).word} {quota.size} sets with {self.symbols} symbols"

    def describe_draft(self, draft: Draft) -> str:
        return f"{Grade(draft.grade).word}, with effort {draft.effort:,}"

    def advice(self, tier: Tier, reason: str | None) -> str:
        return "change tetravex.symbols (more make sets unique and easier) or the tier's sizes"


def _in_our_symbols(entry: Entry) -> TileSet | None:
    """Return a user's set with no tile fixed, or None if it has too many symbols.

    The symbols are renumbered only if they run too high.
    """
    level = entry.level
    assert isinstance(level, TileSet)
    used = sorted({symbol for tile in level.tiles for symbol in tile})
    if len(used) > MAX_SYMBOLS:
        return None
    names = {symbol: symbol if used[-1] < MAX_SYMBOLS else at for at, symbol in enumerate(used)}
    return TileSet.of(*level.size, ([names[symbol] for symbol in tile] for tile in level.tiles))
