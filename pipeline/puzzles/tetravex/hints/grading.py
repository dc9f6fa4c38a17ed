"""The plain grader: the weakest reasoning that finishes a set."""

from collections.abc import Sequence

from pipeline.puzzles.tetravex.hints.board import Board, Single
from pipeline.puzzles.tetravex.model import Grade, TileSet

_TRIAL_BUDGET = 40_000_000
"""The limit on trials times cells squared.

It allows about half a minute, which is far more than a 7 × 7 set needs.
"""


def most_trials(tile_set: TileSet) -> int:
    return _TRIAL_BUDGET // len(tile_set.tiles) ** 2


def grade_of(tile_set: TileSet, solution: Sequence[int]) -> Grade | None:
    """Grade a set whose only solution is given. Returns None if it needs too many trials."""
    board, grade, trials_left = Board(tile_set), Grade.EASY, most_trials(tile_set)
    for cell in tile_set.fixed:
        board.lay(cell, board.kind_of[cell], tile=cell)
    for kind, side in board.unmatched_sides():
        board.confine(kind, side)
    failed: set[tuple[int, int]] = set()
    """The trials that found no dead end. They are tried again only after all the others."""
    has_changed = False
    while board.candidates:
        if isinstance(found := next(board.forced(), None), Single):
            board.lay(found.cell, found.kind)
            continue
        if board.eliminate():
            grade = max(grade, Grade.MEDIUM)
            continue
        grade = Grade.HARD
        for cell, kind in (each for wrong in board.worth_trying(solution) for each in wrong):
            if (cell, kind) not in failed:
                if (trials_left := trials_left - 1) < 0:
                    return None
                if board.refutes(cell, kind):
                    board.candidates[cell] ^= 1 << kind
                    has_changed = has_changed or bool(failed)
                    break
                failed.add((cell, kind))
        else:
            if not has_changed:
                return Grade.BEYOND
            failed, has_changed = set(), False
    return grade
