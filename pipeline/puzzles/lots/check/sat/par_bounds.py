"""Closing in on par from both sides.

A solution of few rounds is quick to find, and bounds par from above. The search shortens it,
allowing more rounds each time. Once there are as many rounds as a shorter solution could need,
finding none is a proof.
"""

from contextlib import suppress

from pipeline.puzzles.lots.check.bounds import Bounds
from pipeline.puzzles.lots.check.sat.cadical import Budget, Cadical, OutOfBudgetError
from pipeline.puzzles.lots.check.sat.encoding import Encoding, exit_offset, offsets_of
from pipeline.puzzles.lots.model import Lot, Move

MOST_ROUNDS = 100
"""The search stops at this many rounds, which caps its memory.

It needs such an end, because no number of rounds proves a lot unsolvable.
"""

_FIRST_ROUNDS = 4


def is_cut_off(lot: Lot) -> bool:
    """Whether a wall, or a vehicle of its own lane, lies between the red car and the exit."""
    return exit_offset(lot) not in offsets_of(lot.red, lot)


def bound_par(lot: Lot, conflicts: int, at_least: int = 0) -> Bounds:
    """Return the bounds that this many conflicts can prove, given the lower bound `at_least`."""
    if lot.red.start == exit_offset(lot):
        return Bounds(0, [])
    search = _Search(lot, max(at_least, 1))
    # Shortening proves no lower bound until it ends, so some conflicts are reserved for that.
    reserve = conflicts // 5
    budget = Budget(conflicts - reserve)
    with suppress(OutOfBudgetError):
        search.shorten(budget)
    budget.conflicts += reserve
    with suppress(OutOfBudgetError):
        search.raise_lower_bound(budget)
    return search.bounds


class _Search:
    def __init__(self, lot: Lot, at_least: int) -> None:
        self._lot = lot
        self.bounds = Bounds(at_least)

    def shorten(self, budget: Budget) -> None:
        rounds = _FIRST_ROUNDS
        while self.bounds.par is None:
            if self.bounds.solution is None:
                self._find_any(rounds, budget)
            if self.bounds.solution is not None:
                most_moves = len(self.bounds.solution) - 1
                self._find_shortest(min(rounds, most_moves), most_moves, budget)
            if rounds == MOST_ROUNDS:
                return
            rounds = min(rounds * 3 // 2, MOST_ROUNDS)

    def raise_lower_bound(self, budget: Budget) -> None:
        while self.bounds.par is None and self.bounds.at_least <= MOST_ROUNDS:
            self._find_shortest(self.bounds.at_least, self.bounds.at_least, budget)

    def _find_any(self, rounds: int, budget: Budget) -> None:
        encoding = Encoding(self._lot, rounds)
        with Cadical(encoding.formula, budget) as solver:
            model = solver.model()
        if model is None:
            self._rule_out(rounds)
        else:
            self._keep(encoding.solution(model))

    def _find_shortest(self, rounds: int, most_moves: int, budget: Budget) -> None:
        """Keep the shortest solution that fits both limits."""
        encoding = Encoding(self._lot, rounds)
        more_than = encoding.count_moves(most_moves)
        with Cadical(encoding.formula, budget) as solver:
            while self.bounds.par is None:
                solver.require(-more_than[most_moves])
                if (model := solver.model()) is None:
                    # A solution of more moves than rounds may have been missed.
                    self._rule_out(min(rounds, most_moves))
                    return
                solution = encoding.solution(model)
                self._keep(solution)
                most_moves = len(solution) - 1

    def _keep(self, solution: list[Move]) -> None:
        self.bounds = self.bounds._replace(solution=solution)

    def _rule_out(self, moves: int) -> None:
        self.bounds = self.bounds._replace(at_least=max(self.bounds.at_least, moves + 1))
