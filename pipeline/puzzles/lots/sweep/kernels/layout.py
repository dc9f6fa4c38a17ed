"""The tables of one roster. A *slot* is one spot where one vehicle can stand."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.jit import count_bits, helper, i64, inlined, lowest_bit, u64
from pipeline.puzzles.lots.sweep.kernels.wide import WORDS, Wide, load, repeated, store, words_up

Ints = NDArray[np.int64]
Tables = Any
"""The tables are one record of dtype `TABLES`, whose arrays have fixed shapes and so index fast."""

Word = Any
"""A word is an unsigned integer of 64 bits."""

Board = tuple[int, int, int]
"""A board is its width, its height, and a bit for each cell that holds a wall."""

MAX_VEHICLES = 32
MAX_SIDE = 8
MAX_RINGS = 4096
ROW, COL, LENGTH, FLAT = range(4)
"""These are the columns of an array of vehicles, whose first row is the red car."""

ZERO, ONE, ALL = u64(0), u64(1), ~u64(0)
ONE_GUESS, SOME_GUESSES, MANY_GUESSES = i64(1), i64(3), i64(5)

SLOTS = MAX_VEHICLES * MAX_SIDE
BY_WORD = 64
"""The stride of the inner vehicle whose offset is the number of the word."""

_SLIDES = SLOTS * MAX_SIDE
_MOST_INNER = 6
_MOST_INNER_OFFSETS = 5
_MOST_KEY_BITS = 56
_BITS_FOR = (9.0, 9.0, 1.0, 1.58, 2.0, 2.32, 2.58, 2.81)
"""The share of a bit's number that an inner vehicle takes, in bits, by its number of offsets."""

TABLES = np.dtype(
    [
        # Sets of inner positions come first, where they are aligned.
        ("allowed", "u8", WORDS),  # positions in which no inner vehicle overlaps anything
        ("covering", "u8", (64, WORDS)),  # by cell: positions in which it is covered
        ("beside", "u8", (SLOTS, WORDS)),  # by slot: positions that leave it free
        ("slide_clear", "u8", (_SLIDES, WORDS)),  # by slide: positions that leave its way free
        ("run_clear", "u8", (MAX_SIDE, WORDS)),  # by the red car's offset: the exit is clear
        *[(name, "i8") for name in ("vehicles", "outer", "inner", "by_word")],
        ("walls", "u8"),
        # These arrays have an item for each vehicle.
        ("first", "i8", MAX_VEHICLES),  # its first slot
        ("count", "i8", MAX_VEHICLES),  # its number of slots
        ("behind", "i8", MAX_VEHICLES),  # cells of its lane that vehicles behind it need
        ("flat", "i8", MAX_VEHICLES),
        ("stride", "i8", MAX_VEHICLES),  # the weight of its digit in a bit's number; 0 if outer
        ("shift", "u8", MAX_VEHICLES),  # where its field begins in a node's key
        ("field", "u8", MAX_VEHICLES),
        ("may_go", "u8", (2, MAX_VEHICLES)),  # forwards and back: all ones, or none if banned
        ("freedom", "f8", MAX_VEHICLES),
        ("elbow_room", "f8", MAX_VEHICLES),  # scales down its freedom if it shares its lane
        ("corner", "u8", MAX_VEHICLES),  # its first cell in its first slot
        ("step", "u8", MAX_VEHICLES),  # what is added to get from one cell to its next
        ("length", "u8", MAX_VEHICLES),
        ("outers", "u8", MAX_VEHICLES),
        ("owner", "u8", 64),  # by bit of a key: the vehicle whose field holds it
        # These have an item for each inner vehicle, except the one that chooses the word.
        ("inners", "u8", _MOST_INNER),
        ("shifts", "u8", (2, _MOST_INNER)),  # the shifts that move it one cell, and two
        ("entered", "u8", (2, _MOST_INNER)),  # positions that it can come to, forwards and back
        # These are indexed by slot or by outer slide. The slides from one slot stand together.
        ("cells", "u8", SLOTS),
        ("first_slide", "u8", SLOTS + 1),
        ("slide_cells", "u8", _SLIDES),  # the cells that the slide needs free
        ("key_change", "u8", _SLIDES),
        ("taken_change", "u8", _SLIDES),
        ("run", "u8", MAX_SIDE),  # the cells between the red car and the exit
        # Scratch.
        ("lanes", "i8", 2 * MAX_SIDE),
        ("vacancy", "f8", (2, 64)),  # how likely upright and flat vehicles are to leave a cell free
        ("chance", "f8", SLOTS),
        ("openness", "f8", SLOTS),
        ("inner_cells", "u8", (2, 64)),
        ("open_slides", "u8", SLOTS),
        # The state of the search.
        *[(name, "u8") for name in ("nodes", "edges", "hash_mask", "visits", "states")],
        ("rings", "u8", MAX_RINGS + 2),  # where each ring begins among the visits
    ],
    align=True,
)


