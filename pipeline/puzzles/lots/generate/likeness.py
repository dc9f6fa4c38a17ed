"""Which lots are alike.

distance  the number of vehicles in one roster that the other lacks, whichever count is larger;
          positions of one state space are at distance 0
look      the cells that both cover with a vehicle lying the same way, over the most that one covers
play      the slides that both solutions make, over the longer solution
twins     two lots whose look is 2/3 or more, or whose play is 1/2 or more

Lots of different sizes are never alike. A lot and its upside-down image are the same lot, since
both have the same outlines.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from pipeline.contract.draft import Draft
from pipeline.contract.generator import LevelIndex
from pipeline.core.values import UNBOUNDED, Size
from pipeline.puzzles.lots.generate.outline import Outline, bits_per_lane, outlines_of

TWIN_LOOK, TWIN_PLAY = 2 / 3, 1 / 2

_FIRST_REACH, _REACH_GROWTH = 512, 8
"""A search for one twin begins with this many lots on either side, and widens by this factor."""
_PICKING_COST = 8
"""Picking out one row to compare takes about as long as scanning this many."""
_ROSTER: Final = 0
_CELLS: Final = 1
_SLIDES: Final = 2
_WORD = (1 << 64) - 1
_ALL = slice(None)

Shares = NDArray[np.float64]
Rows = slice | NDArray[np.uint32]


class LotIndex(LevelIndex):
    """Lots of any sizes, exit rows and walls. Each takes a few hundred bytes."""

    def __init__(self, min_distance: int = 1) -> None:
        self._min_distance, self._count = min_distance, 0
        self._tables: dict[Size, _OutlineTable] = {}

    def add(self, draft: Draft) -> None:
        for outline in outlines_of(draft):
            self._table(draft).add(outline, self._count)
        self._count += 1

    def look_alikes(self, draft: Draft, min_distance: int | None = None) -> list[int]:
        table, most = self._table(draft), (min_distance or self._min_distance) - 1
        return _merged([table.look_alikes(each, most) for each in outlines_of(draft)])

    def twins(self, draft: Draft) -> list[int]:
        table = self._table(draft)
        return _merged(table.twins(each, slice(0, len(table))) for each in outlines_of(draft))

    def twins_among(self, draft: Draft, numbers: range) -> list[int]:
        table = self._table(draft)
        rows = slice(*(bisect_left(table.numbers, end) for end in (numbers.start, numbers.stop)))
        return _merged(table.twins(each, rows) for each in outlines_of(draft))

    def find_twin(self, draft: Draft, besides: int | None = None) -> int | None:
        """Search outwards from the lot `besides`, whose neighbours in a pack have much its par."""
        table, reach = self._table(draft), _FIRST_REACH
        centre = len(table) if besides is None else bisect_left(table.numbers, besides)
        while True:
            rows = slice(max(0, centre - reach), min(len(table), centre + reach))
            for outline in outlines_of(draft):
                for number in table.twins(outline, rows):
                    if number != besides:
                        return number
            if rows == slice(0, len(table)):
                return None
            reach *= _REACH_GROWTH

    def distances(self, draft: Draft) -> NDArray[np.int64]:
        """The distance to each lot, which is `UNBOUNDED` for a lot of another size."""
        table, distances = self._table(draft), np.full(self._count, UNBOUNDED)
        for outline in outlines_of(draft):
            np.minimum.at(distances, _view(table.numbers), table.distances(outline, _ALL))
        return distances

    def looks_and_plays(self, draft: Draft) -> tuple[Shares, Shares]:
        """The look and the play that the draft shares with each lot."""
        table, looks, plays = self._table(draft), np.zeros(self._count), np.zeros(self._count)
        for outline in outlines_of(draft):
            np.maximum.at(looks, _view(table.numbers), table.looks(outline, _ALL))
            np.maximum.at(plays, _view(table.numbers), table.plays(outline, slice(0, len(table))))
        return looks, plays

    def _table(self, draft: Draft) -> "_OutlineTable":
        if draft.size not in self._tables:
            self._tables[draft.size] = _OutlineTable(draft.size, self._min_distance)
        return self._tables[draft.size]


class _OutlineTable:
    """The outlines of one size of lot, one to a row, so that a query is a few vector operations."""

    def __init__(self, size: Size, min_distance: int) -> None:
        self.numbers = array("I")
        """The number of each row's lot. A lot with a central exit has two rows."""
        self._rosters = _BitSets(sum(size) * bits_per_lane(size))
        self._cells = _BitSets(2 * size.cells)
        self._pars = array("I")
        self._rows_by_slide: defaultdict[Any, array[int]] = defaultdict(partial(array, "I"))
        self._rows_by_part: dict[int, defaultdict[int, array[int]]] = {
            mask: defaultdict(partial(array, "I")) for mask in _part_masks(size, min_distance)
        }
        """For each part of a roster, the rows that have the same vehicles in that part."""

    def __len__(self) -> int:
        return len(self.numbers)

    def add(self, outline: Outline, number: int) -> None:
        row = len(self.numbers)
        for slide in outline[_SLIDES]:
            self._rows_by_slide[slide].append(row)
        for mask, rows in self._rows_by_part.items():
            rows[outline[_ROSTER] & mask].append(row)
        self._rosters.add(outline[_ROSTER])
        self._cells.add(outline[_CELLS])
        self._pars.append(len(outline[_SLIDES]))
        self.numbers.append(number)

    def look_alikes(self, own: Outline, distance: int) -> list[int]:
        """Compare only the rows that agree with the roster in one of its parts, if they are few."""
        agreeing = [rows.get(own[_ROSTER] & mask, b"") for mask, rows in self._rows_by_part.items()]
        if not any(agreeing):
            return []
        if sum(map(len, agreeing)) * _PICKING_COST > len(self):
            return self.within(distance, own, _ALL)
        return self.within(distance, own, np.frombuffer(b"".join(agreeing), np.uint32))

    def within(self, distance: int, own: Outline, rows: Rows) -> list[int]:
        return self._numbers_where(self.distances(own, rows) <= distance, rows)

    def twins(self, own: Outline, rows: slice) -> list[int]:
        alike = self.looks(own, rows) >= TWIN_LOOK
        if own[_SLIDES]:
            alike |= self.plays(own, rows) >= TWIN_PLAY
        return self._numbers_where(alike, rows)

    def distances(self, own: Outline, rows: Rows) -> NDArray[np.uint8]:
        shared, larger = self._rosters.compare(own[_ROSTER], rows)
        return larger - shared

    def looks(self, own: Outline, rows: slice) -> Shares:
        shared, larger = self._cells.compare(own[_CELLS], rows)
        return shared / larger

    def plays(self, own: Outline, rows: slice) -> Shares:
        makers = (self._rows_by_slide.get(slide) for slide in own[_SLIDES])
        in_reach = b"".join(
            each[bisect_left(each, rows.start) : bisect_left(each, rows.stop)]
            for each in makers
            if each
        )
        pars = _view(self._pars)[rows]
        shared = np.bincount(np.frombuffer(in_reach, np.uint32) - rows.start, minlength=len(pars))
        plays: Shares = shared / np.maximum(pars, max(1, len(own[_SLIDES])))
        return plays

    def _numbers_where(self, flags: NDArray[np.bool_], rows: Rows) -> list[int]:
        numbers: list[int] = _view(self.numbers)[rows][flags].tolist()
        return numbers


