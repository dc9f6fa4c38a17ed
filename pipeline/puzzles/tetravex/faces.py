"""What the sides of tiles show under a theme."""

from collections.abc import Sequence

from pipeline.contract.theme import Theme, is_colour
from pipeline.core.errors import InputError
from pipeline.puzzles.tetravex.model import TileSet
from pipeline.puzzles.tetravex.record import SetRecord

Faces = tuple[tuple[str, ...], ...]
Pairs = Sequence[Sequence[str]]

_HALF_ON_SIDE = (1, 0, 0, 1)
"""Which half of a pair each side shows.

First halves are east and south, so every seam reads first half, then second.
"""


def faces_of(tile_set: TileSet, theme: Theme | None) -> Faces:
    if theme is None:
        return tuple(tuple(map(str, tile)) for tile in tile_set.tiles)
    _check_covers(theme, max(map(max, tile_set.tiles)) + 1)
    return _faces(tile_set, theme.pairs)


def _faces(tile_set: TileSet, pairs: Pairs) -> Faces:
    return tuple(
        tuple(pairs[symbol][half] for symbol, half in zip(tile, _HALF_ON_SIDE, strict=True))
        for tile in tile_set.tiles
    )


def apply_theme(records: Sequence[SetRecord], theme: Theme) -> tuple[list[SetRecord], Theme]:
    """Give the sets their faces. Words and pictures are dealt out in turn, so that all are used."""
    _check_covers(theme, max((record.symbols for record in records), default=0))
    is_plain = all(first == second and _is_plain(first) for first, second in theme.pairs)
    themed, dealt = [], 0
    for record in records:
        pairs = theme.pairs[: record.symbols]
        if len(theme.pairs) > record.symbols and not is_plain:
            shown = {symbol for tile in record.tiles for symbol in tile}
            turns = sorted(range(record.symbols), key=lambda symbol: symbol not in shown)
            dealt_to_it = (dealt + turns.index(symbol) for symbol in range(record.symbols))
            pairs = tuple(theme.pairs[at % len(theme.pairs)] for at in dealt_to_it)
            dealt += len(shown)
        themed.append(record.changed(faces=_faces(record.level, pairs), pairs=pairs))
    used = {pair for record in themed for pair in record.pairs}
    return themed, theme.model_copy(update={"pairs": tuple(x for x in theme.pairs if x in used)})


def _is_plain(half: str) -> bool:
    """Whether a face is a number or a colour.

    Such faces are not dealt out in turn: they teach nothing, and a theme's first ones are the
    easiest to tell apart.
    """
    return half.isdecimal() or is_colour(half)


def _check_covers(theme: Theme, needed: int) -> None:
    if needed > len(theme.pairs):
        count = len(theme.pairs)
        fewer = f", or build sets with `symbols = {count}` under [tetravex] in the config"
        raise InputError(
            f"too few pairs: the theme has {count} and the sets use {needed} symbols",
            f"add {needed - count} more" + (fewer if count > 1 else ""),
            theme.name,
        )


def fault_in_faces(tile_set: TileSet, claims: SetRecord, theme: Theme | None) -> str | None:
    """Say what is wrong with a set's faces, or return None.

    Sides must seem to match exactly when they do, and must show the theme's pairs if the theme is
    known.
    """
    faces, pairs = claims.faces, claims.pairs or (theme.pairs if theme else ())
    if not faces:
        return "there is a theme, and the set has no faces" if pairs else None
    if len(faces) != len(tile_set.tiles):
        return "there are not as many faces as tiles"
    if pairs and (max(map(max, tile_set.tiles)) >= len(pairs) or faces != _faces(tile_set, pairs)):
        return "the faces are not those of the tiles' symbols"
    if theme and not set(claims.pairs) <= set(theme.pairs):
        return "its pairs are not the theme's"
    if claims.pairs and "symbols" in claims and len(set(claims.pairs)) != claims.symbols:
        return f"it has {len(set(claims.pairs))} different pairs for {claims.symbols} symbols"
    shown = {
        (half, symbol, face)
        for tile, sides in zip(tile_set.tiles, faces, strict=True)
        for half, symbol, face in zip(_HALF_ON_SIDE, tile, sides, strict=True)
    }
    if not len(shown) == len({each[:2] for each in shown}) == len({each[::2] for each in shown}):
        return "one symbol has two faces, or one face two symbols"
    return None