@inlined
def _lane_and_start(vehicles: Ints, index: int) -> tuple[int, int]:
    row, col = vehicles[index, ROW], vehicles[index, COL]
    return (row, col) if vehicles[index, FLAT] else (MAX_SIDE + col, row)


@helper
def _assign_slots(tables: Tables, vehicles: Ints, width: int, height: int) -> None:
    """Give every vehicle its slots, leaving room for the others in its lane."""
    for lane in range(2 * MAX_SIDE):
        tables.lanes[lane] = 0
    for index in range(len(vehicles)):
        lane, start = _lane_and_start(vehicles, index)
        tables.lanes[lane] |= ((1 << vehicles[index, LENGTH]) - 1) << start
    slot = 0
    for index in range(len(vehicles)):
        lane, start = _lane_and_start(vehicles, index)
        flat, parked = vehicles[index, FLAT], tables.lanes[lane]
        behind = count_bits(parked & ((1 << start) - 1))
        step = 1 if flat else width
        corner = (lane * width if flat else lane - MAX_SIDE) + behind * step
        cells = ZERO
        for cell in range(vehicles[index, LENGTH]):
            cells |= ONE << u64(corner + cell * step)
        count = (width if flat else height) - count_bits(parked) + 1
        tables.first[index], tables.count[index] = slot, count
        tables.behind[index], tables.flat[index], tables.stride[index] = behind, flat, 0
        tables.corner[index], tables.step[index] = corner, step
        tables.length[index] = vehicles[index, LENGTH]
        tables.elbow_room[index] = 1.0 if count_bits(parked) == vehicles[index, LENGTH] else 0.6
        for offset in range(count):
            tables.cells[slot + offset] = cells << u64(offset * step)
            tables.chance[slot + offset] = 1 / count
        slot += count


@helper
def _guess_freedom(tables: Tables) -> None:
    """Estimate each vehicle's freedom: its other open slots, relative to the bits it would take.

    Each vehicle is then taken to be likelier in its open slots, so a further call guesses better.
    """
    for cell in range(64):
        tables.vacancy[0, cell] = tables.vacancy[1, cell] = 1.0
    for vehicle in range(u64(tables.vehicles)):
        first, step = u64(tables.first[vehicle]), tables.step[vehicle]
        vacancy = tables.vacancy[u64(tables.flat[vehicle])]
        for offset in range(u64(tables.count[vehicle])):
            cell, chance = tables.corner[vehicle] + offset * step, tables.chance[first + offset]
            for along in range(tables.length[vehicle]):
                vacancy[cell + along * step] -= chance
    for vehicle in range(u64(tables.vehicles)):
        first, step = u64(tables.first[vehicle]), tables.step[vehicle]
        vacancy, total, most = tables.vacancy[ONE - u64(tables.flat[vehicle])], 0.0, 0.0
        for offset in range(u64(tables.count[vehicle])):
            cell, openness = tables.corner[vehicle] + offset * step, 1.0
            for along in range(tables.length[vehicle]):
                openness *= max(vacancy[cell + along * step], 0.01)
            tables.openness[first + offset] = openness
            total, most = total + openness, max(most, openness)
        for slot in range(first, first + u64(tables.count[vehicle])):
            tables.chance[slot] = 0.3 * tables.chance[slot] + 0.7 / total * tables.openness[slot]
        others = (total - most) * tables.elbow_room[vehicle]
        tables.freedom[vehicle] = others / ((2 + others) * _BITS_FOR[tables.count[vehicle]])


