"""Opening a catalogue folder, one of its Parquet files, or a JSON export."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from pipeline.catalogue.arrow import SCHEMAS, read_levels, to_table
from pipeline.catalogue.model import LEVELS, MANIFEST, Catalogue
from pipeline.errors import InputError
from pipeline.fingerprint import digest
from pipeline.formats import json_export, records
from pipeline.formats.entries import Broken, Entry, LotEntry, ReadOptions, SetEntry, Where
from pipeline.formats.json_export import FORMAT, KINDS, Document
from pipeline.formats.reading import is_catalogue_data
from pipeline.formats.text import chunks_of, read_text
from pipeline.puzzle import UNBOUNDED, Row
from pipeline.tetravex.model import MAX_SYMBOLS, SIDE_NAMES
from pipeline.tetravex.reasoning import RULES

_MAX_NUMBER = 10**9
_MAX_MANIFEST = 1 << 24


def read_manifest(folder: Path) -> Row:
    path = folder / MANIFEST
    if not path.exists():
        raise InputError(
            f"{folder}: this is not a catalogue, as it has no {MANIFEST}; "
            "name the files to read, or make one with `levelsmith build`"
        )
    try:
        manifest = json.loads(read_text(path, _MAX_MANIFEST))
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(
            f"{path}: this is damaged, or not a levelsmith manifest; restore or move it"
        )
    records.check_version(manifest.get("version"), path)
    return manifest


def stored_entries(path: Path, options: ReadOptions) -> Iterator[Entry]:
    """For an audit, which goes on past faults: the Parquet rows, then whatever disagrees."""
    if not path.is_dir():
        yield from json_export.entries(_read_parquet([path]), options)
        return
    manifest, stored = read_manifest(path), _read_folder(path)
    yield from json_export.entries(stored, options)
    stored_digest = _digest(stored)
    if stored_digest != manifest.get("digest"):
        cause = "the Parquet rows do not have this digest; restore them, or build again"
        yield Broken(Where(str(path / MANIFEST)), cause, "wrong_digest")
    exported = json_export.load(str(path / LEVELS), chunks_of(path / LEVELS))
    if _digest(exported) != stored_digest:
        # An edited level is audited as well, so that the report says what is wrong with it.
        known = {repr(row) for levels in stored.levels.values() for _, row in levels}
        edited = {
            kind: [(where, row) for where, row in levels if repr(row) not in known]
            for kind, levels in exported.levels.items()
        }
        yield from json_export.entries(exported._replace(levels=edited), options)
        cause = "its levels differ from the Parquet rows; restore it, or build again"
        yield Broken(Where(str(path / LEVELS)), cause, "wrong_digest")


def load_catalogue(path: Path) -> Catalogue:
    """For everything but an audit: whole and well formed, or an InputError."""
    origin: Row = {}
    if not path.exists():
        raise InputError(f"{path}: no such catalogue; make one with `levelsmith build`")
    if path.is_dir():
        origin, document = read_manifest(path), _read_folder(path)
        if _digest(document) != origin.get("digest"):
            raise InputError(
                f"{path}: the rows do not have the manifest's digest; run `levelsmith audit {path}`"
            )
    elif is_catalogue_data(path):
        document = _read_parquet([path])
    else:
        document = json_export.load(str(path), chunks_of(path))
    rows = {kind: _checked(path, kind, document) for kind in KINDS}
    if not any(rows.values()):
        raise InputError(f"{path}: there are no levels in it; give a catalogue or a JSON export")
    bands = {kind: document.bands.get(kind) or _guess_bands(kind, rows[kind]) for kind in KINDS}
    return Catalogue(rows, bands, origin)


def _read_folder(folder: Path) -> Document:
    return _read_parquet([folder / f"{kind}.parquet" for kind in KINDS])


def _read_parquet(paths: list[Path]) -> Document:
    document = Document({}, {})
    for path in paths:
        kind, rows, bands = read_levels(path)
        document.levels[kind] = [
            (Where(str(path), number, records.name_of(row)), row)
            for number, row in enumerate(rows, 1)
        ]
        if bands is not None:
            document.bands[kind] = bands
    return document


def _digest(document: Document) -> str | None:
    try:
        return digest(
            {kind: [row for _, row in levels] for kind, levels in document.levels.items()}
        )
    except TypeError:  # A column of a type that we never write.
        return None


def _checked(path: Path, kind: str, document: Document) -> list[Row]:
    """The rows with just the schema's fields, once each has been read as a level."""
    levels, bands = document.levels.get(kind, []), document.bands.get(kind)
    entries = json_export.entries(Document({kind: levels}, document.bands), ReadOptions())
    for (where, row), entry in zip(levels, entries, strict=True):
        if isinstance(entry, Broken):
            raise InputError(f"{where}: {entry.cause}")
        for name in SCHEMAS[kind].names:
            if row.get(name) is None:
                raise InputError(f"{where}: {name} is missing; give a whole export or a catalogue")
        if (bands is not None and row["tier"] not in bands) or not _is_playable(row, entry):
            raise InputError(f"{where}: a field of the level is damaged; restore the file")
    try:
        rows: list[Row] = to_table([row for _, row in levels], SCHEMAS[kind]).to_pylist()
    except (pa.ArrowException, ValueError, TypeError) as error:
        raise InputError(f"{path}: a field has the wrong type ({error}); export it again") from None
    return rows


def _is_playable(row: Row, entry: LotEntry | SetEntry) -> bool:
    """Enough for drawing and exporting to rely on. Whether it is right is the audit's question."""
    if type(row["number"]) is not int or not 0 < row["number"] < _MAX_NUMBER:
        return False
    if isinstance(entry, LotEntry):
        lot = entry.level
        lists = row["solution"], row["tags"]
        return (
            (row["board"], row["width"], row["height"]) == (lot.board, lot.width, lot.height)
            and lot.red.label == "A"
            and all(isinstance(each, list) and {*map(type, each)} <= {str} for each in lists)
        )
    cells = range(len(entry.level.tiles))
    return (
        sorted(filter(lambda index: type(index) is int, row["solution"])) == list(cells)
        and row["grade"] in records.STANDARD["tetravex"]
        and row["symbols"] <= MAX_SYMBOLS
        and isinstance(row["hints"], list)
        and all(_is_hint(hint, cells) for hint in row["hints"])
    )


def _is_hint(hint: Any, cells: range) -> bool:
    try:
        return (
            hint["rule"] in RULES
            and hint["side"] in (None, *SIDE_NAMES)
            and all(
                index in cells for index in [hint["tiles"][0], *hint["tiles"], hint["cell"] or 0]
            )
        )
    except (TypeError, LookupError):
        return False


def _guess_bands(kind: str, rows: list[Row]) -> dict[str, tuple[int, int]]:
    standard = records.STANDARD[kind]
    return {
        row["tier"]: standard.get(row.get("grade") or row["tier"], (0, UNBOUNDED)) for row in rows
    }
