"""The interface through which the census job lists every level of a size."""

from typing import Protocol

from pipeline.contract.generator import TaskResult


class Census(Protocol):
    """A census is cut into units of work, ordered so that any range of them is a fair sample."""

    @property
    def units(self) -> int: ...

    @property
    def units_per_task(self) -> int: ...

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def take(self, turns: range) -> TaskResult:
        """Search a range of units. A draft's grade is its par, and its effort its state count."""


def par_line(par: int, board: str, width: int, states: int) -> str:
    """Format a line of a census. It has no width field, so `/` ends the rows of an oblong board."""
    if len(board) != width * width:
        board = "/".join(board[at : at + width] for at in range(0, len(board), width))
    return f"{par:02} {board} {states}\n"
