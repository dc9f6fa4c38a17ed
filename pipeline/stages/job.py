"""What a stage is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from pipeline.progress import progress_bar
from pipeline.puzzle import Draft, Outcome, Puzzle, Row
from pipeline.stages.journal import Journal
from pipeline.workers import in_order

T = TypeVar("T")


class Heritage(NamedTuple):
    """The levels from outside that shape a build, for one puzzle."""

    kept: list[Row]
    """From --extend: published again as they are."""
    excluded: list[Draft]
    """From --exclude: nothing new may resemble them."""


class Tally(NamedTuple):
    taken: int
    kept: int
    dropped: dict[str, int]
    steps: int = 0

    def __str__(self) -> str:
        reasons = sorted(self.dropped.items(), key=lambda item: (-item[1], item[0]))
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in reasons) or "none"
        return f"{self.taken:,} in, {self.kept:,} kept; dropped: {dropped}"


class Result(NamedTuple):
    rows: list[Row]
    tally: Tally


@dataclass(frozen=True)
class Job:
    """One stage's work on one puzzle."""

    title: str
    puzzle: Puzzle
    seed: int
    lookahead: int
    heritage: Heritage
    journal: Journal

    def run_in_chunks(
        self, work: Callable[[Puzzle, Sequence[T]], Outcome], items: Sequence[T], per_task: int
    ) -> Result:
        """How the tasks are cut never depends on the number of workers."""
        total = Outcome()
        chunks = [items[start : start + per_task] for start in range(0, len(items), per_task)]
        tasks = (partial(work, self.puzzle, chunk) for chunk in chunks)
        outcomes = in_order(self.journal.submit, tasks, self.journal.count)
        with progress_bar(self.title, "levels", len(items)) as bar:
            for chunk, outcome in zip(chunks, outcomes, strict=True):
                total.add(outcome)
                bar.update(len(chunk))
        rows = total.rows + [draft._asdict() for draft in total.drafts]
        return Result(rows, Tally(len(items), len(rows), dict(total.dropped), total.steps))