class _BitSets:
    """A growing list of bit sets, held as a column for each 64 bits."""

    def __init__(self, bits: int) -> None:
        self._words = {shift: array("Q") for shift in range(0, bits, 64)}
        self._counts = array("B")

    def add(self, bits: int) -> None:
        for shift, column in self._words.items():
            column.append(bits >> shift & _WORD)
        self._counts.append(bits.bit_count())

    def compare(self, own: int, rows: Rows) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """For each row, count the bits that it shares with `own`, and those of the larger set."""
        shared, *more = (
            np.bitwise_count(_view(column)[rows] & (own >> shift & _WORD))
            for shift, column in self._words.items()
        )
        return sum(more, shared), np.maximum(_view(self._counts)[rows], own.bit_count())


def _part_masks(size: Size, min_distance: int) -> Sequence[int]:
    """Deal the lanes into parts, so that look-alikes must agree in a whole part.

    Each of two look-alikes has fewer than `min_distance` vehicles that the other lacks, and these
    are too few to touch every part. For a `min_distance` of 1, the one part is the whole roster.
    """
    parts, lanes, width = 2 * min_distance - 1, sum(size), bits_per_lane(size)
    if 2 * parts > lanes:  # Parts of one lane would rule out little. The empty part matches all.
        return [0]
    lane_masks = [(1 << width) - 1 << lane * width for lane in range(lanes)]
    return [sum(lane_masks[part::parts]) for part in range(parts)]


def _view(column: "array[int]") -> NDArray[Any]:
    """The column as a NumPy array, without a copy. The column cannot grow while this is held."""
    return np.frombuffer(column, column.typecode)


def _merged(found: Iterable[list[int]]) -> list[int]:
    return sorted(set().union(*found))
