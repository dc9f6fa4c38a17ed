"""The boards that lots are made on, and the limits of the search on each."""

from typing import NamedTuple

from pipeline.contract.draft import Frame
from pipeline.contract.generator import Quota
from pipeline.core.text import plural
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import LABELS, RED_ROW, SWEEP_SIDE

_MOST_CELLS_IF_SMALL = 42
_FEWEST_STATES, _STATES_PER_CELL, _MOST_STATES = 8_000, 700, 400_000
_STATES_PER_EXIT, _STATES_PER_EXIT_IF_LARGE, _FEWEST_EXITS_IF_LARGE = 16, 400, 333


class Board(NamedTuple):
    size: Size
    walls: int = 0
    """The number of walls, which may stand anywhere."""
    exit_row: int = RED_ROW
    """The red car's row, from 0."""

    @classmethod
    def of(cls, frame: Frame) -> "Board":
        return cls(frame.size, *frame.variant)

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
    return size.cells > _MOST_CELLS_IF_SMALL or max(size) == SWEEP_SIDE


def usual_max_states(size: Size, par: int) -> int:
    """The states beyond which the search for a par skips a lot, unless the config says.

    Lots with more are slow to solve and seldom hard. But the hardest on a large board have
    hundreds of thousands.
    """
    usual = _FEWEST_STATES + _STATES_PER_CELL * max(0, size.cells - 36)
    return min(_MOST_STATES, max(usual, par**3 // 2)) if is_large(size) else usual


def most_exits(size: Size, max_states: int) -> int:
    """The search skips a roster if more positions than this are one slide from the exit.

    A hard lot has few such positions, and counting them is cheaper than the flood.
    """
    if is_large(size):
        return max(_FEWEST_EXITS_IF_LARGE, max_states // _STATES_PER_EXIT_IF_LARGE)
    return max_states // _STATES_PER_EXIT
