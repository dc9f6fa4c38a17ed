"""Every minimal lot of a size, by the rules in docs/census.md.

The work is cut into *units*. A unit fixes the walls and the vehicles of the rows, and on a large
board those of some columns too. Units are taken in a scattered order, so that the first few say how
long all will take.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import gcd, prod

from pipeline.contract.census import Census
from pipeline.contract.draft import Draft
from pipeline.contract.generator import TaskResult
from pipeline.core.errors import InputError
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import MOST_WALLS, RED_ROW, SMALLEST_SIDE
from pipeline.puzzles.lots.sweep.roster import Lane, fillings_of, rows_then_columns

_LARGEST_SIDE = 7
_GOLDEN_RATIO = 0.6180339887
_FREE_COLUMNS = ((30, 7), (36, 5), (42, 3), (49, 1))
"""Each pair is a board's most cells, and how many columns a unit leaves free on such a board.

With these numbers, a unit takes well under a second.
"""


@dataclass(frozen=True)
class LotCensus(Census):
    size: Size
    walls: int
    max_vehicles: int

    def __post_init__(self) -> None:
        if not SMALLEST_SIDE <= min(self.size) <= max(self.size) <= _LARGEST_SIDE:
            fix = f"each side must be {SMALLEST_SIDE} to {_LARGEST_SIDE} cells"
            raise InputError(f"--size is {self.size}", fix)
        if self.walls > MOST_WALLS:
            raise InputError(f"--walls is {self.walls}", f"it must be from 0 to {MOST_WALLS}")

    def warm_up(self) -> None:
        LotCensus(Size(SMALLEST_SIDE, SMALLEST_SIDE), 0, 1).take(range(1))

    @property
    def units(self) -> int:
        return len(self._wall_places) * prod(len(fillings_of(x.length)) for x in self._fixed_lanes)

    @property
    def units_per_task(self) -> int:
        return 16 if self.size.cells <= 36 else 2

    def take(self, turns: range) -> TaskResult:
        units = self.units
        stride = next(x for x in range(int(units * _GOLDEN_RATIO), units) if gcd(x, units) == 1)
        return TaskResult([lot for turn in turns for lot in self._unit(turn * stride % units)])

    @cached_property
    def _wall_places(self) -> list[tuple[int, ...]]:
        end_of_red_row = (RED_ROW + 1) * self.size.width
        at_exit = end_of_red_row - 2, end_of_red_row - 1
        sites = [cell for cell in range(self.size.cells) if cell not in at_exit]
        return list(combinations(sites, self.walls))

    @cached_property
    def _fixed_lanes(self) -> tuple[Lane, ...]:
        free = next(columns for cells, columns in _FREE_COLUMNS if self.size.cells <= cells)
        return rows_then_columns(self.size)[1 : -min(free, self.size.width)]

    def _unit(self, number: int) -> Iterator[Draft]:
        from pipeline.puzzles.lots.sweep.minimal_lots import minimal_lots

        number, choice = divmod(number, len(self._wall_places))
        walls, fillings = self._wall_places[choice], dict[Lane, int]()
        vehicles = 1
        for lane in self._fixed_lanes:
            number, fillings[lane] = divmod(number, len(fillings_of(lane.length)))
            lengths = fillings_of(lane.length)[fillings[lane]]
            vehicles += len(lengths)
            in_row = [x for x in walls if lane.horizontal and x // self.size.width == lane.number]
            if sum(lengths) + len(in_row) >= lane.length or vehicles > self.max_vehicles:
                return
        yield from minimal_lots(self.size, walls, fillings, self.max_vehicles)
