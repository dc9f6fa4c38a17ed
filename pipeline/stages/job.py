"""What a stage is given, and what it gives back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Generator, TaskResult
from pipeline.contract.packed import PackedRecord
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.core.progress import progress_bar
from pipeline.stages.layout import Layout
from pipeline.stages.needs import Need
from pipeline.workers import Task, Workers, chunks_of, in_order
from pipeline.workers.journal import Journal

S = TypeVar("S")
T = TypeVar("T")
AnyGenerator = Generator[Any]

_TASKS, _FEWEST_ITEMS, _MOST_ITEMS = 32, 10, 256
"""Work on many items is cut into this many tasks, if each then has a sensible number of them."""


class Tally(NamedTuple):
    """How many levels a stage took in, kept and dropped."""

    taken: int
    kept: int
    dropped: dict[str, int]
    steps: int = 0
    twins: int = 0
    """How many of the kept levels have a twin."""
    short: Sequence[str] = ()
    """The tiers that missed a quota."""

    def yields(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("taken", "kept", "dropped", "steps")}

    def __str__(self) -> str:
        reasons = sorted(self.dropped.items(), key=lambda item: (-item[1], item[0]))
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in reasons) or "none"
        return f"{self.taken:,} in, {self.kept:,} kept; dropped: {dropped}"


class Result(NamedTuple):
    """A stage's output: drafts from `place` and `sweep`, and records from the later stages."""

    tally: Tally
    drafts: Sequence[Draft] = ()
    records: Sequence[PackedRecord] = ()


@dataclass(frozen=True)
class Job:
    """One stage's work on one puzzle."""

    title: str
    puzzle: AnyPuzzle
    generator: AnyGenerator
    seed: int
    stream: str
    """The root of the names of the search's random numbers. It depends on the layout too."""
    layout: Layout
    needs: Sequence[Need]
    workers: Workers
    journal: Journal
    accepts_short: bool = False
    """Whether to go on past a quota that cannot be met, as --partial asks."""

    @property
    def generator_for_workers(self) -> AnyGenerator:
        """A copy to send with every task, without the tiers, of which no task knows."""
        return replace(self.generator, tiers=())

    def in_tasks(self, work: Callable[[Sequence[S]], T], items: Sequence[S]) -> Iterator[T]:
        """Run `work` on the items, in chunks that never depend on the number of workers."""

        def submit(number: int) -> Task[T]:
            return self.journal.submit(partial(work, chunks[number]), str(number))

        chunks = chunks_of(items, min(max(len(items) // _TASKS, _FEWEST_ITEMS), _MOST_ITEMS))
        results = in_order(submit, range(len(chunks)), self.workers.count)
        with progress_bar(self.title, "levels", len(items)) as bar:
            for chunk, result in zip(chunks, results, strict=True):
                bar.update(len(chunk))
                yield result

    def tallied(self, work: Callable[[Sequence[S]], TaskResult], items: Sequence[S]) -> Result:
        total = TaskResult.total(self.in_tasks(work, items))
        tally = Tally(len(items), len(total.drafts), dict(total.dropped), total.steps)
        return Result(tally, total.drafts)
