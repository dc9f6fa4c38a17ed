"""The compiled sweep: one breadth-first flood, and the three questions that it answers.

A *slot* is one place where one vehicle can stand. A vehicle's slots are neighbouring bits of a
64-bit word, so a position is one set bit per vehicle, and a few shifts find every legal slide of
every vehicle at once. Nearly every 6 × 6 lot fits in one word; larger lots take up to four.

Take a 5 × 5 lot with the red car A and two upright vehicles, and read each word from bit 0:

      col 0 1 2 3 4          vehicle     A A A A   B B B   C C C C
    row 0 . . . B .          offset      0 1 2 3   0 1 2   0 1 2 3
    row 1 . . C B .          bit         0 1 2 3   4 5 6   7 8 9 10
    row 2 A A C B . →
    row 3 . . . . .          standing    1 0 0 0   1 0 0   0 1 0 0    one bit for each vehicle
    row 4 . . . . .          blocked     0 1 1 1   0 0 0   0 0 0 0    slots that others overlap
                             slides      0 0 0 0   0 1 1   1 0 1 1    open runs beside a set bit

Its key is 0 + 4·0 + 12·1 = 12, since A has four offsets and B three. Sliding C to offset 3 adds 24.

A *key* names a position: each vehicle's offset from its first slot is a mixed-radix digit. The
digits are packed in *groups* of at most eight bits, and tables indexed by a group give the slots
that its vehicles stand on and block. A slide changes a key by one addition. Short keys index a
bitmap of the positions seen, and long ones a hash table.

Slides in lanes that do not cross can be made in either order, and the flood tries only one: after
a slide, it skips the slides of earlier vehicles that were already legal before it. No distance
changes. Among the last slides of the shortest routes to a position, that of the latest vehicle is
never skipped, since swapping the two slides would end a shortest route with a later one still.

A roster arrives as one code per lane: from the lowest bit up, two bits for each vehicle, which hold
its length less one. `lanes` holds each lane's first cell, stride and length, with the red car's
lane first. Vehicles are numbered in that order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.core.jit import helper, i64, kernel, lowest_bit, u64

Words = NDArray[np.uint64]
Ints = NDArray[np.int64]
Tables = Any
"""One record of dtype `TABLES`. Its arrays have fixed shapes, which makes indexing them cheap."""

UNSOLVABLE = -1
TOO_LARGE = -2

MAX_VEHICLES = 32
WORDS = 4
SLOTS = 64 * WORDS
GROUPS = 16
BITMAP_BITS = 28
BLOCK = 128
"""Positions expanded together: few enough for the first-level cache."""

ZERO, ONE = u64(0), u64(1)
NO_SLOT = u64(SLOTS - 1)
SCATTER = u64(0x9E3779B97F4A7C15)

TABLES = np.dtype(
    [
        ("vehicles", "i8"),
        ("words", "u8"),
        ("groups", "u8"),
        ("key_bits", "i8"),
        ("exit", "u8"),  # the red car's last slot, as a bit of word 0
        # By vehicle.
        ("first", "i8", MAX_VEHICLES),
        ("count", "i8", MAX_VEHICLES),
        ("group", "i8", MAX_VEHICLES),
        ("radix", "i8", MAX_VEHICLES),
        # By slot.
        ("owner", "i8", SLOTS),
        ("cells", "u8", SLOTS),
        ("weight", "u8", SLOTS),  # its share of a key
        ("siblings", "u8", SLOTS),  # all slots of the same vehicle
        ("blocks", "u8", (WORDS, SLOTS)),  # other vehicles' slots that overlap it
        ("commutes", "u8", SLOTS),  # earlier vehicles' slots in word 0 that never cross its lane
        ("repeats", "u8", SLOTS),  # its siblings in word 0: two slides in a row gain nothing
        # By word: slots that cannot be entered going forwards, and going backwards.
        ("no_forward", "u8", WORDS),
        ("no_backward", "u8", WORDS),
        # By group.
        ("shift", "u8", GROUPS),
        ("mask", "u8", GROUPS),
        ("standing", "u8", (WORDS, GROUPS, 256)),
        ("blocked", "u8", (WORDS, GROUPS, 256)),
        # Scratch for one block.
        ("here", "u8", BLOCK),
        ("untried", "u8", BLOCK * 65),
        ("busy", "u8", BLOCK * 65),
        ("child_keys", "u8", BLOCK * 65),
        ("child_vias", "u8", BLOCK * 65),
    ],
    align=True,
)


class Buffers(NamedTuple):
    """Reused by every search. Between searches the bitmap and the hash table are all zero."""

    keys: Words
    """The positions found, nearest first."""
    vias: Words
    """How each was found: its parent's index times 256, plus the slot slid to."""
    slides: Words
    """The legal slides of each, in word 0."""
    spare: Words
    bitmap: Words
    hashed: Words


