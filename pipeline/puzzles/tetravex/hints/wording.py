"""Hints in English. Tiles, rows and columns count from 1 here, as people count."""

from pipeline.puzzles.tetravex.hints.reasoning import Chain, Explanation, Hint
from pipeline.puzzles.tetravex.model import SIDE_NAMES, TileSet

_ON = ("at the top", "on the right", "at the bottom", "on the left")
_RIM = ("top row", "right-hand column", "bottom row", "left-hand column")
_BESIDE = ("above it", "to its right", "below it", "to its left")


def in_words(explanation: Explanation, tile_set: TileSet) -> list[tuple[Hint, str]]:
    texts = [_sentence(hint, tile_set) for hint in explanation.hints]
    for chain in explanation.chains:
        texts[chain.hint] += _consequences(chain, tile_set)
    return list(zip(explanation.hints, texts, strict=True))


def _consequences(chain: Chain, tile_set: TileSet) -> str:
    parts = []
    for step in chain.steps:
        verb = "could not go" if step.rule == "eliminate" else "would have to go"
        parts.append(f"{_tiles(step)} {verb} in {_cell(step.cell, tile_set)}; ")
    if chain.stuck_tile is None:
        end = f"no tile would fit in {_cell(chain.stuck_cell, tile_set)}"
    else:
        end = f"tile {chain.stuck_tile + 1} would have no cell left"
    return f"{''.join(parts)}and {end}" if parts else end


def _tiles(hint: Hint) -> str:
    *others, last = (str(tile + 1) for tile in hint.tiles)
    return f"tiles {', '.join(others)} and {last}" if others else f"tile {last}"


def _cell(cell: int | None, tile_set: TileSet) -> str:
    row, col = divmod(cell or 0, tile_set.width)
    return f"row {row + 1}, column {col + 1}"


def _sentence(hint: Hint, tile_set: TileSet) -> str:
    tiles, cell = _tiles(hint), _cell(hint.cell, tile_set)
    side = SIDE_NAMES.index(hint.side or "north")
    symbol = tile_set.tiles[hint.tiles[0]][side]
    matches_itself = any(tile_set.tiles[x][side] == tile_set.tiles[x][side ^ 2] for x in hint.tiles)
    none = "no other candidate" if matches_itself else "no candidate"
    return {
        "border": f"no other tile has {symbol} {_ON[side ^ 2]}, "
        f"so {tiles} {'are' if len(hint.tiles) > 1 else 'is'} in the {_RIM[side]}",
        "fixed": f"{tiles} is fixed in {cell}",
        "only_tile": f"only {tiles} still fits in {cell}, so it goes there",
        "only_cell": f"{tiles} has no other cell left, so it goes in {cell}",
        "eliminate": f"{tiles} cannot go in {cell}: {none} {_BESIDE[side]} would match",
        "trial": f"{tiles} cannot go in {cell}: if it did, ",
    }[hint.rule]
