"""What every reader gives: levels, each with its place in the file and the file's claims."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pipeline.errors import AmbiguousError, InputError
from pipeline.lots.grid import Grid, to_grid, to_lot
from pipeline.lots.model import WALL, Lot
from pipeline.tetravex.model import TileSet

Band = tuple[int, int]


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say that a file does not."""

    format: str | None = None
    red: str | None = None
    sides: str | None = None
    size: tuple[int, int] | None = None


class Where(NamedTuple):
    file: str
    line: int | None = None
    """In Parquet, the row's number."""
    name: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place} ({self.name})" if self.name else place


class Claims(NamedTuple):
    par: int | None = None
    states: int | None = None
    solution: list[Any] | None = None
    id: str | None = None
    tier: str | None = None
    band: Band | None = None
    """The grades that the tier allows, where that is known."""
    grade: str | None = None
    vehicles: list[Any] | None = None


NO_CLAIMS = Claims()


class LotEntry(NamedTuple):
    where: Where
    level: Lot
    grid: Grid
    """The board as the file has it, for the referee to parse in its own way."""
    claims: Claims = NO_CLAIMS
    note: str = ""
    """Anything that had to be assumed."""


class SetEntry(NamedTuple):
    where: Where
    level: TileSet
    claims: Claims = NO_CLAIMS
    sides: str | None = None
    """The order in which the file was taken to list a tile's sides, unless the format fixes it."""


class Broken(NamedTuple):
    where: Where
    cause: str
    status: str = "invalid"


Entry = LotEntry | SetEntry | Broken


def lot_entry(
    where: Where,
    rows: Sequence[Sequence[str]],
    red: str | None,
    claims: Claims = NO_CLAIMS,
    note: str = "",
) -> LotEntry:
    if red == WALL:  # Then x is no wall, and takes the label that it has in other files.
        rows, red = [["X" if label == WALL else label for label in row] for row in rows], "X"
    grid = to_grid(rows)
    return LotEntry(where, to_lot(grid, red), grid, claims, note)


class LineError(InputError):
    """A fault at one line of a level that takes several."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def guarded(where: Where, read: Callable[..., Entry], *arguments: object) -> Entry:
    """Call `read(where, *arguments)`. One broken level must not stop the others."""
    try:
        return read(where, *arguments)
    except AmbiguousError as error:
        return Broken(where, str(error), "ambiguous")
    except LineError as error:
        return Broken(where._replace(line=error.line), str(error))
    except InputError as error:
        return Broken(where, str(error))