def allocate(limit: int) -> tuple[Tables, Buffers]:
    """Room for searches of up to `limit` positions. Untouched pages cost no memory."""
    room = 2 * limit + BLOCK * SLOTS
    sizes = [room] * 4 + [1 << (BITMAP_BITS - 6), 2 << (limit + BLOCK * SLOTS).bit_length()]
    return np.zeros(1, TABLES)[0], Buffers(*(np.zeros(size, np.uint64) for size in sizes))


@helper
def _bit(slot: int) -> Any:
    return ONE << u64(slot & 63)


@helper
def _assign_slots(tables: Tables, lanes: Ints, roster: Ints) -> None:
    """Give every vehicle its slots, leaving room for the others in its lane."""
    vehicle = slot = 0
    for lane in range(len(lanes)):
        corner, stride, play = lanes[lane, 0], lanes[lane, 1], lanes[lane, 2]
        code = roster[lane]
        while code:
            play -= 1 + (code & 3)
            code >>= 2
        code = roster[lane]
        while code:
            length = 1 + (code & 3)
            cells = ZERO
            for _ in range(length):
                cells |= ONE << u64(corner)
                corner += stride
            if slot % 64 + play >= 64:
                slot += 64 - slot % 64
            tables.first[vehicle], tables.count[vehicle] = slot, play + 1
            siblings = u64((2 << play) - 1) << u64(slot % 64)
            for offset in range(play + 1):
                tables.owner[slot] = vehicle
                tables.cells[slot] = cells << u64(offset * stride)
                tables.siblings[slot] = siblings
                slot += 1
            vehicle += 1
            code >>= 2
    tables.vehicles, tables.words = vehicle, (slot + 63) // 64


@helper
def _find_conflicts(tables: Tables, walls: int) -> None:
    tables.repeats[NO_SLOT] = ZERO
    for word in range(tables.words):
        tables.no_forward[word] = tables.no_backward[word] = ~ZERO
    for vehicle in range(tables.vehicles):
        first = tables.first[vehicle]
        end, home = first + tables.count[vehicle], first // 64
        siblings = tables.siblings[first]
        free, crossing = siblings, ZERO
        for slot in range(first, end):
            cells = tables.cells[slot]
            if cells & u64(walls):
                free &= ~_bit(slot)
            # Bits that belong to no vehicle may hold leftovers; nothing can slide to them.
            for word in range(i64(tables.words)):
                overlap = ZERO
                for bit in range(64):
                    overlap |= u64(cells & tables.cells[64 * word + bit] != 0) << u64(bit)
                tables.blocks[word, slot] = overlap & ~siblings if word == home else overlap
            crossing |= tables.blocks[0, slot]
        tables.no_forward[home] &= ~free | _bit(first)
        tables.no_backward[home] &= ~free | _bit(end - 1)
        for slot in range(first, end):
            tables.commutes[slot] = ~crossing & (_bit(first) - ONE if home == 0 else ~ZERO)
            tables.repeats[slot] = siblings if home == 0 else ZERO


