"""Make random drafts of every size that a tier asks for."""

from collections.abc import Sequence

from pipeline.dice import Dice
from pipeline.puzzle import Outcome, Puzzle, Row
from pipeline.stages.job import Job, Result


def place(job: Job, _: list[Row]) -> Result:
    sizes = sorted({quota.size for tier in job.puzzle.tiers for quota in tier.quotas})
    numbers = range(job.puzzle.placements)
    orders = [(size, f"{job.seed} place {size} {number}") for size in sizes for number in numbers]
    return job.run_in_chunks(place_some, orders, per_task=100)


def place_some(puzzle: Puzzle, orders: Sequence[tuple[str, str]]) -> Outcome:
    """Each order is a size and the name of its dice."""
    return Outcome([puzzle.place(size, Dice(name)) for size, name in orders])
