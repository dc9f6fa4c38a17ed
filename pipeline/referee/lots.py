"""Par by breadth-first search, forwards from the board as it was published.

A position is an integer with two bits for each cell: one is set if a flat vehicle covers the
cell, the other if an upright one does. That is enough, since vehicles in a lane keep their order.
"""

from collections import deque
from collections.abc import Iterator
from itertools import groupby

from . import GaveUpError
from .game import Rows


class _Lane(dict[int, dict[int, str]]):
    """A row or column. Maps what covers its cells to its legal slides, as {bits to flip: move}."""

    def __init__(self, labels: list[str], own: list[int], crossing: list[int], reach: int) -> None:
        """`own` has each cell's bit for vehicles of this lane, `crossing` its bit for others."""
        # A crossing vehicle shows in one cell only, so any longer run belongs to this lane.
        runs = [(label, len(list(run))) for label, run in groupby(labels)]
        self.vehicles = [
            (label, size) for label, size in runs if size > 1 and label not in ("o", "x")
        ]
        self.walls = {cell for cell, label in enumerate(labels) if label == "x"}
        self.own, self.crossing, self.reach = own, crossing, reach
        self.bits = sum(own) + sum(crossing)
        self.at_start = sum(
            bit for bit, label in zip(own, labels, strict=True) if label in dict(self.vehicles)
        )

    def __missing__(self, covered: int) -> dict[int, str]:
        cells = range(len(self.own))
        parked = [cell for cell in cells if covered & self.own[cell]]
        free = {cell for cell in cells if not covered & (self.own[cell] | self.crossing[cell])}
        free -= self.walls
        slides = self[covered] = {}
        for label, size in self.vehicles:
            body, parked = parked[:size], parked[size:]
            for step, nose in ((-1, body[0]), (1, body[-1])):
                distance = step
                while nose + distance in free and abs(distance) <= self.reach:
                    before = sum(self.own[cell] for cell in body)
                    after = sum(self.own[cell + distance] for cell in body)
                    slides[before ^ after] = f"{label}{distance:+}"
                    distance += step
        return slides


class _Search:
    def __init__(self, rows: Rows, reach: int) -> None:
        height, width = len(rows), len(rows[0])
        flat = self.flat = [[1 << r * width + c for c in range(width)] for r in range(height)]
        upright = [[bit << width * height for bit in row] for row in flat]
        lanes = [_Lane(list(rows[r]), flat[r], upright[r], reach) for r in range(height)]
        for c in range(width):
            own, crossing = [row[c] for row in upright], [row[c] for row in flat]
            lanes.append(_Lane([row[c] for row in rows], own, crossing, reach))
        self.lanes = [(lane.bits, lane) for lane in lanes if lane.vehicles]
        self.start = sum(lane.at_start for lane in lanes)
        self.came_from = {self.start: self.start}

    def positions(self, limit: int) -> Iterator[int]:
        """Every position that can be reached, nearest first."""
        came_from, waiting = self.came_from, deque([self.start])
        yield self.start
        while waiting:
            position = waiting.popleft()
            for bits, lane in self.lanes:
                for flip in lane[position & bits]:
                    if (following := position ^ flip) not in came_from:
                        came_from[following] = position
                        waiting.append(following)
                        yield following
            if len(came_from) > limit:
                raise GaveUpError(f"the search passed {limit:,} positions")

    def moves_to(self, position: int) -> list[str]:
        moves: list[str] = []
        while position != self.start:
            before = self.came_from[position]
            for bits, lane in self.lanes:
                if move := lane[before & bits].get(before ^ position):
                    moves.append(move)
            position = before
        return moves[::-1]


def solve(rows: Rows, red: str, limit: int, cell_by_cell: bool = False) -> list[str] | None:
    """A shortest solution, or None if there is none. `cell_by_cell` allows only slides of one."""
    row = next(r for r, labels in enumerate(rows) if red in labels)
    search = _Search(rows, reach=1 if cell_by_cell else len(rows) + len(rows[0]))
    red_lane = next(lane for _, lane in search.lanes if red in dict(lane.vehicles))
    if red_lane.vehicles[-1][0] != red:
        return None  # The vehicle ahead of it can never leave the lane.
    at_exit = search.flat[row][-1]
    for position in search.positions(limit):
        if position & at_exit:
            return search.moves_to(position)
    return None


def state_space(rows: Rows, limit: int) -> set[int]:
    """All positions that slides can reach, solved ones and those beyond them included."""
    return set(_Search(rows, reach=len(rows) + len(rows[0])).positions(limit))
