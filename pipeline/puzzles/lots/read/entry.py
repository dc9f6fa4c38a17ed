"""A lot as a file gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.contract.entry import Entry
from pipeline.core.errors import Where
from pipeline.puzzles.lots.grid import Grid, rival_red, to_grid, to_lot
from pipeline.puzzles.lots.model import WALL, Lot, Move
from pipeline.puzzles.lots.read.turning import turned_move
from pipeline.puzzles.lots.record import LotRecord


@dataclass(frozen=True, kw_only=True)
class LotEntry(Entry):
    kind = "lots"
    level: Lot
    claims: LotRecord
    grid: Grid
    """The file's own labels, for the referee to parse in its own way."""
    exit: str = "right"
    """Where the file has it. `level` and `grid` are turned to have it on the right."""
    file_labels: Mapping[str, str] = field(default_factory=dict)
    """By their stand-ins, the labels that no grid can hold, such as `x` and `#`."""

    def turned(self, move: Move) -> Move:
        """A move in the file's labels and directions as one in ours, or the other way round."""
        if move.label in self.file_labels:
            distance = turned_move(self.level, self.exit, move).distance
            return Move(self.file_labels[move.label], distance)
        stand_ins = {label: stand_in for stand_in, label in self.file_labels.items()}
        ours = Move(stand_ins.get(move.label, move.label), move.distance)
        return turned_move(self.level, self.exit, ours)

    def all_turned(self, moves: list[Move]) -> list[Move]:
        if self.exit == "right" and not self.file_labels:
            return moves
        return list(map(self.turned, moves))


def lot_entry(
    where: Where,
    rows: Sequence[Sequence[str]],
    red: str | None,
    notes: Sequence[str] = (),
    **claims: int | None,
) -> LotEntry:
    """From rows of letters, with the exit on the right."""
    if red == WALL:  # Then x is no wall, and takes the label that it has in other files.
        rows, red = [["X" if label == WALL else label for label in row] for row in rows], "X"
    grid = to_grid(rows)
    lot = to_lot(grid, red)
    if red is None and (rival := rival_red(lot)):
        notes = [
            *notes,
            f"{lot.red.label} is taken to be red; {rival} could be too (--red {rival})",
        ]
    return LotEntry(
        where=where,
        level=lot,
        grid=grid,
        claims=LotRecord.from_claims(**claims),
        notes=tuple(notes),
    )
