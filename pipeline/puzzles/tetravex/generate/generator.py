"""Tetravex as the stages see it. A draft is a solved grid; finishing shuffles it.

Modules that need Numba are imported where they are used: the parent process never pays for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.entry import Entry
from pipeline.contract.generator import (
    UNPLACED,
    Generator,
    LevelIndex,
    Order,
    Quota,
    TaskResult,
    Tier,
)
from pipeline.core.errors import InputError, TooLargeError
from pipeline.core.fingerprint import digest
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.generate.likeness import SetIndex
from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade, TileSet, set_id
from pipeline.puzzles.tetravex.record import SetRecord

_SYMBOLS_FOR = {Grade.EASY: (1, 4), Grade.MEDIUM: (0.7, 2.5), Grade.HARD: (0.28, 2.6)}
"""For each grade, the symbols for each cell and the symbols to add."""
_PLACEMENTS_TO_EXCLUDE = 30_000_000
"""The search limit for a user's set.

A set that takes more placements to prove unique is harder than any generated one.
"""


@dataclass(frozen=True, kw_only=True)
class SetGenerator(Generator[SetRecord]):
    symbols: int
    """The number that an included set is said to have, unless it has more."""

    def random_draft(self, frame: Frame, rng: Rng) -> Draft:
        (symbols,) = frame.variant
        return drafts.spell(drafts.plant(frame.size, symbols, rng), symbols)

    def grade(self, draft: Draft) -> TaskResult:
        from pipeline.puzzles.tetravex.generate.climbing import graded

        return graded(drafts.read(draft), *draft.variant)

    def climb(self, start: Draft, order: Order, rng: Rng) -> TaskResult:
        from pipeline.puzzles.tetravex.generate.climbing import climb

        return climb(start, order.quota, rng)

    def record_of(self, finished: Draft) -> SetRecord:
        solution = list(map(int, finished.solution.split()))
        return _record(drafts.shuffled(finished, solution), solution, finished)

    def draft_of(self, record: SetRecord) -> Draft:
        solved = record.level.arranged(record.solution)
        draft = drafts.spell(solved, record.symbols, record.tier_grade, record.effort)
        return draft._replace(id=record.id)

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
        return _record(tiles, solution, drafts.spell(tiles, self.symbols, grade, effort))

    def new_index(self, min_distance: int = 1) -> LevelIndex:
        return SetIndex()

    def describe(self, quota: Quota) -> str:
        return (
            f"unique {Grade(quota.low).word} {quota.size} sets with {quota.variants[0][0]} symbols"
        )

    def describe_draft(self, draft: Draft) -> str:
        return f"{Grade(draft.grade).word}, with effort {draft.effort:,}"

    def advice(self, tier: Tier, quota: Quota, reasons: Sequence[str]) -> str:
        key, (symbols,) = f"tetravex.tiers.{tier.name}", quota.variants[0]
        best = best_symbols(quota.size, Grade(quota.low))
        if symbols < best or (symbols > best and quota.low != Grade.EASY):
            return f"set {key}.symbols = {best}"
        return f"leave {quota.size} out of {key}"


def best_symbols(size: Size, grade: Grade) -> int:
    """The number of symbols with which a grade is common. docs/config.md has a table."""
    per_cell, more = _SYMBOLS_FOR[grade]
    return min(MAX_SYMBOLS, round(per_cell * size.cells + more))


def _record(tiles: TileSet, solution: list[int], rated: Draft) -> SetRecord:
    fields = {
        "id": set_id(tiles.arranged(solution)),
        "grade": Grade(rated.grade).word,
        "effort": rated.effort,
        **tiles.size._asdict(),
        "symbols": max(*rated.variant, max(map(max, tiles.tiles)) + 1),
        "tiles": tiles.tiles,
        "solution": solution,
        **explain(tiles, solution).as_json(),
    }
    return SetRecord.parse(UNPLACED | fields)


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
