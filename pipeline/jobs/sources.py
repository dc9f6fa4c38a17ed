"""From what a user names to its levels: choose the reader, and run it."""

import json
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any, NamedTuple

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


class InMemory(NamedTuple):
    """Levels that a program holds: anything that it could have saved as JSON."""

    value: object


Source = str | InMemory


def name_of(source: Source) -> str:
    return "<memory>" if isinstance(source, InMemory) else display_name(source)


def readers() -> list[Reader]:
    own = [reader for puzzle in all_puzzles() for reader in puzzle.readers]
    return sorted([jsonl.READER, sheet.READER, *own], key=lambda reader: reader.rank)


def format_names() -> list[str]:
    return ["json", *(name for reader in readers() for name in reader.formats)]


def read_source(source: Source, options: ReadOptions) -> Iterator[Entry | Broken]:
    """The levels of a file, a catalogue folder or `-`. Finding none at all is an InputError."""
    found = False
    for entry in _read(source, options):
        found = True
        yield entry
    if not found:
        raise InputError(
            "no level was found",
            "if it has some, name its format with --format (docs/audit.md shows each)",
            name_of(source),
        )


def read_sources(sources: Sequence[Source], options: ReadOptions) -> Iterator[Entry | Broken]:
    """A file that cannot be read does not stop the next."""
    for source in sources:
        try:
            yield from read_source(source, options)
        except InputError as error:
            yield Broken(error.where or Where(name_of(source)), error, UNREADABLE)


def is_spelt_out(text: str) -> bool:
    has_suffix = re.search(r"\.(txt|csv|tsv|jsonl?|xml|parquet)$", text, re.IGNORECASE)
    is_path = text == STDIN or os.path.lexists(text) or has_suffix
    return not is_path and records.puzzle_of_word(text) is not None


def is_id(text: str) -> bool:
    prefixes = tuple(puzzle.id_prefix for puzzle in all_puzzles())
    return text.startswith(prefixes) and not os.path.lexists(text)


def _json_of(value: object) -> str:
    """With a list's items on a line each, so that a verdict's line is the item's number."""

    def plain(item: Any) -> Any:
        if not hasattr(item, "tolist"):  # As NumPy's arrays and numbers have.
            raise TypeError(f"{type(item).__name__} is no part of a level")
        return item.tolist()

    try:
        if isinstance(value, list):
            return "[" + ",\n".join(json.dumps(item, default=plain) for item in value) + "]"
        return json.dumps(value, default=plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(str(error), "give levels as an export has them", "<memory>") from None


def _read(source: Source, options: ReadOptions) -> Iterator[Entry | Broken]:
    if isinstance(source, InMemory):
        return entries_in(json_export.load(name_of(source), _json_of(source.value)).lists, options)
    if is_spelt_out(source):
        return iter([guarded(ARGUMENT, records.read_row, source, options)])
    path, file = Path(source), display_name(source)
    if source != STDIN and os.path.isdir(path):  # noqa: PTH112 (it raises for no name)
        return folder_entries(path, options)
    if source != STDIN and is_parquet(path):
        from pipeline.formats import parquet

        return entries_in([parquet.load(path)], options)
    text = read_text(source)
    is_json = options.format is None and json_export.recognise(text[: 1 << 16])
    if is_json or options.format == "json":
        return entries_in(json_export.load(file, text).lists, options)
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
