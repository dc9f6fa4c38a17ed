"""Reading a Parquet file as a list of levels."""

from pathlib import Path

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.core.errors import Where
from pipeline.importing.attempts import with_attempts
from pipeline.importing.rows import name_of, puzzle_of_row
from pipeline.pack.write.parquet import iter_rows
from pipeline.pack.write.sections import (
    FORMAT,
    LevelList,
    PackedRows,
    check_version,
    read_bands,
    read_revision,
)


def load(path: Path, puzzle: AnyPuzzle | None = None) -> LevelList:
    rows, note = iter_rows(path, FORMAT)
    places = ((Where(str(path), at, name_of(row)), row) for at, row in enumerate(rows, 1))
    located = with_attempts(PackedRows(places))
    if not isinstance(note, dict):  # Another program has saved it, and dropped our note.
        return LevelList(located, puzzle)
    if puzzle is None and located:
        puzzle = puzzle_of_row(located[0][1])
    check_version(note.get("version"), str(path))
    bands = read_bands(puzzle, note.get("tiers"), str(path)) if puzzle else None
    return LevelList(located, puzzle, bands, read_revision(note, str(path)))
