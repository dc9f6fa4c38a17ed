"""Finding the lots within a few changes of a given one, by a beam search."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pipeline.core.errors import TooLargeError
from pipeline.core.progress import progress_bar
from pipeline.puzzles.lots.generate.boards import is_large
from pipeline.puzzles.lots.generate.placing import spots_on
from pipeline.puzzles.lots.model import LABELS, Lot
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.roster import neighbours, roster_of

MAX_STATES = 400_000
_ROSTER_STATES, _ROSTER_EXITS = 30_000, 1_500
_BEAM = 32
_STATES_IN_ALL = 10_000_000
"""Beyond the original's own neighbours, the search sweeps about this many states at most."""


class Space(NamedTuple):
    """A solvable state space."""

    changes: int
    par: int
    farthest: Lot
    as_drawn: Lot | None = None
    """The position in which the original's other vehicles have not moved, if there is one."""


def roster(lot: Lot) -> Counter[tuple[bool, int, int]]:
    return Counter((each.horizontal, each.lane, each.length) for each in lot.vehicles)


def distance(one: Lot, other: Lot) -> int:
    ours, theirs = roster(one), roster(other)
    return max((ours - theirs).total(), (theirs - ours).total())


def spaces_near(
    original: Lot, changes: int, is_enough: Callable[[list[Space]], bool]
) -> list[Space]:
    """Search a change further at a time, from the hardest lots. `original` has no labels."""
    found: dict[Lot, Space] = {}
    tried, expanded, beam = set[object](), set[Lot](), [original]

    def keep(par: int, farthest: Lot, as_drawn: Lot | None) -> None:
        if par > 0 and (apart := distance(original, farthest)) <= changes:
            found.setdefault(farthest, Space(apart, par, farthest, as_drawn))

    with progress_bar("vary", "lots") as bar:
        for step in range(1, max(1, changes) + 1):
            states_left = _STATES_IN_ALL / max(1, changes - 1)
            for start in beam:
                expanded.add(start)
                by_rosters = _fits_rosters(start)
                for lot in _one_vehicle_on(start) if start == original or not by_rosters else ():
                    key = frozenset(roster(lot).items())
                    is_due = start == original or (key not in tried and states_left > 0)
                    if is_due and distance(original, lot) <= changes:
                        tried.add(key)
                        states_left -= MAX_STATES
                        with suppress(TooLargeError):
                            best = solver.farthest(lot, MAX_STATES)
                            states_left += MAX_STATES - (best.states if best else 0)
                            if best:
                                keep(best.par, best.lot, lot if start == original else None)
                        bar.update()
                for par, lot in _hardest_of_rosters(start, tried) if by_rosters else ():
                    keep(par, lot, None)
            if is_enough([each for each in found.values() if each.changes <= step]):
                break
            hardest = sorted(found.values(), key=lambda each: -each.par)
            beam = [each.farthest for each in hardest if each.farthest not in expanded][:_BEAM]
            # While nothing is solvable, the only way on is to take more vehicles away.
            beam = beam or [
                x.without(y) for x in sorted(expanded, key=repr) for y in x.vehicles[1:]
            ]
    return list(found.values())


def _one_vehicle_on(lot: Lot) -> Iterator[Lot]:
    """Yield the lot, and each with one vehicle removed, added or exchanged, and none else moved."""
    fewer = [lot.without(each) for each in lot.vehicles[1:]]
    yield from (lot, *fewer)
    for base in (*fewer, lot):
        taken = base.walls.union(*(each.cells(lot.width) for each in base.vehicles))
        for new in spots_on(lot.size).vehicles if len(base.vehicles) < len(LABELS) else ():
            shares_exit = new.horizontal and new.row == lot.red.row
            if not shares_exit and taken.isdisjoint(new.cells(lot.width)):
                yield base.with_vehicles([*base.vehicles, new])


def _fits_rosters(lot: Lot) -> bool:
    """Whether the lot is of the kind whose every way to park the climb can flood at once."""
    in_red_row = [each for each in lot.vehicles if each.horizontal and each.row == lot.red.row]
    is_usual = lot.red.length == 2 and all(each.length <= 3 for each in lot.vehicles)
    return is_usual and len(in_red_row) == 1 and not is_large(lot.size)


def _hardest_of_rosters(lot: Lot, tried: set[object]) -> Iterator[tuple[int, Lot]]:
    lanes, codes = roster_of(lot)
    if rosters := [x for x in (tuple(codes), *neighbours(lanes, codes)) if x not in tried]:
        tried.update(rosters)
        pars, parkings = solver.hardest(lanes, rosters, lot.walls, _ROSTER_STATES, _ROSTER_EXITS)
        for par, parking in zip(pars, parkings, strict=True):
            if par > 0:
                yield par, lot.with_vehicles(solver.vehicles_of(parking))
