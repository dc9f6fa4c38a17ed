"""A set's solutions, by always filling the cell that has the fewest choices."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

Tiles = Sequence[Sequence[int]]
"""Each tile is its north, east, south and west symbols. Elsewhere, a tile is an index into this."""

SIDES = range(4)
OPPOSITE = (2, 3, 0, 1)


class GaveUpError(Exception):
    """The search reached its limit. That says nothing about the set."""


@cache
def neighbours_of(cell: int, width: int, height: int) -> Mapping[int, int]:
    """The cell on each side that is not on the rim."""
    row, col = divmod(cell, width)
    around = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
    return {
        side: r * width + c
        for side, (r, c) in enumerate(around)
        if 0 <= r < height and 0 <= c < width
    }


def fitting_tiles(tiles: Tiles) -> list[list[set[int]]]:
    """For each tile and each of its sides, the tiles whose opposite side has the same symbol."""
    showing: list[dict[int, set[int]]] = [defaultdict(set) for _ in SIDES]
    for index, tile in enumerate(tiles):
        for side in SIDES:
            showing[side][tile[side]].add(index)
    return [[showing[OPPOSITE[side]][tile[side]] for side in SIDES] for tile in tiles]


def is_solution(width: int, height: int, tiles: Tiles, order: Sequence[int]) -> bool:
    """Whether `order`, a tile for each cell, uses every tile and matches at every seam."""
    return sorted(order) == list(range(width * height)) and all(
        tiles[order[cell]][side] == tiles[order[other]][OPPOSITE[side]]
        for cell in range(width * height)
        for side, other in neighbours_of(cell, width, height).items()
    )


def solutions(
    width: int, height: int, tiles: Tiles, fixed: Mapping[int, int], limit: int
) -> Iterator[list[int]]:
    """Yield every solution once; swapping equal tiles makes no new one.

    `fixed` maps a cell to its tile.
    """
    search = Search(width, height, tiles, fixed, limit)
    return search.fill({cell: search.allowed[cell] for cell in (0, *fixed)})


class Search:
    def __init__(
        self, width: int, height: int, tiles: Tiles, fixed: Mapping[int, int], limit: int
    ) -> None:
        cells = everything = range(width * height)
        loose = {tile for tile in everything if tile not in fixed.values()}
        self.tiles, self.limit = tiles, limit
        self.neighbours = [neighbours_of(cell, width, height) for cell in cells]
        self.rim_sides = [[side for side in SIDES if side not in each] for each in self.neighbours]
        self.rims = Rims(width, height, tiles)
        self.allowed = [{fixed[cell]} if cell in fixed else loose for cell in cells]
        self.fitting = fitting_tiles(tiles)
        # Among equal tiles, only the first may be laid. Laying it makes the next one available.
        self.next_equal: list[set[int]] = [set() for _ in everything]
        for tile in loose:
            equal = [other for other in loose if other > tile and tiles[other] == tiles[tile]]
            self.next_equal[tile] = set(sorted(equal)[:1])
        self.on_offer = set(everything).difference(*self.next_equal)
        self.laid: dict[int, int] = {}
        self.placements = 0

    def fill(self, choices: dict[int, set[int]]) -> Iterator[list[int]]:
        """Yield every way to finish.

        `choices` holds the tiles that fit each empty cell beside a laid tile.
        """
        if not choices:
            yield [tile for _, tile in sorted(self.laid.items())]
            return
        on_offer = self.on_offer
        cell = min(choices, key=lambda cell: len(choices[cell] & on_offer))
        for tile in sorted(choices[cell] & on_offer, reverse=True):
            if self._lay(cell, tile):
                yield from self.fill(self._narrowed(choices, cell, tile))
            self._lift(cell, tile)

    def _narrowed(self, choices: dict[int, set[int]], cell: int, tile: int) -> dict[int, set[int]]:
        narrowed = choices.copy()
        del narrowed[cell]
        for side, other in self.neighbours[cell].items():
            if other not in self.laid:
                before = narrowed.get(other, self.allowed[other])
                narrowed[other] = before & self.fitting[tile][side]
        return narrowed

    def _lay(self, cell: int, tile: int) -> bool:
        """Lay a tile, and say whether the rims can still be completed."""
        self.placements += 1
        if self.placements > self.limit:
            raise GaveUpError(f"the search passed {self.limit:,} placements")
        self.laid[cell] = tile
        self.on_offer.remove(tile)
        self.on_offer |= self.next_equal[tile]
        return self.rims.lay(self.tiles[tile], self.rim_sides[cell])

    def _lift(self, cell: int, tile: int) -> None:
        del self.laid[cell]
        self.on_offer -= self.next_equal[tile]
        self.on_offer.add(tile)
        self.rims.lift(self.tiles[tile], self.rim_sides[cell])


class Rims:
    """Counts of the symbols that must still be laid on each rim.

    Every seam pairs a top with a bottom. If a symbol is on more tops than bottoms, the surplus must
    lie on the top rim: it is *owed*. The same holds for each side. The rest of a rim is *spare*,
    and may show any symbol.
    """

    def __init__(self, width: int, height: int, tiles: Tiles) -> None:
        shown = [Counter(tile[side] for tile in tiles) for side in SIDES]
        lengths = (width, height, width, height)
        self.owed = [shown[side] - shown[OPPOSITE[side]] for side in SIDES]
        self.spare = [lengths[side] - self.owed[side].total() for side in SIDES]

    def lay(self, tile: Sequence[int], sides: list[int]) -> bool:
        for side in sides:
            self.owed[side][tile[side]] -= 1
            if self.owed[side][tile[side]] < 0:
                self.spare[side] -= 1
        return not sides or min(self.spare) >= 0

    def lift(self, tile: Sequence[int], sides: list[int]) -> None:
        for side in sides:
            if self.owed[side][tile[side]] < 0:
                self.spare[side] += 1
            self.owed[side][tile[side]] += 1
