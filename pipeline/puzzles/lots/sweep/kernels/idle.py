"""Which vehicles matter: taking one away is tried by a flood of its own."""

from pipeline.core.jit import count_bits, helper, i64, kernel
from pipeline.puzzles.lots.sweep.kernels.flood import TO_THE_EXIT, Graph, forget, spread_by_rings
from pipeline.puzzles.lots.sweep.kernels.layout import (
    LENGTH,
    ONE_GUESS,
    ZERO,
    Board,
    Ints,
    Tables,
    lay_out,
    list_slides,
)
from pipeline.puzzles.lots.sweep.kernels.queries import begin_at, find_exit, trace


@helper
def copy_some(vehicles: Ints, kept: int, into: Ints) -> int:
    """Those whose bits are set. Returns their count."""
    count = 0
    for index in range(len(vehicles)):
        for column in range(4):
            into[count, column] = vehicles[index, column]
        count += kept >> index & 1
    return count


@helper
def solves_within(
    tables: Tables, graph: Graph, vehicles: Ints, board: Board, moves: int, limit: int
) -> int:
    """1, 0 or a failure. The lot is not solved yet."""
    if moves == 0:
        return 0
    forget(tables, graph)
    lay_out(tables, vehicles, board, ONE_GUESS)
    list_slides(tables, i64(0), i64(0))
    begin_at(tables, graph, vehicles)
    rings = spread_by_rings(tables, graph, limit, moves, TO_THE_EXIT)
    return rings if rings < 0 else i64(find_exit(tables, graph, rings - 1)[0] != ZERO)


@helper
def moved_by(route: Ints, par: int) -> int:
    """A bit for each vehicle. None of them is idle, since its moves would go with it."""
    moved = 1
    for move in range(par - 1):
        moved |= 1 << route[move, 0]
    return moved


@helper
def _needed(
    tables: Tables,
    graph: Graph,
    vehicles: Ints,
    board: Board,
    par: int,
    limits: tuple[int, int],
    spare: Ints,
) -> int:
    (limit, fewest), kept = limits, (1 << len(vehicles)) - 1
    answer = solves_within(tables, graph, vehicles, board, par, limit)
    if answer <= 0:
        return answer
    index, bit = find_exit(tables, graph, par - 1)
    trace(tables, graph, par - 1, index, bit, spare)
    moved = moved_by(spare, par)
    for vehicle in range(1, len(vehicles)):
        if not moved >> vehicle & 1 and count_bits(kept) >= fewest:
            others = spare[: copy_some(vehicles, kept ^ 1 << vehicle, spare)]
            answer = solves_within(tables, graph, others, board, par - 1, limit)
            if answer < 0:
                return answer
            kept ^= (1 - answer) << vehicle
    return kept


@kernel
def find_needed(
    tables: Tables,
    graph: Graph,
    parkings: Ints,
    boards: Ints,
    pars: Ints,
    limits: tuple[int, int],
    spare: Ints,
    needed: Ints,
) -> None:
    """For lots of known par, the vehicles left when idle ones are taken away in turn, as bits.

    The limits are of states, and of vehicles: with fewer left than that, no more are tried.
    """
    for at in range(len(pars)):
        count = 0
        while count < parkings.shape[1] and parkings[at, count, LENGTH]:
            count += 1
        board = boards[at, 0], boards[at, 1], boards[at, 2]
        needed[at] = _needed(tables, graph, parkings[at][:count], board, pars[at], limits, spare)
