"""Hints in English. Tiles, rows and columns count from 1 here, as people count."""

from pipeline.puzzles.tetravex.model import SIDE_NAMES, TileSet
from pipeline.puzzles.tetravex.reasoning import Hint

_ON = ("at the top", "on the right", "at the bottom", "on the left")
_RIM = ("top row", "right-hand column", "bottom row", "left-hand column")
_BESIDE = ("above it", "to its right", "below it", "to its left")


def in_words(hint: Hint, tile_set: TileSet) -> str:
    numbers = [str(tile + 1) for tile in hint.tiles]
    several = len(numbers) > 1
    tiles = (
        f"tiles {', '.join(numbers[:-1])} and {numbers[-1]}" if several else f"tile {numbers[0]}"
    )
    row, col = divmod(hint.cell or 0, tile_set.width)
    cell = f"row {row + 1}, column {col + 1}"
    side = SIDE_NAMES.index(hint.side or "north")
    symbol = tile_set.tiles[hint.tiles[0]][side]
    return {
        "border": f"no other tile has {symbol} {_ON[side ^ 2]}, "
        f"so {tiles} {'are' if several else 'is'} in the {_RIM[side]}",
        "fixed": f"{tiles} is fixed in {cell}",
        "only_tile": f"only {tiles} still fits in {cell}, so it goes there",
        "only_cell": f"{tiles} has no other cell left, so it goes in {cell}",
        "eliminate": f"{tiles} cannot go in {cell}: no candidate {_BESIDE[side]} would match",
        "trial": f"{tiles} cannot go in {cell}: trying it there leads to a dead end",
    }[hint.rule]
