"""From a path to its levels: recognise the format, and stream the file through its reader."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from pipeline.errors import InputError
from pipeline.formats import (
    amsterdam,
    grids,
    jams,
    json_export,
    jsonl,
    lines,
    sheet,
    side_exit,
    tiles,
)
from pipeline.formats.entries import Broken, Entry, ReadOptions, Where
from pipeline.formats.text import MAX_LINE, STDIN, Line, chunks_of, display_name, lines_of


class LineFormat(Protocol):
    def recognise(self, head: list[Line]) -> bool: ...

    def read(self, file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]: ...


_BY_NAME: dict[str, LineFormat] = {
    "jsonl": jsonl,
    "amsterdam": amsterdam,
    "csv": sheet,
    "jams": jams,
    "lines": lines,
    **dict.fromkeys(tiles.USUAL_SIDES, tiles),
    "grid": grids,
}
_BY_CONTENT: list[LineFormat] = [jsonl, amsterdam, sheet, jams, lines, side_exit, tiles, grids]
"""The most particular first."""


def read_source(source: str, options: ReadOptions) -> Iterator[Entry]:
    """The levels of a file, a catalogue folder or `-`. Finding none at all is an InputError."""
    found = False
    for entry in _read(source, options):
        found = True
        yield entry
    if not found:
        raise InputError(
            f"{display_name(source)}: no level was found; if it has some, name its format with "
            "--format (docs/audit.md shows each)"
        )


def is_catalogue_data(source: str | Path) -> bool:
    """A folder or a Parquet file: what the catalogue's own reader must open."""
    path = Path(source)
    try:
        if source == STDIN or not path.is_file():
            return source != STDIN and path.is_dir()
        with path.open("rb") as file:
            return file.read(4) == b"PAR1"
    except OSError:
        return False


def _read(source: str, options: ReadOptions) -> Iterator[Entry]:
    if is_catalogue_data(source):
        from pipeline.catalogue.reader import stored_entries

        return stored_entries(Path(source), options)
    file, chunks = display_name(source), chunks_of(source)
    start = next(chunks)
    chunks = chain([start], chunks)
    if options.format == "json" or (options.format is None and json_export.recognise(start)):
        return json_export.entries(json_export.load(file, chunks), options)
    return _read_lines(file, chunks, options)


def _read_lines(file: str, chunks: Iterable[str], options: ReadOptions) -> Iterator[Entry]:
    too_long: deque[int] = deque()
    rest = lines_of(chunks, too_long.append)
    head = list(islice(rest, sheet.HEAD_LINES))
    while head and not any(line.text.strip() for line in head):
        head = list(islice(rest, sheet.HEAD_LINES))
    if options.format:
        reader = _BY_NAME.get(options.format)
    else:
        reader = next((each for each in _BY_CONTENT if each.recognise(head)), None)
    cause = f"the line is longer than the limit of {MAX_LINE:,} characters; split it"
    for entry in reader.read(file, chain(head, rest), options) if reader else ():
        while too_long and too_long[0] < (entry.where.line or 0):
            yield Broken(Where(file, too_long.popleft()), cause)
        yield entry
    yield from (Broken(Where(file, number), cause) for number in too_long)
