"""A slow search and its tags in plain Python, against which the compiled referee is tested.

A position is the set of cells that vehicles cover, and for each whether that vehicle lies flat or
stands upright. That is enough, since the vehicles in a lane keep their order. The set is held in
an integer, with two bits for each cell.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pipeline.puzzles.lots.referee.game import EMPTY, WALL, Game, Rows, Slide

Position = int
Step = tuple[Position, Slide, Position]


class GaveUpError(Exception):
    """The search reached its limit. The lot may or may not have a solution."""


class Cell(NamedTuple):
    """A cell as one of its two lanes sees it."""

    label: str
    """The label that stands in this cell at the start."""
    own: int
    """The bit for a vehicle of this lane."""
    crossing: int
    """The bit for a vehicle that lies across this lane."""


class Lane:
    """A row or a column, and the vehicles that slide along it."""

    def __init__(self, cells: list[Cell], longest_slide: int) -> None:
        self.cells, self.longest_slide = cells, longest_slide
        self.bits = sum(cell.own | cell.crossing for cell in cells)
        self.lengths: dict[str, int] = {}
        for label, run in groupby(cell.label for cell in cells):
            length = len(list(run))
            if length > 1 and label not in (EMPTY, WALL):  # A crossing vehicle shows in one cell.
                self.lengths[label] = length
        self.at_start = sum(cell.own for cell in cells if cell.label in self.lengths)
        self.slides = cache(self._slides)

    def _slides(self, covered: Position) -> dict[int, Slide]:
        """Return the legal slides in this lane's part of a position, keyed by the bits each
        changes.
        """
        parked, free = [], set()
        for place, cell in enumerate(self.cells):
            if covered & cell.own:
                parked.append(place)
            elif not covered & cell.crossing and cell.label != WALL:
                free.add(place)
        slides = {}
        for label, length in self.lengths.items():
            body, parked = parked[:length], parked[length:]
            for step, nose in ((-1, body[0]), (1, body[-1])):
                distance = step
                while nose + distance in free and abs(distance) <= self.longest_slide:
                    before = sum(self.cells[place].own for place in body)
                    after = sum(self.cells[place + distance].own for place in body)
                    slides[before ^ after] = (label, distance)
                    distance += step
        return slides


def lanes_of(rows: Rows, longest_slide: int) -> list[Lane]:
    """Return the rows and then the columns along which some vehicle slides."""
    height, width = len(rows), len(rows[0])
    across: list[list[Cell]] = [[] for _ in range(height)]
    down: list[list[Cell]] = [[] for _ in range(width)]
    for row in range(height):
        for col in range(width):
            flat = 1 << (row * width + col)
            upright = flat << (width * height)
            across[row].append(Cell(rows[row][col], own=flat, crossing=upright))
            down[col].append(Cell(rows[row][col], own=upright, crossing=flat))
    lanes = [Lane(cells, longest_slide) for cells in across + down]
    return [lane for lane in lanes if lane.lengths]


class Search:
    def __init__(self, lanes: list[Lane]) -> None:
        self.lanes = lanes
        self.start = sum(lane.at_start for lane in lanes)
        self.rings = [{self.start}]
        """The positions at each distance from the start."""

    def spread(self, limit: int) -> Iterator[set[Position]]:
        """Yield each ring in turn, beginning with the one that holds only the start."""
        found, before = 1, set[Position]()
        while ring := self.rings[-1]:
            yield ring
            following: set[Position] = set()
            for lane in self.lanes:
                slides, bits = lane.slides, lane.bits
                reached = {each ^ change for each in ring for change in slides(each & bits)}
                # A slide can be undone, so it never leads farther back than the ring before.
                following |= reached - ring - before
                if found + len(following) > limit:
                    raise GaveUpError(f"the search passed {limit:,} positions")
            self.rings.append(following)
            found, before = found + len(following), ring

    def steps_from(self, position: Position, lanes: list[Lane]) -> list[Step]:
        slides = (each for lane in lanes for each in lane.slides(position & lane.bits).items())
        return [(position, slide, position ^ change) for change, slide in slides]


class Solver(Search):
    def __init__(self, rows: Rows, red: str, longest_slide: int = 99) -> None:
        super().__init__(lanes_of(rows, longest_slide))
        self.red = red
        self.red_lane = next(lane for lane in self.lanes if red in lane.lengths)
        self.at_exit = self.red_lane.cells[-1].own
        self.optimal_steps: list[list[Step]] = []
        """After `solve`, item n holds every slide that some optimal solution makes as move n."""

    def solve(self, limit: int) -> list[Slide] | None:
        """A shortest solution, or None if there is none."""
        if list(self.red_lane.lengths)[-1] != self.red:
            return None  # The vehicle ahead of it can never leave the lane.
        if self.start & self.at_exit:
            return []
        for ring in self.spread(limit):
            if exits := self._exits_from(ring):
                self._trace_back(exits)
                return self._first_solution()
        return None

    def depth(self) -> int:
        """Return a lower bound on par after the search gave up: no ring so far has a way out."""
        return len(self.rings) + 1

    def _exits_from(self, ring: set[Position]) -> list[Step]:
        lane = self.red_lane
        return [
            (position, slide, position ^ change)
            for position in ring
            for change, slide in lane.slides(position & lane.bits).items()
            if change & self.at_exit
        ]

    def _trace_back(self, exits: list[Step]) -> None:
        """Fill `optimal_steps` from the exit back.

        The ways into a position are its slides reversed.
        """
        self.optimal_steps = [exits]
        for ring in reversed(self.rings[:-1]):
            ways_in = [
                (before, (label, -distance), position)
                for position in {start for start, _, _ in self.optimal_steps[0]}
                for _, (label, distance), before in self.steps_from(position, self.lanes)
                if before in ring
            ]
            self.optimal_steps.insert(0, ways_in)

    def _first_solution(self) -> list[Slide]:
        position, solution = self.start, []
        for steps in self.optimal_steps:
            optimal = {step for step in steps if step[0] == position}
            _, slide, position = next(
                x for x in self.steps_from(position, self.lanes) if x in optimal
            )
            solution.append(slide)
        return solution


def solve(rows: Rows, red: str, limit: int, longest_slide: int = 99) -> list[Slide] | None:
    return Solver(rows, red, longest_slide).solve(limit)


def state_space(rows: Rows, limit: int) -> set[Position]:
    """All positions that slides can reach, solved ones and those beyond them included."""
    return set[Position]().union(*Search(lanes_of(rows, longest_slide=99)).spread(limit))


def tags_of(rows: Rows, solver: Solver) -> set[str]:
    """Return the tags that a lot earns. `solver` must already have solved the lot."""
    moves, game, red = solver.optimal_steps, Game(rows, solver.red), solver.red
    bodies = {label: game.cells_of(label) for lane in solver.lanes for label in lane.lengths}
    trucks = {label for label, body in bodies.items() if len(body) > 2 and body[0][0] != body[1][0]}
    red_row, red_col = bodies[red][0]

    def every_solution(does: Callable[[str, int], bool], but_last: bool = False) -> bool:
        """Whether every optimal solution has a slide for which `does` is true."""
        reached = {solver.start}
        for steps in moves[:-1] if but_last else moves:
            reached = {end for start, slide, end in steps if start in reached and not does(*slide)}
        return not reached

    def must_go(vehicle: str, way: int) -> bool:
        return every_solution(lambda label, distance: label == vehicle and distance * way > 0)

    earned = {
        "red_reverses": must_go(red, -1),
        "truck_goes_up": every_solution(lambda label, distance: label in trucks and distance < 0),
        "red_makes_room": every_solution(lambda label, _: label == red, but_last=True),
        "vehicle_returns": any(must_go(x, -1) and must_go(x, 1) for x in bodies if x != red),
        "truck_blocks_exit": not trucks.isdisjoint(rows[red_row][red_col:]),
        "cars_only": all(len(body) == 2 for body in bodies.values()),
    }
    return {tag for tag, is_earned in earned.items() if is_earned}
