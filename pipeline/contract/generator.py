"""All that the stages know about making a puzzle's levels.

draft     a level in the making
grade     what puts a level in a tier: a lot's par, or the reasoning that a set needs
effort    what orders levels of one grade: a lot's vehicles, or a set's effort figure
record    a finished level, with the fields of the catalogue
repeat    a level so like another that no catalogue may hold both
twin      a level that a player would take for another, which a catalogue holds only if it must
step      the unit of a search budget: about the cost of grading one small draft
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from pipeline.contract.entry import Entry
from pipeline.contract.record import Record
from pipeline.core.errors import InputError
from pipeline.core.rng import Rng
from pipeline.core.values import Band, Size

R = TypeVar("R", bound=Record)

UNPLACED: dict[str, Any] = {"tier": "", "number": 1}
"""What a finished record says until the stages give it a tier and a number."""


LOOK_ALIKE, TWIN = "look-alike", "twin"
"""Reasons for refusing a level. A puzzle's shapes and its finishing add their own."""


class Draft(NamedTuple):
    board: str
    """In the puzzle's own spelling."""
    size: Size
    grade: int = 0
    effort: int = 0
    solution: str = ""
    """In the puzzle's own spelling, once it is known, if levels can be alike in it."""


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
class Constraints:
    """What a tier asks of a level besides its grade. This one asks nothing."""

    def misfit(self, draft: Draft) -> int:
        """About how many changes the draft is away from this shape."""
        return 0

    def lack(self, draft: Draft) -> str | None:
        """In what way it misfits, as a reason for refusal."""
        return None

    def rules_out(self, draft: Draft) -> str | None:
        """Why finishing could not give the draft this shape, if that is plain already."""
        return None

    def refusal(self, record: Any) -> str | None:
        return None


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
    constraints: Constraints = Constraints()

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
    shuffled: bool = False
    hardest: bool = False
    """It takes the hardest levels that the budget finds, not the first."""
    constraints: Constraints = Constraints()
    """As far as the tier itself asks, which is all that an included level must meet."""


class LevelIndex(Protocol):
    """Some levels, indexed by what they look like. Each is known by its turn, from 0."""

    def add(self, draft: Draft) -> None: ...

    def look_alikes(self, draft: Draft) -> Sequence[int]:
        """Those that the draft repeats."""

    def twins(self, draft: Draft) -> Sequence[int]:
        """Its twins, as far as they can be told before its solution is known."""
        return ()

    def relatives(self, draft: Draft) -> int:
        """How many of them are so near that climbing from the draft covers the same ground."""
        return 0


class Generator(Protocol[R]):
    """A puzzle's search, with its settings. The same arguments always give the same result."""

    @property
    def tiers(self) -> tuple[Tier, ...]: ...

    @property
    def placements(self) -> int:
        """How many random drafts of each size the search starts from."""

    @property
    def max_steps(self) -> int: ...

    @property
    def twins(self) -> str:
        """What to do about them: `avoid`, `never` or `allow`."""
        return "allow"

    @property
    def twin_steps(self) -> int:
        """What avoiding them may cost, on top of an allowance for each level."""
        return 0

    def for_workers(self) -> Self:
        """Without what only the stages need. It travels with every task."""
        return self

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def place(self, size: Size, rng: Rng) -> Draft: ...

    def grade(self, draft: Draft) -> Outcome: ...

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        """Graded drafts made from this one by small changes, as near to the quota as may be."""

    def finish(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        """A draft's record. Finishing may change its grade."""

    def draft_of(self, record: R) -> Draft: ...

    def draft_like(self, entry: Entry) -> Draft | None:
        """Someone else's level as a draft, or None if nothing that we make could resemble it."""

    def record_like(self, entry: Entry) -> R:
        """The record of someone else's solvable level, exactly as drawn, or an InputError."""
        raise InputError("levels of this puzzle cannot be included", "leave it out")

    def new_index(self) -> LevelIndex: ...

    def describe(self, quota: Quota) -> str:
        """The quota's levels in words, such as `lots of par 30 or more`."""

    def describe_draft(self, draft: Draft) -> str:
        """How good it is in words, such as `par 30 with 9 vehicles`."""
        return f"grade {draft.grade}"

    def impossible(self, tier: Tier, quota: Quota) -> tuple[str, str] | None:
        """A cause and a fix, if it is known without a search that the quota cannot be met."""
        return None

    def advice(self, tier: Tier, reason: str | None) -> str | None:
        """The setting to change, if levels are refused for this reason, or none come near."""
