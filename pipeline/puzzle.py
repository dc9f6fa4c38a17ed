"""All that the stages know about a puzzle.

draft     a level in the making
grade     what puts a level in a tier: a lot's par, or the reasoning that a set needs
effort    what orders levels of one grade: a lot's states, or a set's effort figure
row       a finished level, with the fields of the catalogue
step      the unit of a search budget: about the cost of sweeping one small draft
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from pipeline.dice import Dice

Row = dict[str, Any]

UNBOUNDED = 10_000
"""The top of a band that has none."""


class Draft(NamedTuple):
    board: str
    """In the puzzle's own spelling."""
    size: str
    grade: int = 0
    effort: int = 0


@dataclass
class Outcome:
    """What some work made, what it threw away and why, and what it cost."""

    drafts: list[Draft] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    steps: int = 0

    @classmethod
    def dropping(cls, reason: str, steps: int = 1) -> "Outcome":
        return cls(dropped=Counter([reason]), steps=steps)

    @classmethod
    def total(cls, outcomes: Iterable["Outcome"]) -> "Outcome":
        total = cls()
        for outcome in outcomes:
            total.add(outcome)
        return total

    def add(self, other: "Outcome") -> None:
        self.drafts += other.drafts
        self.rows += other.rows
        self.dropped += other.dropped
        self.steps += other.steps


@dataclass(frozen=True)
class Quota:
    """A tier needs at least `count` levels of this size with a grade from `low` to `high`."""

    size: str
    low: int
    high: int
    count: int
    distinct: bool = False
    """Count different grades, not levels."""
    percentile: int = 0
    """Their effort must pass this percentile of random levels of the size."""
    min_effort: int = 0
    """That percentile as a figure, which the climb fills in."""

    def gap(self, grade: int) -> int:
        return max(self.low - grade, grade - self.high, 0)

    def admits(self, draft: Draft) -> bool:
        fits = draft.size == self.size and not self.gap(draft.grade)
        return fits and draft.effort >= self.min_effort


@dataclass(frozen=True)
class Tier:
    name: str
    count: int
    low: int
    high: int
    quotas: tuple[Quota, ...]
    """The hardest to meet comes first. Meeting all of them fills the tier."""


class Crowd(Protocol):
    """Some levels, indexed by what they look like."""

    def add(self, draft: Draft) -> None: ...

    def repeats(self, draft: Draft) -> bool:
        """Whether a player would take the draft for one of them."""

    def kin(self, draft: Draft) -> int:
        """How many of them are so near that climbing from the draft covers the same ground."""


class Puzzle(Protocol):
    """A puzzle with its settings. The same arguments always give the same result."""

    @property
    def kind(self) -> str: ...

    @property
    def tiers(self) -> tuple[Tier, ...]: ...

    @property
    def placements(self) -> int:
        """How many random drafts of each size the search starts from."""

    @property
    def max_steps(self) -> int: ...

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def place(self, size: str, dice: Dice) -> Draft: ...

    def sweep(self, draft: Draft) -> Outcome:
        """Grade a placed draft."""

    def climb(self, draft: Draft, quota: Quota, dice: Dice) -> Outcome:
        """Graded drafts made from this one by small changes, as near to the quota as may be."""

    def finish(self, draft: Draft, dice: Dice) -> Outcome:
        """A draft's row, without tier and number. Finishing may change its grade."""

    def draft_of(self, row: Row) -> Draft: ...

    def adopt(self, level: object) -> Draft | None:
        """Someone else's level as a draft, or None if nothing that we make could resemble it."""

    def crowd(self) -> Crowd: ...

    def describe(self, quota: Quota) -> str:
        """The quota's levels in words, such as `lots of par 30 or more`."""

    @property
    def advice(self) -> str:
        """Which of its own settings make a tier easier to fill."""
