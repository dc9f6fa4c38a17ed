"""Finding idle vehicles: those that can be taken away without lowering the par."""

from inspect import unwrap

from pipeline.core.jit import count_bits, helper, i64, kernel
from pipeline.puzzles.lots.sweep.kernels.flood import TO_THE_EXIT, Graph, forget, spread_by_rings
from pipeline.puzzles.lots.sweep.kernels.layout import (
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
    """Copy the vehicles whose bits are set in `kept`, and return their count."""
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
    """Return 1 if an unsolved lot can be solved in so many moves, 0 if not, or a failure."""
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
    """Return a bit for each vehicle that a shortest solution moves.

    No such vehicle is idle, since taking it away would save its moves.
    """
    moved = 1
    for move in range(par - 1):
        moved |= 1 << route[move, 0]
    return moved


@helper
def needed_of(
    tables: Tables,
    graph: Graph,
    vehicles: Ints,
    board: Board,
    par: int,
    limits: tuple[int, int],
    spare: Ints,
) -> int:
    """Take idle vehicles in turn from a lot of known par. Return a bit for each that is left.

    `limits` holds the most states to search, and the number of vehicles below which no more are
    taken away.
    """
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


find_needed = kernel(unwrap(needed_of))
"""The same function for callers in Python, since a helper has no machine code of its own."""
