"""Reasoning that records what each deduction rests on, so that hints can leave out the rest.

A *proof* is a set of steps, as an integer with one bit for each step of a shared list. Its lowest
bits stand for the sides of cells instead: all eliminations at one side can be told as one.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple, Self

from pipeline.puzzles.tetravex.hints.board import Board, DeadEnd, Single, members

Proof = int


class Step(NamedTuple):
    rule: str
    cell: int | None
    kind: int
    side: int | None = None
    premises: Proof = 0
    chain: Proof = 0
    """For a trial: the steps that hold only while its tile is supposed to lie there."""


class Steps:
    """Every step that has been taken, in order."""

    def __init__(self, cells: int) -> None:
        self._first_bit = 4 * cells
        self._steps: list[Step] = []
        self._counted = (1 << self._first_bit) - 1
        self.supposed: Proof = 0
        """The steps that are part of some trial."""

    def add(self, step: Step, is_supposed: bool) -> Proof:
        bit = 1 << (self._first_bit + len(self._steps))
        self._steps.append(step)
        if is_supposed:
            self.supposed |= bit
        if is_supposed or step.rule != "eliminate":
            self._counted |= bit
            return bit | step.premises | step.chain
        return bit | step.premises | 1 << (4 * (step.cell or 0) + (step.side or 0))

    def length(self, proof: Proof) -> int:
        """Estimate how many sentences it takes to explain a proof."""
        return (proof & self._counted).bit_count()

    def in_order(self, proof: Proof) -> list[list[Step]]:
        """Order a proof's steps so that each follows its premises.

        Eliminations at one side of a cell form one group where they can.
        """
        waiting = {
            1 << self._first_bit + at: self._steps[at] for at in members(proof >> self._first_bit)
        }
        told = []
        while waiting:
            untold = sum(waiting)
            groups: dict[object, list[int]] = {}
            for bit, step in waiting.items():
                groups.setdefault(
                    (step.cell, step.side) if step.rule == "eliminate" else bit, []
                ).append(bit)
            ready = [
                ([bit for bit in group if not waiting[bit].premises & untold], group)
                for group in groups.values()
            ]
            whole = (part for part, group in ready if part == group)
            chosen = next(whole, None) or next(part for part, _ in ready if part)
            told.append([waiting.pop(bit) for bit in chosen])
        return told


class Prover:
    """A board, with the shortest proof found for each candidate that it has lost."""

    def __init__(self, board: Board) -> None:
        self.board = board.copy()
        self.steps = Steps(len(board.neighbours))
        self._struck = [[0] * len(board.stock) for _ in board.neighbours]
        self._laid = [0] * len(board.stock)
        self._is_supposed = False

    def apply_border_rule(self) -> None:
        for kind, side in self.board.unmatched_sides():
            proof = self.steps.add(Step("border", None, kind, side), False)
            for cell in self.board.confine(kind, side):
                self._struck[cell][kind] = proof

    def eliminate(self) -> bool:
        """Make one round of elimination over all cells, and say whether it removed a candidate."""
        board, shortest = self.board, dict[tuple[int, int], tuple[int, Step]]()
        for cell, side, struck in board.unsupported():
            beside = self._struck[board.neighbours[cell][side]]
            for kind in members(struck):
                premises = _union(beside[other] for other in members(board.fits[side][kind]))
                length = self.steps.length(premises)
                if (cell, kind) not in shortest or length < shortest[cell, kind][0]:
                    shortest[cell, kind] = length, Step("eliminate", cell, kind, side, premises)
        self.strike(step for _, step in shortest.values())
        return bool(shortest)

    def strike(self, steps: Iterable[Step]) -> None:
        for step in steps:
            assert step.cell is not None
            self._struck[step.cell][step.kind] = self.steps.add(step, self._is_supposed)
            self.board.candidates[step.cell] &= ~(1 << step.kind)

    def shortest(self, found: Sequence[Single] | Sequence[DeadEnd]) -> tuple[int, Proof]:
        """Return the index of the finding that has the shortest proof, and that proof."""
        proofs = list(map(self._proof_of, found))
        return min(enumerate(proofs), key=lambda each: self.steps.length(each[1]))

    def _proof_of(self, found: Single | DeadEnd) -> Proof:
        is_about_cell = (
            found.rule == "only_tile" if isinstance(found, Single) else found.kind is None
        )
        if is_about_cell:
            return _union(self._struck[found.cell or 0])
        kind = found.kind or 0
        return self._laid[kind] | _union(proofs[kind] for proofs in self._struck)

    def trial(self, cell: int, kind: int) -> Step:
        """Return the step that removes a candidate, which must be one that `Board.refutes`."""
        supposing, of_earlier_trials = self._supposing(), self.steps.supposed
        supposing._lay(cell, kind, 0)
        while True:
            found = list(supposing.board.forced())
            if dead_ends := [each for each in found if isinstance(each, DeadEnd)]:
                _, proof = supposing.shortest(dead_ends)
                own = proof & self.steps.supposed & ~of_earlier_trials
                return Step("trial", cell, kind, None, proof & ~own, own)
            if singles := [each for each in found if isinstance(each, Single)]:
                at, premises = supposing.shortest(singles)
                step = Step(*singles[at], premises=premises)
                supposing._lay(singles[at].cell, step.kind, self.steps.add(step, True))
            elif not supposing.eliminate():
                raise ValueError("this candidate leads to no dead end")

    def _supposing(self) -> Self:
        other = copy(self)
        other.board, other._is_supposed = self.board.copy(), True
        other._struck, other._laid = [*map(list, self._struck)], self._laid.copy()
        return other

    def _lay(self, cell: int, kind: int, proof: Proof) -> None:
        """Lay a tile, and record its proof for each candidate that it rules out.

        A candidate that was ruled out before keeps the shorter of its two proofs.
        """
        board, length = self.board, self.steps.length(proof)
        everything = (1 << len(board.stock)) - 1
        self._laid[kind] |= proof
        ruled_out = [(cell, everything ^ 1 << kind, proof)]
        for side, other in enumerate(board.neighbours[cell]):
            if other in board.candidates:
                ruled_out.append((other, everything & ~board.fits[side][kind], proof))
        if len(board.stock[kind]) == 1:
            ruled_out += [
                (at, 1 << kind, self._laid[kind]) for at in board.candidates if at != cell
            ]
        for at, kinds, reason in ruled_out:
            proofs, standing = self._struck[at], board.candidates[at]
            for each in members(kinds):
                if standing >> each & 1 or (
                    proofs[each] and self.steps.length(proofs[each]) > length
                ):
                    proofs[each] = reason
        board.lay(cell, kind)


def _union(proofs: Iterable[Proof]) -> Proof:
    union = 0
    for proof in proofs:
        union |= proof
    return union
