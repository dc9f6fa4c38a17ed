"""A breadth-first search in progress: the arrays that the kernels fill, and their growth.

A ring holds the positions at one distance from the start. Each kind of slide has some marks,
which are bits. A position keeps the marks that every shortest way to it collects.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from . import kernels
from .game import WALL, Body, Rows, Slide
from .kernels import VACANT, Array

_FIRST_CAPACITY, _GROWTH = 1 << 13, 4
_MOST_POSITIONS = 2**31 - 2
"""Positions are numbered in 32 bits."""
_POSITIONS_PER_CALL = 1 << 16
"""Python hears Ctrl-C only between calls of a kernel."""


class Search:
    def __init__(
        self,
        rows: Rows,
        bodies: Sequence[Body],
        slide_marks: Iterable[int],
        red: int,
        longest_slide: int,
        limit: int,
    ) -> None:
        """`slide_marks` has two items for each body: for sliding backwards, and forwards."""
        if max(len(rows), len(rows[0])) > 12 or any(body.length > 4 for body in bodies):
            raise ValueError("the referee takes sides of up to 12 cells, and vehicles of up to 4")
        self._bodies, self.limit = bodies, min(limit, _MOST_POSITIONS)
        # The kernels are compiled anew for each number of words, so there are only two numbers.
        self._words = 2 if len(bodies) <= 32 else 5

        # Cells are numbered row by row, on a board that has a frame of walls.
        pitch = len(rows[0]) + 2
        framed = [WALL * pitch, *([WALL, *row, WALL] for row in rows), WALL * pitch]
        walls = np.array([label == WALL for row in framed for label in row])
        # For each vehicle: the first cell of its lane, the step to the next, and to its own last.
        vehicles = [
            (body.lane + 1 + pitch, pitch, (body.length - 1) * pitch)
            if body.upright
            else ((body.lane + 1) * pitch + 1, 1, body.length - 1)
            for body in bodies
        ]
        exit_cell = (bodies[red].lane + 1) * pitch + len(rows[0])
        marks = self._in_words(slide_marks).reshape(len(bodies), 2, self._words)
        self._lot = (walls, np.array(vehicles, np.int64), marks, red, exit_cell, longest_slide)
        tails, slides = np.empty(len(bodies), np.int64), np.empty((2 * len(bodies), 3), np.int64)
        self._scratch = (np.empty_like(walls), tails, slides)

        start = sum(body.along << 4 * at for at, body in enumerate(bodies))
        self._positions, self._marks = self._in_words([start]), self._in_words([0])
        self._ways_in = np.zeros((1, 3), np.int32)
        """For each position, the first slide that led to it: from where, by whom and how far."""
        self._marks_at_exit = ~self._in_words([0])[0]
        self.found, self.ring, self.depth = 1, range(1), 0
        self._make_room(_FIRST_CAPACITY)

    def spread(self) -> int | None:
        """Go on to the next ring, which is incomplete if `found` passes `limit`.

        Return the first position of the ring left behind from which the red car can slide out.
        """
        ring, exits = self.ring, []
        first = ring.start
        while first < ring.stop:
            last = min(first + _POSITIONS_PER_CALL, ring.stop)
            self.found, first_exit = kernels.expand(
                *(self._lot, self._store, self._scratch, self._marks_at_exit),
                *(first, last, ring.stop, self.found),
            )
            if first_exit >= 0:
                exits.append(first_exit)
            if self.found == self._capacity <= self.limit:
                self._make_room(self._capacity * _GROWTH)
            else:
                first = last
        self.ring, self.depth = range(ring.stop, self.found), self.depth + 1
        return exits[0] if exits else None

    def way_to(self, position: int) -> list[Slide]:
        """The first of the shortest ways from the start to a position."""
        slides = []
        while position:
            position, vehicle, distance = self._ways_in[position].tolist()
            slides.append((self._bodies[vehicle].label, distance))
        return slides[::-1]

    def set_marks(self, position: int, marks: int) -> None:
        self._marks[position] = self._in_words([marks % (1 << 64 * self._words)])[0]

    def marks_at_exit(self) -> int:
        """The marks shared by all positions so far from which the red car can slide out."""
        return _from_words(self._marks_at_exit)

    def lowest_position(self) -> int:
        """The same number for all positions of a state space, once the search has ended."""
        positions = self._positions[: self.found]
        return _from_words(positions[np.lexsort(positions.T)[0]])

    def _make_room(self, capacity: int) -> None:
        """There is room for one position over the limit at most, which shows that it was passed."""
        self._capacity = min(capacity, self.limit + 1)
        self._positions, self._marks, self._ways_in = (
            _lengthened(each, self._capacity + 1)
            for each in (self._positions, self._marks, self._ways_in)
        )
        table = np.full(2 << (self._capacity - 1).bit_length(), VACANT, np.int32)
        words = tuple(range(self._words))
        self._store = (words, self._positions, self._marks, self._ways_in, table)
        kernels.fill_table(self._store, self.found)

    def _in_words(self, numbers: Iterable[int]) -> Array:
        data = bytearray().join([each.to_bytes(8 * self._words, "little") for each in numbers])
        return np.frombuffer(data, "<i8").reshape(-1, self._words)


def _from_words(words: Array) -> int:
    return int.from_bytes(words.tobytes(), "little")


def _lengthened(rows: Array, length: int) -> Array:
    longer = np.empty((length, rows.shape[1]), rows.dtype)
    longer[: len(rows)] = rows
    return longer
