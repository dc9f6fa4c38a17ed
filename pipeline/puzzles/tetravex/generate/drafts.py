"""Solved grids: planted at random, changed an edge at a time, and spelt as drafts."""

from string import ascii_lowercase

from pipeline.contract.draft import Draft
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.model import NORTH, RIM, SIDES, WEST, TileSet, neighbours


def spell(solved: TileSet, symbols: int = 0, grade: int = 0, effort: int = 0) -> Draft:
    """Write a solved set as a draft, with four letters for each tile."""
    words = ("".join(ascii_lowercase[symbol] for symbol in tile) for tile in solved.tiles)
    return Draft(" ".join(words), solved.size, int(grade), effort, variant=(symbols,))


def read(draft: Draft) -> TileSet:
    tiles = [list(map(ascii_lowercase.index, word)) for word in draft.board.split()]
    return TileSet.of(*draft.size, tiles)


def shuffled(draft: Draft, solution: list[int]) -> TileSet:
    """The draft's tiles in the order for which `solution` gives the tile of each cell."""
    return read(draft).arranged([solution.index(tile) for tile in range(len(solution))])


def plant(size: Size, symbols: int, rng: Rng) -> TileSet:
    """Make a random solved set, by giving each seam and each rim side a symbol."""
    tiles: list[list[int]] = []
    for around in neighbours(*size):
        tile = [rng.below(symbols) for _ in SIDES]
        for side in (NORTH, WEST):
            if around[side] != RIM:
                tile[side] = tiles[around[side]][side ^ 2]
        tiles.append(tile)
    return TileSet.of(*size, tiles)


def change_one_edge(solved: TileSet, symbols: int, rng: Rng) -> TileSet:
    """Give one rim side, or both sides of one seam, another symbol."""
    tiles = [list(tile) for tile in solved.tiles]
    cell, side = rng.below(len(tiles)), rng.pick(SIDES)
    tiles[cell][side] = (tiles[cell][side] + 1 + rng.below(symbols - 1)) % symbols
    if (other := neighbours(solved.width, solved.height)[cell][side]) != RIM:
        tiles[other][side ^ 2] = tiles[cell][side]
    return TileSet.of(*solved.size, tiles)
