"""Spreading over the positions of one roster. The inner loops count instead of branching."""

from typing import Any, NamedTuple

import numpy as np

from pipeline.core.jit import helper, i64, inlined, lowest_bit, u64
from pipeline.puzzles.lots.sweep.kernels.layout import (
    ALL,
    MAX_RINGS,
    MAX_VEHICLES,
    ONE,
    TABLES,
    ZERO,
    Tables,
    Word,
    outer_slot,
)
from pipeline.puzzles.lots.sweep.kernels.wide import (
    WORDS,
    Wide,
    count_of,
    first_of,
    has_any,
    load,
    only,
    repeated,
    store,
    words_down,
    words_up,
)

TOO_MANY_STATES, OUT_OF_ROOM = -2, -3
TO_THE_EXIT, EVERYWHERE = np.True_, np.False_
"""These are NumPy's booleans, because Numba compiles a function anew for each Python literal."""

_MOST_EDGES = u64(6 * MAX_VEHICLES)
"""No node has more edges than this."""
_FIRST_HASH_MASK = u64((1 << 13) - 1)
_SCATTER = u64(0x9E3779B97F4A7C15)

_NODE = np.dtype(
    [
        ("seen", "u8", WORDS),
        ("is_waiting", "u8"),  # 1 while the node is queued for a visit
        ("key", "u8"),
        ("taken", "u8"),  # the cells of walls and outer vehicles
        ("first_edge", "u4"),  # 0 until the node is linked
        ("last_edge", "u4"),
        ("done", "u8", WORDS),  # the seen positions that the flood has spread from
        ("legal", "u8", WORDS),
    ],
    align=True,
)
_EDGE = np.dtype([("node", "u4"), ("slide", "u4")], align=True)
_VISIT = np.dtype([("bits", "u8", WORDS), ("node", "u8")], align=True)


class Graph(NamedTuple):
    """The memory of a flood, which every search reuses. Node 0 stands for no node."""

    nodes: Any
    edges: Any
    visits: Any
    """A visit is a node and some of its positions. Visits are in the order of the flood."""
    hashed: Any
    buckets: Any
    """Where each node is in the hash table."""


def allocate(nodes: int) -> tuple[Tables, Graph]:
    """Make room for this many nodes, a power of two. Untouched pages cost no memory."""
    tables, graph = _aligned(1, TABLES)[0], _aligned(nodes, _NODE)
    edges, visits = np.zeros(16 * nodes, _EDGE), np.zeros(6 * nodes, _VISIT)
    hashed, buckets = np.zeros(8 * nodes, np.uint32), np.zeros(nodes, np.uint32)
    return tables, Graph(graph, edges, visits, hashed, buckets)


def _aligned(count: int, dtype: np.dtype[Any]) -> Any:
    """Return an array of zeros that begins on a line of the processor's cache."""
    memory = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * dtype.itemsize].view(dtype)


@helper
def forget(tables: Tables, graph: Graph) -> None:
    """Empty the graph for a new search."""
    for index in range(ONE, tables.nodes):
        graph.hashed[graph.buckets[index]] = 0
    tables.nodes, tables.edges, tables.hash_mask = ONE, ONE, _FIRST_HASH_MASK
    tables.visits = tables.states = ZERO


@inlined
def _probe(graph: Graph, mask: Word, key: Word) -> Word:
    """Return where a key is, or belongs, in the hash table."""
    bucket = (key * _SCATTER >> u64(36)) & mask
    while min(u64(graph.hashed[bucket]), graph.nodes[graph.hashed[bucket]].key ^ key):
        bucket = (bucket + ONE) & mask
    return bucket


@helper
def _widen_hash(tables: Tables, graph: Graph) -> None:
    """Enlarge the hash table. It starts small, so that it stays in the processor's cache."""
    tables.hash_mask = min(tables.hash_mask << u64(2) | u64(3), u64(len(graph.hashed) - 1))
    for index in range(ONE, tables.nodes):
        graph.hashed[graph.buckets[index]] = 0
    for index in range(ONE, tables.nodes):
        graph.buckets[index] = _probe(graph, tables.hash_mask, graph.nodes[index].key)
        graph.hashed[graph.buckets[index]] = index


