"""Writing hints: lay next the tile that is quickest to explain, with only the steps it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.contract.record import Json
from pipeline.core.values import UNBOUNDED
from pipeline.puzzles.tetravex.hints.board import Board, DeadEnd, Single
from pipeline.puzzles.tetravex.hints.grading import most_trials
from pipeline.puzzles.tetravex.hints.proofs import Proof, Prover, Step, Steps
from pipeline.puzzles.tetravex.model import SIDE_NAMES, TileSet

LAYING_RULES = ("fixed", "only_tile", "only_cell")

_TARGETS_COMPARED = 3
"""Trials are made for this many cells or kinds at a time, before the shortest proof is chosen."""


class Hint(NamedTuple):
    rule: str
    tiles: list[int]
    cell: int | None = None
    side: str | None = None


class Chain(NamedTuple):
    """How a trial comes to a cell that no tile fits, or to a tile with no cell."""

    hint: int
    steps: list[Hint]
    stuck_cell: int | None
    stuck_tile: int | None

    def as_json(self) -> Json:
        return self._asdict() | {"steps": [step._asdict() for step in self.steps]}


class Explanation(NamedTuple):
    hints: list[Hint]
    chains: list[Chain]

    def as_json(self) -> Json:
        hints = [hint._asdict() for hint in self.hints]
        return {"hints": hints, "chains": [chain.as_json() for chain in self.chains]}


def opening(tile_set: TileSet, solution: Sequence[int]) -> int:
    """How many deductions come before the first tile."""
    return len(explain(tile_set, solution, most_tiles=1).hints) - 1


def explain(tile_set: TileSet, solution: Sequence[int], most_tiles: int = UNBOUNDED) -> Explanation:
    """Return the hints for a set whose only solution is given. They stop where the rules do."""
    board, explanation = Board(tile_set), Explanation([], [])
    for cell in tile_set.fixed:
        explanation.hints.append(
            Hint("fixed", [board.lay(cell, board.kind_of[cell], tile=cell)], cell)
        )
    trials = iter(range(most_trials(tile_set)))
    for _ in range(min(most_tiles, len(board.candidates))):
        single = next(iter(_singles(board)), None)
        if single is None:
            prover = Prover(board)
            if not (singles := _reason(prover, solution, trials)):
                break
            at, proof = prover.shortest(singles)
            _add_hints(prover.steps, proof & ~prover.steps.supposed, board, explanation)
            single = singles[at]
        explanation.hints.append(
            Hint(single.rule, [board.lay(single.cell, single.kind)], single.cell)
        )
    return explanation


def _singles(board: Board) -> list[Single]:
    return [found for found in board.forced() if isinstance(found, Single)]


def _reason(prover: Prover, solution: Sequence[int], trials: Iterator[int]) -> list[Single]:
    """Apply the weakest rules that force some tile, and return the forced placements.

    The list is empty if no rule forces a tile, or if the trials run out.
    """
    board = prover.board
    prover.apply_border_rule()
    failed: set[tuple[int, int]] = set()
    has_changed = False
    while not _singles(board):
        while prover.eliminate():
            pass
        if _singles(board):
            break
        untried = [wrong for wrong in board.worth_trying(solution) if not failed.issuperset(wrong)]
        if not untried and not has_changed:
            return []
        if not untried:  # With fewer candidates left, a trial that failed may now succeed.
            failed, has_changed = set(), False
        refuted = []
        for cell, kind in sorted(
            {x for wrong in untried[:_TARGETS_COMPARED] for x in wrong} - failed
        ):
            if next(trials, None) is None:
                return []
            if board.refutes(cell, kind):
                refuted.append(prover.trial(cell, kind))
            else:
                failed.add((cell, kind))
        prover.strike(refuted)
        has_changed = has_changed or bool(refuted)
        while prover.eliminate():
            pass
    return _singles(board)


def _add_hints(steps: Steps, proof: Proof, board: Board, explanation: Explanation) -> None:
    for group in steps.in_order(proof):
        first = group[0]
        if first.rule == "trial" and first.cell is not None and _is_new(board, first):
            explanation.chains.append(_chain(steps, first, board, len(explanation.hints)))
        if hint := _follow(board, group):
            explanation.hints.append(hint)


def _chain(steps: Steps, trial: Step, board: Board, index: int) -> Chain:
    supposing, hints = board.copy(), []
    supposing.lay(trial.cell or 0, trial.kind)
    for group in steps.in_order(trial.chain):
        if _dead_end(supposing):
            break
        if hint := _follow(supposing, group):
            hints.append(hint)
    dead_end = _dead_end(supposing)
    assert dead_end, "the chain was proved to end in one"
    tile = None if dead_end.kind is None else supposing.stock[dead_end.kind][0]
    return Chain(index, hints, dead_end.cell, tile)


def _dead_end(board: Board) -> DeadEnd | None:
    return next((found for found in board.forced() if isinstance(found, DeadEnd)), None)


def _is_new(board: Board, step: Step) -> bool:
    return step.cell is None or bool(board.candidates.get(step.cell, 0) >> step.kind & 1)


def _follow(board: Board, group: list[Step]) -> Hint | None:
    """Apply a group of steps and return its hint, leaving out what earlier steps have shown."""
    if not (new_steps := [step for step in group if _is_new(board, step)]):
        return None
    rule, cell, kind, side, *_ = new_steps[0]
    if cell is not None and rule in LAYING_RULES:
        return Hint(rule, [board.lay(cell, kind)], cell)
    kinds = sum(1 << step.kind for step in new_steps)
    if cell is not None:
        board.candidates[cell] &= ~kinds
    elif not board.confine(kind, side or 0):
        return None
    return Hint(rule, board.tiles_of(kinds), cell, None if side is None else SIDE_NAMES[side])
