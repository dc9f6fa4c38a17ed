"""Grade every placed draft by exhaustive search."""

from collections.abc import Sequence

from pipeline.puzzle import Draft, Outcome, Puzzle, Row
from pipeline.stages.job import Job, Result


def sweep(job: Job, placed: list[Row]) -> Result:
    return job.run_in_chunks(sweep_some, [Draft(**row) for row in placed], per_task=50)


def sweep_some(puzzle: Puzzle, drafts: Sequence[Draft]) -> Outcome:
    return Outcome.total(map(puzzle.sweep, drafts))
