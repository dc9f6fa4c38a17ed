"""Grading a planted set, and changing it an edge at a time until it has the grade wanted."""

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Quota, TaskResult
from pipeline.core.rng import Rng
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.hints.reasoning import Explanation, explain
from pipeline.puzzles.tetravex.model import TileSet
from pipeline.puzzles.tetravex.sweep import solver

MAX_PLACEMENTS = 300_000
"""A set is dropped if proving it unique takes more placements than this.

The referee would give up only much later.
"""

WORK_PER_STEP = 20_000
CHANGES_UP = 60
CHANGES_DOWN = 2000
CHANGES_TO_SHORTEN = 40
MOST_EXPLAINED = 4
LONG_OPENING = 20
MOST_TILES_SHORTENED = 16
"""`shorten` skips sets with more tiles, which take too long to explain after every change."""


def graded(solved: TileSet, symbols: int) -> TaskResult:
    grade, effort, work = solver.rate(solved, MAX_PLACEMENTS)
    steps = 1 + work // WORK_PER_STEP
    if grade is None:
        reason = "too long to prove unique" if work >= MAX_PLACEMENTS else "several solutions"
        return TaskResult.dropping(reason, steps)
    return TaskResult([drafts.spell(solved, symbols, grade, effort)], steps=steps)


def ascend(start: Draft, quota: Quota, symbols: int, rng: Rng) -> TaskResult:
    """Make a set harder.

    A change is kept if it leaves the set unique, no easier, and not above the quota's grade.
    """

    def merit(draft: Draft) -> tuple[int, int]:
        return draft.grade if draft.grade <= quota.high else 0, draft.effort

    best, steps = start, 1
    for _ in range(CHANGES_UP):
        if quota.admits(best):
            break
        changed = graded(drafts.change_one_edge(drafts.read(best), symbols, rng), symbols)
        best = max([*changed.drafts, best], key=merit)
        steps += changed.steps
    return TaskResult([best] if merit(best) > merit(start) else [], steps=steps)


def descend(start: Draft, quota: Quota, symbols: int, rng: Rng) -> TaskResult:
    """Make a set easier, as large sets often need.

    A change is kept if the rules of the quota's grade leave no more wrong candidates than before.
    """
    best = drafts.read(start)
    (fewest, _), steps = solver.left_open(best, quota.high), 1
    for _ in range(CHANGES_DOWN):
        changed = drafts.change_one_edge(best, symbols, rng)
        left, work = solver.left_open(changed, quota.high)
        steps += 1 + work // WORK_PER_STEP
        if left == 0:
            return TaskResult.total([graded(changed, symbols), TaskResult(steps=steps)])
        if left <= fewest:
            best, fewest = changed, left
    return TaskResult(steps=steps)


def shorten(
    start: Draft, order: list[int], quota: Quota, symbols: int, rng: Rng
) -> tuple[Draft, Explanation]:
    """If many hints come before the first tile is laid, try a few changes to make them fewer.

    The changed set must still meet the quota. `order` is how the tiles will be shuffled.
    """

    def explained(draft: Draft) -> Explanation:
        solution = [order.index(cell) for cell in range(len(order))]
        return explain(drafts.read(draft).arranged(order), solution)

    best, explanation, tries = start, explained(start), 0
    for _ in range(CHANGES_TO_SHORTEN if len(order) <= MOST_TILES_SHORTENED else 0):
        if explanation.opening <= LONG_OPENING or tries == MOST_EXPLAINED:
            break
        changed = graded(drafts.change_one_edge(drafts.read(best), symbols, rng), symbols)
        for draft in filter(quota.admits, changed.drafts):
            other, tries = explained(draft), tries + 1
            if other.opening < explanation.opening:
                best, explanation = draft, other
    return best, explanation
