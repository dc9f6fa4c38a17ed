"""Finding every minimal lot of some rosters.

Each solvable state space holds a *seed*: a solved position in which no vehicle but the red car can
step up or left. Seeds are few, so they are listed, and each that no earlier flood has met is
flooded.
"""

from typing import NamedTuple

from pipeline.core.jit import count_bits, helper, i64, kernel
from pipeline.puzzles.lots.sweep.kernels.flood import (
    OUT_OF_ROOM,
    Graph,
    forget,
    has_room,
    spread_freely,
)
from pipeline.puzzles.lots.sweep.kernels.idle import copy_some, moved_by, solves_within
from pipeline.puzzles.lots.sweep.kernels.layout import (
    COL,
    FLAT,
    LENGTH,
    ROW,
    SOME_GUESSES,
    ZERO,
    Board,
    Ints,
    Tables,
    lay_out,
    list_slides,
)
from pipeline.puzzles.lots.sweep.kernels.queries import (
    begin_at,
    move_to_least,
    park_at_start,
    retreat,
    trace,
)

FILLING, CELLS, SUPPORT, VEHICLES = range(4)
"""The columns of a table of ways to park one lane. SUPPORT has the cell behind each vehicle."""

FILLING_BITS = 3
_NO_LIMIT = 1 << 62


class Lanes(NamedTuple):
    lanes: Ints
    codes: Ints
    """The code of each filling of each lane."""
    ways: Ints
    settled: Ints
    """For each lane, the cells that no later lane can cover."""


class Trial(NamedTuple):
    """A second workspace, for lots with something taken away."""

    tables: Tables
    graph: Graph
    vehicles: Ints


@kernel
def list_seeds(
    lanes: Lanes, spans: Ints, walls: int, most_vehicles: int, stack: Ints, seeds: Ints
) -> int:
    """List the seeds, and return how many there are, even if `seeds` cannot hold them all.

    A row of `seeds` holds the roster's fillings, the cells of the flat vehicles, and those of the
    upright ones. `spans` gives each lane the range of `lanes.ways` in which it may be parked.
    """
    turns, takens, supports, counts, ways = stack[0], stack[1], stack[2], stack[3], lanes.ways
    turns[0], takens[0], supports[0], counts[0] = spans[0, 0], walls, 0, 0
    lane = found = 0
    while lane >= 0:
        way, taken = turns[lane], takens[lane]
        if way == spans[lane, 1]:
            lane -= 1
            continue
        turns[lane] = way + 1
        cells, support = ways[way, CELLS], supports[lane] | ways[way, SUPPORT]
        count = counts[lane] + ways[way, VEHICLES]
        unsupported = support & lanes.settled[lane] & ~(taken | cells)
        if cells & taken | unsupported | (count > most_vehicles):
            continue
        if lane + 1 < len(spans):
            lane += 1
            turns[lane], takens[lane] = spans[lane, 0], taken | cells
            supports[lane], counts[lane] = support, count
            continue
        if found < len(seeds):
            roster = flat = 0
            for each in range(len(spans)):
                roster |= ways[turns[each] - 1, FILLING] << FILLING_BITS * each
                flat |= ways[turns[each] - 1, CELLS] * lanes.lanes[each, 0]
            seeds[found, 0], seeds[found, 1] = roster, flat
            seeds[found, 2] = (taken | cells) ^ walls ^ flat
        found += 1
    return found


@helper
def _park_on(vehicles: Ints, width: int, flat_cells: int, upright_cells: int) -> None:
    """Park the vehicles on the given cells, each on the first that are unused in its lane."""
    used = 0
    for index in range(len(vehicles)):
        flat = vehicles[index, FLAT]
        step, edge = (1, vehicles[index, ROW] * width) if flat else (width, vehicles[index, COL])
        cells, start = (flat_cells if flat else upright_cells) & ~used, 0
        while not cells >> (edge + start * step) & 1:
            start += 1
        vehicles[index, COL if flat else ROW] = start
        for along in range(start, start + vehicles[index, LENGTH]):
            used |= 1 << (edge + along * step)


@helper
def _is_easier(trial: Trial, vehicles: Ints, kept: int, board: Board, par: int) -> int:
    """Return 1 if the `kept` vehicles alone solve in under `par` moves, 0 if not, or a failure."""
    fewer = trial.vehicles[: copy_some(vehicles, kept, trial.vehicles)]
    return solves_within(trial.tables, trial.graph, fewer, board, par - 1, i64(_NO_LIMIT))


@helper
def _is_minimal(trial: Trial, vehicles: Ints, moved: int, board: Board, par: int) -> int:
    """Return 1 if taking away any vehicle or wall lowers the par, 0 if not, or a failure."""
    (width, height, walls), everyone = board, (1 << len(vehicles)) - 1
    if par == 1:
        return i64(len(vehicles) == 1 and not walls)
    # First try only the vehicles that move, which is quick. If they alone keep the par, then
    # any one of the others can be taken away, and the lot is not minimal.
    answer = (
        _is_easier(trial, vehicles, moved, board, par) if count_bits(everyone ^ moved) > 1 else 1
    )
    for index in range(len(vehicles) - 1, 0, -1):
        if answer > 0 and not moved >> index & 1:
            answer = _is_easier(trial, vehicles, everyone ^ 1 << index, board, par)
    left = walls
    while left and answer > 0:
        wall = left & -left
        answer = _is_easier(trial, vehicles, everyone, (width, height, walls ^ wall), par)
        left ^= wall
    return answer


@kernel
def find_minimal(
    tables: Tables,
    graph: Graph,
    trial: Trial,
    lanes: Lanes,
    board: Board,
    seeds: Ints,
    scratch: tuple[Ints, Ints, Ints],
    figures: Ints,
    parkings: Ints,
) -> int:
    """Find the minimal lots among the seeds' state spaces, and return how many there are.

    Each lot's par, states and number of vehicles go into `figures`, and its vehicles into
    `parkings`. The seeds of one roster must stand together.
    """
    roster, room, route = scratch
    vehicles, found = room, 0
    for at in range(len(seeds)):
        if at == 0 or seeds[at, 0] != seeds[at - 1, 0]:
            for lane in range(len(roster)):
                roster[lane] = lanes.codes[lane, seeds[at, 0] >> FILLING_BITS * lane & 7]
            vehicles = room[: park_at_start(lanes.lanes, roster, room)]
            forget(tables, graph)
            lay_out(tables, vehicles, board, SOME_GUESSES)
            list_slides(tables, i64(0), i64(0))
        if not has_room(tables, graph, ZERO):
            return OUT_OF_ROOM
        _park_on(vehicles, board[0], seeds[at, 1], seeds[at, 2])
        begin_at(tables, graph, vehicles)
        if not tables.visits:
            continue
        states = spread_freely(tables, graph, ZERO, i64(_NO_LIMIT))
        par = retreat(tables, graph, i64(_NO_LIMIT)) if states > 0 else states
        if par < 0:
            return OUT_OF_ROOM
        if par == 0:
            continue
        index, bit = move_to_least(tables, graph, par - 1, vehicles)
        trace(tables, graph, par - 1, index, bit, route)
        answer = _is_minimal(trial, vehicles, moved_by(route, par), board, par)
        if answer < 0:
            return OUT_OF_ROOM
        if answer:
            figures[found, 0], figures[found, 1], figures[found, 2] = par, states, len(vehicles)
            copy_some(vehicles, i64(-1), parkings[found])
            found += 1
    return found
