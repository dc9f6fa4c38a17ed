"""What the sides of tiles show under a theme."""

from collections.abc import Sequence

from pipeline.core.errors import InputError
from pipeline.core.theme import Theme
from pipeline.puzzles.tetravex.model import TileSet
from pipeline.puzzles.tetravex.record import SetRecord

Faces = tuple[tuple[str, ...], ...]


def faces_of(tile_set: TileSet, theme: Theme | None) -> Faces:
    """First halves show east and south, so every seam reads first half, then second."""
    if theme is None:
        return tuple(tuple(map(str, tile)) for tile in tile_set.tiles)
    _check_covers(theme, max(map(max, tile_set.tiles)) + 1)
    pairs = theme.pairs
    return tuple(
        (pairs[n][1], pairs[e][0], pairs[s][0], pairs[w][1]) for n, e, s, w in tile_set.tiles
    )


def apply_theme(records: Sequence[SetRecord], theme: Theme) -> tuple[list[SetRecord], Theme]:
    needed = max((record.symbols for record in records), default=0)
    _check_covers(theme, needed)
    themed = [record.changed(faces=faces_of(record.level, theme)) for record in records]
    return themed, theme.model_copy(update={"pairs": theme.pairs[:needed]})


def _check_covers(theme: Theme, needed: int) -> None:
    if needed > len(theme.pairs):
        raise InputError(
            f"too few pairs: the theme has {len(theme.pairs)} and the sets use {needed} symbols",
            f"add {needed - len(theme.pairs)} more",
            theme.name,
        )
