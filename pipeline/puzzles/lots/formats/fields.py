"""A lot in named fields: an object in JSON, a row of a table."""

from pipeline.core.entries import ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.record import Json, read_field
from pipeline.core.text import quoted
from pipeline.puzzles.lots.formats.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.formats.spelling import PAR_HEADINGS
from pipeline.puzzles.lots.grid import split_board
from pipeline.puzzles.lots.record import LotRecord, VehicleRecord

HEADINGS = {
    "board": (
        "board",
        "(board|grid|layout)(?!.*(size|width|height|id|name)$).*",
        *("lot", "puzzle", "position"),
    ),
    "par": PAR_HEADINGS,
    "states": ("states|statecount|numstates|clustersize",),
}


def read(where: Where, values: Json, options: ReadOptions) -> LotEntry:
    board = values.get("board")
    if not isinstance(board, str) or not board:
        raise InputError(f"board is {quoted(board)}", "write the cells as text, row by row")
    size = read_field(LotRecord, values, "width"), read_field(LotRecord, values, "height")
    rows = split_board(board, *(size if any(size) else options.size or ()))
    is_ours = "id" in values and "A" in board
    return lot_entry(where, rows, "A" if is_ours else options.red)


def of_entry(entry: LotEntry) -> Json:
    lot = entry.level
    vehicles = [VehicleRecord.of(vehicle) for vehicle in lot.vehicles]
    return {"board": lot.board, **lot.size._asdict(), "vehicles": vehicles, "tags": []}
