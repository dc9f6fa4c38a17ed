"""Reading the levels of a source: choosing the reader for it, and running that reader."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.contract.entry import (
    HOW_TO_CONVERT,
    Broken,
    Entry,
    Item,
    Reader,
    ReadOptions,
    entry_or_broken,
    parsed,
)
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import InputError, Where
from pipeline.core.text import STDIN, display_name, is_comment, quoted
from pipeline.importing import json_text, jsonl, sheet, source_code, tree, xml_tree
from pipeline.importing.rows import puzzle_of_word, read_row
from pipeline.pack.places import is_place
from pipeline.pack.write.sections import Document, LevelList
from pipeline.puzzles import all_puzzles
from pipeline.sources.catalogue_folder import entries_in, folder_entries
from pipeline.sources.opening import OpenedSource, Storage, open_source
from pipeline.sources.walking import is_level_folder, level_files

UNREADABLE = "unreadable"
"""The status of a whole file that cannot be used."""

_UNKNOWN_LAYOUT_FAULTS = 20
"""A file with this many faults and no sound level is taken to be in an unknown layout."""

ARGUMENT = Where("board")
"""The place of a level that was typed on the command line."""


class InMemory(NamedTuple):
    """Levels that a program holds: anything that it could have saved as JSON."""

    value: object


Source = str | InMemory


def name_of(source: Source) -> str:
    return "<memory>" if isinstance(source, InMemory) else display_name(source)


def readers() -> list[Reader]:
    own = [reader for puzzle in all_puzzles() for reader in puzzle.reading.readers]
    return sorted([jsonl.READER, sheet.READER, *own], key=lambda reader: reader.rank)


def format_names() -> list[str]:
    return ["json", "xml", *(name for reader in readers() for name in reader.formats)]


def read_source(source: Source, options: ReadOptions) -> Iterator[Entry | Broken]:
    """Read the levels of a file, a folder or `-`. A file with none is an InputError."""
    return (parsed(item) for file in _files_of(source) for item in _items_of(file, options))


def read_opened(opened: OpenedSource, options: ReadOptions) -> Iterator[Entry | Broken]:
    """Do what `read_source` does, for a source that is already open."""
    return map(parsed, _refusing_unknown_layout(_items_in(opened, options), opened.name))


def _files_of(source: Source) -> Sequence[Source | InputError]:
    is_folder = isinstance(source, str) and source != STDIN and is_level_folder(source)
    return level_files(Path(name_of(source))) if is_folder else [source]


def _items_of(source: Source | InputError, options: ReadOptions) -> Iterator[Item]:
    if isinstance(source, InputError):
        raise source
    yield from _refusing_unknown_layout(_read(source, options), name_of(source))


def _refusing_unknown_layout(items: Iterator[Item], file: str) -> Iterator[Item]:
    """Pass a file's items on, or raise one error if its layout was not understood at all.

    One sound level shows that the layout is a known one, so later items are left unparsed.
    """
    faults: list[Broken] = []
    for entry in map(parsed, items):
        if isinstance(entry, Entry):
            yield from chain(faults, [entry], items)
            return
        faults.append(entry)
    if not faults:
        raise InputError("no level was found", "give a file that has some", file)
    first = faults[0]
    need_one_option = all(
        (each.status, each.error.fix) == ("ambiguous", first.error.fix) for each in faults
    )
    if len(faults) >= _UNKNOWN_LAYOUT_FAULTS or (need_one_option and len(faults) > 1):
        cause = (
            f"no level could be read, for {len(faults):,} faults. The first: {first.error.cause}"
        )
        is_enough = need_one_option or first.error.fix == HOW_TO_CONVERT
        fix = first.error.fix if is_enough else f"{first.error.fix}. Or {HOW_TO_CONVERT}"
        raise InputError(cause, fix, first.where)
    yield from faults


def read_sources(sources: Sequence[Source], options: ReadOptions) -> Iterator[Item]:
    """Read several sources, going on past any that cannot be read.

    Levels may be yielded unparsed, as `Deferred`, so that workers can parse them.
    """
    for source in chain.from_iterable(map(_files_of, sources)):
        try:
            yield from _items_of(source, options)
        except InputError as error:
            file = "" if isinstance(source, InputError) else name_of(source)
            yield Broken(error.where or Where(file), error, UNREADABLE)


def is_spelt_out(text: str) -> bool:
    """Whether the text is itself a level, such as a board, and not the name of a file."""
    has_suffix = re.search(r"\.(txt|csv|tsv|json[l5c]?|xml|parquet|[jt]s|py)$", text, re.IGNORECASE)
    is_path = text == STDIN or os.path.lexists(text) or has_suffix
    return not is_path and _spells_level(text)


def is_id(text: str) -> bool:
    prefixes = tuple(puzzle.id_prefix for puzzle in all_puzzles())
    return text.startswith(prefixes) and not os.path.lexists(text)


def names_level(text: str) -> bool:
    """Whether the text is an id or a place, such as `hard:3`, to be looked up in a catalogue."""
    return is_id(text) or is_place(text)


def _json_of(value: object) -> str:
    """Write levels as JSON, a list item to a line, so that a verdict's line numbers the item."""

    def plain(item: Any) -> Any:
        if not hasattr(item, "tolist"):  # NumPy's arrays and numbers have this method.
            raise TypeError(f"{type(item).__name__} is no part of a level")
        return item.tolist()

    try:
        if isinstance(value, list):
            return "[" + ",\n".join(json.dumps(item, default=plain) for item in value) + "]"
        return json.dumps(value, default=plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(str(error), "give levels as an export has them", "<memory>") from None


def _read(source: Source, options: ReadOptions) -> Iterator[Item]:
    file = name_of(source)
    if isinstance(source, InMemory):
        return entries_in(json_text.load(file, _json_of(source.value), options), file, options)
    if is_spelt_out(source):
        return iter([entry_or_broken(ARGUMENT, read_row, source, options)])
    return _items_in(open_source(source, options.format), options)


def _items_in(opened: OpenedSource, options: ReadOptions) -> Iterator[Item]:
    storage, path, file, text = opened
    if storage is Storage.FOLDER:
        return folder_entries(path, options)
    if storage is Storage.PARQUET:
        from pipeline.importing import parquet_file

        return entries_in(Document([parquet_file.load(path)], {}), file, options)
    if storage is Storage.JSON:
        return _read_json(file, text, options)
    if options.format == "xml" or (options.format is None and xml_tree.recognise(text)):
        levels = tree.levels_in(xml_tree.load(file, text), Where(file), options)
        return entries_in(Document([LevelList(levels)], {}), file, options)
    if not (options.format or options.columns.order) and source_code.recognise(file, text):
        found, faults = source_code.load(file, text, options)
        if found.rows or faults:
            return chain(entries_in(Document([found], {}), file, options), faults)
    return _read_lines(TextFile(file, text, _spells_level), options)


def _spells_level(word: str) -> bool:
    return puzzle_of_word(word) is not None


def _read_json(file: str, text: str, options: ReadOptions) -> Iterator[Item]:
    title = TextFile(file, json_text.title_of(text), _spells_level)
    for line in title:
        title.pass_title(line)
    yield from _unread_lines(title)
    yield from entries_in(json_text.load(file, text, options), file, options)


def _read_lines(file: TextFile, options: ReadOptions) -> Iterator[Item]:
    if options.format:
        reader = next((each for each in readers() if options.format in each.formats), None)
    else:
        reader = next((each for each in readers() if each.recognise(file.head, options)), None)
    found = False
    for entry in reader.read(file, options) if reader else ():
        found = True
        yield from _unread_lines(file, entry.where.line or 0)
        yield entry
    if found:
        yield from _unread_lines(file)
    elif lines := [line.text.strip() for line in file.head if line.text.strip()]:
        begins = next((text for text in lines if not is_comment(text)), lines[0])
        cause = f"no level was found in text that begins {quoted(begins)}"
        fix = f"leave out --format, or {HOW_TO_CONVERT}" if options.format else HOW_TO_CONVERT
        raise InputError(cause, fix, file.name)


def _unread_lines(file: TextFile, before: int | None = None) -> list[Broken]:
    """Report the lines that no reader has used, so that none is dropped silently."""
    return [Broken(error.where or Where(file.name), error) for error in file.unread(before)]
