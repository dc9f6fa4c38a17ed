"""What a stage is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pipeline.contract.generator import Draft, Generator, Outcome
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Record
from pipeline.core.progress import progress_bar
from pipeline.core.version import REVISION
from pipeline.workers import in_order
from pipeline.workers.journal import Journal

T = TypeVar("T")
AnyGenerator = Generator[Any]


@dataclass
class GivenLevels:
    """The levels from outside that shape a build, for one puzzle."""

    kept: list[Record] = field(default_factory=list)
    """From --extend: published again as they are."""
    included: list[Record] = field(default_factory=list)
    """From --include: each has its tier, and no number yet."""
    excluded: list[Draft] = field(default_factory=list)
    """From --exclude: nothing new may resemble them."""
    replaced: list[Record] = field(default_factory=list)
    """From --drop: new levels take their places."""
    dropped: list[Record] = field(default_factory=list)
    """Those, and all that earlier builds dropped. Neither they nor their twins may return."""
    revision: int = REVISION
    """That of the kept levels."""


class Tally(NamedTuple):
    taken: int
    kept: int
    dropped: dict[str, int]
    steps: int = 0
    twins: int = 0
    """How many of the kept levels have one."""
    short: Sequence[str] = ()
    """The tiers that missed a quota."""

    def yields(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("taken", "kept", "dropped", "steps")}

    def __str__(self) -> str:
        reasons = sorted(self.dropped.items(), key=lambda item: (-item[1], item[0]))
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in reasons) or "none"
        return f"{self.taken:,} in, {self.kept:,} kept; dropped: {dropped}"


class Result(NamedTuple):
    """The first two stages give drafts, and the others records."""

    tally: Tally
    drafts: Sequence[Draft] = ()
    records: Sequence[Record] = ()


@dataclass(frozen=True)
class Job:
    """One stage's work on one puzzle."""

    title: str
    puzzle: AnyPuzzle
    generator: AnyGenerator
    seed: int
    lookahead: int
    given: GivenLevels
    journal: Journal
    accepts_short: bool = False
    """Go on past a quota that cannot be met."""

    def run_in_chunks(self, work: "partial[Outcome]", items: Sequence[T], per_task: int) -> Result:
        """How the tasks are cut never depends on the number of workers."""
        total = Outcome()
        chunks = [items[start : start + per_task] for start in range(0, len(items), per_task)]
        tasks = (partial(work, chunk) for chunk in chunks)
        outcomes = in_order(self.journal.submit, tasks, self.journal.count)
        with progress_bar(self.title, "levels", len(items)) as bar:
            for chunk, outcome in zip(chunks, outcomes, strict=True):
                total.add(outcome)
                bar.update(len(chunk))
        kept = len(total.drafts) + len(total.records)
        tally = Tally(len(items), kept, dict(total.dropped), total.steps)
        return Result(tally, total.drafts, total.records)