@helper
def _pack_groups(tables: Tables) -> None:
    group = shift = bits = 0
    radix = 1
    for vehicle in range(tables.vehicles):
        first, count = tables.first[vehicle], tables.count[vehicle]
        if radix * count > 256:
            group, shift, bits, radix = group + 1, shift + bits, 0, 1
        for word in range(i64(tables.words)):
            standing, blocked = tables.standing[word, group], tables.blocked[word, group]
            if vehicle == 0 or tables.group[vehicle - 1] != group:
                standing[0] = blocked[0] = ZERO
            # Offset 0 comes last, because it overwrites the entries that the others extend.
            for offset in range(count - 1, -1, -1):
                stands = _bit(first + offset) if word == first // 64 else ZERO
                blocks = tables.blocks[word, first + offset]
                for digits in range(u64(radix)):
                    entry = u64(offset * radix) + digits
                    standing[entry] = standing[digits] | stands
                    blocked[entry] = blocked[digits] | blocks
        for offset in range(count):
            tables.weight[first + offset] = u64(offset * radix) << u64(shift & 63)
        tables.group[vehicle], tables.radix[vehicle] = group, radix
        radix *= count
        while 1 << bits < radix:
            bits += 1
        tables.shift[group], tables.mask[group] = shift, (1 << bits) - 1
    tables.groups, tables.key_bits = group + 1, shift + bits


@helper
def _lay_out(tables: Tables, lanes: Ints, roster: Ints, walls: int, red: int) -> bool:
    """Fill the tables for a roster, and say whether its keys fit in a word."""
    _assign_slots(tables, lanes, roster)
    _find_conflicts(tables, walls)
    _pack_groups(tables)
    hemmed_in = roster[0] >> 2 * (red + 1) > 0
    tables.exit = ZERO if hemmed_in else _bit(tables.first[red] + tables.count[red] - 1)
    return bool(tables.key_bits < 64)


@helper
def _encode(tables: Tables, offsets: Ints) -> Any:
    key = ZERO
    for vehicle in range(tables.vehicles):
        key += tables.weight[tables.first[vehicle] + offsets[vehicle]]
    return key


@helper
def _decode(tables: Tables, key: int, offsets: Ints) -> None:
    for vehicle in range(tables.vehicles):
        group = tables.group[vehicle]
        digits = i64((key >> tables.shift[group]) & tables.mask[group])
        offsets[vehicle] = digits // tables.radix[vehicle] % tables.count[vehicle]


@helper
def _probe(hashed: Words, key: int) -> Any:
    """Where a key is, or belongs, in the hash table. Entries hold key + 1."""
    mask = u64(len(hashed) - 1)
    place = (key * SCATTER >> u64(32)) & mask
    while min(hashed[place], hashed[place] ^ (key + ONE)):
        place = (place + ONE) & mask
    return place


@helper
def _mark(buffers: Buffers, short: bool, key: int) -> Any:
    """Note a position as seen. Returns 1 if it is new, so that callers need not branch."""
    if short:
        word, bit = buffers.bitmap[key >> u64(6)], ONE << (key & u64(63))
        buffers.bitmap[key >> u64(6)] = word | bit
        return u64(word & bit == 0)
    place = _probe(buffers.hashed, key)
    new = u64(buffers.hashed[place] == 0)
    buffers.hashed[place] = key + ONE
    return new


@helper
def _forget(buffers: Buffers, short: bool, found: int) -> None:
    if short:
        for index in range(found):
            buffers.bitmap[buffers.keys[index] >> u64(6)] = ZERO
    else:  # Newest first, so that no probe meets a hole.
        for index in range(found):
            buffers.hashed[_probe(buffers.hashed, buffers.keys[found - ONE - index])] = ZERO


@helper
def _reachable(here: int, forward: int, backward: int) -> Any:
    """The slots that lie along an unbroken run of open slots from the occupied ones."""
    ahead = forward & ~(forward + ((here << ONE) & forward))  # The carry runs along each lane.
    behind = (here >> ONE) & backward
    for distance in (ONE, u64(2), u64(4)):
        behind |= (behind >> distance) & backward
        backward &= backward >> distance
    return ahead | behind


@helper
def _find_slides(tables: Tables, buffers: Buffers, word: int, start: int, size: int) -> Any:
    """List the positions of a block that have slides worth trying, and count them."""
    no_forward, no_backward = tables.no_forward[word], tables.no_backward[word]
    groups, busy = tables.groups, ZERO
    for index in range(size):
        key = buffers.keys[start + index]
        here = blocked = group = ZERO
        while group < groups:
            digits = (key >> tables.shift[group]) & tables.mask[group]
            here |= tables.standing[word, group, digits]
            blocked |= tables.blocked[word, group, digits]
            group += ONE
        slides = _reachable(here, ~(blocked | no_forward), ~(blocked | no_backward))
        if word == 0:
            buffers.slides[start + index] = slides
            via = buffers.vias[start + index]
            before, slot = buffers.slides[via >> u64(8)], via & u64(255)
            slides &= ~(before & tables.commutes[slot] | tables.repeats[slot])
        tables.here[index], tables.untried[busy], tables.busy[busy] = here, slides, index
        busy += u64(slides != 0)
    return busy


