"""A lot as a file gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.contract.entry import Entry
from pipeline.core.errors import Where
from pipeline.puzzles.lots.grid import Grid, to_grid, to_lot
from pipeline.puzzles.lots.model import EMPTY, WALL, Lot, Move
from pipeline.puzzles.lots.read.turning import turned_move, turned_rows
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

    @property
    def red_label(self) -> str:
        """The red car's label in the file."""
        return self.file_labels.get(self.level.red.label, self.level.red.label)

    def turned(self, move: Move) -> Move:
        """A move in the file's labels and directions as one in ours, or the other way round."""
        if move.label in self.file_labels:
            distance = turned_move(self.level, self.exit, move).distance
            return Move(self.file_labels[move.label], distance)
        stand_ins = {label: stand_in for stand_in, label in self.file_labels.items()}
        ours = Move(stand_ins.get(move.label, move.label), move.distance)
        return turned_move(self.level, self.exit, ours)

    def board_in_file(self, lot: Lot) -> str | list[list[str]]:
        """A position of this lot in the file's labels and directions, as `solve` would read it."""
        spelt = dict(self.file_labels)
        if spelt or not any(each.label.isupper() for each in lot.vehicles):
            spelt = {WALL: "#", EMPTY: "."} | spelt  # Here x and o could be vehicles.
        rows = [
            [spelt.get(x, x) for x in row] for row in turned_rows(lot.rows, self.exit, back=True)
        ]
        if any(len(label) > 1 for row in rows for label in row):
            return rows
        return ("" if lot.width == lot.height else "/").join(map("".join, rows))

    def all_turned(self, moves: list[Move]) -> list[Move]:
        if self.exit == "right" and not self.file_labels:
            return moves
        return list(map(self.turned, moves))


def lot_entry(where: Where, rows: Sequence[Sequence[str]], red: str) -> LotEntry:
    """A lot that leaves nothing open: its red car is known, and its exit is on the right."""
    grid = to_grid(rows)
    return LotEntry(where=where, level=to_lot(grid, red), grid=grid, claims=LotRecord.from_claims())