@helper
def _choose_inner(tables: Tables) -> int:
    """Make inner the freest vehicles that fit together.

    Returns the number of positions in a word.
    """
    tables.inner = tables.by_word = 0
    positions = words = 1
    while tables.inner < _MOST_INNER:
        vehicle, most = 0, 0.0
        for other in range(1, tables.vehicles):
            freedom = tables.freedom[other]
            vehicle, most = (other, freedom) if freedom > most else (vehicle, most)
        if vehicle == 0:
            break
        tables.freedom[vehicle], count = 0.0, tables.count[vehicle]
        if words < count <= WORDS and positions * words <= 64:  # This vehicle fills more words.
            vehicle, tables.by_word, count, words = tables.by_word, vehicle, words, count
        if 1 < count <= _MOST_INNER_OFFSETS and positions * count <= 64:
            tables.inners[tables.inner], tables.stride[vehicle] = vehicle, positions
            tables.inner += 1
            positions *= count
    tables.stride[tables.by_word] = BY_WORD if tables.by_word else 0
    return positions


@inlined
def _cover(tables: Tables, cells: Word, here: Wide) -> None:
    """Note that an inner vehicle stands on these cells in these positions."""
    clashes = here & repeated(ALL if cells & tables.walls else ZERO)
    while cells:
        covering = tables.covering[lowest_bit(cells)]
        clashes |= here & load(covering)
        store(covering, load(covering) | here)
        cells &= cells - ONE
    store(tables.allowed, load(tables.allowed) & ~clashes)


@helper
def _tabulate_inner(tables: Tables, positions: int) -> None:
    whole_word, words = ALL >> u64(64 - positions), tables.count[tables.by_word]
    for word in range(WORDS):
        tables.allowed[word] = whole_word if word < (words if tables.by_word else 1) else ZERO
    for cell in range(64):
        store(tables.covering[cell], repeated(ZERO))
    here = ~words_up(repeated(ALL))
    for offset in range(words if tables.by_word else 0):
        _cover(tables, tables.cells[tables.first[tables.by_word] + offset], here)
        here = words_up(here)
    for index in range(tables.inner):
        vehicle = tables.inners[index]
        stride, count = tables.stride[vehicle], tables.count[vehicle]
        at_first, period = (ONE << u64(stride)) - ONE, stride * count
        while period < positions:
            at_first |= at_first << u64(period)
            period *= 2
        at_first &= whole_word
        tables.shifts[0, index], tables.shifts[1, index] = stride, min(2 * stride, 63)
        tables.entered[0, index] = ~at_first
        tables.entered[1, index] = ~(at_first << u64(stride * (count - 1)))
        for offset in range(count):
            here = repeated(at_first << u64(stride * offset))
            _cover(tables, tables.cells[tables.first[vehicle] + offset], here)


@inlined
def _leaving_free(tables: Tables, cells: Word) -> Wide:
    covering = repeated(ZERO)
    while cells:
        covering |= load(tables.covering[lowest_bit(cells)])
        cells &= cells - ONE
    return ~covering


@helper
def _tabulate_outer(tables: Tables) -> int:
    """Give each outer vehicle its field in a node's key. Returns the number of bits in a key."""
    tables.outer = bits = 0
    for vehicle in range(tables.vehicles):
        if tables.stride[vehicle]:
            continue
        first, count = tables.first[vehicle], tables.count[vehicle]
        for slot in range(first, first + count):
            store(tables.beside[slot], _leaving_free(tables, tables.cells[slot]))
        tables.outers[tables.outer], tables.shift[vehicle], field = vehicle, bits & 63, 0
        while field < count - 1:
            tables.owner[bits & 63] = vehicle
            field, bits = 2 * field + 1, bits + 1
        tables.field[vehicle] = field
        tables.outer += 1
    return bits