@helper
def _make_children(tables: Tables, keys: Words, word: int, start: int, busy: int) -> Any:
    """Make one slide from each busy position, which then queues again if it has more.

    A loop over one position's slides would end unpredictably, and cost more than the slides.
    """
    turn, base = ZERO, word << u64(6)
    while turn < busy:
        index, slides = tables.busy[turn], tables.untried[turn]
        target = base + lowest_bit(slides)
        origin = base + lowest_bit(tables.here[index] & tables.siblings[target])
        parent = start + index
        tables.child_keys[turn] = keys[parent] + tables.weight[target] - tables.weight[origin]
        tables.child_vias[turn] = parent << u64(8) | target
        slides &= slides - ONE
        tables.busy[busy], tables.untried[busy] = index, slides
        busy += u64(slides != 0)
        turn += ONE
    return turn


@helper
def _flood(
    tables: Tables, buffers: Buffers, sources: int, limit: int, depths: int
) -> tuple[int, int, int]:
    """Spread from the first `sources` keys, expanding at most `depths` rings of positions.

    Returns how many positions were expanded (or TOO_LARGE), the last ring's depth, and the least
    key in that ring.
    """
    short = tables.key_bits <= BITMAP_BITS
    found = u64(sources)
    for index in range(found):
        _mark(buffers, short, buffers.keys[index])
        buffers.vias[index] = NO_SLOT
    start = ring_start = ring_end = ZERO
    depth = -1
    while start < found <= u64(limit):
        if start == ring_end:
            if depth + 1 == depths:
                break
            ring_start, ring_end, depth = start, found, depth + 1
        size = min(u64(BLOCK), ring_end - start)
        for word in range(tables.words):
            busy = _find_slides(tables, buffers, word, start, size)
            for child in range(_make_children(tables, buffers.keys, word, start, busy)):
                key = tables.child_keys[child]
                buffers.keys[found], buffers.vias[found] = key, tables.child_vias[child]
                found += _mark(buffers, short, key)
        start += size
    _forget(buffers, short, found)
    expanded = TOO_LARGE if found > u64(limit) else i64(start)
    return expanded, depth, _least(buffers.keys, ring_start, ring_end)


@helper
def _least(keys: Words, start: int, end: int) -> Any:
    least = ~ZERO
    for index in range(start, end):
        least = min(least, keys[index])
    return least


@helper
def _retreat(tables: Tables, buffers: Buffers, sources: int, limit: int, farthest: Ints) -> int:
    """From all positions one slide from the exit, find the farthest position, and its par.

    Slides are reversible, so the distance from those positions is the distance to them.
    """
    tables.no_forward[0] |= tables.exit
    expanded, depth, key = _flood(tables, buffers, sources, limit, limit)
    if expanded == TOO_LARGE:
        return TOO_LARGE
    _decode(tables, key, farthest)
    return depth + 1


@helper
def _trace(tables: Tables, buffers: Buffers, expanded: int, route: Ints) -> int:
    """Write the shortest route out as (vehicle, new offset), last slide first. Returns par."""
    start = tables.standing[0, 0, buffers.keys[0] & tables.mask[0]]
    if start & tables.exit:
        return 0
    index = 0
    while index < expanded and not buffers.slides[index] & tables.exit:
        index += 1
    if index == expanded:
        return UNSOLVABLE
    slot, par = i64(lowest_bit(tables.exit)), 0
    while slot != SLOTS - 1:
        if par == len(route):
            return TOO_LARGE
        vehicle = tables.owner[slot]
        route[par, 0], route[par, 1] = vehicle, slot - tables.first[vehicle]
        via = i64(buffers.vias[index])
        index, slot, par = via >> 8, via & 255, par + 1
    return par


