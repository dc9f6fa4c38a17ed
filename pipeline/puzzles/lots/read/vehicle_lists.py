"""From a list of vehicles to a lot. What the file does not say is settled by what fits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.entry import FileConventions, LineError, ReadOptions
from pipeline.contract.record import Json
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import check_size
from pipeline.puzzles.lots.model import LABELS, LONGEST_VEHICLE, MAX_SIDE, RED_ROW, Lot, Vehicle
from pipeline.puzzles.lots.read.boards import parked_entry
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import Exit, read_exit
from pipeline.puzzles.lots.read.vehicle_fields import (
    Listed,
    Roles,
    keys_in,
    place_in,
    read_vehicle,
    roles_in,
)
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, solve

USUAL_SIDE = 6
MOST_VEHICLES = MAX_SIDE**2
LETTERS = [first + second for first in ("", *"ABCDEF") for second in LABELS]
_COMPARED_POSITIONS = 200_000


class Listing(NamedTuple):
    """A table of vehicles, and what its file says besides."""

    table: Sequence[Json]
    size: Size | None = None
    exit: object = None
    red: str | None = None
    walls: Sequence[Json] = ()


class _Reading(NamedTuple):
    lot: Lot
    """In the file's order and directions."""
    marked: list[str]
    """The vehicles that the file calls red."""
    origin: int
    roles: Roles
    options: list[str]
    """Those that would choose it."""


def listed_entry(where: Where, listing: Listing, options: ReadOptions) -> LotEntry:
    entries, faults = [], []
    for reading in _readings(listing, options):
        try:
            entries.append((reading, _entry(where, listing, reading, options)))
        except InputError as error:
            faults.append(error)
    if not entries:
        raise faults[0]
    # Read the wrong way round, a list still has some car in the exit's row, but not its first.
    entries = [each for each in entries if _red_is_as_usual(*each)] or entries
    if len(entries) > 1:
        _check_agreement(entries)
    return min((entry for _, entry in entries), key=lambda entry: entry.level.red.row != RED_ROW)


def survey(listings: Iterable[Listing], options: ReadOptions) -> ReadOptions:
    """A sparse lot may fit in several ways, but the others in its file count as it does."""
    origins, sides = Counter[int](), Counter[int]()
    for listing in listings:
        with suppress(InputError):
            readings = _readings(listing, options)
            if len({reading.origin for reading in readings}) == 1:
                origins[readings[0].origin] += 1
                sides[readings[0].lot.width] += listing.size is None
    if not origins:
        return options
    side = max(sides, key=lambda side: (sides[side], side))
    return replace(
        options, conventions=FileConventions(origins.most_common(1)[0][0], max(side, USUAL_SIDE))
    )


def _readings(listing: Listing, options: ReadOptions) -> list[_Reading]:
    """Those that fit on the smallest board. If none fits, the likeliest one's fault is raised."""
    if len(listing.table) > MOST_VEHICLES:
        raise InputError(
            f"{len(listing.table):,} vehicles are listed", "give each lot its own list"
        )
    readings, faults = [], []
    for roles, columns in roles_in(listing.table, options.columns):
        try:
            listed = _labelled([read_vehicle(fields, roles) for fields in listing.table], roles)
            listed += [_wall(fields, roles) for fields in listing.walls]
        except InputError as error:
            faults.append(error)
            continue
        marked = [each.vehicle.label for each in listed if each.is_red]
        for origin in _origins(listed, "cell" in roles, options):
            chosen_by = [f"--origin {origin}", *([str(columns)] if columns.keys else [])]
            for size in _sizes(listing, "cell" in roles, options):
                try:
                    lot = park(listed, size, origin, "cell" in roles)
                except InputError as error:
                    faults.append(error)
                else:
                    readings.append(_Reading(lot, marked, origin, roles, chosen_by))
                    break
    if not readings:
        raise faults[0] if faults else InputError("the vehicles' fields are not named")
    smallest = min(abs(reading.lot.width - USUAL_SIDE) for reading in readings)
    return [each for each in readings if abs(each.lot.width - USUAL_SIDE) == smallest]


def _labelled(listed: list[Listed], roles: Roles) -> list[Listed]:
    """With no labels, or only colours that repeat, vehicles are A, B, C… in the file's order."""
    labels = [each.vehicle.label for each in listed if each.vehicle.length > 1]
    is_colour = roles.get("label", "").lower().startswith("colo")
    if all(labels) and not (is_colour and len(set(labels)) < len(labels)):
        return listed
    return [
        each._replace(
            vehicle=each.vehicle._replace(label=letter),
            is_red=each.is_red or each.vehicle.label.lower() == "red",
        )
        for each, letter in zip(listed, LETTERS, strict=False)
    ]


def _wall(fields: Json, roles: Roles) -> Listed:
    if "cell" not in roles and len(own := place_in(fields)) == len(fields):
        roles = own
    place = {field: key for field, key in roles.items() if field in ("row", "col", "cell")}
    if (
        not fields
        or not fields.keys() <= set(roles.values())
        or fields.keys().isdisjoint(place.values())
    ):
        raise InputError("a wall is not placed as the vehicles are", "give it the same keys")
    return read_vehicle(fields | {"": "wall"}, roles | {"type": ""})


