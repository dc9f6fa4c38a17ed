"""All that the stages know about making a puzzle's levels.

draft     a level in the making
grade     what puts a level in a tier: a lot's par, or the reasoning that a set needs
effort    what orders levels of one grade: a lot's states, or a set's effort figure
record    a finished level, with the fields of the catalogue
step      the unit of a search budget: about the cost of grading one small draft
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from pipeline.core.record import Level, Record
from pipeline.core.rng import Rng
from pipeline.core.values import Band, Size

R = TypeVar("R", bound=Record, contravariant=True)

UNPLACED: dict[str, Any] = {"tier": "", "number": 1}
"""What a finished record says until the stages give it a tier and a number."""


class Draft(NamedTuple):
    board: str
    """In the puzzle's own spelling."""
    size: Size
    grade: int = 0
    effort: int = 0


@dataclass
class Outcome:
    """What some work made, what it threw away and why, and what it cost."""

    drafts: list[Draft] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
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
        self.records += other.records
        self.dropped += other.dropped
        self.steps += other.steps


@dataclass(frozen=True)
class Quota:
    """A tier needs at least `count` levels of this size with a grade from `low` to `high`."""

    size: Size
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
    band: Band
    quotas: tuple[Quota, ...]
    """The hardest to meet comes first. Meeting all of them fills the tier."""


class LevelIndex(Protocol):
    """Some levels, indexed by what they look like."""

    def add(self, draft: Draft) -> None: ...

    def repeats(self, draft: Draft) -> bool:
        """Whether a player would take the draft for one of them."""

    def relatives(self, draft: Draft) -> int:
        """How many of them are so near that climbing from the draft covers the same ground."""


class Generator(Protocol[R]):
    """A puzzle's search, with its settings. The same arguments always give the same result."""

    @property
    def tiers(self) -> tuple[Tier, ...]: ...

    @property
    def placements(self) -> int:
        """How many random drafts of each size the search starts from."""

    @property
    def max_steps(self) -> int: ...

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def place(self, size: Size, rng: Rng) -> Draft: ...

    def grade(self, draft: Draft) -> Outcome: ...

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        """Graded drafts made from this one by small changes, as near to the quota as may be."""

    def finish(self, draft: Draft, rng: Rng) -> Outcome:
        """A draft's record. Finishing may change its grade."""

    def draft_of(self, record: R) -> Draft: ...

    def draft_like(self, level: Level) -> Draft | None:
        """Someone else's level as a draft, or None if nothing that we make could resemble it."""

    def new_index(self) -> LevelIndex: ...

    def describe(self, quota: Quota) -> str:
        """The quota's levels in words, such as `lots of par 30 or more`."""

    @property
    def advice(self) -> str:
        """Which of its own settings make a tier easier to fill."""
