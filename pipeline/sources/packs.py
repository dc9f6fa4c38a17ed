"""Opening a catalogue or any export of one, with its tiers, numbers, solutions and theme."""

import os
from collections.abc import Sequence
from pathlib import Path

from pipeline.catalogue.model import Catalogue
from pipeline.catalogue.reader import catalogue_of, is_parquet, load_catalogue
from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.text import read_text
from pipeline.formats.own.sections import Document, LevelList
from pipeline.formats.read import json_text
from pipeline.puzzles import all_puzzles
from pipeline.sources.levels import read_source


def open_pack(path: Path) -> Catalogue:
    is_text = os.path.isfile(path) and not is_parquet(path)  # noqa: PTH113 (no name makes it raise)
    if is_text and not json_text.recognise(read_text(path)):
        return pack_of(list(read_source(str(path), ReadOptions())), str(path))
    return load_catalogue(path)


def is_published(entry: Entry | Broken) -> bool:
    """Whether it has a place in a pack, as no level in another program's file has."""
    return isinstance(entry, Entry) and all(key in entry.claims for key in ("id", "tier", "number"))


def pack_of(entries: Sequence[Entry | Broken], file: str) -> Catalogue:
    """From JSON Lines or CSV, where each level stands alone."""
    sound = []
    for entry in entries:
        if isinstance(entry, Broken):
            raise entry.raised()
        if entry.faults or not is_published(entry):
            cause = entry.faults[0].message if entry.faults else "this level has no tier and number"
            raise InputError(cause, "give a catalogue or an export of one", entry.where)
        sound.append(entry)
    lists = []
    for puzzle in all_puzzles():
        own = [entry for entry in sound if entry.kind == puzzle.kind]
        rows = [
            (each.where, puzzle.reading.fields_of(each) | each.claims.as_json()) for each in own
        ]
        bands = {each.claims.tier: each.band for each in own if each.band}
        revision = min((each.revision for each in own), default=None)
        lists.append(LevelList(rows, puzzle, bands if all(x.band for x in own) else None, revision))
    return catalogue_of(Document(lists, {}), file)
