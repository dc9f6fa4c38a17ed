"""Grading a planted set, and changing it an edge at a time until it has the grade wanted."""

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Quota, TaskResult
from pipeline.core.rng import Rng
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.hints.reasoning import opening
from pipeline.puzzles.tetravex.model import TileSet, set_id
from pipeline.puzzles.tetravex.sweep import solver

MAX_PLACEMENTS = 300_000
"""A set is dropped if proving it unique takes more placements than this.

The referee would give up only much later.
"""

WORK_PER_STEP = 20_000
FINISHING_STEPS = 20
CHANGES_UP = 60
CHANGES_DOWN = 2000
CHANGES_TO_SHORTEN = 40
MOST_EXPLAINED = 4
LONG_OPENING, VERY_LONG_OPENING = 20, 30
CHANCE_TO_KEEP_VERY_LONG = 0.1
"""Not all such sets are dropped, since with very few symbols hardly any others exist."""
MOST_TILES_SHORTENED = 16
"""Sets with more tiles take too long to explain after every change."""


def climb(start: Draft, quota: Quota, rng: Rng) -> TaskResult:
    """Change a set for as long as that brings it nearer to the quota. Finish it if it arrives."""
    (symbols,) = start.variant
    result = TaskResult([start]) if start.grade else graded(drafts.read(start), symbols)
    while result.drafts:
        result.nearest = draft = result.drafts.pop()
        if quota.admits(draft):
            result.add(_finish(draft, quota, rng))
            break
        result.add((descend if draft.grade > quota.high else ascend)(draft, quota, symbols, rng))
        result.drafts = [x for x in result.drafts if _merit(x, quota) > _merit(draft, quota)]
    return result


def _merit(draft: Draft, quota: Quota) -> tuple[int, int]:
    return draft.grade if draft.grade <= quota.high else 0, draft.effort


def _finish(draft: Draft, quota: Quota, rng: Rng) -> TaskResult:
    """Shuffle a set. Every order but the solved one is equally likely, so none gives a clue."""
    solved = drafts.read(draft)
    if len(solved.kinds) == 1:
        return TaskResult.dropping("all tiles alike")
    solution = list(range(len(solved.tiles)))
    while drafts.shuffled(draft, solution) == solved:
        solution = rng.shuffled(solution)
    if len(solution) <= MOST_TILES_SHORTENED:
        draft, hints = shorten(draft, solution, quota, rng)
        if hints > VERY_LONG_OPENING and not rng.chance(CHANCE_TO_KEEP_VERY_LONG):
            return TaskResult.dropping("too many hints before the first tile", FINISHING_STEPS)
    spelt = " ".join(map(str, solution))
    finished = draft._replace(solution=spelt, id=set_id(drafts.read(draft)))
    return TaskResult([finished], steps=FINISHING_STEPS)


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
    best, steps = start, 1
    for _ in range(CHANGES_UP):
        if quota.admits(best):
            break
        changed = graded(drafts.change_one_edge(drafts.read(best), symbols, rng), symbols)
        best = max([*changed.drafts, best], key=lambda draft: _merit(draft, quota))
        steps += changed.steps
    return TaskResult([best], steps=steps)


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


def shorten(start: Draft, solution: list[int], quota: Quota, rng: Rng) -> tuple[Draft, int]:
    """If many hints come before the first tile is laid, try a few changes to make them fewer.

    Return a set that still meets the quota, and its number of such hints. `solution` says how the
    tiles will be shuffled.
    """
    best, (symbols,), tries = start, start.variant, 0
    shortest = opening(drafts.shuffled(start, solution), solution)
    for _ in range(CHANGES_TO_SHORTEN):
        if shortest <= LONG_OPENING or tries == MOST_EXPLAINED:
            break
        changed = graded(drafts.change_one_edge(drafts.read(best), symbols, rng), symbols)
        for draft in filter(quota.admits, changed.drafts):
            length = opening(drafts.shuffled(draft, solution), solution)
            tries += 1
            if length < shortest:
                best, shortest = draft, length
    return best, shortest
