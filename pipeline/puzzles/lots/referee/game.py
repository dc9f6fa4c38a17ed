"""A lot being played, one slide at a time, on a plain grid of labels."""

from collections.abc import Sequence
from typing import NamedTuple

EMPTY, WALL = "o", "x"

Rows = Sequence[Sequence[str]]
"""A board. Anything that is not EMPTY or WALL labels a vehicle."""

Slide = tuple[str, int]
"""A label and a distance. Plus is right or down."""


class IllegalSlideError(Exception):
    pass


class Body(NamedTuple):
    """A vehicle, and where it stands."""

    upright: bool
    lane: int
    """Its column if it is upright, and else its row."""
    along: int
    """Its first cell along the lane."""
    length: int
    label: str


def cells_by_label(rows: Rows) -> dict[str, list[tuple[int, int]]]:
    """Each vehicle's cells, as rows and columns in reading order."""
    cells: dict[str, list[tuple[int, int]]] = {}
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            if label not in (EMPTY, WALL):
                cells.setdefault(label, []).append((r, c))
    return cells


def bodies_on(rows: Rows) -> list[Body]:
    """The vehicles of each row and then of each column, in an order that no slide changes."""
    bodies = []
    for label, cells in cells_by_label(rows).items():
        r, c = cells[0]
        upright = cells[1][0] != r
        lane, along = (c, r) if upright else (r, c)
        bodies.append(Body(upright, lane, along, len(cells), label))
    return sorted(bodies)


class Game:
    def __init__(self, rows: Rows, red: str) -> None:
        self.rows = [list(row) for row in rows]
        self.red = red
        self._cells = cells_by_label(rows)
        self.moves: list[Slide] = []
        """The moves made so far, counted as `slide` describes."""

    @property
    def solved(self) -> bool:
        return any(col == len(self.rows[0]) - 1 for _, col in self.cells_of(self.red))

    def cells_of(self, label: str) -> list[tuple[int, int]]:
        return self._cells.get(label, [])

    def slide(self, label: str, distance: int) -> None:
        """Slide a vehicle.

        Successive slides of one vehicle count as one move, or as none if the vehicle ends where it
        began.
        """
        if label not in self._cells:
            raise IllegalSlideError(f"there is no vehicle {label}")
        if self.solved:
            raise IllegalSlideError("the red car has already reached the exit")
        self._shift(label, distance)
        if self.moves and self.moves[-1][0] == label:
            distance += self.moves.pop()[1]
        if distance:
            self.moves.append((label, distance))

    def _shift(self, label: str, distance: int) -> None:
        rows, before = self.rows, self._cells[label]
        step = 1 if distance > 0 else -1
        down, right = (0, step) if before[0][0] == before[1][0] else (step, 0)
        r, c = before[-1] if distance > 0 else before[0]
        cells = abs(distance)
        for _ in range(cells):
            r, c = r + down, c + right
            if not (0 <= r < len(rows) and 0 <= c < len(rows[0])):
                raise IllegalSlideError(f"{label} would leave the board")
            if rows[r][c] != EMPTY:
                obstacle = "a wall" if rows[r][c] == WALL else rows[r][c]
                raise IllegalSlideError(f"{label} would run into {obstacle}")
        self._cells[label] = [(r + down * cells, c + right * cells) for r, c in before]
        for r, c in before:
            rows[r][c] = EMPTY
        for r, c in self._cells[label]:
            rows[r][c] = label