@kernel
def explore(
    tables: Tables,
    buffers: Buffers,
    lanes: Ints,
    roster: Ints,
    walls: int,
    red: int,
    offsets: Ints,
    never_back: int,
    never_forward: int,
    only_last: int,
    limit: int,
    depths: int,
    route: Ints,
) -> tuple[int, int, int]:
    """Search from one position, for routes of up to `depths` slides.

    The three bans have a bit for each vehicle. Returns par, the number of positions expanded, and
    the least of their keys.
    """
    if not _lay_out(tables, lanes, roster, walls, red):
        return TOO_LARGE, 0, 0
    for vehicle in range(tables.vehicles):
        first = tables.first[vehicle]
        if never_back >> vehicle & 1:
            tables.no_backward[first // 64] |= tables.siblings[first]
        if never_forward >> vehicle & 1:
            tables.no_forward[first // 64] |= tables.siblings[first]
        if only_last >> vehicle & 1:  # Its slides are still seen, as the way out must be.
            for slot in range(SLOTS):
                tables.repeats[slot] |= tables.siblings[first]
    buffers.keys[0] = _encode(tables, offsets)
    expanded, _, _ = _flood(tables, buffers, i64(1), limit, depths)
    if expanded == TOO_LARGE:
        return TOO_LARGE, 0, 0
    least = i64(_least(buffers.keys, ZERO, u64(expanded)))
    return _trace(tables, buffers, expanded, route), expanded, least


@kernel
def find_farthest(tables: Tables, buffers: Buffers, states: int, farthest: Ints) -> int:
    """After a full `explore`: the highest par among its positions, and one that has it."""
    sources = 0
    for index in range(states):
        buffers.keys[sources] = buffers.keys[index]
        sources += buffers.slides[index] & tables.exit != 0
    return _retreat(tables, buffers, sources, states, farthest) if sources else 0


@helper
def _list_near_exits(tables: Tables, buffers: Buffers, walls: int, limit: int) -> int:
    """List every way to park a roster that leaves the red car, vehicle 0, a clear run out.

    Lanes must be under eight cells long, or two vehicles in one might swap places.
    """
    keys, taken, next_keys, next_taken = buffers.keys, buffers.slides, buffers.vias, buffers.spare
    if tables.vehicles % 2 == 0:  # Start so that the last swap leaves the list in `buffers.keys`.
        keys, taken, next_keys, next_taken = next_keys, next_taken, keys, taken
    listed, run = ZERO, tables.cells[tables.count[0] - 1]
    for slot in range(tables.count[0] - 2, -1, -1):
        run |= tables.cells[slot]
        keys[listed], taken[listed] = tables.weight[slot], run | u64(walls)
        listed += u64(run & u64(walls) == 0)
    for vehicle in range(1, tables.vehicles):
        kept = ZERO
        for slot in range(tables.first[vehicle], tables.first[vehicle] + tables.count[vehicle]):
            cells, weight = tables.cells[slot], tables.weight[slot]
            for index in range(listed):
                others = taken[index]
                next_keys[kept], next_taken[kept] = keys[index] + weight, others | cells
                kept += u64(others & cells == 0)
            if kept > u64(limit):
                return TOO_LARGE
        keys, taken, next_keys, next_taken, listed = next_keys, next_taken, keys, taken, kept
    return i64(listed)


@kernel
def find_hardest(
    tables: Tables,
    buffers: Buffers,
    lanes: Ints,
    rosters: Ints,
    walls: Ints,
    limit: int,
    exits_limit: int,
    pars: Ints,
    offsets: Ints,
) -> None:
    """For each roster, the hardest of all ways to park it, across all of its state spaces.

    One backward flood covers them all, and never visits an unsolvable or a solved position.
    """
    for index in range(len(rosters)):
        sources = TOO_LARGE
        if _lay_out(tables, lanes, rosters[index], walls[index], i64(0)):
            sources = _list_near_exits(tables, buffers, walls[index], limit)
        if sources == 0:
            pars[index] = UNSOLVABLE
        elif sources == TOO_LARGE or sources > exits_limit:
            pars[index] = TOO_LARGE
        else:
            pars[index] = _retreat(tables, buffers, sources, limit, offsets[index])
