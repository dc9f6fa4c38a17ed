"""A Tetravex set in named fields: an object in JSON, a row of a table."""

from pipeline.contract.record import Json, read_field
from pipeline.core.errors import InputError, Where
from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.model import TileSet
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.record import SetRecord


def read(where: Where, values: Json) -> SetEntry:
    width, height, tiles, symbols = (
        read_field(SetRecord, values, name) for name in ("width", "height", "tiles", "symbols")
    )
    if width is None or height is None:
        raise InputError("the set has no width or no height", "add them")
    for tile in tiles:
        if symbols is not None and max(tile) >= symbols:
            raise InputError(f"the tile {list(tile)} has a symbol out of range", "count from 0")
    return SetEntry(where=where, level=TileSet.of(width, height, tiles))


def of_entry(entry: SetEntry) -> Json:
    fields = {"tiles": entry.level.tiles, **entry.level.size._asdict()}
    if "hints" not in entry.claims:
        solution = entry.claims.solution if "solution" in entry.claims else ()
        return fields | explain(entry.level, solution).as_json()
    return fields
