"""What a search has proved about a lot's par."""

from typing import NamedTuple

from pipeline.puzzles.lots.model import Move


class Bounds(NamedTuple):
    at_least: int = 0
    """No solution has fewer moves."""
    solution: list[Move] | None = None
    """The shortest solution that was found. Without one, the lot may be unsolvable."""

    @property
    def at_most(self) -> int | None:
        return None if self.solution is None else len(self.solution)

    @property
    def par(self) -> int | None:
        """The par, which is known only when the bounds meet."""
        return self.at_least if self.at_least == self.at_most else None

    def allow(self, par: int) -> bool:
        return self.at_least <= par and (self.at_most is None or par <= self.at_most)

    def __str__(self) -> str:
        if self.at_most is None:
            return f"par is at least {self.at_least}, if there is a solution"
        return f"par is from {self.at_least} to {self.at_most}"
