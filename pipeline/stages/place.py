"""Make random drafts in every frame that an open place asks for."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.draft import Frame
from pipeline.contract.generator import TaskResult
from pipeline.core.rng import Rng
from pipeline.stages.job import AnyGenerator, Job, Result


def place(job: Job, _: Result) -> Result:
    quotas = [need.quotas[0] for need in job.needs]
    orders = [
        (frame, f"{job.stream} place {frame.size} {frame.variant} {number}")
        for frame in sorted({frame for quota in quotas for frame in quota.frames})
        for number in range(job.generator.placements)
    ]
    return job.tallied(partial(place_some, job.generator_for_workers), orders)


def place_some(generator: AnyGenerator, orders: Sequence[tuple[Frame, str]]) -> TaskResult:
    """Place one draft for each order, which is a frame and the seed of its random numbers."""
    return TaskResult([generator.random_draft(frame, Rng(name)) for frame, name in orders])
