"""From a lot's shape to the lot: settling the origin, the size, the exit and the red car.

Every reading that the file leaves open is tried. If one fits, it is taken, with a note of what was
assumed. If several fit and their answers differ, the error names the option that would decide.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pipeline.contract.entry import FileConventions, ReadOptions
from pipeline.contract.record import Json
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import Grid, vehicles_in
from pipeline.puzzles.lots.model import EMPTY, MAX_SIDE, RED_ROW, WALL, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.read.exits import Exit, read_exit
from pipeline.puzzles.lots.read.matrix import Matrix, read_matrix
from pipeline.puzzles.lots.read.red_car import choose_red
from pipeline.puzzles.lots.read.turning import turned_rows
from pipeline.puzzles.lots.read.vehicle_table import Listing, VehicleTable, listings_of, park
from pipeline.puzzles.lots.record import LotRecord
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, solve

USUAL_SIDE = 6
_LEAST_FULLNESS = 0.4
"""The share of its cells that a lot must cover to show that its board has an unusual size."""
_COMPARED_POSITIONS = 200_000


class Stated(NamedTuple):
    """What a file says about a lot, apart from its cells or its vehicles."""

    size: Size | None = None
    exit: object = None
    red: str | None = None
    walls: Sequence[Json] = ()
    par: int | None = None
    states: int | None = None
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()


class UnknownSizeError(AmbiguousError):
    """The vehicles fit only on a board of a size that nothing in the file bears out."""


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
        if options.red in (EMPTY, WALL):
            options = replace(options, red=options.red.upper())
        vehicles, walls = vehicles_in(grid)
        lot = Lot(len(grid[0]), len(grid), tuple(vehicles.values()), walls)
        stated = stated._replace(exit=gap) if gap and gap.cells else stated
        return _entry(where, _Reading(lot, grid), stated, options)
    fitting, faults = [], []
    for reading in _table_readings(shape, stated, options):
        try:
            fitting.append((reading, _entry(where, reading, stated, options)))
        except InputError as error:
            faults.append(error)
    if not fitting:
        raise faults[0]
    # Read the wrong way round, a list still has some car in the exit's row, but not its first.
    fitting = [x for x in fitting if x[1].red_label in (x[0].lot.red.label, "X")] or fitting
    if len(fitting) > 1:
        _check_agreement(fitting)
    return min((entry for _, entry in fitting), key=lambda entry: entry.level.red.row != RED_ROW)


def survey(tables: Iterable[tuple[VehicleTable, Stated]], options: ReadOptions) -> ReadOptions:
    """A sparse lot may fit in several ways, but it counts as the other lots of its file do."""
    origins, sides = Counter[int | None](), Counter[int]()
    for table, stated in tables:
        with suppress(InputError):
            first, *others = _table_readings(table, stated, options)
            if all(other.origin == first.origin for other in others):
                origins[first.origin] += 1
                sides[first.lot.width] += stated.size is None
    if not origins:
        return options
    side = max(sides, key=lambda side: (sides[side], side))
    conventions = FileConventions(origins.most_common(1)[0][0], side if sides[side] else None)
    return replace(options, conventions=conventions)


def _table_readings(table: VehicleTable, stated: Stated, options: ReadOptions) -> list[_Reading]:
    """The ways in which the vehicles fit on the likeliest board."""
    listings, faults, unproven = listings_of(table, stated.walls, options.columns), [], []
    usual = max(options.conventions.side or 0, USUAL_SIDE)
    # Cells that go by number lie elsewhere on a smaller board, so that is no corner of a larger.
    sides = [*range(usual, MAX_SIDE + 1), *([5, 4] if listings[0].is_by_cell_number else [])]
    given = options.size or stated.size
    for size in [given] if given else [Size(side, side) for side in sides]:
        readings = []
        for listing in listings:
            for origin in _origins(listing, options):
                try:
                    readings.append(_Reading(park(listing, size, origin), None, listing, origin))
                except InputError as error:
                    faults.append(error)
        if not (given or size.width == usual):
            unproven += readings
            readings = [each for each in readings if _shows_its_size(each, stated)]
        if readings:
            return readings
    if unproven:
        size = unproven[0].lot.size
        raise UnknownSizeError(
            f"the file gives no size, and on {usual} × {usual} {faults[0].cause}. The vehicles "
            f"would fit on {size.width} × {size.height}, but do not fill such a board",
            f"if that is its size, give --size {size}. If not, check that each vehicle is given "
            "by its top left cell, and that cells are numbered row by row",
        )
    raise faults[0]


def _origins(listing: Listing, options: ReadOptions) -> list[int]:
    if options.origin is not None:
        return [options.origin]
    if listing.has_zero:
        return [0]
    return [1, 0] if options.conventions.origin is None else [options.conventions.origin]


def _shows_its_size(reading: _Reading, stated: Stated) -> bool:
    """Almost any wrong reading fits some larger board, but it seldom fills one to its far edges."""
    lot = reading.lot
    cells = [divmod(at, lot.width) for at, label in enumerate(lot.cells) if label != EMPTY]
    with suppress(InputError):  # The exit's cell marks an edge too.
        exit = read_exit(stated.exit, [reading.origin or 0], lot.size)
        cells += [
            (min(row, lot.height - 1), min(col, lot.width - 1)) for row, col in exit.cells[:1]
        ]
    rows, cols = ({cell[axis] for cell in cells} for axis in (0, 1))
    reaches_edges = lot.height - 1 in rows and lot.width - 1 in cols
    return reaches_edges and len(cells) >= _LEAST_FULLNESS * lot.size.cells


def _entry(where: Where, reading: _Reading, stated: Stated, options: ReadOptions) -> LotEntry:
    lot, grid, listing, origin = reading
    notes, unchecked, marked = list(stated.notes), list(stated.unchecked), list[str]()
    if listing:
        notes += listing.notes
        if options.origin is None and not (options.format == "amsterdam" and origin == 1):
            notes.append(f"counted from {origin} (--origin)")
        if not (options.size or stated.size):
            notes.append(f"taken to be {lot.width} × {lot.height} (--size)")
        unchecked, marked = unchecked + listing.unchecked, listing.marked_red
    exit = _exit_of(stated.exit, [0, 1] if origin is None else [origin], lot, options.exit)
    named = [options.red] if options.red else marked or ([stated.red] if stated.red else [])
    red, guess = choose_red(lot, exit, named, is_list=listing is not None)
    if listing and listing.is_unlabelled and not (named or guess):
        guess = ["the first vehicle is taken to be red (--red)"] if red == lot.red else []
    side = _side_for(red, lot.size, Exit(options.exit) if options.exit else exit)
    stand_ins = _stand_ins(lot)
    if grid is None or stand_ins or side != "right":
        vehicles = (x._replace(label=stand_ins.get(x.label, x.label)) for x in lot.vehicles)
        cells = lot.with_vehicles(vehicles).cells
        rows = [cells[at : at + lot.width] for at in range(0, len(cells), lot.width)]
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
        notes=(*notes, *guess),
        unchecked=tuple(unchecked),
    )


def _exit_of(stated: object, origins: list[int], lot: Lot, side: str | None) -> Exit:
    """The file's exit, unless --exit names another side. If they agree, its lane still counts."""
    if side is None:
        return read_exit(stated, origins, lot.size)
    with suppress(InputError):
        exit = read_exit(stated, origins, lot.size)
        if any(side in exit.sides_for(vehicle, lot.size) for vehicle in lot.vehicles):
            return exit
    return Exit(side)


def _side_for(red: Vehicle, size: Size, exit: Exit) -> str:
    sides = exit.sides_for(red, size)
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


def _check_agreement(fitting: list[tuple[_Reading, LotEntry]]) -> None:
    answers = [_answer(entry) for _, entry in fitting]
    if len(set(answers)) == 1 and answers[0] is not None:
        return
    shared = set.intersection(*(set(reading.options) for reading, _ in fitting))
    choices = [" ".join(x for x in reading.options if x not in shared) for reading, _ in fitting]
    readings = [f"{x or 'a lot'} with {y}" for x, y in zip(answers, choices, strict=True)]
    cause = f"the vehicles fit in {len(fitting)} ways: {', or '.join(readings)}"
    raise AmbiguousError(cause, f"choose with {' or '.join(choices)}")


def _answer(entry: LotEntry) -> str | None:
    try:
        solution = solve(entry.grid, entry.level.red.label, _COMPARED_POSITIONS)
    except GaveUpError:
        return None
    return "no solution" if solution is None else f"par {len(solution)}"
