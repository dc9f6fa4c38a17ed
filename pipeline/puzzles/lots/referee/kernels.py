"""The compiled step of the referee's search: every slide from every position of a ring.

A position is a row of 64-bit words, with four bits for each vehicle's place along its lane.
Positions are numbered in the order in which they are found, so each ring is a range of numbers.
`table` is a hash table of those numbers, with linear probing. It is never more than half full.
"""

from typing import Any

from pipeline.core.jit import i64, inlined, kernel, u64

Array = Any

BITS_PER_PLACE, PLACES_PER_WORD = 4, 16
VACANT = -1
_ODD_MULTIPLIER = 0x9E3779B97F4A7C15


@inlined
def _slot_of(positions: Array, number: int, table: Array) -> Any:
    """Return the slot that holds a position equal to this one, or else the vacant slot for it."""
    mixed, last_slot = u64(0), u64(len(table) - 1)
    for word in range(positions.shape[1]):
        mixed = (mixed ^ u64(positions[number, word])) * u64(_ODD_MULTIPLIER)
        mixed ^= mixed >> u64(32)
    slot = (mixed * u64(_ODD_MULTIPLIER) >> u64(32)) & last_slot
    while table[slot] != VACANT:
        difference = 0
        for word in range(positions.shape[1]):
            difference |= positions[u64(table[slot]), word] ^ positions[number, word]
        if not difference:
            break
        slot = (slot + u64(1)) & last_slot
    return slot


@inlined
def _place_of(positions: Array, number: int, vehicle: int) -> int:
    word, shift = vehicle // PLACES_PER_WORD, vehicle % PLACES_PER_WORD * BITS_PER_PLACE
    return i64(positions[number, word] >> shift & 15)


@kernel
def fill_table(positions: Array, found: int, table: Array) -> None:
    """Enter the first `found` positions into an empty table."""
    for number in range(found):
        table[_slot_of(positions, number, table)] = number


@kernel
def expand(
    lot: tuple[Array, Array, Array, int, int, int],
    store: tuple[Array, Array, Array, Array],
    first: int,
    last: int,
    ring_end: int,
    found: int,
    covered: Array,
    marks_at_exit: Array,
) -> tuple[int, int]:
    """Make every slide from the positions `first` to `last - 1`, whose ring ends at `ring_end`.

    Return how many positions are now found, and the first of these positions from which the red
    car can slide out, or -1. A full store drops new positions. The call can then be made again
    with a larger one, since a slide that is made twice changes nothing.
    `Search` describes the arguments.
    """
    walls, vehicles, slide_marks, red, exit_place, longest_slide = lot
    positions, marks, ways_in, table = store
    words, first_exit = positions.shape[1], -1
    for here in range(first, last):
        for cell in range(len(walls)):
            covered[cell] = walls[cell]
        for vehicle in range(len(vehicles)):
            origin, stride, length = (
                vehicles[vehicle, 0],
                vehicles[vehicle, 1],
                vehicles[vehicle, 2],
            )
            tail = origin + stride * _place_of(positions, here, vehicle)
            for part in range(length):
                covered[u64(tail + stride * part)] = True

        for vehicle in range(len(vehicles)):
            origin, stride, length = (
                vehicles[vehicle, 0],
                vehicles[vehicle, 1],
                vehicles[vehicle, 2],
            )
            place = _place_of(positions, here, vehicle)
            own_word, shift = vehicle // PLACES_PER_WORD, vehicle % PLACES_PER_WORD * BITS_PER_PLACE
            for forwards in range(2):
                step = 1 if forwards else -1
                nose = origin + stride * (place + length - 1 if forwards else place)
                distance = step
                while not covered[u64(nose + stride * distance)] and abs(distance) <= longest_slide:
                    if vehicle == red and place + distance == exit_place:
                        first_exit = here if first_exit < 0 else first_exit
                        for word in range(words):
                            marks_at_exit[word] &= marks[here, word]

                    # The slide's result is written in the first spare row, and may be kept there.
                    for word in range(words):
                        change = distance << shift if word == own_word else 0
                        positions[found, word] = positions[here, word] + change
                    slot = _slot_of(positions, found, table)
                    if table[slot] == VACANT and found < len(positions) - 1:
                        table[slot] = found
                        ways_in[found, 0], ways_in[found, 1] = here, vehicle
                        ways_in[found, 2] = distance
                        for word in range(words):
                            marks[found, word] = -1
                        found += 1

                    there = table[slot]
                    if there >= ring_end:  # This slide ends one of the shortest ways there.
                        for word in range(words):
                            made = marks[here, word] | slide_marks[vehicle, forwards, word]
                            marks[u64(there), word] &= made
                    distance += step
    return found, first_exit
