"""Which lots are alike.

distance  the number of vehicles in one roster that the other lacks, whichever count is larger;
          positions of one state space are at distance 0
look      the cells that both cover with a vehicle lying the same way, over the most that one covers
play      the slides that both solutions make, over the longer solution
twins     two lots whose look is 2/3 or more, or whose play is 1/2 or more

Lots are held in columns, so that a query is a few vector operations however many there are.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.contract.generator import Draft, LevelIndex
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import EMPTY, RED_ROW, WALL, Lot, Move

RELATIVE_DISTANCE = 2
"""Lots within this distance are relatives: climbing from either finds much the same lots."""
TWIN_LOOK, TWIN_PLAY = 2 / 3, 1 / 2
MAX_SIDE = 7
"""The longest side for which each field of an `Outline` fits in a signed 64-bit integer."""

Shares = NDArray[np.float64]


class Outline(NamedTuple):
    """A lot's roster and covered cells as bit sets, with their counts.

    Flat means horizontal. In a roster each lane has five bits, one for each car or truck that it
    can hold.
    """

    flat_roster: int
    upright_roster: int
    vehicles: int
    flat_cells: int
    upright_cells: int
    cells: int


@lru_cache(maxsize=1 << 14)
def outline(board: str, width: int) -> Outline:
    """Compute a board's outline.

    This skips `parse_board` for speed, since the parent does it thousands of times while workers
    wait.
    """
    rosters, covered, labels = [0, 0], [0, 0], set(board) - {EMPTY, WALL}
    for label in labels:
        first, length = board.index(label), board.count(label)
        flat = board[first + 1] == label
        lane, stride = (first // width, 1) if flat else (first % width, width)
        bit = 1 << (5 * lane + (3 if length >= 3 else 0))
        while rosters[flat] & bit:
            bit <<= 1
        rosters[flat] |= bit
        for step in range(length):
            covered[flat] |= 1 << (first + step * stride)
    cells = (covered[True] | covered[False]).bit_count()
    return Outline(rosters[True], rosters[False], len(labels), covered[True], covered[False], cells)


def spell_slides(lot: Lot, solution: Sequence[Move]) -> str:
    """Write each slide as its direction, lane, start and end, so that labels do not matter."""
    vehicles = {vehicle.label: vehicle for vehicle in lot.vehicles}
    starts = {label: vehicle.start for label, vehicle in vehicles.items()}
    slides = []
    for label, distance in solution:
        if vehicle := vehicles.get(label):
            direction = "h" if vehicle.horizontal else "v"
            slides.append(f"{direction}{vehicle.lane}:{starts[label]}>{starts[label] + distance}")
            starts[label] += distance
    return " ".join(slides)


class _Columns:
    """A table that grows by a column for each lot, and by rows on demand."""

    def __init__(self, dtype: Any) -> None:
        self._table = np.zeros((8, 64), dtype)
        self._count = 0

    def add(self, rows: Sequence[int], values: Sequence[int]) -> None:
        while self._count == self._table.shape[1] or max(rows, default=0) >= len(self._table):
            axis = int(self._count == self._table.shape[1])
            self._table = np.concatenate([self._table, np.zeros_like(self._table)], axis)
        self._table[list(rows), self._count] = values
        self._count += 1

    def rows(self, which: Any) -> Any:
        return self._table[which, : self._count]


class LotIndex(LevelIndex):
    def __init__(self, size: Size, min_distance: int) -> None:
        self._size, self._min_distance = size, min_distance
        self._outlines = _Columns(np.int64)
        self._slides = _Columns(np.uint8)
        """How often each solution makes each slide."""
        self._slide_rows: dict[str, int] = {}
        self._pars = _Columns(np.int64)

    def add(self, draft: Draft) -> None:
        shape = outline(draft.board, self._size.width)
        self._outlines.add(range(len(shape)), shape)
        slides = Counter(draft.solution.split())
        rows = [self._slide_rows.setdefault(slide, len(self._slide_rows)) for slide in slides]
        self._slides.add(rows, list(slides.values()))
        self._pars.add([0], [slides.total()])

    def distances(self, draft: Draft) -> NDArray[np.int64]:
        width, height = self._size
        distances = self._distances(outline(draft.board, width))
        if height == 2 * RED_ROW + 1:  # The exit is central, so upside down is the same lot.
            rows = [draft.board[at : at + width] for at in range(0, len(draft.board), width)]
            return np.minimum(distances, self._distances(outline("".join(rows[::-1]), width)))
        return distances

    def _distances(self, own: Outline) -> NDArray[np.int64]:
        flat, upright, vehicles = self._outlines.rows(slice(0, 3))
        shared = np.bitwise_count(flat & own.flat_roster)
        shared += np.bitwise_count(upright & own.upright_roster)
        distances: NDArray[np.int64] = np.maximum(vehicles, own.vehicles) - shared
        return distances

    def looks(self, draft: Draft) -> Shares:
        own = outline(draft.board, self._size.width)
        flat, upright, cells = self._outlines.rows(slice(3, 6))
        shared = np.bitwise_count(flat & own.flat_cells)
        shared += np.bitwise_count(upright & own.upright_cells)
        looks: Shares = shared / np.maximum(cells, own.cells)
        return looks

    def plays(self, draft: Draft) -> Shares:
        slides = Counter(draft.solution.split())
        known = [slide for slide in slides if slide in self._slide_rows]
        theirs = self._slides.rows([self._slide_rows[slide] for slide in known])
        own = np.array([slides[slide] for slide in known], np.uint8)
        shared = np.minimum(theirs, own[:, None]).sum(axis=0)
        plays: Shares = shared / np.maximum(self._pars.rows(0), max(1, slides.total()))
        return plays

    def look_alikes(self, draft: Draft) -> list[int]:
        return _where(self.distances(draft) < self._min_distance)

    def twins(self, draft: Draft) -> list[int]:
        alike = self.looks(draft) >= TWIN_LOOK
        if draft.solution:
            alike |= self.plays(draft) >= TWIN_PLAY
        return _where(alike)

    def relatives(self, draft: Draft) -> int:
        return int(np.count_nonzero(self.distances(draft) <= RELATIVE_DISTANCE))


def _where(flags: NDArray[np.bool_]) -> list[int]:
    found: list[int] = flags.nonzero()[0].tolist()
    return found


def draft_of(lot: Lot, solution: Sequence[Move]) -> Draft:
    slides = spell_slides(lot, solution)
    return Draft(lot.labelled().board, lot.size, len(solution), len(lot.vehicles), slides)
