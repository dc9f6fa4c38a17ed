"""A random walk over rosters, towards a band of pars.

A roster is an array with each lane's code, as `park_at_start` reads it, and then the walls' mask.
A *trial* adds, removes or exchanges one vehicle, or moves a wall. One flood finds its hardest
position, across all of its state spaces. The walk moves there if the trial scores better, and by
chance if it scores a little worse. A score is a par, less some moves for each thing that is amiss.
"""

from math import exp
from typing import Any, NamedTuple

from pipeline.core.jit import count_bits, helper, i64, kernel, u64
from pipeline.puzzles.lots.sweep.kernels.flood import Graph
from pipeline.puzzles.lots.sweep.kernels.idle import copy_some, needed_of
from pipeline.puzzles.lots.sweep.kernels.layout import (
    COL,
    FLAT,
    MAX_SIDE,
    ONE,
    ROW,
    ZERO,
    Ints,
    Tables,
    Word,
)
from pipeline.puzzles.lots.sweep.kernels.queries import highest_par, move_to_least, park_at_start

COLD, HEAT_PER_MOVE = 0.25, 0.025
"""The temperature grows with par. A trial that loses that many moves has a chance of 1 / e."""
BOREDOM, SLACK = 1.5, 0.012
"""The moves that a roster loses at each visit, and at each trial while the walk stands on it.

So the walk leaves a peak at last, and does not come back.
"""
MOVES_PER_VEHICLE = 2.0
"""The moves that a roster loses for each vehicle too many or too few, and each unwanted truck."""
FLOODS_PER_FIND = 300
"""The longer a walk takes to reach its band, the more lots it gathers there before it ends."""

_PERCENT_TRUCKS = 45
_KINDS_OF_TRIAL = 8
_REMOVAL, _ADDITION = 0, 1
"""The other kinds of trial are exchanges."""
_MOST_VEHICLES, _FEWEST_FREE_CELLS = 24, 2
_MOST_TRIALS_PER_STEP, _MOST_UNSOLVED_TRIALS = 50, 100
_VISITS_PER_STEP = 200
_TRUCK_BITS = 0b101010
_SCATTER = u64(0x9E3779B97F4A7C15)
_UNSOLVED = -1000.0


class Aim(NamedTuple):
    width: int
    height: int
    floor: int
    """The lowest par that is kept. Only those from `low` to `high` count towards `enough`."""
    low: int
    high: int
    enough: int
    fewest_vehicles: int
    most_vehicles: int
    is_minimal: bool
    has_trucks: bool
    max_states: int
    max_exits: int
    steps: int


class Room(NamedTuple):
    """The memory of one walk."""

    lanes: Ints
    rosters: Ints
    random: Any
    keys: Any
    scores: Any
    """A hash table of the rosters that have been flooded, with what each scores by now."""
    spare: Ints
    parkings: Ints
    figures: Ints
    """For each of the `parkings`: its par, its vehicles, its walls, and the vehicles removed."""
    counts: Ints


HERE, BEST, TRIAL = range(3)
"""The rows of `Room.rosters`. The first two end up in those rows of `Room.parkings`."""
PARKED, FLOODS, STEPS, IN_BAND, TOO_FEW, TOO_MANY = range(6)
"""The items of `Room.counts`."""


@helper
def _below(room: Room, bound: int) -> int:
    """The next random number, by SplitMix64."""
    room.random[0] += _SCATTER
    bits = (room.random[0] ^ room.random[0] >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u64(27)) * u64(0x94D049BB133111EB)
    return i64((bits >> u64(32)) * u64(bound) >> u64(32))


@helper
def _copy(roster: Ints, into: Ints) -> None:
    for at in range(len(roster)):
        into[at] = roster[at]


