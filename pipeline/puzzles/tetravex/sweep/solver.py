"""The compiled solver and grader, in terms of sets. Only this module calls the kernels."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from pipeline.core.errors import TooLargeError
from pipeline.puzzles.tetravex.model import Grade, TileSet, neighbours
from pipeline.puzzles.tetravex.sweep import kernels

_SLICE = 20_000_000
"""The number of placements between returns to Python, which can then act on Ctrl-C."""


class Rating(NamedTuple):
    grade: Grade | None
    """The grade, or None unless the set was proved to have exactly one solution."""
    effort: int
    work: int
    """What the rating cost, in placements tried and candidates looked at."""


def solutions(tile_set: TileSet, limit: int) -> Iterator[list[int]]:
    """Yield every solution, as a tile's index for each cell.

    Raises TooLargeError past `limit` placements.
    """
    tables = _load(tile_set)
    for laid in _search(tables, tile_set, limit):
        stock = [[t for t in tiles if t not in tile_set.fixed] for tiles in tile_set.kinds.values()]
        yield [
            cell if cell in tile_set.fixed else stock[kind].pop(0) for cell, kind in enumerate(laid)
        ]


def rate(tile_set: TileSet, limit: int) -> Rating:
    tables = _load(tile_set)
    try:
        unique = len(list(islice(_search(tables, tile_set, limit), 2))) == 1
    except TooLargeError:
        unique = False
    searched = int(tables["work"])
    if not unique:
        return Rating(None, 0, searched)
    grade, effort, _ = kernels.grade(tables, kernels.TRIAL)
    return Rating(Grade(grade), effort, searched + int(tables["work"]))


def effort_of(unique: TileSet) -> int:
    return kernels.grade(_load(unique), kernels.TRIAL)[1]


def left_open(planted: TileSet, grade: int) -> tuple[int, int]:
    """Return how many wrong candidates the rules of a grade leave, and the work that this took."""
    tables = _load(planted)
    return kernels.grade(tables, int(grade))[2], int(tables["work"])


def _search(tables: kernels.Tables, tile_set: TileSet, limit: int) -> Iterator[list[int]]:
    order = _fill_order(tile_set.width, tile_set.height)
    while True:
        outcome = kernels.search(tables, order, min(int(tables["work"]) + _SLICE, limit))
        if outcome == kernels.EXHAUSTED:
            return
        if outcome == kernels.SOLUTION:
            yield tables["laid"][: len(order)].tolist()
        elif tables["work"] >= limit:
            raise TooLargeError(f"the search passed {limit:,} placements")


def _load(tile_set: TileSet) -> kernels.Tables:
    if len(tile_set.tiles) > kernels.CELLS:
        raise TooLargeError(f"the sweep takes sets of up to {kernels.CELLS} tiles")
    kinds = tile_set.kinds
    names: dict[int, int] = {}
    symbols = [[names.setdefault(symbol, len(names)) for symbol in kind] for kind in kinds]
    fixed = [-1] * len(tile_set.tiles)
    for cell in tile_set.fixed:
        fixed[cell] = list(kinds).index(tile_set.tiles[cell])
    tables = np.zeros(1, kernels.TABLES)[0]
    kernels.prepare(
        tables,
        _neighbours(tile_set.width, tile_set.height),
        np.array(symbols),
        np.array([len(tiles) for tiles in kinds.values()]),
        np.array(fixed),
    )
    return tables


@cache
def _neighbours(width: int, height: int) -> kernels.Ints:
    return np.array(neighbours(width, height))


@cache
def _fill_order(width: int, height: int) -> kernels.Ints:
    """Order the cells as a square growing from the corner.

    Cells then meet two laid tiles sooner than they would row by row.
    """
    cells = [divmod(cell, width) for cell in range(width * height)]
    return np.array([row * width + col for row, col in sorted(cells, key=lambda c: (max(c), c))])
