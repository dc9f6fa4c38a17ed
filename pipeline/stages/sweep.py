"""Grade every placed draft by exhaustive search."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.draft import Draft
from pipeline.contract.generator import TaskResult
from pipeline.stages.job import AnyGenerator, Job, Result


def sweep(job: Job, placed: Result) -> Result:
    return job.tallied(partial(grade_some, job.generator_for_workers), placed.drafts)


def grade_some(generator: AnyGenerator, drafts: Sequence[Draft]) -> TaskResult:
    return TaskResult.total(map(generator.grade, drafts))
