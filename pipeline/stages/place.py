"""Make random drafts in every frame that a tier asks for."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.draft import Frame
from pipeline.contract.generator import TaskResult
from pipeline.core.rng import Rng
from pipeline.stages.job import AnyGenerator, Job, Result


def place(job: Job, _: Result) -> Result:
    quotas = [quota for tier in job.generator.tiers for quota in tier.quotas]
    orders = [
        (frame, f"{job.seed} place {frame.size} {number}")
        for frame in sorted({frame for quota in quotas for frame in quota.frames})
        for number in range(job.generator.placements)
    ]
    return job.run_in_chunks(partial(place_some, job.generator), orders, per_task=100)


def place_some(generator: AnyGenerator, orders: Sequence[tuple[Frame, str]]) -> TaskResult:
    """Place one draft for each order, which is a frame and the seed of its random numbers."""
    return TaskResult([generator.random_draft(frame, Rng(name)) for frame, name in orders])