def _origins(listed: list[Listed], by_number: bool, options: ReadOptions) -> list[int]:
    if options.origin is not None:
        return [options.origin]
    if any(each.vehicle.col == 0 or (each.vehicle.row == 0 and not by_number) for each in listed):
        return [0]
    return [1, 0] if options.conventions.origin is None else [options.conventions.origin]


def _sizes(listing: Listing, by_number: bool, options: ReadOptions) -> Iterator[Size]:
    if size := options.size or listing.size:
        yield size
        return
    sides = list(range(options.conventions.side or USUAL_SIDE, MAX_SIDE + 1))
    if by_number:  # Then a smaller board is no corner of a larger one.
        sides += [5, 4]
    yield from (Size(side, side) for side in sides)


def park(listed: Iterable[Listed], size: Size, origin: int = 0, by_number: bool = False) -> Lot:
    """The vehicles on a board, in their order, or the fault of the first that does not fit."""
    check_size(*size)
    (width, height), vehicles, walls = size, dict[str, Vehicle](), set[int]()
    taken: dict[int, str] = {}
    for line, (row, col, length, flat, label), _, is_wall, board_width in listed:
        row, col = divmod(col - origin, width) if by_number else (row - origin, col - origin)
        vehicle, is_wall = Vehicle(row, col, length, flat, label), is_wall or length == 1
        name = "a wall" if is_wall else f"vehicle {label}"
        if label in vehicles and not is_wall:
            raise LineError(line, f"there are two vehicles {label}", "give each a label of its own")
        if not 1 <= length <= LONGEST_VEHICLE:
            raise LineError(line, f"{name} has length {length}", "a vehicle has 2 to 4, a wall 1")
        if board_width not in (None, width):
            cause = f"the cells of {name} do not lie in a line on a board {width} wide"
            raise LineError(line, cause, "fix them, or give --size")
        lanes, room = (height, width) if flat else (width, height)
        if not (0 <= vehicle.lane < lanes and 0 <= vehicle.start <= room - length):
            cause = f"{name} sticks out of the {width} × {height} board"
            raise LineError(line, cause, "move it, or give --size or --origin")
        for cell in vehicle.cells(width):
            if cell in taken:
                raise LineError(line, f"{name} overlaps {taken[cell]}", "move one of them")
            taken[cell] = "a wall" if is_wall else label
        if is_wall:
            walls.update(vehicle.cells(width))
        else:
            vehicles[label] = vehicle
    return Lot(width, height, tuple(vehicles.values()), frozenset(walls))


def _entry(where: Where, listing: Listing, reading: _Reading, options: ReadOptions) -> LotEntry:
    lot, marked, origin, roles, chosen_by = reading
    if len(marked) > 1 and not options.red:
        choices = " or ".join(f"--red {label}" for label in marked)
        raise AmbiguousError(f"the red car could be {' or '.join(marked)}", f"give {choices}")
    notes = [f"read as with {option}" for option in chosen_by[1:]]
    if options.origin is None:
        notes.append(f"counted from {origin} (--origin)")
    if not (options.size or listing.size):
        notes.append(f"taken to be {lot.width} × {lot.height} (--size)")
    if lot.walls and not (listing.walls or {"wall", "type"} & roles.keys()):
        notes.append("pieces of one cell are taken to be walls")
    exit = Exit(options.exit) if options.exit else read_exit(listing.exit, [origin], lot.size)
    red = options.red or next(iter(marked), listing.red)
    entry = parked_entry(where, lot, exit, red, notes, first_is_red=True)
    unused = [key for key in keys_in(listing.table) if key not in roles.values()]
    return replace(entry, unchecked=tuple(f"a vehicle's {key}" for key in unused))


def _red_is_as_usual(reading: _Reading, entry: LotEntry) -> bool:
    red = entry.file_labels.get(entry.level.red.label, entry.level.red.label)
    return red in (reading.lot.vehicles[0].label, "X")


def _check_agreement(entries: list[tuple[_Reading, LotEntry]]) -> None:
    answers = [_answer(entry) for _, entry in entries]
    if len(set(answers)) == 1 and answers[0] is not None:
        return
    shared = set.intersection(*(set(reading.options) for reading, _ in entries))
    choices = [" ".join(x for x in reading.options if x not in shared) for reading, _ in entries]
    readings = [f"{x or 'a lot'} with {y}" for x, y in zip(answers, choices, strict=True)]
    cause = f"the vehicles fit in {len(entries)} ways: {', or '.join(readings)}"
    raise AmbiguousError(cause, f"choose with {' or '.join(choices)}")


def _answer(entry: LotEntry) -> str | None:
    try:
        solution = solve(entry.grid, entry.level.red.label, _COMPARED_POSITIONS)
    except GaveUpError:
        return None
    return "no solution" if solution is None else f"par {len(solution)}"
