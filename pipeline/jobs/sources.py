"""From what a user names to its levels: choose the reader, and run it."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path

from pipeline.catalogue.reader import entries_in, folder_entries, is_parquet
from pipeline.core.entries import HEAD_LINES, Broken, Entry, Reader, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.text import STDIN, Line, display_name, lines_of, read_text
from pipeline.formats import json_export, jsonl, records, sheet
from pipeline.puzzles import all_puzzles

UNREADABLE = "unreadable"
"""The status of a whole file that cannot be used."""

ARGUMENT = Where("board")
"""The place of a level that was typed on the command line."""

MAX_LINE = 1_000_000


def readers() -> list[Reader]:
    own = [reader for puzzle in all_puzzles() for reader in puzzle.readers]
    return sorted([jsonl.READER, sheet.READER, *own], key=lambda reader: reader.rank)


def format_names() -> list[str]:
    return ["json", *(name for reader in readers() for name in reader.formats)]


def read_source(source: str, options: ReadOptions) -> Iterator[Entry | Broken]:
    """The levels of a file, a catalogue folder or `-`. Finding none at all is an InputError."""
    found = False
    for entry in _read(source, options):
        found = True
        yield entry
    if not found:
        raise InputError(
            "no level was found",
            "if it has some, name its format with --format (docs/audit.md shows each)",
            display_name(source),
        )


def read_sources(sources: Sequence[str], options: ReadOptions) -> Iterator[Entry | Broken]:
    """A file that cannot be read does not stop the next."""
    for source in sources:
        try:
            yield from read_source(source, options)
        except InputError as error:
            yield Broken(error.where or Where(display_name(source)), error, UNREADABLE)


def read_argument(text: str, options: ReadOptions) -> Iterator[Entry | Broken]:
    """The levels of a file, or the one level that `text` spells out."""
    has_suffix = re.search(r"\.(txt|csv|tsv|jsonl?|xml|parquet)$", text, re.IGNORECASE)
    if text != STDIN and not os.path.lexists(text) and not has_suffix:
        for puzzle in all_puzzles():
            if puzzle.spells_level and puzzle.spells_level("".join(text.split())):
                row = {puzzle.level_fields[0]: text}
                return iter([guarded(ARGUMENT, records.read_row, row, options, puzzle)])
    return read_sources([text], options)


def _read(source: str, options: ReadOptions) -> Iterator[Entry | Broken]:
    path, file = Path(source), display_name(source)
    if source != STDIN and os.path.isdir(path):  # noqa: PTH112 (it raises for no name)
        return folder_entries(path, options)
    if source != STDIN and is_parquet(path):
        from pipeline.formats import parquet

        return entries_in([parquet.load(path)], options)
    text = read_text(source)
    is_json = options.format is None and json_export.recognise(text[: 1 << 16])
    if is_json or options.format == "json":
        return entries_in(json_export.load(file, text), options)
    return _read_lines(file, text, options)


def _read_lines(file: str, text: str, options: ReadOptions) -> Iterator[Entry | Broken]:
    too_long: deque[int] = deque()

    def usable(lines: Iterable[Line]) -> Iterator[Line]:
        for line in dropwhile(lambda line: not line.text.strip(), lines):
            if len(line.text) > MAX_LINE:
                too_long.append(line.number)
            else:
                yield line

    rest = usable(lines_of(text))
    head = list(islice(rest, HEAD_LINES))
    if options.format:
        reader = next((each for each in readers() if options.format in each.formats), None)
    else:
        reader = next((each for each in readers() if each.recognise(head)), None)
    error = InputError(f"the line is longer than the limit of {MAX_LINE:,} characters", "split it")
    for entry in reader.read(file, chain(head, rest), options) if reader else ():
        while too_long and too_long[0] < (entry.where.line or 0):
            yield Broken(Where(file, too_long.popleft()), error)
        yield entry
    yield from (Broken(Where(file, number), error) for number in too_long)
