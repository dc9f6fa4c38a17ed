"""Scoring a player's attempt at a Tetravex set: a tile for each cell, row by row."""

import re
from collections.abc import Sequence

from pipeline.contract.verdict import Attempt, Outcome, Verdict
from pipeline.core.text import plural, quoted
from pipeline.puzzles.tetravex.model import EAST, SOUTH, TileSet

_TILE_NUMBER = re.compile("[0-9]{1,9}")


def score(tile_set: TileSet, words: Sequence[str], verdict: Verdict) -> Attempt:
    """Lay the attempt's tiles, and add its faults and notes to the set's verdict."""
    count = len(tile_set.tiles)
    numbers = [int(word) for word in words if _TILE_NUMBER.fullmatch(word)]
    # A stored solution counts tiles from 0, but `solve` and `show` print them from 1.
    first = int(sorted(numbers) == list(range(1, count + 1)))
    laid: list[int] = []
    for number, word in enumerate(words, 1):
        if _TILE_NUMBER.fullmatch(word):
            cause = _fault_in_laying(tile_set, laid, int(word) - first)
        else:
            cause = "an attempt is a tile's number for each cell, such as 2 0 3 1"
        if cause:
            verdict.illegal_move(f"cell {number}, {quoted(word)}, is illegal: {cause}")
            outcome = Outcome.ILLEGAL if len(numbers) == len(words) else Outcome.MALFORMED
            return Attempt(outcome, len(numbers), len(laid), illegal_slide=number)
        laid.append(int(word) - first)
    if len(laid) == count:
        verdict.notes.append("solved")
        return Attempt(Outcome.OPTIMAL, count, count, solved=True)
    verdict.fault("unfinished", f"not solved after {plural(len(laid), 'tile')} of {count}")
    return Attempt(Outcome.UNFINISHED if laid else Outcome.EMPTY, len(laid), len(laid))


def _fault_in_laying(tile_set: TileSet, laid: Sequence[int], tile: int) -> str | None:
    """Say why the tile cannot go in the next cell, if it cannot."""
    tiles, width, cell = tile_set.tiles, tile_set.width, len(laid)
    if tile >= len(tiles):
        return f"the tiles are numbered from 0 to {len(tiles) - 1}"
    if tile in laid:
        return "that tile is on the board already"
    if cell in tile_set.fixed and tiles[tile] != tiles[cell]:
        return "another tile is fixed in that cell"
    north, _, _, west = tiles[tile]
    if cell % width and tiles[laid[cell - 1]][EAST] != west:
        return "it does not match the tile to its left"
    if cell >= width and tiles[laid[cell - width]][SOUTH] != north:
        return "it does not match the tile above it"
    return None
