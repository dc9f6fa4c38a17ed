"""The climb on large boards: a short run of simulated annealing.

A large roster has too many positions to flood them all, as `climbing` does. So this changes a few
vehicles in the lot's farthest position, and sweeps only the state space that results.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Crowding, Quota, TaskResult
from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.placing import Yard, needs_trucks, wall_sites
from pipeline.puzzles.lots.model import Lot
from pipeline.puzzles.lots.sweep import solver


class _Style(NamedTuple):
    steps: int
    """The length of one run."""
    changes: tuple[tuple[int, int], ...]
    """How many vehicles a trial may take away, and how many it then parks."""
    temperature: float
    """A trial that loses this share of par is accepted with a chance of 1 / e."""
    states_per_cubed_par: float
    """This sets a limit on states that grows with par.

    Without it, a run drifts among lots that have hundreds of thousands of states at any par.
    """


_CHANGES = ((1, 1), (2, 2), (2, 2), (3, 3), (1, 2), (2, 3), (2, 1), (3, 2), (0, 1))
USUAL = _Style(2_000, _CHANGES, 0.045, 1 / 5)
FOR_RECORDS = _Style(20_000, (*_CHANGES, (1, 1), (1, 1), (1, 1), (1, 2), (2, 2)), 0.03, 1 / 2)
"""A very hard lot is fragile and large, so it takes longer runs, smaller changes and more room."""
HIGHEST_USUAL_PAR = 80
NEAR_GRADES, TEMPERATURE_IF_NEAR = 3, 0.015
"""A run that starts near its quota holds on to its par, and so mostly exchanges idle vehicles."""

TRUCK_CHANCE = 0.5
"""On a board that 24 cars would leave too empty, a trial parks a truck this often, if one fits."""

SHORTCUT = 0.3
"""A trial is given up if its position can be solved in this share of the present par."""
MOST_GROWTH = 4
"""A trial's sweep is given up at this many times the present lot's states."""
FEW_STATES = 3000
"""Below this many states a sweep is quick anyway, so the rules above ease off."""
STATES_PER_STEP, STEPS_PER_TRIAL = 250, 10


class _Graded(NamedTuple):
    lot: Lot
    draft: Draft
    states: int
    distance: int
    """How many grades the lot is from the quota, counting its crowding."""


def anneal(
    start: Lot,
    quota: Quota,
    constraints: LotConstraints,
    max_states: int,
    rng: Rng,
    crowding: Crowding,
) -> TaskResult:
    result, style = TaskResult(), FOR_RECORDS if quota.low > HIGHEST_USUAL_PAR else USUAL

    def graded(lot: Lot, limit: int) -> _Graded | None:
        try:
            found = solver.farthest(lot, limit)
        except TooLargeError:
            result.steps += limit // STATES_PER_STEP
            return None
        if not (found and found.par):
            return None
        result.steps += found.states // STATES_PER_STEP
        draft = Draft(found.lot.labelled().board, lot.size, found.par, len(lot.vehicles))
        distance = quota.gap(found.par) + constraints.misfit(draft) + crowding(draft)
        return _Graded(found.lot, draft, found.states, distance)

    unlabelled = start.with_vehicles(each._replace(label="") for each in start.vehicles)
    if (present := graded(unlabelled, max_states)) is None:
        return result
    first = best = present
    if quota.gap(first.draft.grade) <= NEAR_GRADES:
        style = style._replace(temperature=TEMPERATURE_IF_NEAR)
    tried = {_roster(present.lot)}
    # A run that starts within the quota is wanted for a lot unlike its start, and so runs in full.
    while result.steps < style.steps and (present.distance or not first.distance):
        result.steps += STEPS_PER_TRIAL
        changed = _changed(present.lot, style, rng)
        if (roster := _roster(changed)) in tried:
            continue
        tried.add(roster)
        if _has_shortcut(changed, present, quota):
            continue
        trial = graded(changed, min(max_states, _states_limit(present, style)))
        if trial and rng.chance(_chance_to_accept(present, trial, style)):
            present, tried = trial, {roster}
            best = present if present.distance <= best.distance else best
    # The last lot lets a later run carry on. The best is kept too, if this run has gained on it.
    has_gained = best.distance < first.distance or best.distance == 0
    result.drafts = [best.draft, present.draft] if has_gained else [present.draft]
    return result


def _roster(lot: Lot) -> tuple[object, ...]:
    """One roster may have several state spaces, but a second trial of it seldom finds another."""
    return lot.walls, *sorted(
        [(flat, row if flat else col, n) for row, col, n, flat, _ in lot.vehicles]
    )


def _states_limit(present: _Graded, style: _Style) -> int:
    affordable = 10_000 + int(present.draft.grade**3 * style.states_per_cubed_par)
    return min(max(present.states, affordable), MOST_GROWTH * (present.states + FEW_STATES))


def _chance_to_accept(present: _Graded, trial: _Graded, style: _Style) -> float:
    loss = max(0, trial.distance - present.distance) / (present.draft.grade + 5)
    return math.exp(-loss / style.temperature)


def _has_shortcut(lot: Lot, present: _Graded, quota: Quota) -> bool:
    """Whether a change has opened the lot up. A shallow search shows that long before a sweep."""
    moves = int(SHORTCUT * min(present.draft.grade, quota.low))
    try:
        return solver.solve(lot, present.states // 2 + FEW_STATES, moves) is not None
    except TooLargeError:
        return True


def _changed(lot: Lot, style: _Style, rng: Rng) -> Lot:
    """The lot with a wall moved or a few neighbouring vehicles exchanged."""
    if rng.below(len(lot.vehicles) + len(lot.walls)) < len(lot.walls):
        taken = {cell for each in lot.vehicles for cell in each.cells(lot.width)} | lot.walls
        free = [cell for cell in wall_sites(lot.size, lot.red.row) if cell not in taken]
        gone = rng.pick(sorted(lot.walls))
        return replace(lot, walls=lot.walls - {gone} | {rng.pick(free)}) if free else lot
    taken_away, parked = rng.pick(style.changes)
    red, *others = lot.vehicles
    row, col = rng.pick(others or lot.vehicles)[:2]
    # Neighbours leave one large gap, in which far more ways to park fit than in scattered ones.
    others.sort(key=lambda x: abs(x[0] - row) + abs(x[1] - col) + 4 * rng.fraction())
    yard = Yard(lot.size, lot.walls, [red, *others[taken_away:]])
    for _ in range(parked):
        yard.park_another(rng, TRUCK_CHANCE if needs_trucks(lot.size) else 0)
    return lot.with_vehicles(yard.vehicles)
