"""A Tetravex set as a file gives it."""

from dataclasses import dataclass, field

from pipeline.contract.entry import Entry
from pipeline.puzzles.tetravex.model import TileSet
from pipeline.puzzles.tetravex.record import SetRecord


@dataclass(frozen=True, kw_only=True)
class SetEntry(Entry):
    kind = "tetravex"
    level: TileSet
    claims: SetRecord = field(default_factory=SetRecord.from_claims)
    sides: str | None = None
    """The order in which the file was taken to list a tile's sides, unless the format fixes it."""
    assumes_sides: bool = False
    """Whether that order is only the layout's usual one, which no option has confirmed."""