@helper
def list_slides(tables: Tables, never_forward: int, never_back: int) -> None:
    """Tabulate the outer vehicles' slides. The bans have a bit for each vehicle."""
    for vehicle in range(tables.vehicles):
        tables.may_go[0, vehicle] = ZERO if never_forward >> vehicle & 1 else ALL
        tables.may_go[1, vehicle] = ZERO if never_back >> vehicle & 1 else ALL
    slide = ZERO
    for outer in range(tables.outer):
        vehicle = tables.outers[outer]
        first, end = tables.first[vehicle], tables.first[vehicle] + tables.count[vehicle]
        for slot in range(first, end):
            tables.first_slide[slot], own = slide, tables.cells[slot]
            for way in range(2):
                step, cells, clear = 1 - 2 * way, ~tables.may_go[way, vehicle], repeated(ALL)
                for target in range(slot + step, first - 1 if way else end, step):
                    cells |= tables.cells[target] & ~own
                    clear &= load(tables.beside[target])
                    tables.slide_cells[slide] = cells
                    store(tables.slide_clear[slide], clear)
                    tables.key_change[slide] = u64(target - slot) << tables.shift[vehicle]
                    tables.taken_change[slide] = own ^ tables.cells[target]
                    slide += ONE
        tables.first_slide[end] = slide


@helper
def lay_out(tables: Tables, vehicles: Ints, board: Board, guesses: int) -> bool:
    """Fill all tables except those of slides, and say whether a node's key fits in a word.

    More guesses choose better inner vehicles, which pays only before a large flood.
    """
    width, height, walls = board
    tables.vehicles, tables.walls = len(vehicles), u64(walls)
    _assign_slots(tables, vehicles, width, height)
    for _ in range(guesses):
        _guess_freedom(tables)
    _tabulate_inner(tables, _choose_inner(tables))
    row = u64((1 << width) - 1) << u64(vehicles[0, ROW] * width)
    for offset in range(tables.count[0]):
        car = tables.cells[offset]
        tables.run[offset] = row & ~(car | (car - ONE))
        store(tables.run_clear[offset], _leaving_free(tables, tables.run[offset]))
    return _tabulate_outer(tables) <= _MOST_KEY_BITS


@inlined
def outer_slot(tables: Tables, vehicle: Word, key: Word) -> Word:
    return u64(tables.first[vehicle]) + (key >> tables.shift[vehicle] & tables.field[vehicle])


@helper
def encode(tables: Tables, vehicles: Ints) -> tuple[Word, Word, int]:
    """Return a position's key, the cells of its walls and outer vehicles, and its bit's number."""
    key, taken, number = ZERO, tables.walls, 0
    for index in range(len(vehicles)):
        offset = _lane_and_start(vehicles, index)[1] - tables.behind[index]
        if tables.stride[index]:
            number += offset * tables.stride[index]
        else:
            key |= u64(offset) << tables.shift[index]
            taken |= tables.cells[tables.first[index] + offset]
    return key, taken, number


@helper
def start_of(tables: Tables, vehicle: int, key: Word, bit: int) -> int:
    """Return where a vehicle begins along its lane, in the position with this key and bit."""
    stride, offset = (
        tables.stride[vehicle],
        i64(key >> tables.shift[vehicle] & tables.field[vehicle]),
    )
    if stride == BY_WORD:
        offset = bit >> 6
    elif stride:
        offset = (bit & 63) // stride % tables.count[vehicle]
    return i64(offset + tables.behind[vehicle])


@helper
def decode(tables: Tables, key: Word, bit: int, vehicles: Ints) -> None:
    """Move the vehicles to the position with this key and bit."""
    for index in range(len(vehicles)):
        vehicles[index, COL if tables.flat[index] else ROW] = start_of(tables, index, key, bit)
