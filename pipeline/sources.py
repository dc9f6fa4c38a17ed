"""Turning a source, which is whatever the user names, into levels or a pack.

Our own files go to `pack`, and all others to `importing`.
"""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from pipeline.contract.entry import Broken, Entry, Item, ReadOptions, entry_or_broken, parsed
from pipeline.contract.record import Json
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import InMemory, Opened, Source, is_on_disk, name_of, open_source
from pipeline.core.text import STDIN
from pipeline.importing import files
from pipeline.importing.rows import read_row
from pipeline.importing.walking import is_level_folder, level_files
from pipeline.pack.answers import with_levels
from pipeline.pack.check import items_of
from pipeline.pack.decode import Stored, answers_by_id, decode
from pipeline.pack.ledger import ledger_within, read_ledger
from pipeline.pack.model import Pack
from pipeline.pack.places import is_place
from pipeline.pack.publish import folder_of
from pipeline.pack.read import load
from pipeline.puzzles import all_puzzles, puzzle_of_word

UNREADABLE = "unreadable"
"""The status of a whole file that cannot be used."""
ARGUMENT = Where("board")
"""The location of a level that was typed on the command line."""
_TITLE_ABOVE_JSON = re.compile(r'\A(?:[^\n{\["]*+\n){1,20}(?= *\{ *(\n|"))')


def open_pack(source: Source | Path) -> Pack:
    """Open a catalogue or any export of one, or raise an InputError at its first fault."""
    return load(open_stored(source))


def open_stored(source: Source | Path) -> Stored:
    source = str(source) if isinstance(source, Path) else source
    _check_exists(source)
    if (stored := decode(_open(source))) is None:
        cause = "these levels have no ids and tiers of ours"
        raise InputError(cause, "give a catalogue or an export of one", name_of(source))
    return stored


def _check_exists(source: Source) -> None:
    if isinstance(source, str) and source != STDIN and not os.path.lexists(source):
        fix = "check the path, or make one with `levelsmith build`"
        raise InputError("no such catalogue or file", fix, source)


def read_source(source: Source, options: ReadOptions) -> Iterator[Entry | Broken]:
    """Read the levels of a file, a folder or `-`. A file with none is an InputError."""
    return (parsed(item) for file in _files_of(source) for item in _items_of(file, options))


def pack_or_entries(source: Source, options: ReadOptions) -> Pack | Iterator[Entry | Broken]:
    """Open the source as a pack if it is one, with whole rows, and otherwise read its levels."""
    if isinstance(source, str) and (is_spelt_out(source) or _files_of(source) != [source]):
        return read_source(source, options)
    _check_exists(source)
    stored = decode(opened := _open(source))
    if stored and stored.has_whole_rows():
        return load(stored)
    return map(parsed, items_of(stored, False) if stored else files.items_of(opened, options))


def read_sources(
    sources: Sequence[Source], options: ReadOptions, for_audit: bool = False
) -> Iterator[Item]:
    """Read several sources, going on past any that cannot be read.

    Levels may be yielded unparsed, as `Deferred`, so that workers can parse them.
    """
    for source in chain.from_iterable(map(_files_of, sources)):
        try:
            yield from _items_of(source, options, for_audit)
        except InputError as error:
            file = "" if isinstance(source, InputError) else name_of(source)
            yield Broken(error.where or Where(file), error, UNREADABLE)


def dropped_rows(source: Source) -> Iterator[tuple[str, Json]]:
    """Yield the kind and the row of each level that a pack among a source's files has dropped."""
    for file in _files_of(source):
        if isinstance(file, InputError) or not (isinstance(file, InMemory) or is_on_disk(file)):
            continue  # A pipe cannot be read a second time.
        folder = folder_of(Path(file)) if isinstance(file, str) else None
        if stored := decode(_open(str(folder) if folder else file)):
            ledger = read_ledger(folder, stored.about) if folder else None
            dropped = (ledger or ledger_within(stored.about, stored.name, None)).dropped
            yield from ((kind, row) for kind, rows in dropped.items() for row in rows)


def _files_of(source: Source) -> Sequence[Source | InputError]:
    is_folder = isinstance(source, str) and source != STDIN and is_level_folder(source)
    return level_files(Path(name_of(source))) if is_folder else [source]


def _items_of(
    source: Source | InputError, options: ReadOptions, for_audit: bool = False
) -> Iterator[Item]:
    if isinstance(source, InputError):
        raise source
    if isinstance(source, str) and is_spelt_out(source):
        return iter([entry_or_broken(ARGUMENT, read_row, source, options)])
    opened = _open(source)
    if options.catalogue and (answers := answers_by_id(opened)):
        return with_levels(answers, open_pack(options.catalogue), str(options.catalogue))
    stored = decode(opened)
    return items_of(stored, for_audit) if stored else files.items_of(opened, options)


def _open(source: Source) -> Opened:
    """Open a source, and blank out any title above its JSON, keeping the line numbers."""
    opened = open_source(source)
    if not (title := _TITLE_ABOVE_JSON.match(opened.text)):
        return opened
    lines = TextFile(opened.name, title[0], puzzle_of_word)
    for line in lines:
        lines.pass_title(line)
    for fault in lines.unread():
        raise fault
    return opened._replace(text="\n" * title[0].count("\n") + opened.text[title.end() :])


def is_spelt_out(text: str) -> bool:
    """Whether the text is itself a level, such as a board, and not the name of a file."""
    has_suffix = re.search(r"\.(txt|csv|tsv|json[l5c]?|xml|parquet|[jt]s|py)$", text, re.IGNORECASE)
    is_path = text == STDIN or os.path.lexists(text) or has_suffix
    return not is_path and puzzle_of_word(text) is not None


def is_id(text: str) -> bool:
    prefixes = tuple(puzzle.id_prefix for puzzle in all_puzzles())
    return text.startswith(prefixes) and not os.path.lexists(text)


def names_level(text: str) -> bool:
    """Whether the text is an id or a place, such as `hard:3`, to be looked up in a catalogue."""
    return is_id(text) or is_place(text)
