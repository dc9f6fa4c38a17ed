"""Reading a catalogue folder, and turning the rows of any of our files into a `Catalogue`."""

import json
from dataclasses import replace
from pathlib import Path

from pipeline.contract.record import Json, RecordList
from pipeline.contract.theme import Theme
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import digest_of_lists
from pipeline.core.text import quoted, read_text
from pipeline.core.values import Band
from pipeline.core.version import REVISION
from pipeline.pack.model import MANIFEST, Catalogue
from pipeline.pack.write.sections import (
    FORMAT,
    Document,
    LevelList,
    Section,
    check_version,
)
from pipeline.puzzles import kinds, puzzle_of

_MAX_MANIFEST = 1 << 26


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
    check_version(manifest.get("version"), str(path))
    if not isinstance(manifest.get("counts"), dict):
        raise InputError("its counts are damaged", "restore it", path)
    for kind in manifest["counts"].keys() - kinds():
        raise InputError(f"{quoted(kind)} is a puzzle that is not known here", "upgrade", path)
    return manifest


def load_catalogue(folder: Path) -> Catalogue:
    """Read a catalogue folder. Raise an InputError unless it is whole and well formed."""
    manifest = read_manifest(folder)
    lists = read_folder(folder, manifest)
    if digest_of(lists) != manifest.get("digest"):
        cause = "the rows do not have the manifest's digest"
        raise InputError(cause, f"run `levelsmith audit {folder}`", folder)
    return replace(catalogue_of(Document(lists, manifest), str(folder)), origin=manifest)


def catalogue_of(document: Document, file: str) -> Catalogue:
    sections = {each.puzzle.kind: _section(each) for each in document.lists if each.puzzle}
    for stray in (each for each in document.lists if each.rows and not each.puzzle):
        raise InputError("this level is in no list of a puzzle", "give an export", stray.rows[0][0])
    if not any(section.records for section in sections.values()):
        raise InputError("there are no levels in it", "give a catalogue or an export", file)
    for kind, section in sections.items():
        rows = dropped_rows(document, kind, file)
        parsed = [section.puzzle.record.parse(row, Where(file, name="dropped")) for row in rows]
        sections[kind] = section._replace(dropped=parsed)
    return Catalogue(sections, {}, theme_of(document, file))


def dropped_rows(document: Document, kind: str, file: str) -> list[object]:
    dropped = document.head.get("dropped", {})
    rows = dropped.get(kind, []) if isinstance(dropped, dict) else None
    if not isinstance(rows, list):
        raise InputError("the list of dropped levels is damaged", "restore it", file)
    return rows


def theme_of(document: Document, file: str) -> Theme | None:
    theme = document.head.get("theme")
    return None if theme is None else Theme.parse(theme, Where(file, name="theme"))


def read_folder(folder: Path, manifest: Json) -> list[LevelList]:
    from pipeline.importing import parquet_file

    return [
        parquet_file.load(folder / f"{kind}.parquet", puzzle_of(kind))
        for kind in manifest["counts"]
    ]


def digest_of(lists: list[LevelList]) -> str | None:
    """Compute the digest of unparsed rows, to compare with the digest in a manifest."""
    rows = {found.puzzle.kind: (row for _, row in found.rows) for found in lists if found.puzzle}
    try:
        return digest_of_lists(rows)
    except TypeError:  # A column has a type that we never write.
        return None


def _section(found: LevelList) -> Section:
    """Parse a list's rows, and sort them. If the file lists no tiers, infer their bands."""
    puzzle, bands = found.puzzle, dict(found.bands or {})
    assert puzzle
    placed = []
    for where, row in found.rows:
        record = puzzle.record.parse(row, where)
        if found.bands is None:
            grade = record.tier_grade
            low, high = bands.get(record.tier, Band(grade, grade))
            spanned = Band(min(low, grade), max(high, grade))
            bands[record.tier] = puzzle.standard_bands.get(record.tier, spanned)
        if record.tier not in bands:
            raise InputError(f"the file lists no tier {quoted(record.tier)}", "add it", where)
        placed.append((record.tier, record.number, record.as_text()))
    ranks = {tier: rank for rank, tier in enumerate(bands)}
    placed.sort(key=lambda each: (ranks[each[0]], each[1]))
    records = RecordList(puzzle.record, [text for _, _, text in placed])
    return Section(puzzle, records, bands, revision=found.revision or (1 if placed else REVISION))
