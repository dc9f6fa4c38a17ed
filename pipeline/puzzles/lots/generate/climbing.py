"""The climb on small boards: change a vehicle or wall, and find the hardest resulting position.

The climb moves among rosters, not positions. One breadth-first search backwards from the exit
finds a roster's hardest position in all of its state spaces, so no roster needs a second search.
"""

import numpy as np

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Quota, TaskResult
from pipeline.core.rng import Rng
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.placing import wall_sites
from pipeline.puzzles.lots.model import Lot
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.kernels.layout import LENGTH
from pipeline.puzzles.lots.sweep.roster import neighbours, roster_of

NEIGHBOURS_KEPT = 16
"""The neighbours kept at each step, out of about 250."""

LOTS_PER_NEIGHBOUR = 100
"""For each so many lots that a quota wants, a step may keep one neighbour that meets it."""

STATES_PER_EXIT = 24
"""Drop a roster if over max_states / STATES_PER_EXIT positions are one slide from the exit.

A hard lot has few such positions, and counting them is cheaper than the search.
"""


LOW_PAR_MARGIN = 2
"""A quota counts as low if its top par is at most this far above `min_vehicles`."""

MOST_TRIMMED = 32
"""For a low quota, the climb removes idle vehicles from this many lots before it ranks them."""


def best_neighbours(
    lot: Lot, quota: Quota, constraints: LotConstraints, max_states: int, rng: Rng
) -> TaskResult:
    lanes, codes = roster_of(lot)
    rosters = neighbours(lanes, codes)
    walls = [lot.walls] * len(rosters)
    masks = [solver.mask_of(lot.walls)] * len(rosters)
    for moved in _one_wall_moved(lot):
        rosters.append(tuple(codes))
        walls.append(moved)
        masks.append(solver.mask_of(moved))
    pars, parkings = solver.hardest(
        lanes, rosters, masks, max_states, max_states // STATES_PER_EXIT
    )
    solvable = rng.shuffled(index for index, par in enumerate(pars) if par > 0)
    counts = np.count_nonzero(parkings[:, :, LENGTH], axis=1).tolist()

    def distance_to_quota(index: int) -> int:
        return quota.gap(pars[index]) + constraints.vehicles_off(counts[index])

    solvable.sort(key=distance_to_quota)
    # At a low par most vehicles are idle, so counting them would rank the lots wrongly.
    is_low = quota.high <= constraints.min_vehicles + LOW_PAR_MARGIN
    if is_low and constraints.minimal and solvable:
        solvable = solvable[:MOST_TRIMMED]
        boards = [(*lot.size, masks[index]) for index in solvable]
        own_pars, fewest = [pars[index] for index in solvable], constraints.min_vehicles - 1
        needed = solver.needed(parkings[solvable], boards, own_pars, max_states, fewest)
        for index, kept in zip(solvable, needed, strict=True):
            for vehicle in range(counts[index] if kept > 0 else 0):
                if not kept >> vehicle & 1:
                    parkings[index, vehicle, LENGTH] = 0
                    counts[index] -= 1
        solvable.sort(key=distance_to_quota)
    result = TaskResult(steps=len(rosters))
    fitting = sum(not distance_to_quota(index) for index in solvable)
    for index in solvable[: max(NEIGHBOURS_KEPT, min(fitting, quota.count // LOTS_PER_NEIGHBOUR))]:
        board = solver.board_of(parkings[index], lot.size, walls[index])
        result.drafts.append(Draft(board, lot.size, pars[index], counts[index]))
    return result


def _one_wall_moved(lot: Lot) -> list[frozenset[int]]:
    return [
        lot.walls - {wall} | {site}
        for wall in sorted(lot.walls)
        for site in wall_sites(lot.size, lot.red.row)
        if site not in lot.walls
    ]
