"""A saved game of GNOME Tetravex 3.38: the value of `org.gnome.Tetravex saved-game`."""

import logging
from collections.abc import Iterable

from pipeline.core.errors import InputError
from pipeline.puzzles.tetravex.record import SetRecord

log = logging.getLogger(__name__)

MAX_SYMBOLS = 10


def write(records: Iterable[SetRecord]) -> str:
    """A saved game holds one set, so this takes the first that the game can play."""
    sets = list(records)
    playable = [
        record
        for record in sets
        if record.width == record.height and _colours(record) <= MAX_SYMBOLS
    ]
    if not playable:
        raise InputError(
            f"GNOME Tetravex plays only square sets with up to {MAX_SYMBOLS} symbols, and "
            "none was selected",
            "choose one with --id",
        )
    record, side = playable[0], playable[0].width
    if len(sets) > 1:
        log.info("a saved game holds one set: this is %s; choose another with --id", record.id)
    tiles = []
    for index, symbols in enumerate(record.tiles):
        # The tray lies to the right of the board, and its columns count on from the board's.
        y, x = divmod(index, side)
        home_y, home_x = divmod(record.solution.index(index), side)
        tiles.append(str((side + x, y, *symbols, home_x, home_y)))
    game = f"{side}, {max(2, _colours(record))}, 0.0, [{', '.join(tiles)}], 0, []"
    return f"@m(yyda(yyyyyyyy)ua(yyyyu)) ({game})\n"


def _colours(record: SetRecord) -> int:
    return max(map(max, record.tiles)) + 1
