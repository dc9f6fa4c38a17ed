"""The solutions of a Tetravex set, by always filling the cell that has the fewest choices.

A set of tiles is an integer with one bit for each tile.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from . import GaveUpError

Tiles = Sequence[Sequence[int]]
"""Each is north, east, south, west."""


def _neighbours(cell: int, width: int, height: int) -> list[int | None]:
    """The cell on each side, or None at the rim."""
    row, col = divmod(cell, width)
    around = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
    return [r * width + c if 0 <= r < height and 0 <= c < width else None for r, c in around]


def is_solution(width: int, height: int, tiles: Tiles, order: Sequence[int]) -> bool:
    """Whether `order`, a tile's index for each cell, uses every tile and matches at every seam."""
    return sorted(order) == list(range(width * height)) and all(
        tiles[order[cell]][side] == tiles[order[other]][side ^ 2]
        for cell in range(width * height)
        for side, other in enumerate(_neighbours(cell, width, height))
        if other is not None
    )


def solutions(
    width: int, height: int, tiles: Tiles, fixed: Mapping[int, int], limit: int
) -> Iterator[list[int]]:
    """Every solution, once: swapping equal tiles makes no new one. `fixed` maps cell to tile."""
    count = width * height
    neighbours = [_neighbours(cell, width, height) for cell in range(count)]
    fits = [
        [sum(1 << t for t in range(count) if tiles[t][side ^ 2] == tile[side]) for side in range(4)]
        for tile in tiles
    ]
    loose = [t for t in range(count) if t not in fixed.values()]
    # Of equal tiles only the first is on offer. Laying it offers the next.
    next_equal = [0] * count
    for t in loose:
        next_equal[t] = next((1 << u for u in loose if u > t and tiles[u] == tiles[t]), 0)
    rims = _Rims(width, height, tiles)
    on_rims = [[side for side in range(4) if around[side] is None] for around in neighbours]
    order = [-1] * count
    laid = 0

    def fill(choices: dict[int, int], offered: int) -> Iterator[list[int]]:
        """`choices` holds the tiles that fit each empty cell that touches a laid tile."""
        nonlocal laid
        if not choices:
            yield list(order)
            return
        cell = min(choices, key=lambda cell: (choices[cell] & offered).bit_count())
        candidates = choices[cell] & offered
        while candidates:
            t = candidates.bit_length() - 1
            candidates ^= 1 << t
            if (laid := laid + 1) > limit:
                raise GaveUpError(f"the search passed {limit:,} placements")
            order[cell] = t
            if not on_rims[cell] or rims.lay(tiles[t], on_rims[cell]):
                narrowed = choices.copy()
                del narrowed[cell]
                for other, fitting in zip(neighbours[cell], fits[t], strict=True):
                    if other is not None and order[other] < 0:
                        narrowed[other] = narrowed.get(other, allowed[other]) & fitting
                yield from fill(narrowed, offered ^ 1 << t | next_equal[t])
            if on_rims[cell]:
                rims.lift(tiles[t], on_rims[cell])
        order[cell] = -1

    allowed = [1 << fixed[c] if c in fixed else sum(1 << t for t in loose) for c in range(count)]
    yield from fill(
        {cell: allowed[cell] for cell in (0, *fixed)}, (1 << count) - 1 - sum(next_equal)
    )


class _Rims:
    """Inner tops and bottoms pair off, so a symbol's surplus on tops must lie on the top rim.

    Likewise for each side. The rest of a rim is spare: it may show any symbol.
    """

    def __init__(self, width: int, height: int, tiles: Tiles) -> None:
        shown = [Counter(tile[side] for tile in tiles) for side in range(4)]
        self.owed = [shown[side] - shown[side ^ 2] for side in range(4)]
        self.spare = [(width, height)[side % 2] - self.owed[side].total() for side in range(4)]

    def lay(self, tile: Sequence[int], sides: list[int]) -> bool:
        for side in sides:
            self.owed[side][tile[side]] -= 1
            self.spare[side] -= self.owed[side][tile[side]] < 0
        return min(self.spare) >= 0

    def lift(self, tile: Sequence[int], sides: list[int]) -> None:
        for side in sides:
            self.spare[side] += self.owed[side][tile[side]] < 0
            self.owed[side][tile[side]] += 1
