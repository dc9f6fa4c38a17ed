"""The climb: one walk over rosters, and finishing the best lots that it finds."""

from collections import Counter

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Order, TaskResult
from pipeline.core.rng import Rng
from pipeline.puzzles.lots.generate.boards import is_large, most_exits
from pipeline.puzzles.lots.generate.constraints import TOO_FEW, TOO_MANY, constraints_of
from pipeline.puzzles.lots.generate.finishing import finish
from pipeline.puzzles.lots.model import MAX_PAR, Lot
from pipeline.puzzles.lots.sweep.kernels.walk import Aim
from pipeline.puzzles.lots.sweep.walking import walk

STEPS_ON_SMALL_BOARDS = 2500
"""On a small board, a walk that has taken this long for one lot does better to start afresh."""
MOST_EXTRA_FINDS = 20
"""How many lots of one walk are finished, besides those that it was looking for."""


def climb(start: Lot, order: Order, max_states: int, rng: Rng) -> TaskResult:
    quota, wanted = order.quota, constraints_of(order.quota)
    enough = quota.count if order.takes_relatives else 1
    steps = order.steps if is_large(start.size) else STEPS_ON_SMALL_BOARDS * enough
    aim = Aim(
        *start.size,
        floor=order.floor,
        low=quota.low,
        high=min(quota.high, MAX_PAR),
        enough=enough,
        fewest_vehicles=wanted.min_vehicles,
        most_vehicles=wanted.max_vehicles,
        is_minimal=wanted.minimal,
        has_trucks="cars_only" not in wanted.tags,
        max_states=max_states,
        max_exits=most_exits(start.size, max_states),
        steps=min(steps, order.steps),
    )
    walked = walk(start, aim, rng.below(1 << 53))
    refused = Counter({TOO_FEW: walked.too_few, TOO_MANY: walked.too_many})
    result = TaskResult(dropped=+refused, steps=walked.steps)
    hardest_first = sorted(dict.fromkeys(walked.found), key=lambda stop: -stop.par)
    for stop in hardest_first[: enough + MOST_EXTRA_FINDS]:
        result.add(finish(stop.lot, wanted, stop.is_trimmed))
    if walked.best.par:
        result.nearest = Draft("", start.size, walked.best.par, len(walked.best.lot.vehicles))
    if walked.last.par and walked.steps >= order.steps:  # A later walk can carry on from there.
        board, variant = walked.last.lot.labelled().board, order.frame.variant
        result.leads = [Draft(board, start.size, walked.last.par, variant=variant)]
    return result
