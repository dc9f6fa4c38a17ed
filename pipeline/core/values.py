"""Small values that all puzzles share."""

from typing import NamedTuple

UNBOUNDED = 10_000
"""The `high` of a band that has no upper limit."""


class Size(NamedTuple):
    width: int
    height: int

    @property
    def cells(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Band(NamedTuple):
    """A range of grades, with both ends included."""

    low: int
    high: int = UNBOUNDED

    def holds(self, grade: int) -> bool:
        return self.low <= grade <= self.high

    def __str__(self) -> str:
        if self.high == UNBOUNDED:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"
