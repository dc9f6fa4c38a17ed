"""Which lots look alike.

The *distance* of two lots is the number of vehicles in one roster that the other lacks, taking
the larger of the two counts. Positions of one state space are at distance 0.
"""

import numpy as np
from numpy.typing import NDArray

from pipeline.core.search import Draft
from pipeline.puzzles.lots.model import EMPTY, RED_ROW, WALL

RELATIVE_DISTANCE = 2

Signature = tuple[int, int, int]
"""A bit for each flat vehicle, a bit for each upright one, and the number of vehicles."""


def signature(board: str, width: int) -> Signature:
    """Of a draft, up to 7 × 7. A lane has five bits: one for each car or truck that it can hold.

    This reads the board directly, since the parent does it for thousands while workers wait.
    """
    words, labels = [0, 0], set(board) - {EMPTY, WALL}
    for label in labels:
        first = board.index(label)
        flat = board[first + 1] == label
        bit = 1 << 5 * (first // width if flat else first % width) + 3 * (board.count(label) == 3)
        while words[flat] & bit:
            bit <<= 1
        words[flat] |= bit
    return words[True], words[False], len(labels)


class Rosters:
    """Rosters in columns, so that a query is a few vector operations however many there are."""

    def __init__(self) -> None:
        self._columns = np.zeros((3, 64), np.int64)
        self._count = 0

    def add(self, roster: Signature) -> None:
        if self._count == self._columns.shape[1]:
            self._columns = np.hstack([self._columns, self._columns])
        self._columns[:, self._count] = roster
        self._count += 1

    def distances(self, roster: Signature) -> NDArray[np.int64]:
        flat, upright, vehicles = self._columns[:, : self._count]
        shared = np.bitwise_count(flat & roster[0]) + np.bitwise_count(upright & roster[1])
        distances: NDArray[np.int64] = np.maximum(vehicles, roster[2]) - shared
        return distances


class LotIndex:
    def __init__(self, width: int, height: int, min_distance: int) -> None:
        self._width, self._height, self._min_distance = width, height, min_distance
        self._rosters = Rosters()

    def add(self, draft: Draft) -> None:
        self._rosters.add(signature(draft.board, self._width))
        if self._height == 2 * RED_ROW + 1:  # The exit is central, so upside down is the same lot.
            starts = range(0, len(draft.board), self._width)
            flipped = "".join(draft.board[at : at + self._width] for at in reversed(starts))
            self._rosters.add(signature(flipped, self._width))

    def repeats(self, draft: Draft) -> bool:
        return self._within(draft, self._min_distance - 1) > 0

    def relatives(self, draft: Draft) -> int:
        return self._within(draft, RELATIVE_DISTANCE)

    def _within(self, draft: Draft, distance: int) -> int:
        distances = self._rosters.distances(signature(draft.board, self._width))
        return int(np.count_nonzero(distances <= distance))
