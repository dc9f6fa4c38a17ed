"""Opening a catalogue folder, one of its Parquet files, or a JSON export."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.catalogue.model import LEVELS, MANIFEST, Catalogue
from pipeline.core.entries import Broken, Entry, ReadOptions, guarded
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import digest
from pipeline.core.record import Json
from pipeline.core.text import quoted, read_text
from pipeline.core.theme import Theme
from pipeline.core.values import Band
from pipeline.formats import json_export, records
from pipeline.formats.records import FORMAT, Document, Found, Section
from pipeline.puzzles import kinds, puzzle_of

_MAX_MANIFEST = 1 << 26


def is_parquet(path: Path) -> bool:
    try:
        if not path.is_file():  # Reading from a pipe would use up its first bytes.
            return False
        with path.open("rb") as file:
            return file.read(4) == b"PAR1"
    except OSError:
        return False


def read_manifest(folder: Path) -> Json:
    path = folder / MANIFEST
    if not path.exists():
        raise InputError(
            f"this is not a catalogue, as it has no {MANIFEST}",
            "name the files to read, or make one with `levelsmith build`",
            folder,
        )
    try:
        manifest = json.loads(read_text(path, _MAX_MANIFEST))
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(
            "this is damaged, or not a levelsmith manifest", "restore or move it", path
        )
    records.check_version(manifest.get("version"), str(path))
    if not isinstance(manifest.get("counts"), dict):
        raise InputError("its counts are damaged", "restore it", path)
    for kind in manifest["counts"].keys() - kinds():
        raise InputError(f"{quoted(kind)} is a puzzle that is not known here", "upgrade", path)
    return manifest


def entries_in(lists: Iterable[Found], options: ReadOptions) -> Iterator[Entry | Broken]:
    for rows, puzzle, bands in lists:
        for where, row in rows:
            yield guarded(where, records.read_row, row, options, puzzle, bands)


def folder_entries(folder: Path, options: ReadOptions) -> Iterator[Entry | Broken]:
    """For an audit, which goes on past faults: the Parquet rows, then whatever disagrees."""
    manifest = read_manifest(folder)
    stored = _read_folder(folder, manifest)
    yield from entries_in(stored, options)
    stored_digest = _digest(stored)
    if stored_digest != manifest.get("digest"):
        error = InputError(
            "the Parquet rows do not have this digest", "restore them, or build again"
        )
        yield Broken(Where(str(folder / MANIFEST)), error, "wrong_digest")
    exported = json_export.load(str(folder / LEVELS), read_text(folder / LEVELS)).lists
    if _digest(exported) != stored_digest:
        # An edited level is audited as well, so that the report says what is wrong with it.
        known = {repr(row) for found in stored for _, row in found.rows}
        for found in exported:
            edited = [(where, row) for where, row in found.rows if repr(row) not in known]
            yield from entries_in([found._replace(rows=edited)], options)
        error = InputError("its levels differ from the Parquet rows", "restore it, or build again")
        yield Broken(Where(str(folder / LEVELS)), error, "wrong_digest")


def load_catalogue(path: Path) -> Catalogue:
    """For everything but an audit: whole and well formed, or an InputError."""
    if not path.exists():
        raise InputError("no such catalogue", "make one with `levelsmith build`", path)
    if path.is_dir():
        manifest = read_manifest(path)
        lists = _read_folder(path, manifest)
        if _digest(lists) != manifest.get("digest"):
            cause = "the rows do not have the manifest's digest"
            raise InputError(cause, f"run `levelsmith audit {path}`", path)
        return replace(catalogue_of(Document(lists, manifest), str(path)), origin=manifest)
    if is_parquet(path):
        from pipeline.formats import parquet

        # An export of one file still has an empty list for each other puzzle.
        lists = [*(Found([], puzzle_of(kind)) for kind in kinds()), parquet.load(path)]
        return catalogue_of(Document(lists, {}), str(path))
    return catalogue_of(json_export.load(str(path), read_text(path)), str(path))


def catalogue_of(document: Document, file: str) -> Catalogue:
    sections = {each.puzzle.kind: _section(each) for each in document.lists if each.puzzle}
    if not any(section.records for section in sections.values()):
        raise InputError("there are no levels in it", "give a catalogue or an export", file)
    dropped, theme = document.head.get("dropped", {}), document.head.get("theme")
    for kind, section in sections.items():
        rows = dropped.get(kind, []) if isinstance(dropped, dict) else None
        if not isinstance(rows, list):
            raise InputError("the list of dropped levels is damaged", "restore it", file)
        parsed = [section.puzzle.record.parse(row, Where(file, name="dropped")) for row in rows]
        sections[kind] = section._replace(dropped=parsed)
    return Catalogue(sections, {}, Theme.parse(theme, Where(file, name="theme")) if theme else None)


def _read_folder(folder: Path, manifest: Json) -> list[Found]:
    from pipeline.formats import parquet

    return [
        parquet.load(folder / f"{kind}.parquet", puzzle_of(kind)) for kind in manifest["counts"]
    ]


def _digest(lists: list[Found]) -> str | None:
    rows = {found.puzzle.kind: [row for _, row in found.rows] for found in lists if found.puzzle}
    try:
        return digest(rows)
    except TypeError:  # A column of a type that we never write.
        return None


def _section(found: Found) -> Section:
    puzzle, bands = found.puzzle, dict(found.bands or {})
    assert puzzle
    section = Section(puzzle, [], bands)
    for where, row in found.rows:
        record = puzzle.record.parse(row, where)
        if found.bands is None:
            own_grade = Band(record.tier_grade, record.tier_grade)
            unknown = Band(0) if puzzle.tier.stated_on_levels else own_grade
            bands.setdefault(record.tier, puzzle.standard_bands.get(record.tier, unknown))
        if record.tier not in bands:
            raise InputError(f"the file lists no tier {quoted(record.tier)}", "add it", where)
        section.records.append(record)
    return section