@inlined
def has_room(tables: Tables, graph: Graph, visits: Word) -> bool:
    """Whether the graph can hold all the nodes, edges and visits that one more visit can add."""
    nodes = tables.nodes + _MOST_EDGES
    if nodes >= u64(len(graph.nodes)):
        return False
    if nodes << u64(3) > tables.hash_mask:
        _widen_hash(tables, graph)
    has_edges = tables.edges + _MOST_EDGES < u64(len(graph.edges))
    return bool(has_edges & (visits + _MOST_EDGES < u64(len(graph.visits))))


@inlined
def node_for(tables: Tables, graph: Graph, key: Word, taken: Word) -> Word:
    """Return the index of the node with this key, adding the node if it is new.

    To avoid a branch, a new node is always written, and is counted only if it is needed.
    """
    bucket, count = _probe(graph, tables.hash_mask, key), tables.nodes
    known, new = u64(graph.hashed[bucket]), graph.nodes[count]
    new.key, new.taken, new.is_waiting, new.first_edge = key, taken, ZERO, 0
    graph.buckets[count] = bucket
    store(new.seen, repeated(ZERO))
    store(new.done, repeated(ZERO))
    is_new = u64(known == ZERO)
    index = known + count * is_new
    graph.hashed[bucket], tables.nodes = index, count + is_new
    return index


@inlined
def _link(tables: Tables, graph: Graph, node: Any) -> None:
    """Work out a node's legal positions and its edges."""
    key, taken, legal, listed = node.key, node.taken, load(tables.allowed), ZERO
    for index in range(u64(tables.outer)):
        slot = outer_slot(tables, tables.outers[index], key)
        legal &= load(tables.beside[slot])
        slide, end = tables.first_slide[slot], tables.first_slide[slot + ONE]
        while slide < end:
            tables.open_slides[listed] = slide
            listed += u64(taken & tables.slide_cells[slide] == ZERO)
            slide += ONE
    store(node.legal, legal)
    kept = ZERO
    for index in range(listed):
        slide = tables.open_slides[kept] = tables.open_slides[index]
        kept += u64(has_any(legal & load(tables.slide_clear[slide])))
    first = node.first_edge = tables.edges
    for index in range(kept):
        slide, edge = tables.open_slides[index], graph.edges[first + index]
        after = key + tables.key_change[slide], taken ^ tables.taken_change[slide]
        edge.node, edge.slide = node_for(tables, graph, after[0], after[1]), slide
    node.last_edge = tables.edges = first + kept


@inlined
def inner_slides(tables: Tables, bits: Wide, legal: Wide, undone: int) -> Wide:
    """Return the positions one inner slide after these, or one slide before if `undone` is 1."""
    free = legal & repeated(tables.may_go[undone, u64(tables.by_word)])
    ahead = words_up(bits) & free
    ahead |= words_up(ahead) & free
    ahead |= words_up(ahead) & free
    free = legal & repeated(tables.may_go[1 - undone, u64(tables.by_word)])
    back = words_down(bits) & free
    back |= words_down(back) & free
    back |= words_down(back) & free
    reached = ahead | back
    for index in range(u64(tables.inner)):
        one, two, vehicle = tables.shifts[0, index], tables.shifts[1, index], tables.inners[index]
        free = legal & repeated(tables.entered[0, index] & tables.may_go[undone, vehicle])
        ahead = bits << one & free
        ahead |= ahead << one & free
        ahead |= ahead << two & free & free << one
        free = legal & repeated(tables.entered[1, index] & tables.may_go[1 - undone, vehicle])
        back = bits >> one & free
        back |= back >> one & free
        back |= back >> two & free & free >> one
        reached |= ahead | back
    return reached


@inlined
def offer(graph: Graph, index: Word, bits: Wide, visits: Word) -> Word:
    """Queue a node for a visit if any of these positions are new. Returns the number of visits."""
    node = graph.nodes[index]
    seen, was_waiting = load(node.seen), node.is_waiting
    is_waiting = was_waiting | u64(has_any(bits & ~seen))
    store(node.seen, seen | bits)
    node.is_waiting, graph.visits[visits].node = is_waiting, index
    return visits + is_waiting - was_waiting


@inlined
def _follow_edges(tables: Tables, graph: Graph, node: Any, bits: Wide, visits: Word) -> Word:
    for at in range(u64(node.first_edge), u64(node.last_edge)):
        passing = bits & load(tables.slide_clear[graph.edges[at].slide])
        visits = offer(graph, u64(graph.edges[at].node), passing, visits)
    return visits


@inlined
def _take_waiting(node: Any, visit: Any) -> Wide:
    seen = load(node.seen)
    bits, node.is_waiting = seen & ~load(node.done), ZERO
    store(node.done, seen)
    store(visit.bits, bits)
    return bits


