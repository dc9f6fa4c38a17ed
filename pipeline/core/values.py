"""Small values that all puzzles share."""

import re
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

    @classmethod
    def parse(cls, text: str) -> "Band | None":
        """Read a range such as 15-24, 30- or 12, or return None if the text is none."""
        match = re.fullmatch(r"([0-9]{1,4})?(?:([-–])([0-9]{1,4})?)?", text.replace(" ", ""))
        if not match or not (match[1] or match[3]):
            return None
        low = int(match[1] or 0)
        high = int(match[3] or UNBOUNDED) if match[2] else low
        return cls(low, high) if low <= high else None

    def holds(self, grade: int) -> bool:
        return self.low <= grade <= self.high

    def __str__(self) -> str:
        if self.high == UNBOUNDED:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"
