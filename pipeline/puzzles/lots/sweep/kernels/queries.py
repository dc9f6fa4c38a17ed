"""The questions that a flood answers. Each returns a negative number, a *failure*, if it cannot."""

from pipeline.core.jit import count_bits, helper, i64, kernel, lowest_bit, u64
from pipeline.puzzles.lots.sweep.kernels.flood import (
    EVERYWHERE,
    OUT_OF_ROOM,
    TO_THE_EXIT,
    TOO_MANY_STATES,
    Graph,
    forget,
    has_room,
    is_solved,
    near_exit,
    node_for,
    offer,
    spread_by_rings,
    spread_freely,
    step_back,
    undo_visit,
)
from pipeline.puzzles.lots.sweep.kernels.layout import (
    ALL,
    COL,
    FLAT,
    LENGTH,
    MANY_GUESSES,
    MAX_RINGS,
    ONE,
    ONE_GUESS,
    ROW,
    ZERO,
    Board,
    Ints,
    Tables,
    Word,
    decode,
    encode,
    lay_out,
    list_slides,
    outer_slot,
    start_of,
)
from pipeline.puzzles.lots.sweep.kernels.wide import (
    WORDS,
    count_of,
    first_of,
    has_any,
    load,
    only,
    repeated,
    store,
)

UNSOLVABLE, TOO_MANY_VEHICLES = -1, -4


@helper
def begin_at(tables: Tables, graph: Graph, vehicles: Ints) -> Word:
    """Queue a position as the start of a flood, unless it has been seen. Returns its node."""
    key, taken, bit = encode(tables, vehicles)
    index = node_for(tables, graph, key, taken)
    tables.visits, tables.states = offer(graph, index, only(bit), ZERO), ZERO
    return index


@helper
def find_exit(tables: Tables, graph: Graph, ring: int) -> tuple[Word, int]:
    """Return the node and bit of a position in this ring that is one slide from the exit.

    The node is 0 if there is no such position.
    """
    for at in range(tables.rings[ring], tables.rings[ring + 1]):
        index = graph.visits[at].node
        bits = load(graph.visits[at].bits) & near_exit(tables, graph.nodes[index])
        if has_any(bits):
            return index, first_of(bits)
    return ZERO, 0


@helper
def trace(tables: Tables, graph: Graph, ring: int, index: Word, bit: int, route: Ints) -> None:
    """Write into `route` the vehicle and distance of each slide from the start to a position."""
    for earlier in range(ring - 1, -1, -1):
        before, bit_before = step_back(tables, graph, earlier, index, bit)
        key, key_before = graph.nodes[index].key, graph.nodes[before].key
        mover = (
            tables.by_word if before == index else i64(tables.owner[lowest_bit(key ^ key_before)])
        )
        for inner in range(tables.inner + 1):
            distance = start_of(tables, mover, key, bit) - start_of(
                tables, mover, key_before, bit_before
            )
            if distance:
                route[earlier, 0], route[earlier, 1] = mover, distance
                break
            mover = i64(tables.inners[inner])
        index, bit = before, bit_before


@helper
def _par(tables: Tables, graph: Graph, vehicles: Ints, limit: int, within: int, route: Ints) -> int:
    solved = is_solved(tables, graph.nodes[begin_at(tables, graph, vehicles)])
    rings = spread_by_rings(tables, graph, limit, max(within, 1), TO_THE_EXIT)
    if rings < 0 or solved:
        return min(rings, 0)
    index, bit = find_exit(tables, graph, rings - 1)
    if not index or within == 0:
        return UNSOLVABLE
    trace(tables, graph, rings - 1, index, bit, route)
    route[rings - 1, 0] = 0
    route[rings - 1, 1] = count_bits(tables.run[graph.nodes[index].key & tables.field[0]])
    return rings


@helper
def _solve(
    tables: Tables,
    graph: Graph,
    vehicles: Ints,
    board: Board,
    bans: tuple[int, int],
    limit: int,
    within: int,
    count_states: bool,
    route: Ints,
) -> tuple[int, int, int]:
    """Return the par if it is at most `within`, the number of states, and the state space's number.

    The last two are found only with `count_states`. The bans, on going forwards and back, have a
    bit for each vehicle. No ban stops the red car's last slide.
    """
    forget(tables, graph)
    if not lay_out(tables, vehicles, board, MANY_GUESSES):
        return TOO_MANY_VEHICLES, 0, 0
    list_slides(tables, bans[0], bans[1])
    par = _par(tables, graph, vehicles, limit, within, route)
    if par < UNSOLVABLE or not count_states:
        return par, 0, 0
    if par != UNSOLVABLE:  # The last ring has not been spread from.
        start = tables.rings[max(par - 1, 0)]
        for at in range(start, tables.visits):
            undo_visit(graph, at)
            graph.nodes[graph.visits[at].node].is_waiting = ONE
            tables.states -= count_of(load(graph.visits[at].bits))
        states = spread_freely(tables, graph, start, limit)
        if states < 0:
            return states, 0, 0
    least = ALL
    for index in range(ONE, tables.nodes):
        seen = load(graph.nodes[index].seen)
        if has_any(seen):
            least = min(least, graph.nodes[index].key << u64(8) | u64(first_of(seen)))
    return par, i64(tables.states), i64(least)