@inlined
def is_solved(tables: Tables, node: Any) -> bool:
    return bool(tables.run[node.key & tables.field[0]] == ZERO)


@inlined
def near_exit(tables: Tables, node: Any) -> Wide:
    """The node's positions in which nothing stands between the red car and the exit."""
    offset = node.key & tables.field[0]
    is_open = node.taken & tables.run[offset] == ZERO
    return load(tables.run_clear[offset]) & repeated(ALL * u64(is_open))


@helper
def spread_by_rings(tables: Tables, graph: Graph, limit: int, most: int, to_exit: np.bool_) -> int:
    """Flood from the queued positions, ring by ring. Returns the number of rings, or a failure.

    It makes at most `most` rings. With `to_exit`, it stops at the first ring that has a position
    one slide from the exit.
    """
    start, end, rings, states = ZERO, tables.visits, 0, ZERO
    tables.rings[0] = ZERO
    while start < end:
        arrived = repeated(ZERO)
        for at in range(start, end):
            node = graph.nodes[graph.visits[at].node]
            bits = _take_waiting(node, graph.visits[at])
            states += count_of(bits)
            if to_exit:
                arrived |= bits & near_exit(tables, node)
        rings += 1
        tables.rings[rings] = tables.visits = ring_end = end
        if states > u64(limit) or rings == MAX_RINGS:
            return TOO_MANY_STATES
        if has_any(arrived) or rings == most:
            break
        for at in range(start, ring_end):
            index = graph.visits[at].node
            node = graph.nodes[index]
            if not has_room(tables, graph, end):
                return OUT_OF_ROOM
            if not node.first_edge:
                _link(tables, graph, node)
            bits = load(graph.visits[at].bits)
            end = offer(graph, index, inner_slides(tables, bits, load(node.legal), i64(0)), end)
            end = _follow_edges(tables, graph, node, bits, end)
        start = ring_end
    tables.states = states
    return rings


@helper
def spread_freely(tables: Tables, graph: Graph, start: Word, limit: int) -> int:
    """Flood from the visits queued from `start` on, in any order. Returns the states, or a failure.

    With no rings to keep apart, a node is visited far less often.
    """
    end, states = tables.visits, tables.states
    while start < end:
        node = graph.nodes[graph.visits[start].node]
        if not has_room(tables, graph, end):
            return OUT_OF_ROOM
        if not node.first_edge:
            _link(tables, graph, node)
        seen, legal = load(node.seen), load(node.legal)
        new = seen & ~load(node.done)
        while has_any(legal & ~seen):
            new = inner_slides(tables, new, legal, i64(0)) & ~seen
            if not has_any(new):
                break
            seen |= new
        store(node.seen, seen)
        bits = _take_waiting(node, graph.visits[start])
        states += count_of(bits)
        if states > u64(limit):
            return TOO_MANY_STATES
        end = _follow_edges(tables, graph, node, bits, end)
        start += ONE
    tables.visits, tables.states = end, states
    return i64(states)


@inlined
def undo_visit(graph: Graph, at: Word) -> None:
    """Let the flood spread from a visit's positions again. They stay marked as seen."""
    node = graph.nodes[graph.visits[at].node]
    store(node.done, load(node.done) & ~load(graph.visits[at].bits))


@helper
def step_back(tables: Tables, graph: Graph, ring: int, index: Word, bit: int) -> tuple[Word, int]:
    """Find a position in this ring that is one slide before the given position of the next ring."""
    key, own = graph.nodes[index].key, only(bit)
    for at in range(tables.rings[ring], tables.rings[ring + 1]):
        visit = graph.visits[at]
        node = graph.nodes[visit.node]
        if visit.node == index:
            before = inner_slides(tables, own, load(node.legal), i64(1)) & load(visit.bits)
            if has_any(before):
                return index, first_of(before)
            continue
        vehicle = tables.owner[lowest_bit(node.key ^ key)]
        is_one_vehicle = (node.key ^ key) >> tables.shift[vehicle] <= tables.field[vehicle]
        if is_one_vehicle & has_any(load(visit.bits) & own):
            for each in range(u64(node.first_edge), u64(node.last_edge)):
                edge = graph.edges[each]
                if edge.node == index and has_any(load(tables.slide_clear[edge.slide]) & own):
                    return visit.node, bit
    return index, bit
