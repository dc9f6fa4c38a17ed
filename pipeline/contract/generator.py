"""The interface through which the stages make a puzzle's levels.

draft       a level in the making; a *finished* one lacks only its record
grade       what puts a level in a tier: a lot's par, or the reasoning that a set needs
effort      what orders levels of one grade: a lot's vehicles, or a set's effort figure
record      a finished level, with the fields of the catalogue
look-alike  a level so close to another that no catalogue may hold both
twin        a level that a player would take for another, which a catalogue holds only if it must
step        the unit of a search budget: about the cost of grading one small draft
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.entry import Entry
from pipeline.contract.record import Record
from pipeline.core.errors import InputError
from pipeline.core.fingerprint import digest
from pipeline.core.rng import Rng
from pipeline.core.values import Band, Size

R = TypeVar("R", bound=Record)

NO_NUMBER = 2**31 - 1
UNPLACED: dict[str, Any] = {"tier": "", "number": NO_NUMBER}
"""Placeholders that a finished record holds until the stages give it a tier and a number."""


TWIN_POLICIES = ("allow", "avoid", "never")
LOOK_ALIKE, TWIN, FOUND_AGAIN = "look-alike", "twin", "found again"
"""Reasons for refusing a level. A puzzle's `climb` adds its own."""


@dataclass
class TaskResult:
    """What a task made, what it dropped and why, and how many steps it took."""

    drafts: list[Draft] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    leads: list[Draft] = field(default_factory=list)
    """Unfinished drafts from which a later climb may go on."""
    nearest: Draft | None = None
    """The grade and effort that came nearest to a climb's quota."""

    @classmethod
    def dropping(cls, reason: str, steps: int = 1) -> "TaskResult":
        return cls(dropped=Counter([reason]), steps=steps)

    @classmethod
    def total(cls, results: Iterable["TaskResult"]) -> "TaskResult":
        total = cls()
        for result in results:
            total.add(result)
        return total

    def add(self, other: "TaskResult") -> None:
        self.drafts += other.drafts
        self.leads += other.leads
        self.dropped += other.dropped
        self.steps += other.steps


@dataclass(frozen=True)
class Constraints:
    """What a tier asks of a level besides its grade. This base class asks nothing."""

    def handicap(self, high: int) -> int:
        """By how many grades the constraints make levels up to this grade seem harder to find."""
        return 0

    def refusal(self, record: Any) -> str | None:
        """Why a finished record fails the constraints, or None if it meets them."""
        return None


@dataclass(frozen=True)
class Quota:
    """A tier needs at least `count` levels of this size with a grade from `low` to `high`."""

    size: Size
    low: int
    high: int
    count: int
    distinct: bool = False
    """Whether `count` counts different grades instead of levels."""
    percentile: int = 0
    """A level's effort must pass this percentile of the efforts of random levels of its size."""
    min_effort: int = 0
    """The effort that `percentile` stands for. The climb fills it in."""
    constraints: Constraints = Constraints()
    variants: tuple[tuple[int, ...], ...] = ((),)
    """The variants of `Frame` that serve the quota. The climb mixes them evenly, if it can."""

    @property
    def frames(self) -> list[Frame]:
        return [Frame(self.size, variant) for variant in self.variants]

    @property
    def scarcity(self) -> int:
        """How hard the quota's levels are to find, as a grade."""
        return self.low + self.constraints.handicap(self.high)

    def shared_evenly(self) -> list["Quota"]:
        """A quota for each grade in the range. Any remainder goes to the lowest."""
        share, rest = divmod(self.count, self.high - self.low + 1)
        return [
            replace(self, low=grade, high=grade, count=share + (grade < self.low + rest))
            for grade in range(self.low, self.high + 1)
        ]

    def gap(self, grade: int) -> int:
        """How far a grade lies outside the quota's range."""
        return max(self.low - grade, grade - self.high, 0)

    def admits(self, draft: Draft) -> bool:
        fits = draft.size == self.size and not self.gap(draft.grade)
        return fits and draft.effort >= self.min_effort

    def distance(self, draft: Draft) -> tuple[int, int]:
        """A sort key for how far a draft is from the quota: in grades, and then in effort."""
        return self.gap(draft.grade), max(0, self.min_effort - draft.effort)

    def nearer(self, one: Draft | None, other: Draft | None) -> Draft | None:
        return min(filter(None, (one, other)), key=self.distance, default=None)


class Order(NamedTuple):
    """One task of the climb. It says nothing of tiers, or of any other level."""

    frame: Frame
    quota: Quota
    """What to climb towards. The task ends once it has the quota's count."""
    floor: int
    """Levels from this grade up are welcome too, if the climb passes them on its way."""
    steps: int
    takes_relatives: bool = False
    """Whether levels that differ by one small change are each of use."""
    starts: Sequence[Draft] = ()