@kernel
def solve_all(
    tables: Tables,
    graph: Graph,
    vehicles: Ints,
    lots: Ints,
    limit: int,
    within: int,
    count_states: bool,
    answers: Ints,
    routes: Ints,
) -> int:
    """Solve lots until `routes` is full, and return how many were solved.

    A row of `lots` holds a lot's number of vehicles, its board and its bans. The lots' solutions
    follow one another in `routes`.
    """
    first = moves = 0
    for at in range(len(lots)):
        if moves + MAX_RINGS > len(routes):
            return at
        lot = lots[at]
        own, board, bans = (
            vehicles[first : first + lot[0]],
            (lot[1], lot[2], lot[3]),
            (lot[4], lot[5]),
        )
        answers[at, 0], answers[at, 1], answers[at, 2] = _solve(
            tables, graph, own, board, bans, limit, within, count_states, routes[moves:]
        )
        first, moves = first + lot[0], moves + max(answers[at, 0], 0)
    return len(lots)


@helper
def retreat(tables: Tables, graph: Graph, limit: int) -> int:
    """Return the highest par in a state space that has just been flooded, by flooding backwards.

    Slides are reversible, so the distance from the positions near the exit is the distance to them.
    Solved positions stay seen, which keeps the flood out of them.
    """
    visited, has_solved = tables.visits, False
    for at in range(visited):
        node = graph.nodes[graph.visits[at].node]
        if is_solved(tables, node):
            has_solved = True
        else:
            undo_visit(graph, at)
            store(node.seen, load(node.done))
    if not has_solved:
        return UNSOLVABLE
    tables.visits = ZERO
    for at in range(visited):
        index = graph.visits[at].node
        bits = load(graph.visits[at].bits) & near_exit(tables, graph.nodes[index])
        tables.visits = offer(graph, index, bits, tables.visits)
    return spread_by_rings(tables, graph, limit, i64(MAX_RINGS), EVERYWHERE)


@helper
def _tabulate_inner_cells(tables: Tables) -> None:
    """Tabulate, for each bit, the cells of the upright inner vehicles and of the flat ones."""
    cells, positions = tables.inner_cells, 1
    cells[0, 0] = cells[1, 0] = ZERO
    for index in range(tables.inner):
        vehicle = tables.inners[index]
        own, other = cells[tables.flat[vehicle]], cells[1 - tables.flat[vehicle]]
        for offset in range(tables.count[vehicle] - 1, -1, -1):  # Offset 0 overwrites its source.
            body = tables.cells[tables.first[vehicle] + offset]
            for number in range(u64(positions)):
                entry = u64(offset * positions) + number
                own[entry], other[entry] = own[number] | body, other[number]
        positions *= tables.count[vehicle]


@helper
def move_to_least(tables: Tables, graph: Graph, ring: int, vehicles: Ints) -> tuple[Word, int]:
    """Move the vehicles to the ring's least position, and return its node and its bit.

    Positions are compared by the mask of the flat vehicles' cells, and then by that of the upright
    ones, so the choice does not depend on the order of the flood.
    """
    _tabulate_inner_cells(tables)
    least, index, bit, inner = (ALL, ALL), ZERO, 0, tables.inner_cells
    for at in range(tables.rings[ring], tables.rings[ring + 1]):
        node, flat = graph.nodes[graph.visits[at].node], ZERO
        for outer in range(u64(tables.outer)):
            vehicle = tables.outers[outer]
            flat |= tables.cells[outer_slot(tables, vehicle, node.key)] * u64(tables.flat[vehicle])
        for word in range(WORDS if flat <= least[0] else 0):
            body = tables.cells[tables.first[tables.by_word] + word] if tables.by_word else ZERO
            own = flat | body * u64(tables.flat[tables.by_word])
            upright, bits = (node.taken | body) ^ own ^ tables.walls, graph.visits[at].bits[word]
            while bits:
                cells = own | inner[1, lowest_bit(bits)], upright | inner[0, lowest_bit(bits)]
                if cells < least:
                    least, index = cells, graph.visits[at].node
                    bit = 64 * word + i64(lowest_bit(bits))
                bits &= bits - ONE
    decode(tables, graph.nodes[index].key, bit, vehicles)
    return index, bit


