"""Running CaDiCaL on a budget of conflicts. Only this module calls python-sat."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

from pysat.solvers import Cadical195

from pipeline.puzzles.lots.check.sat.formula import Formula, Literal

_SLICE = 2000
"""The number of conflicts between returns to Python, which can then act on Ctrl-C."""


class OutOfBudgetError(Exception):
    pass


@dataclass
class Budget:
    conflicts: int
    """The number of conflicts that the solver may still spend."""


class Cadical:
    def __init__(self, formula: Formula, budget: Budget) -> None:
        self._budget = budget
        self._solver = Cadical195(bootstrap_with=formula.clauses)
        # On the main thread python-sat takes over SIGINT and jumps out of the running solver,
        # which may leave the heap corrupt. On any other thread it leaves signals alone.
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()
        self._solver.delete()

    def require(self, literal: Literal) -> None:
        self._solver.add_clause([literal])

    def model(self) -> set[Literal] | None:
        """The literals that are true in a model, or None if it is proved that there is none."""
        while self._budget.conflicts > 0:
            before = self._conflicts()
            self._solver.conf_budget(min(_SLICE, self._budget.conflicts))
            satisfiable = self._thread.submit(self._solver.solve_limited).result()
            self._budget.conflicts -= max(self._conflicts() - before, 1)
            if satisfiable is not None:
                return set(self._solver.get_model()) if satisfiable else None
        raise OutOfBudgetError

    def _conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])
