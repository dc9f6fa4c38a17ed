"""From a lot's shape to the lot: settling the origin, the size, the exit and the red car.

What the file or an option states is used. The rest follows from conventions that agree, or else
the error names the option that would decide.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pipeline.contract.entry import Conventions, LineError, ReadOptions
from pipeline.contract.record import Json
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import check_letters
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import Grid, vehicles_in
from pipeline.puzzles.lots.model import EMPTY, WALL, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.read.exits import Exit, read_exit
from pipeline.puzzles.lots.read.matrix import Matrix, read_matrix
from pipeline.puzzles.lots.read.red_car import (
    Clues,
    conventional_red,
    is_red_by_letter,
    label_shown,
    stated_red,
)
from pipeline.puzzles.lots.read.turning import turned_rows
from pipeline.puzzles.lots.read.vehicle_table import Listing, VehicleTable, listings_of, park
from pipeline.puzzles.lots.record import LotRecord

USUAL_SIZE = Size(6, 6)


class Stated(NamedTuple):
    """What a file says about a lot, apart from its cells or its vehicles."""

    size: Size | None = None
    exit: object = None
    red: str | None = None
    origin: int | None = None
    walls: Sequence[Json] = ()
    par: int | None = None
    states: int | None = None
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()
    is_our_line: bool = False


class _Reading(NamedTuple):
    lot: Lot
    """The vehicles in the file's own order and directions, so the red car may not be the first."""
    grid: Grid | None = None
    """The cells, if the file draws them."""
    listing: Listing | None = None
    origin: int | None = None

    @property
    def options(self) -> list[str]:
        """The options that would choose this reading of a table."""
        return [f"--origin {self.origin}", *filter(None, [self.listing and self.listing.option])]


def resolve(
    where: Where, shape: Matrix | VehicleTable, stated: Stated, options: ReadOptions
) -> LotEntry:
    if not isinstance(shape, VehicleTable):
        grid, gap = read_matrix(shape, options.red)
        vehicles, walls = vehicles_in(grid)
        if not any(EMPTY in row for row in grid):
            cause = "the board has no empty cell" + (", since x and # are walls" if walls else "")
            raise AmbiguousError(cause, "write o or . for each empty cell")
        lot = Lot(len(grid[0]), len(grid), tuple(vehicles.values()), walls)
        stated = stated._replace(exit=gap) if gap and gap.cells else stated
        if options.red in (EMPTY, WALL):
            options = replace(options, red=options.red.upper())
        return _entry(where, _Reading(lot, grid), stated, options)
    fitting, faults = [], []
    size = options.size or stated.size or USUAL_SIZE
    origins = [
        x for x in (options.origin, stated.origin, options.conventions.origin) if x is not None
    ]
    for listing in listings_of(shape, stated.walls, options):
        for origin in origins[:1] or ([0] if listing.has_zero else [1, 0]):
            try:
                reading = _Reading(park(listing, size, origin), None, listing, origin)
                fitting.append((reading, _entry(where, reading, stated, options)))
            except InputError as error:
                faults.append(error)
    if not fitting:  # The reading that came furthest has the fault that is worth naming.
        raise next((each for each in faults if not isinstance(each, LineError)), faults[0])
    if len(fitting) > 1:
        shared = set.intersection(*(set(reading.options) for reading, _ in fitting))
        choices = (" ".join(x for x in each.options if x not in shared) for each, _ in fitting)
        cause = f"the vehicles fit in {len(fitting)} ways"
        raise AmbiguousError(cause, f"choose with {' or '.join(choices)}")
    return fitting[0][1]


def _entry(where: Where, reading: _Reading, stated: Stated, options: ReadOptions) -> LotEntry:
    lot, grid, listing, origin = reading
    notes, unchecked, marked = list(stated.notes), list(stated.unchecked), list[str]()
    shown, first = Conventions(), None
    if listing:
        notes += listing.notes
        if options.origin is None and stated.origin is None:
            notes.append(f"counted from {origin} (--origin)")
        if not (options.size or stated.size):
            notes.append(f"taken to be {lot.width} × {lot.height} (--size)")
        unchecked, marked = unchecked + listing.unchecked, listing.marked_red
        shown = Conventions(origin, listing.option or None, None, listing.omits_zeros)
        first = lot.vehicles[0] if listing.is_unlabelled and lot.vehicles else None
    exit = _exit_of(stated.exit, [0, 1] if origin is None else [origin], lot, options.exit)
    named = [options.red] if options.red else marked or ([stated.red] if stated.red else [])
    if (red := stated_red(lot, named)) is None:
        singled_out = listing.singled_out if listing else ()
        clues = Clues(first, singled_out, options.conventions.red, stated.is_our_line)
        red = conventional_red(lot, exit, clues)
        shown = shown._replace(red="" if first else label_shown(lot, red))
        if first or not is_red_by_letter(lot, red):
            notes.append(f"{red.label} is taken to be red (--red)")
    side = _side_for(red, lot.size, exit, options.exit)
    if options.exit not in (None, side):
        notes.append(f"its exit is at the {side}, as it states, and not as --exit says")
    check_letters("".join(vehicle.label for vehicle in lot.vehicles))
    stand_ins = _stand_ins(lot)
    if grid is None or stand_ins or side != "right":
        vehicles = (x._replace(label=stand_ins.get(x.label, x.label)) for x in lot.vehicles)
        rows = lot.with_vehicles(vehicles).rows
        turned = lot_entry(where, turned_rows(rows, side), stand_ins.get(red.label, red.label))
        lot, grid = turned.level, turned.grid
    else:
        lot = lot.with_vehicles([red, *(each for each in lot.vehicles if each is not red)])
    return LotEntry(
        where=where,
        level=lot,
        grid=grid,
        exit=side,
        file_labels={stand_in: label for label, stand_in in stand_ins.items()},
        claims=LotRecord.from_claims(par=stated.par, states=stated.states),
        notes=tuple(notes),
        shown=shown,
        unchecked=tuple(unchecked),
    )


def _exit_of(stated: object, origins: list[int], lot: Lot, side: str | None) -> Exit:
    """The file's exit. --exit gives the side only where the file gives none that makes sense."""
    if side is None:
        return read_exit(stated, origins, lot.size)
    with suppress(InputError):
        exit = read_exit(stated, origins, lot.size)
        exit = exit._replace(side=exit.side or side)
        if any(exit.sides_for(vehicle, lot.size) for vehicle in lot.vehicles):
            return exit
    return Exit(side)


def _side_for(red: Vehicle, size: Size, exit: Exit, option: str | None) -> str:
    sides = exit.sides_for(red, size)
    if option and len(sides) != 1:
        sides = (exit := Exit(option)).sides_for(red, size)
    if len(sides) == 1:
        return sides.pop()
    options = "--exit left or --exit right" if red.horizontal else "--exit top or --exit bottom"
    if sides:
        raise AmbiguousError("the exit could be at either end", f"choose with {options}")
    if exit in (Exit(), Exit("right")):
        raise AmbiguousError(f"the red car {red.label} stands upright", f"give {options}")
    raise InputError(f"the exit is not in the lane of the red car {red.label}", f"give {options}")


def _stand_ins(lot: Lot) -> dict[str, str]:
    """A label of our own for each that a grid cannot hold, such as `x` or `*`."""
    labels = [vehicle.label for vehicle in lot.vehicles]
    odd = [label for label in labels if not label.isalnum() or label in (EMPTY, WALL)]
    free = (label for number in count(1) if (label := f"V{number}") not in labels)
    return dict(zip(odd, free, strict=False))
