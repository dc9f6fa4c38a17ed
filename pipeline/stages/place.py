"""Make random drafts of every size that a tier asks for."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.generator import Outcome
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.stages.job import AnyGenerator, Job, Result


def place(job: Job, _: Result) -> Result:
    sizes = sorted({quota.size for tier in job.generator.tiers for quota in tier.quotas})
    numbers = range(job.generator.placements)
    orders = [(size, f"{job.seed} place {size} {number}") for size in sizes for number in numbers]
    return job.run_in_chunks(partial(place_some, job.generator), orders, per_task=100)


def place_some(generator: AnyGenerator, orders: Sequence[tuple[Size, str]]) -> Outcome:
    """Place one draft for each order, which is a size and the seed of its random numbers."""
    return Outcome([generator.place(size, Rng(name)) for size, name in orders])
