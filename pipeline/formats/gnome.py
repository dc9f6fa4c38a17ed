"""A saved game of GNOME Tetravex 3.38: the value of `org.gnome.Tetravex saved-game`."""

import logging

from pipeline.errors import InputError
from pipeline.puzzle import Row

log = logging.getLogger(__name__)

MAX_SYMBOLS = 10


def write(sets: list[Row]) -> str:
    """A saved game holds one set, so this takes the first that the game can play."""
    playable = [
        row for row in sets if row["width"] == row["height"] and _colours(row) <= MAX_SYMBOLS
    ]
    if not playable:
        raise InputError(
            f"GNOME Tetravex plays only square sets with up to {MAX_SYMBOLS} symbols, "
            "and none was selected; choose one with --id"
        )
    row, side = playable[0], playable[0]["width"]
    if len(sets) > 1:
        log.info("a saved game holds one set: this is %s; choose another with --id", row["id"])
    tiles = []
    for index, symbols in enumerate(row["tiles"]):
        # The tray lies to the right of the board, and its columns count on from the board's.
        y, x = divmod(index, side)
        home_y, home_x = divmod(row["solution"].index(index), side)
        tiles.append(str((side + x, y, *symbols, home_x, home_y)))
    game = f"{side}, {max(2, _colours(row))}, 0.0, [{', '.join(tiles)}], 0, []"
    return f"@m(yyda(yyyyyyyy)ua(yyyyu)) ({game})\n"


def _colours(row: Row) -> int:
    highest: int = max(map(max, row["tiles"]))
    return highest + 1
