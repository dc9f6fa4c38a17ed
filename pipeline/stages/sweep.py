"""Grade every placed draft by exhaustive search."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.draft import Draft
from pipeline.contract.generator import TaskResult
from pipeline.stages.job import AnyGenerator, Job, Result


def sweep(job: Job, placed: Result) -> Result:
    return job.run_in_chunks(partial(grade_some, job.generator), placed.drafts, per_task=25)


def grade_some(generator: AnyGenerator, drafts: Sequence[Draft]) -> TaskResult:
    return TaskResult.total(map(generator.grade, drafts))
