"""What censuses have shown about minimal lots. The figures are in census_facts.toml."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.model import RED_ROW


class CensusFacts(NamedTuple):
    """Each list begins at a par or a number of vehicles of 1. The last two may stop early."""

    lots_by_par: Sequence[int] = ()
    most_vehicles: int = 0
    most_vehicles_by_par: Sequence[int] = ()
    highest_par_by_vehicles: Sequence[int] = ()

    @property
    def highest_par(self) -> int:
        """The highest par, or 0 if no minimal lot exists."""
        return len(self.lots_by_par)

    @property
    def absent_pars(self) -> tuple[int, ...]:
        """The pars below the highest that no lot has."""
        return tuple(par for par, lots in enumerate(self.lots_by_par, 1) if not lots)

    def lots_in(self, low: int, high: int) -> int:
        return sum(self.lots_by_par[low - 1 : high])


@cache
def all_facts() -> dict[Board, CensusFacts]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {
        Board(Size(*row.pop("size")), row.pop("walls")): CensusFacts(**row)
        for row in tomllib.loads(text)["board"]
    }


def facts_about(boards: Sequence[Board], minimal: bool) -> CensusFacts | None:
    """The facts that hold for these boards, which differ only in their exit rows.

    A census has its exit in the third row, and so also covers that board turned upside down.
    """
    size, walls, _ = boards[0]
    if walls and not minimal:
        return None  # A census counts no lot with an idle wall.
    if any(RED_ROW not in (each.exit_row, size.height - 1 - each.exit_row) for each in boards):
        return None
    return all_facts().get(Board(size, walls))
