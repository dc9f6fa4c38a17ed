"""Lots whose exit is not on the right. They are turned for solving, and turned back for answers."""

from collections.abc import Sequence

from pipeline.puzzles.lots.model import Lot, Move

SIDES = ("right", "top", "left", "bottom")
"""By the quarter turns, clockwise, that bring the side to the right."""

_REVERSED = {"right": (), "top": (True,), "left": (True, False), "bottom": (False,)}
"""For each exit, whether flat vehicles (True) or upright ones swap plus and minus, once turned."""


def turned_rows(rows: Sequence[Sequence[str]], exit: str, back: bool = False) -> list[list[str]]:
    turned = [list(row) for row in rows]
    quarters = SIDES.index(exit)
    for _ in range(-quarters % 4 if back else quarters):
        turned = [list(column) for column in zip(*reversed(turned), strict=True)]
    return turned


def turned_move(lot: Lot, exit: str, move: Move) -> Move:
    """`lot` is the turned one. `b+1` means `B+1`, unless there is a vehicle b."""
    if exit == "right":
        return move
    lies_flat = {vehicle.label: vehicle.horizontal for vehicle in lot.vehicles}
    if lies_flat.get(move.label, lies_flat.get(move.label.upper())) in _REVERSED[exit]:
        return move._replace(distance=-move.distance)
    return move