class Variety(NamedTuple):
    """How unlike other levels those of a tier must be."""

    min_distance: int = 1
    twins: str = "allow"
    """The policy on twins: `allow`, `avoid` or `never`."""

    def minds_twins_beside(self, other: "Variety") -> bool:
        """Whether twins matter between two tiers. The looser of their policies holds."""
        return "allow" not in (self.twins, other.twins)


@dataclass(frozen=True)
class Tier:
    name: str
    count: int
    band: Band
    quotas: tuple[Quota, ...]
    """The tier's quotas, each before any that includes it. Meeting them all fills it."""
    shuffled: bool = False
    hardest: bool = False
    """Whether the tier takes the hardest levels that the budget finds, instead of the first."""
    constraints: Constraints = Constraints()
    """The constraints that the tier itself sets. An included level must meet only these."""
    pattern: tuple[Quota, ...] = ()
    """What each place asks of its level, if the places differ. It repeats to the tier's count."""
    variety: Variety = Variety()  # noqa: RUF009 (a tuple)
    twin_gap: int | None = None
    """How many levels must lie between twins, if the config says."""

    def quota_at(self, number: int) -> Quota:
        return self.pattern[(number - 1) % len(self.pattern)]


class LevelIndex(Protocol):
    """An index for finding similar levels. Levels are numbered from 0 in the order added."""

    def add(self, draft: Draft) -> None: ...

    def look_alikes(self, draft: Draft, min_distance: int | None = None) -> Sequence[int]:
        """The numbers of the draft's look-alikes, by the index's own distance or a lower one."""

    def twins(self, draft: Draft) -> Sequence[int]:
        """The numbers of the draft's twins. Some may be missed until its solution is known."""
        return ()

    def twins_among(self, draft: Draft, numbers: range) -> Sequence[int]:
        return [number for number in self.twins(draft) if number in numbers]

    def find_twin(self, draft: Draft, besides: int | None = None) -> int | None:
        """The number of one twin other than the level `besides`. The search may stop there."""
        return next((number for number in self.twins(draft) if number != besides), None)

    def has_twin(self, draft: Draft, besides: int | None = None) -> bool:
        return self.find_twin(draft, besides) is not None


@dataclass(frozen=True, kw_only=True)
class Generator(ABC, Generic[R]):
    """A puzzle's search, with its settings. The same arguments always give the same result."""

    tiers: tuple[Tier, ...] = ()
    placements: int = 0
    """How many random drafts in each frame the climb starts from."""
    max_steps: int = 0
    """The budget of each quota."""
    twin_steps: int = 0
    """The steps that avoiding twins may cost, on top of an allowance for each level."""

    @abstractmethod
    def random_draft(self, frame: Frame, rng: Rng) -> Draft: ...

    @abstractmethod
    def grade(self, draft: Draft) -> TaskResult: ...

    @abstractmethod
    def climb(self, start: Draft, order: Order, rng: Rng) -> TaskResult:
        """Change a draft, which may be ungraded, towards the quota. Return finished drafts.

        A finished draft meets the quota's constraints, though perhaps not its range of grades.
        """

    @abstractmethod
    def record_of(self, finished: Draft) -> R: ...

    @abstractmethod
    def draft_of(self, record: R) -> Draft: ...

    def warm_up(self) -> None:
        """Compile the kernels that only the climb needs, while other workers place and sweep."""

    def steps_per_order(self, quota: Quota) -> int:
        """The steps that take about a second."""
        return 20_000

    def fingerprint(self, draft: Draft) -> str:
        """A short one-way digest, which a level shares with all of its duplicates."""
        return digest([draft.size, draft.board])[:12]

    def why_barred(self, draft: Draft) -> str | None:
        """Say why these settings let no pack hold the level, and which one would, if so."""
        return None

    @abstractmethod
    def draft_like(self, entry: Entry) -> Draft | None:
        """Someone else's level as a draft, or None if nothing that we make could resemble it."""

    def record_like(self, entry: Entry) -> R:
        """The record of someone else's solvable level, exactly as drawn, or an InputError."""
        raise InputError("levels of this puzzle cannot be included", "leave it out")

    def could_make(self, record: R, tier: Tier) -> bool:
        """Whether these settings could have put such a level in the tier."""
        frame = self.draft_of(record).frame
        return any(frame in q.frames and not q.constraints.refusal(record) for q in tier.quotas)

    @abstractmethod
    def new_index(self, min_distance: int = 1) -> LevelIndex: ...

    @abstractmethod
    def describe(self, quota: Quota) -> str:
        """The quota's levels in words, such as `lots of par 30 or more`."""

    def describe_draft(self, draft: Draft) -> str:
        """The draft's grade and effort in words, such as `par 30 with 9 vehicles`."""
        return f"grade {draft.grade}"

    def impossible(self, tier: Tier, quota: Quota) -> str | None:
        """The cause, if it is known without a search that the quota cannot be met."""
        return None

    def advice(self, tier: Tier, quota: Quota, reasons: Sequence[str]) -> str:
        """Say what to change in a short tier, whose finds were refused for these reasons."""
        return "ask for less"
