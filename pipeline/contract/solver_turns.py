"""Passing a level from one solver to the next, until one of them answers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar


class SolverTurn(NamedTuple):
    """One solver's try at a level, and the limit on its search."""

    solver: str
    limit: int


class TurnResult(Protocol):
    @property
    def gave_up(self) -> str:
        """Why the search ended early. It is empty if the result is a whole answer."""


R = TypeVar("R", bound=TurnResult)


def solve_in_turns(
    turns: Sequence[SolverTurn],
    take_turn: Callable[[SolverTurn, R | None], R],
    combine: Callable[[R, R], R],
) -> R:
    """Return the first whole answer, or else the best of the partial results.

    `take_turn` runs one solver, and is given the best partial result so far. `combine` makes one
    result of an earlier and a later partial one, which together may be a whole answer.
    """
    best = take_turn(turns[0], None)
    for turn in turns[1:]:
        if not best.gave_up:
            break
        found = take_turn(turn, best)
        best = combine(best, found) if found.gave_up else found
    return best
