"""Scoring a player's attempt at a Tetravex set: a tile for each cell, row by row."""

import re
from collections.abc import Sequence

from pipeline.contract.answers import ARROWS, answer_words
from pipeline.contract.verdict import Attempt, Outcome
from pipeline.core.text import plural, quoted
from pipeline.puzzles.tetravex.check.verdict import SetVerdict
from pipeline.puzzles.tetravex.model import EAST, SOUTH, TileSet

_TILE_NUMBER = re.compile("[0-9]{1,9}")


def score(tile_set: TileSet, answer: str, verdict: SetVerdict) -> Attempt:
    """Lay the attempt's tiles, and add its faults and notes to the set's verdict."""
    count = len(tile_set.tiles)
    words = [word for word in answer_words(answer, _tiles_among) if word not in ARROWS]
    numbers = [int(word) for word in words if _TILE_NUMBER.fullmatch(word)]
    # A stored solution counts tiles from 0, but `solve` and `show` print them from 1. An answer
    # that does not show which it does has the benefit of the doubt.
    origins = [0] if 0 in numbers else [1] if count in numbers else [0, 1]
    laid, cause = max((_lay(tile_set, words, first) for first in origins), key=lambda x: x[0])
    if cause:
        verdict.illegal_move(f"cell {laid + 1}, {quoted(words[laid])}, is illegal: {cause}")
        outcome = Outcome.ILLEGAL if len(numbers) == len(words) else Outcome.MALFORMED
        return Attempt(outcome, len(numbers), laid, illegal_slide=laid + 1)
    if laid == count:
        verdict.notes.append("solved")
        return Attempt(Outcome.OPTIMAL, count, count, solved=True)
    verdict.remaining = count - laid
    verdict.fault("unfinished", f"not solved after {plural(laid, 'tile')} of {count}")
    return Attempt(Outcome.UNFINISHED if laid else Outcome.EMPTY, laid, laid)


def _tiles_among(words: list[str]) -> list[bool]:
    return [bool(_TILE_NUMBER.fullmatch(word)) for word in words if word not in ARROWS]


def _lay(tile_set: TileSet, words: Sequence[str], first: int) -> tuple[int, str | None]:
    """Count the tiles that can be laid, and say why the next one cannot."""
    laid: list[int] = []
    for word in words:
        if not _TILE_NUMBER.fullmatch(word):
            return len(laid), "an attempt is a tile's number for each cell, such as 2 0 3 1"
        if (tile := int(word) - first) >= len(tile_set.tiles):
            last = len(tile_set.tiles) - 1 + first
            return len(laid), f"the tiles are numbered from {first} to {last}"
        if cause := _fault_in_laying(tile_set, laid, tile):
            return len(laid), cause
        laid.append(tile)
    return len(laid), None


def _fault_in_laying(tile_set: TileSet, laid: Sequence[int], tile: int) -> str | None:
    """Say why the tile cannot go in the next cell, if it cannot."""
    tiles, width, cell = tile_set.tiles, tile_set.width, len(laid)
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
