"""The boards that lots are made on, and the search that suits each."""

from typing import NamedTuple

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import Quota
from pipeline.core.text import plural
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import LABELS, RED_ROW, SWEEP_SIDE, WALL

MOST_CELLS_FOR_ROSTERS = 42
"""Up to 7 × 6, the climb floods whole rosters. On larger boards it anneals."""


class Board(NamedTuple):
    size: Size
    walls: int = 0
    """The number of walls, which may stand anywhere."""
    exit_row: int = RED_ROW
    """The red car's row, from 0."""

    @classmethod
    def of(cls, frame: Frame) -> "Board":
        return cls(frame.size, *frame.variant)

    @classmethod
    def under(cls, draft: Draft) -> "Board":
        return cls(draft.size, draft.board.count(WALL), draft.board.index("A") // draft.size.width)

    @property
    def frame(self) -> Frame:
        return Frame(self.size, (self.walls, self.exit_row))

    @property
    def most_vehicles(self) -> int:
        return min(len(LABELS), (self.size.cells - self.walls - 2) // 2)

    def __str__(self) -> str:
        return f"{self.size.width} × {self.size.height} board with {plural(self.walls, 'wall')}"


def boards_of(quota: Quota) -> list[Board]:
    return list(map(Board.of, quota.frames))


def is_large(size: Size) -> bool:
    return size.cells > MOST_CELLS_FOR_ROSTERS or max(size) == SWEEP_SIDE


def usual_max_states(size: Size, is_random: bool) -> int:
    """The states beyond which the search skips a lot, unless the config says.

    Lots with more are slow to solve and seldom hard. The hardest on a large board have hundreds of
    thousands, but only a climb finds those.
    """
    if is_large(size):
        return 10_000 if is_random else 400_000
    return 8_000 if size.cells <= 36 else 30_000
