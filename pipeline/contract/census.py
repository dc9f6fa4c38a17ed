"""All that the census job knows about listing every level of a size."""

from typing import Protocol

from pipeline.contract.generator import Outcome


class Census(Protocol):
    """The work is a number of units, in an order in which any stretch is a fair sample."""

    @property
    def units(self) -> int: ...

    @property
    def units_per_task(self) -> int: ...

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def take(self, turns: range) -> Outcome:
        """Drafts whose grade is their par, and whose effort is their number of states."""


def par_line(par: int, board: str, width: int, states: int) -> str:
    """A line has no width field, so a board that is not square shows where its rows end."""
    if len(board) != width * width:
        board = "/".join(board[at : at + width] for at in range(0, len(board), width))
    return f"{par:02} {board} {states}\n"
