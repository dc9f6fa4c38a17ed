"""Opening a pack: a catalogue or any export of one, with its tiers, solutions and theme."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.values import Band
from pipeline.importing import json_text
from pipeline.pack.model import Catalogue
from pipeline.pack.read import catalogue_of, load_catalogue
from pipeline.pack.write.sections import Document, LevelList, PackedRows
from pipeline.puzzles import kinds, puzzle_of
from pipeline.sources.levels import read_opened
from pipeline.sources.opening import Storage, open_source


def open_pack(path: Path) -> Catalogue:
    """Open a pack. Unlike an audit, this raises an InputError at the first malformed level."""
    if not path.exists():
        raise InputError("no such catalogue", "make one with `levelsmith build`", path)
    # A pack that arrives through a pipe is taken to be a JSON export.
    opened, file = open_source(path, None if path.is_file() else "json"), str(path)
    match opened.storage:
        case Storage.FOLDER:
            return load_catalogue(path)
        case Storage.PARQUET:
            from pipeline.importing import parquet_file

            # The file holds one puzzle, but its export has an empty list for each of the others.
            empty = [LevelList([], puzzle_of(kind)) for kind in kinds()]
            return catalogue_of(Document([*empty, parquet_file.load(path)], {}), file)
        case Storage.JSON:
            return catalogue_of(json_text.load(file, opened.text), file)
        case Storage.OTHER_TEXT:
            return pack_of(read_opened(opened, ReadOptions()), file)


def is_published(entry: Entry | Broken) -> bool:
    """Whether a level has an id, a tier and a number, as only the levels of a pack do."""
    return isinstance(entry, Entry) and all(key in entry.claims for key in ("id", "tier", "number"))


def pack_of(entries: Iterable[Entry | Broken], file: str) -> Catalogue:
    """Assemble a pack from the levels of a JSON Lines or CSV export, which lists no tiers."""
    rows = {kind: PackedRows() for kind in kinds()}
    bands: dict[str, dict[str, Band]] = {kind: {} for kind in kinds()}
    revisions: dict[str, int] = {}
    lacking_bands = set()
    for entry in entries:
        if isinstance(entry, Broken):
            raise entry.raised()
        if entry.faults or not is_published(entry):
            cause = entry.faults[0].message if entry.faults else "this level has no tier and number"
            raise InputError(cause, "give a catalogue or an export of one", entry.where)
        kind, claims = entry.kind, entry.claims
        rows[kind].append(
            (entry.where, puzzle_of(kind).reading.fields_of(entry) | claims.as_json())
        )
        revisions[kind] = min(entry.revision, revisions.get(kind, entry.revision))
        if entry.band:
            bands[kind][claims.tier] = entry.band
        else:
            lacking_bands.add(kind)
    lists = [
        LevelList(
            rows[kind],
            puzzle_of(kind),
            None if kind in lacking_bands else bands[kind],
            revisions.get(kind),
        )
        for kind in kinds()
    ]
    return catalogue_of(Document(lists, {}), file)
