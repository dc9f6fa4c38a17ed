"""A set being solved by reasoning: what each cell can still take, and the rules that narrow it.

These are the compiled grader's rules again, in plain Python, so each checks the other.
A set of kinds is an integer with one bit for each kind.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple, Self

from pipeline.puzzles.tetravex.model import RIM, SIDES, TileSet, neighbours


class Single(NamedTuple):
    """A placement that is forced: the only tile for a cell, or the only cell for a tile."""

    rule: str
    """The rule that forces the placement: `only_tile` or `only_cell`."""
    cell: int
    kind: int


class DeadEnd(NamedTuple):
    """A cell that no tile fits, or else a kind with too few cells left."""

    cell: int | None = None
    kind: int | None = None


@cache
def _members_of_few(kinds: int) -> tuple[int, ...]:
    return tuple(kind for kind in range(kinds.bit_length()) if kinds >> kind & 1)


def members(kinds: int) -> Sequence[int]:
    if kinds < 1 << 16:
        return _members_of_few(kinds)
    found = []
    while kinds:
        found.append((kinds & -kinds).bit_length() - 1)
        kinds &= kinds - 1
    return found


class Board:
    def __init__(self, tile_set: TileSet) -> None:
        kinds = list(tile_set.kinds.items())
        self.kind_of = {tile: kind for kind, (_, tiles) in enumerate(kinds) for tile in tiles}
        self.stock = [tuple(tiles) for _, tiles in kinds]
        """The tiles of each kind that are not laid yet."""
        self.neighbours = neighbours(tile_set.width, tile_set.height)
        self.candidates = dict.fromkeys(range(len(tile_set.tiles)), (1 << len(kinds)) - 1)
        """For each empty cell, the kinds that it can take."""
        self.fits = [
            [
                sum(
                    1 << index
                    for index, (other, _) in enumerate(kinds)
                    if other[side ^ 2] == kind[side] and (other != kind or len(tiles) > 1)
                )
                for kind, tiles in kinds
            ]
            for side in SIDES
        ]
        """`fits[side][kind]` holds the kinds that can lie on that side of that kind."""
        self._fits_any: dict[tuple[int, int], int] = {}

    def copy(self) -> Self:
        other = copy(self)
        other.candidates, other.stock = self.candidates.copy(), self.stock.copy()
        return other

    def lay(self, cell: int, kind: int, tile: int | None = None) -> int:
        tile = self.stock[kind][0] if tile is None else tile
        self.stock[kind] = tuple(other for other in self.stock[kind] if other != tile)
        del self.candidates[cell]
        for side, other in enumerate(self.neighbours[cell]):
            if other in self.candidates:
                self.candidates[other] &= self.fits[side][kind]
        if not self.stock[kind]:
            self.candidates = {at: kinds & ~(1 << kind) for at, kinds in self.candidates.items()}
        return tile

    def unmatched_sides(self) -> list[tuple[int, int]]:
        """List each kind and side that no tile matches. Such a side must lie on the rim."""
        loose = [kind for kind, tiles in enumerate(self.stock) if tiles]
        return [(kind, side) for kind in loose for side in SIDES if not self.fits[side][kind]]

    def confine(self, kind: int, side: int) -> list[int]:
        """Apply the border rule: keep this side of a kind on the rim.

        Returns the cells that lose it.
        """
        cells = [cell for cell in self.cells_for(kind) if self.neighbours[cell][side] != RIM]
        for cell in cells:
            self.candidates[cell] ^= 1 << kind
        return cells

    def cells_for(self, kind: int) -> list[int]:
        return [cell for cell, kinds in self.candidates.items() if kinds >> kind & 1]

    def forced(self) -> Iterator[Single | DeadEnd]:
        """Yield the forced placements and the dead ends.

        They come from cells with one candidate or none, and from kinds with no cell to spare.
        """
        once = twice = 0
        for cell, kinds in self.candidates.items():
            if not kinds:
                yield DeadEnd(cell=cell)
            elif kinds.bit_count() == 1:
                yield Single("only_tile", cell, kinds.bit_length() - 1)
            once, twice = once | kinds, twice | once & kinds
        for kind, tiles in enumerate(self.stock):
            if len(tiles) > 1 or (tiles and not twice >> kind & 1):
                cells = self.cells_for(kind)
                if len(cells) < len(tiles):
                    yield DeadEnd(kind=kind)
                elif len(cells) == len(tiles):
                    yield Single("only_cell", cells[0], kind)

    def unsupported(self) -> Iterator[tuple[int, int, int]]:
        """Yield a cell, a side, and the cell's kinds that match no candidate on that side."""
        for cell, kinds in self.candidates.items():
            for side, other in enumerate(self.neighbours[cell]):
                if other in self.candidates:
                    key = side ^ 2, self.candidates[other]
                    if key not in self._fits_any:
                        self._fits_any[key] = 0
                        for kind in members(key[1]):
                            self._fits_any[key] |= self.fits[side ^ 2][kind]
                    if struck := kinds & ~self._fits_any[key]:
                        yield cell, side, struck

    def eliminate(self) -> bool:
        """Remove every unsupported candidate, and say whether there was any."""
        strikes = list(self.unsupported())
        for cell, _, struck in strikes:
            self.candidates[cell] &= ~struck
        return bool(strikes)

    def refutes(self, cell: int, kind: int) -> bool:
        """Whether the weaker rules lead from this placement to a dead end."""
        trial = self.copy()
        trial.lay(cell, kind)
        while True:
            found = next(trial.forced(), None)
            if isinstance(found, Single):
                trial.lay(found.cell, found.kind)
            elif found or not trial.eliminate():
                return found is not None

    def tiles_of(self, kinds: int) -> list[int]:
        return sorted(tile for kind in members(kinds) for tile in self.stock[kind])

    def worth_trying(self, solution: Sequence[int]) -> list[list[tuple[int, int]]]:
        """List the wrong candidates of each cell and of each kind, the shortest lists first.

        Knowing the solution only saves time, since no trial could refute a right candidate.
        """
        right = {cell: self.kind_of.get(tile) for cell, tile in enumerate(solution)}
        by_cell = [[(cell, x) for x in members(kinds)] for cell, kinds in self.candidates.items()]
        by_kind = [[(x, kind) for x in self.cells_for(kind)] for kind in range(len(self.stock))]
        wrong = ([x for x in each if right.get(x[0]) != x[1]] for each in by_cell + by_kind)
        return sorted(filter(None, wrong), key=len)