@helper
def _change(room: Room, aim: Aim) -> bool:
    """Change the trial at random, and return whether it is still worth a flood."""
    trial, lanes = room.rosters[TRIAL], len(room.lanes)
    walls = trial[lanes]
    kind = _below(room, _KINDS_OF_TRIAL + count_bits(walls))
    if kind >= _KINDS_OF_TRIAL:
        cell = _below(room, aim.width * aim.height)
        staying = walls & -walls if kind > _KINDS_OF_TRIAL else walls & walls - 1
        trial[lanes] = staying | 1 << cell
        return bool(cell // aim.width != room.lanes[0, 1] and not walls >> cell & 1)
    if kind != _ADDITION:
        lane = 1 + _below(room, lanes - 1)
        if not trial[lane]:
            return False
        earlier = (1 << 2 * _below(room, count_bits(trial[lane]))) - 1
        trial[lane] = trial[lane] & earlier | trial[lane] >> 2 & ~earlier
    if kind != _REMOVAL:
        lane = 1 + _below(room, lanes - 1)
        bit = 2 * _below(room, count_bits(trial[lane]) + 1)
        earlier = (1 << bit) - 1
        new = 1 + (_below(room, 100) < _PERCENT_TRUCKS) * aim.has_trucks
        trial[lane] = trial[lane] & earlier | new << bit | (trial[lane] & ~earlier) << 2
    vehicles, free = 0, aim.width * aim.height - count_bits(walls)
    for lane in range(lanes):
        cells = 2 * count_bits(trial[lane]) + count_bits(trial[lane] & _TRUCK_BITS)
        if cells >= (aim.width if room.lanes[lane, 0] else aim.height):
            return False  # The vehicles of a full lane could not move, and would act as walls.
        vehicles, free = vehicles + count_bits(trial[lane]), free - cells
    return vehicles <= _MOST_VEHICLES and free >= _FEWEST_FREE_CELLS


@helper
def _key_and_slot(room: Room) -> tuple[Word, Word]:
    """Return the trial's key, and where that is or belongs in the hash table."""
    key, mask = ZERO, u64(len(room.keys) - 1)
    for code in room.rosters[TRIAL]:
        key = (key + u64(code + 1)) * _SCATTER
        key = key ^ key >> u64(29) | ONE
    slot = key >> u64(20) & mask
    while room.keys[slot] != ZERO and room.keys[slot] != key:
        slot = (slot + ONE) & mask
    return key, slot


@helper
def _steps_per_flood(room: Room) -> int:
    """What even a flood that fails at once costs. It is one step up to 6 × 6, and nine on 8 × 8."""
    return max(1, 2 * len(room.lanes) - 23)


@helper
def _has_swapped_cars(vehicles: Ints) -> bool:
    """In a lane of eight cells, a flood also lists two cars in each other's places.

    They cannot move there, as they could in the real lot, so the par of such a position is false.
    """
    for at in range(1, len(vehicles)):
        one, other = vehicles[at - 1], vehicles[at]
        across, along = (ROW, COL) if one[FLAT] else (COL, ROW)
        if one[FLAT] == other[FLAT] and one[across] == other[across] and one[along] > other[along]:
            return True
    return False


@helper
def _park(tables: Tables, graph: Graph, room: Room, aim: Aim, roster: Ints, row: int) -> int:
    """Return a roster's highest par, or 0. If that is of use, park it so in a row of parkings."""
    walls = roster[len(room.lanes)]
    vehicles = room.parkings[row][: park_at_start(room.lanes, roster, room.parkings[row])]
    board = aim.width, aim.height, walls
    par = max(0, highest_par(tables, graph, vehicles, board, aim.max_states, aim.max_exits))
    room.counts[FLOODS] += 1
    room.counts[STEPS] += _steps_per_flood(room) + i64(tables.visits) // _VISITS_PER_STEP
    is_kept = aim.floor <= par <= aim.high or row < TRIAL
    if par and (is_kept or max(aim.width, aim.height) == MAX_SIDE):
        move_to_least(tables, graph, par - 1, vehicles)
        par = 0 if _has_swapped_cars(vehicles) else par
    figures = room.figures[row]
    figures[0], figures[1], figures[2], figures[3] = par, len(vehicles), walls, 0
    return par


@helper
def _score(tables: Tables, graph: Graph, room: Room, aim: Aim) -> float:
    """Score the trial, and keep its hardest position, less any idle vehicles, if that is wanted."""
    counts, trial, row = room.counts, room.rosters[TRIAL], room.counts[PARKED]
    par = _park(tables, graph, room, aim, trial, row)
    if not par:
        return _UNSOLVED
    figures, trucks = room.figures[row], 0
    for lane in range(0 if aim.has_trucks else len(room.lanes)):
        trucks += count_bits(trial[lane] & _TRUCK_BITS)
    is_wanted = aim.floor <= par <= aim.high and not trucks
    if is_wanted and aim.is_minimal:
        vehicles = room.parkings[row][: figures[1]]
        board = (aim.width, aim.height, figures[2])
        # Without a vehicle a lot has more states. Trimming stops once it is far too empty.
        limits = 8 * aim.max_states, aim.fewest_vehicles - 2
        kept = needed_of(tables, graph, vehicles, board, par, limits, room.spare)
        counts[STEPS] += 2 * _steps_per_flood(room)
        if kept <= 0:
            return _UNSOLVED
        figures[1] = copy_some(vehicles, kept, vehicles)
        figures[3] = len(vehicles) - figures[1]
    too_few, too_many = aim.fewest_vehicles - figures[1], figures[1] - aim.most_vehicles
    if is_wanted:
        counts[TOO_FEW] += too_few > 0
        counts[TOO_MANY] += too_many > 0
        if max(too_few, too_many) <= 0:
            counts[PARKED] += 1
            counts[IN_BAND] += par >= aim.low
    amiss = max(0, too_few, too_many) + trucks
    return aim.high - abs(par - aim.high) - MOVES_PER_VEHICLE * amiss


@kernel
def walk(tables: Tables, graph: Graph, room: Room, aim: Aim) -> None:
    """Walk from the roster `HERE`, and leave what is found in the room.

    A start that has no solvable roster nearby is given up.
    """
    counts, rosters, present, best = room.counts, room.rosters, _UNSOLVED, _UNSOLVED
    for trials in range(_MOST_TRIALS_PER_STEP * aim.steps):
        has_enough = counts[IN_BAND] >= aim.enough + counts[FLOODS] // FLOODS_PER_FIND
        if has_enough or counts[STEPS] >= aim.steps or counts[PARKED] == len(room.parkings):
            break
        if best == _UNSOLVED and trials > _MOST_UNSOLVED_TRIALS:
            break
        _copy(rosters[HERE], rosters[TRIAL])
        if trials and not _change(room, aim):
            continue
        key, slot = _key_and_slot(room)
        if room.keys[slot] == ZERO:
            room.keys[slot], room.scores[slot] = key, _score(tables, graph, room, aim)
        score, temperature = room.scores[slot], COLD + HEAT_PER_MOVE * max(present, 0)
        if score > best:
            best = score
            _copy(rosters[TRIAL], rosters[BEST])
        if _below(room, 1 << 20) / (1 << 20) < exp(min(0, score - present) / temperature):
            present, room.scores[slot] = score, score - BOREDOM
            _copy(rosters[TRIAL], rosters[HERE])
        present -= SLACK
    for row in range(TRIAL):
        _park(tables, graph, room, aim, rosters[row], row)