@kernel
def find_farthest(
    tables: Tables, graph: Graph, vehicles: Ints, board: Board, limit: int
) -> tuple[int, int]:
    """Return the highest par in a lot's state space, and the number of its states.

    The vehicles are moved to a position with that par.
    """
    forget(tables, graph)
    if not lay_out(tables, vehicles, board, MANY_GUESSES):
        return TOO_MANY_VEHICLES, 0
    list_slides(tables, i64(0), i64(0))
    begin_at(tables, graph, vehicles)
    states = spread_freely(tables, graph, ZERO, limit)
    par = retreat(tables, graph, limit) if states > 0 else states
    if par > 0:
        move_to_least(tables, graph, par - 1, vehicles)
    return par, states


@helper
def _list_near_exits(tables: Tables, graph: Graph, limit: int) -> int:
    """Queue every position that leaves the red car a clear run to the exit, and count them.

    In a lane of eight cells, two cars are also listed in each other's places.
    """
    # Partial positions are listed in two unused stretches of nodes, which swap for each vehicle.
    third = u64(len(graph.nodes) // 3)
    here, there, listed = third, third + third, ZERO
    for offset in range(tables.count[0] - 1):
        cells, partial = tables.cells[offset] | tables.run[offset], graph.nodes[here + listed]
        partial.key, partial.taken = offset, cells | tables.walls
        clear = load(tables.run_clear[offset]) & load(tables.beside[offset])
        store(partial.seen, load(tables.allowed) & clear)
        listed += u64(cells & tables.walls == ZERO)
    for outer in range(1, tables.outer):
        vehicle, kept = tables.outers[outer], ZERO
        for offset in range(tables.count[vehicle]):
            slot, field = tables.first[vehicle] + offset, u64(offset) << tables.shift[vehicle]
            cells, legal = tables.cells[slot], load(tables.beside[slot])
            if kept + listed >= third:
                return TOO_MANY_STATES
            for at in range(here, here + listed):
                partial, longer = graph.nodes[at], graph.nodes[there + kept]
                taken, bits = partial.taken, load(partial.seen) & legal
                longer.key, longer.taken = partial.key | field, taken | cells
                store(longer.seen, bits)
                kept += u64((taken & cells == ZERO) & has_any(bits))
        here, there, listed = there, here, kept
    exits = ZERO
    for at in range(here, here + listed):
        exits += count_of(load(graph.nodes[at].seen))
    if exits > u64(limit):
        return TOO_MANY_STATES
    for at in range(here, here + listed):
        key, taken, bits = graph.nodes[at].key, graph.nodes[at].taken, load(graph.nodes[at].seen)
        if not has_room(tables, graph, tables.visits):
            return OUT_OF_ROOM
        index = node_for(tables, graph, key, taken ^ tables.run[key & tables.field[0]])
        tables.visits = offer(graph, index, bits, tables.visits)
    return i64(exits)


@helper
def park_at_start(lanes: Ints, codes: Ints, vehicles: Ints) -> int:
    """Put a roster's vehicles as far back in their lanes as they can stand, and count them.

    A row of `lanes` says whether the lane is flat, and gives its number. A lane's code has two bits
    for each vehicle, from the lowest up, which hold the vehicle's length less one.
    """
    count = 0
    for lane in range(len(lanes)):
        flat, code, start = lanes[lane, 0], codes[lane], 0
        while code:
            vehicles[count, ROW if flat else COL] = lanes[lane, 1]
            vehicles[count, COL if flat else ROW] = start
            vehicles[count, LENGTH], vehicles[count, FLAT] = 1 + (code & 3), flat
            start, code, count = start + 1 + (code & 3), code >> 2, count + 1
    return count


@helper
def highest_par(
    tables: Tables, graph: Graph, vehicles: Ints, board: Board, limit: int, exits_limit: int
) -> int:
    """Return the highest par of any way to park a roster, across all of its state spaces.

    One backward flood covers them all, and never visits an unsolvable or a solved position.
    """
    forget(tables, graph)
    if not lay_out(tables, vehicles, board, ONE_GUESS):
        return TOO_MANY_VEHICLES
    exits = _list_near_exits(tables, graph, exits_limit)
    if exits <= 0:
        return exits or UNSOLVABLE
    store(tables.beside[tables.count[0] - 1], repeated(ZERO))  # The exit is closed.
    list_slides(tables, i64(0), i64(0))
    return spread_by_rings(tables, graph, limit, i64(MAX_RINGS), EVERYWHERE)


@kernel
def find_hardest(
    tables: Tables,
    graph: Graph,
    lanes: Ints,
    board: Board,
    rosters: Ints,
    limits: tuple[int, int],
    pars: Ints,
    parkings: Ints,
) -> None:
    """Find the hardest way to park each roster."""
    limit, exits_limit = limits
    for at in range(len(rosters)):
        vehicles = parkings[at][: park_at_start(lanes, rosters[at], parkings[at])]
        par = highest_par(tables, graph, vehicles, board, limit, exits_limit)
        if par > 0:
            move_to_least(tables, graph, par - 1, vehicles)
        pars[at] = par
