"""Solved grids: planted at random, changed an edge at a time, and spelt as drafts."""

from string import ascii_lowercase
from typing import cast

from pipeline.dice import Dice
from pipeline.puzzle import Draft
from pipeline.tetravex.model import NORTH, RIM, SIDES, WEST, Tile, TileSet, neighbours


def spell(solved: TileSet, grade: int = 0, effort: int = 0) -> Draft:
    """Four letters for each tile, in solved order."""
    words = ("".join(ascii_lowercase[symbol] for symbol in tile) for tile in solved.tiles)
    return Draft(" ".join(words), solved.size, int(grade), effort)


def read(draft: Draft) -> TileSet:
    tiles = [list(map(ascii_lowercase.index, word)) for word in draft.board.split()]
    return _frozen(draft.size, tiles)


def plant(size: str, symbols: int, dice: Dice) -> TileSet:
    tiles: list[list[int]] = []
    for around in neighbours(*dimensions(size)):
        tile = [dice.below(symbols) for _ in SIDES]
        for side in (NORTH, WEST):
            if around[side] != RIM:
                tile[side] = tiles[around[side]][side ^ 2]
        tiles.append(tile)
    return _frozen(size, tiles)


def change_one_edge(solved: TileSet, symbols: int, dice: Dice) -> TileSet:
    """Give one rim side, or both sides of one seam, another symbol."""
    tiles = [list(tile) for tile in solved.tiles]
    cell, side = dice.below(len(tiles)), dice.pick(SIDES)
    tiles[cell][side] = (tiles[cell][side] + 1 + dice.below(symbols - 1)) % symbols
    if (other := neighbours(solved.width, solved.height)[cell][side]) != RIM:
        tiles[other][side ^ 2] = tiles[cell][side]
    return _frozen(solved.size, tiles)


def dimensions(size: str) -> tuple[int, int]:
    width, height = size.split("x")
    return int(width), int(height)


def _frozen(size: str, tiles: list[list[int]]) -> TileSet:
    return TileSet(*dimensions(size), cast(tuple[Tile, ...], tuple(map(tuple, tiles))))
