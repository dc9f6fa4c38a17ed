"""The compiled step of the referee's search: every slide from every position of a ring.

A position is a row of 64-bit words, with four bits for each vehicle's position along its lane.
Positions are numbered in the order in which they are found, so each ring is a range of numbers.
`table` is a hash table of those numbers, with linear probing. It is never more than half full.

`words` lists the columns of a position. It is a tuple, so that the compiler knows its length.
Indices are made unsigned because Numba tests a signed one for counting from the end.
"""

from typing import Any

from pipeline.core.jit import i64, inlined, kernel, u64

Array = Any
Words = tuple[int, ...]
Store = tuple[Words, Array, Array, Array, Array]

VACANT = -1
_ODD_MULTIPLIER = 0x9E3779B97F4A7C15


@inlined
def _slot_of(store: Store, number: int) -> Any:
    """Return the slot that holds a position equal to this one, or else the vacant slot for it."""
    words, positions, _, _, table = store
    mixed, last_slot = u64(0), u64(len(table) - 1)
    for word in words:
        mixed = (mixed ^ u64(positions[u64(number), word])) * u64(_ODD_MULTIPLIER)
        mixed ^= mixed >> u64(32)
    slot = mixed & last_slot
    while table[slot] != VACANT:
        difference = 0
        for word in words:
            difference |= positions[u64(table[slot]), word] ^ positions[u64(number), word]
        if not difference:
            break
        slot = (slot + u64(1)) & last_slot
    return slot


@kernel
def fill_table(store: Store, found: int) -> None:
    """Enter the first `found` positions into an empty table."""
    table = store[-1]
    for number in range(found):
        table[_slot_of(store, number)] = number


@inlined
def _make_slide(
    store: Store, here: int, vehicle: int, distance: int, found: int
) -> tuple[int, int]:
    """Return the number of the position after a slide, and how many positions are then found."""
    words, positions, marks, ways_in, table = store
    spare = u64(found)
    for word in words:
        change = distance << 4 * (vehicle & 15) if word == vehicle >> 4 else 0
        positions[spare, word] = positions[u64(here), word] + change
    slot = _slot_of(store, found)
    if table[slot] == VACANT and found < len(positions) - 1:
        table[slot] = found
        ways_in[spare, 0], ways_in[spare, 1], ways_in[spare, 2] = here, vehicle, distance
        for word in words:
            marks[spare, word] = ~0
        found += 1
    return i64(table[slot]), found


@inlined
def _push(slides: Array, top: int, vehicle: int, distance: int, cell: int, is_legal: bool) -> int:
    """Stack a slide if it is legal. Writing it in any case spares an unpredictable branch."""
    slides[u64(top), 0], slides[u64(top), 1], slides[u64(top), 2] = vehicle, distance, cell
    return top + is_legal


@kernel
def expand(
    lot: tuple[Array, Array, Array, int, int, int],
    store: Store,
    scratch: tuple[Array, Array, Array],
    marks_at_exit: Array,
    first: int,
    last: int,
    ring_end: int,
    found: int,
) -> tuple[int, int]:
    """Make every slide from the positions `first` to `last - 1`, whose ring ends at `ring_end`.

    Return how many positions are now found, and the first of these positions from which the red
    car can slide out, or -1. A full store drops new positions. The call can then be made again
    with a larger one, since a slide that is made twice changes nothing.
    """
    walls, vehicles, slide_marks, red, exit_cell, longest_slide = lot
    words, positions, marks, _, _ = store
    is_free, tails, slides = scratch
    first_exit = -1
    for here in range(first, last):
        # Draw the position.
        for cell in range(len(walls)):
            is_free[cell] = not walls[cell]
        for vehicle in range(len(vehicles)):
            along = positions[u64(here), vehicle >> 4] >> 4 * (vehicle & 15) & 15
            origin, stride, span = vehicles[vehicle, 0], vehicles[vehicle, 1], vehicles[vehicle, 2]
            tail = tails[vehicle] = origin + stride * along
            # A vehicle has at most four cells, so each is one of its first two or its last two.
            is_free[u64(tail)] = is_free[u64(tail + stride)] = False
            is_free[u64(tail + span)] = is_free[u64(tail + span - stride)] = False

        # Stack the slides of one cell, each with the cell that it enters, the first on top.
        top = 0
        for vehicle in range(len(vehicles) - 1, -1, -1):
            stride, span = vehicles[u64(vehicle), 1], vehicles[u64(vehicle), 2]
            behind, ahead = tails[u64(vehicle)] - stride, tails[u64(vehicle)] + span + stride
            top = _push(slides, top, vehicle, 1, ahead, is_free[u64(ahead)])
            top = _push(slides, top, vehicle, -1, behind, is_free[u64(behind)])

        # Make each slide, and stack the one that goes a cell farther.
        while top:
            top -= 1
            vehicle, distance, cell = slides[u64(top), 0], slides[u64(top), 1], slides[u64(top), 2]
            if cell == exit_cell and vehicle == red:
                first_exit = here if first_exit < 0 else first_exit
                for word in words:
                    marks_at_exit[word] &= marks[here, word]
            there, found = _make_slide(store, here, vehicle, distance, found)
            if there >= ring_end:  # This slide ends one of the shortest ways there.
                for word in words:
                    own = slide_marks[u64(vehicle), u64(distance > 0), word]
                    marks[u64(there), word] &= marks[u64(here), word] | own
            step = 1 if distance > 0 else -1
            cell += step * vehicles[u64(vehicle), 1]
            is_legal = is_free[u64(cell)] & (abs(distance) < longest_slide)
            top = _push(slides, top, vehicle, distance + step, cell, is_legal)
    return found, first_exit
