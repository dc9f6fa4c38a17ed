"""Choosing the reader for someone else's file, and running it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pipeline.contract.attempts import with_attempts
from pipeline.contract.entry import (
    HOW_TO_CONVERT,
    NOT_READ,
    Broken,
    Conventions,
    Deferred,
    Entry,
    Item,
    Reader,
    ReadOptions,
    parsed,
)
from pipeline.contract.text_file import TextFile
from pipeline.core import parquet
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import Opened, Storage
from pipeline.importing import json_text, jsonl, sheet, source_code, tree, xml_tree
from pipeline.importing.rows import name_of, read_row
from pipeline.puzzles import all_puzzles, puzzle_of_word

_LEVELS_SURVEYED = 200
_MANY_FAULTS = 20
"""A file with this many faults and no sound level gets one error for all."""


def readers() -> list[Reader]:
    own = [reader for puzzle in all_puzzles() for reader in puzzle.reading.readers]
    return sorted([jsonl.READER, sheet.READER, *own], key=lambda reader: reader.rank)


def format_names() -> list[str]:
    return ["json", "xml", *(name for reader in readers() for name in reader.formats)]


def items_of(opened: Opened, options: ReadOptions) -> Iterator[Item]:
    return _refusing_unknown_layout(
        _by_one_convention(_read(opened, options), options), opened.name
    )


def _by_one_convention(items: Iterator[Item], options: ReadOptions) -> Iterator[Item]:
    """Read the first levels alone, and then read every level by what most of them show."""

    def settled(shown: Sequence[Any]) -> Any:
        votes = Counter(each for each in shown if each is not None)
        return next((value for value, count in votes.items() if 2 * count > votes.total()), None)

    first = list(islice(items, _LEVELS_SURVEYED))
    read = list(map(parsed, first))
    shown = [each.shown for each in read if isinstance(each, Entry)]
    fits = Counter(choice for each in read if isinstance(each, Broken) for choice in each.choices)
    best = tuple(choice for choice, count in fits.items() if count == max(fits.values()))
    conventions = Conventions(*map(settled, zip(*shown, strict=True)))._replace(choices=best)
    options = replace(options, conventions=conventions)
    for item in chain(first, items):
        if isinstance(item, Deferred):
            item = item._replace(arguments=(*item.arguments[:-1], options))
        yield item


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
    if len(faults) >= _MANY_FAULTS or (need_one_option and len(faults) > 1):
        cause = (
            f"no level could be read, for {len(faults):,} faults. The first: {first.error.cause}"
        )
        is_enough = need_one_option or first.error.fix == HOW_TO_CONVERT
        fix = first.error.fix if is_enough else f"{first.error.fix}. Or {HOW_TO_CONVERT}"
        raise InputError(cause, fix, first.where)
    yield from faults


def _read(opened: Opened, options: ReadOptions) -> Iterator[Item]:
    (storage, file, text), form = opened, options.format
    if storage is Storage.PARQUET:
        rows = enumerate(parquet.read_rows(Path(file)), 1)
        return _deferred(
            with_attempts([(Where(file, at, name_of(x)), x) for at, x in rows]), options
        )
    if form == "json" or (form is None and json_text.recognise(text)):
        return _deferred(tree.levels_in(json_text.load(file, text), Where(file), options), options)
    if form == "xml" or (form is None and xml_tree.recognise(text)):
        return _deferred(tree.levels_in(xml_tree.load(file, text), Where(file), options), options)
    if is_code := not (form or options.columns.order) and source_code.recognise(file, text):
        found, faults = source_code.load(file, text, options)
        if found or faults:
            return chain(_deferred(found, options), faults)
    remark = ": no level is among this program's literals" if is_code else ""
    return _read_lines(TextFile(file, text, puzzle_of_word), options, remark)


def _deferred(rows: Sequence[tuple[Where, Any]], options: ReadOptions) -> Iterator[Item]:
    return (Deferred(where, read_row, (row, options)) for where, row in rows)


def _read_lines(file: TextFile, options: ReadOptions, remark: str) -> Iterator[Item]:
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
    elif fault := file.overlong_line():
        raise fault
    elif any(line.text.strip() for line in file.head):
        cause = f"no level is in the format {options.format}" if options.format else NOT_READ
        raise InputError(cause + remark, HOW_TO_CONVERT, file.name)


def _unread_lines(file: TextFile, before: int | None = None) -> list[Broken]:
    """Report the lines that no reader has used, so that none is dropped silently."""
    return [Broken(error.where or Where(file.name), error) for error in file.unread(before)]
