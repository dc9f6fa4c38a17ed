"""The workers' part of the climb: finding finished drafts, and making the chosen ones' records."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Order, TaskResult
from pipeline.core.rng import Rng
from pipeline.stages.job import AnyGenerator

log = logging.getLogger(__name__)


def find(generator: AnyGenerator, order: Order, stream: str) -> TaskResult:
    """Climb from each start, and then from random drafts, until the order is met or spent."""
    found = TaskResult()
    rng = Rng(stream)
    quota = order.quota
    starts = iter(order.starts)
    missing = quota.count
    while missing > 0 and found.steps < order.steps:
        start = next(starts, None) or generator.random_draft(order.frame, rng)
        rest = order._replace(quota=replace(quota, count=missing), steps=order.steps - found.steps)
        climbed = generator.climb(start, rest, rng)
        found.add(climbed)
        found.steps += 1  # A climb that fails at once must spend budget too.
        missing -= sum(map(quota.admits, climbed.drafts))
        found.nearest = quota.nearer(found.nearest, climbed.nearest)
    log.debug("found %d drafts in %d steps", len(found.drafts), found.steps)
    return found


def records_of(generator: AnyGenerator, drafts: Sequence[Draft]) -> list[str]:
    """Make each draft's record, as `PackedRecord.other_fields` holds it."""
    return [generator.record_of(draft).own_fields_as_text() for draft in drafts]
