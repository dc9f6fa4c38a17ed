"""One step of the climb: change one vehicle or wall, and park the lot as badly as can be.

The climb moves among rosters, not positions. One flood finds a roster's hardest position in all
of its state spaces, so a lucky parking is never needed, and no roster is worth a second look.
"""

from pipeline.core.rng import Rng
from pipeline.core.search import Draft, Outcome, Quota
from pipeline.puzzles.lots import solver
from pipeline.puzzles.lots.model import Lot
from pipeline.puzzles.lots.placing import wall_sites
from pipeline.puzzles.lots.roster import count_vehicles, neighbours, park, take_apart
from pipeline.puzzles.lots.shape import LotShape

KEPT = 16
"""Of some 250 neighbours."""

STATES_PER_EXIT = 24
"""A hard lot has few ways out, so a roster with many is dropped before its flood begins."""


def best_neighbours(lot: Lot, quota: Quota, shape: LotShape, max_states: int, rng: Rng) -> Outcome:
    lanes, codes, _, _ = take_apart(lot)
    changes = [(roster, lot.walls) for roster in neighbours(lanes, codes)]
    changes += [
        (tuple(codes), lot.walls - {wall} | {site})
        for wall in sorted(lot.walls)
        for site in wall_sites(lot.width, lot.height)
        if site not in lot.walls
    ]
    rosters, walls = zip(*changes, strict=True)
    pars, offsets = solver.hardest(lanes, rosters, walls, max_states, max_states // STATES_PER_EXIT)
    solvable = rng.shuffled(index for index, par in enumerate(pars) if par > 0)
    outcome = Outcome(steps=len(changes))

    def distance_to_quota(index: int) -> int:
        return quota.gap(pars[index]) + shape.vehicles_off(count_vehicles(rosters[index]))

    for index in sorted(solvable, key=distance_to_quota)[:KEPT]:
        vehicles = park(lanes, rosters[index], offsets[index].tolist())
        changed = Lot(lot.width, lot.height, tuple(vehicles), walls[index]).labelled()
        outcome.drafts.append(Draft(changed.board, lot.size, pars[index], len(vehicles)))
    return outcome
