"""A Tetravex set.

side      north, east, south or west: 0 to 3, so that `side ^ 2` is the opposite one
seam      where two cells touch; the rim is all other sides
kind      a tile and all tiles equal to it, which are interchangeable
grade     the weakest reasoning that finishes a set
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from pipeline.core.errors import InputError
from pipeline.core.values import Size

Tile = tuple[int, int, int, int]

NORTH, EAST, SOUTH, WEST = SIDES = range(4)
SIDE_NAMES = ("north", "east", "south", "west")
RIM = -1
MAX_SIDE = 12
MAX_SYMBOLS = 26
"""The most symbols in a generated set. A user's set may have any number."""


class Grade(IntEnum):
    EASY = 1
    """The border rule and single candidates finish the set."""
    MEDIUM = 2
    """The set also needs elimination between neighbours."""
    HARD = 3
    """The set also needs trial placements, one at a time."""
    BEYOND = 4
    """The set needs trials within trials."""

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class TileSet:
    """A board's size and its tiles, one for each cell, in any order."""

    width: int
    height: int
    tiles: tuple[Tile, ...]
    fixed: tuple[int, ...] = ()
    """Tiles that must lie in the cell of their own index."""

    def __post_init__(self) -> None:
        shape, cells = f"{self.width} × {self.height}", self.width * self.height
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise InputError(f"the set is {shape}", f"each side must be 1 to {MAX_SIDE} cells")
        if len(self.tiles) != cells:
            raise InputError(
                f"there are {len(self.tiles)} tiles for the {cells} cells of a {shape} board",
                "a set has exactly one tile for each cell",
            )

    @classmethod
    def of(cls, width: int, height: int, tiles: Iterable[Sequence[int]]) -> "TileSet":
        return cls(width, height, tuple((n, e, s, w) for n, e, s, w in tiles))

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def kinds(self) -> dict[Tile, list[int]]:
        """The indices of each kind's tiles."""
        kinds: dict[Tile, list[int]] = {}
        for index, tile in enumerate(self.tiles):
            kinds.setdefault(tile, []).append(index)
        return kinds

    def arranged(self, order: Sequence[int]) -> "TileSet":
        return TileSet(self.width, self.height, tuple(self.tiles[index] for index in order))


@cache
def neighbours(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cell on each side of it, or RIM."""
    return tuple(
        tuple(
            r * width + c if 0 <= r < height and 0 <= c < width else RIM
            for r, c in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1))
        )
        for row in range(height)
        for col in range(width)
    )


def set_id(solved: TileSet) -> str:
    """Return the id of a set that has one solution and is given in solved order.

    Renaming the symbols, or mirroring or turning the board, gives the same id.
    """
    content = min(_renamed(image) for image in _images(solved))
    return "tet-" + hashlib.sha256(" ".join(map(str, content)).encode()).hexdigest()[:12]


def _images(solved: TileSet) -> Iterator[list[list[Tile]]]:
    """Yield the board under all eight symmetries, by mirroring and transposing it in turn."""
    tiles, width = solved.tiles, solved.width
    rows = [list(tiles[start : start + width]) for start in range(0, len(tiles), width)]
    for _ in range(4):
        rows = [[(n, w, s, e) for n, e, s, w in reversed(row)] for row in rows]
        yield rows
        rows = [[(w, s, e, n) for n, e, s, w in column] for column in zip(*rows, strict=True)]
        yield rows


def _renamed(rows: list[list[Tile]]) -> list[int]:
    names: dict[int, int] = {}
    symbols = (symbol for row in rows for tile in row for symbol in tile)
    return [len(rows[0]), len(rows), *(names.setdefault(each, len(names)) for each in symbols)]
