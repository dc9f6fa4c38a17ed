"""Reading a catalogue folder for an audit: its levels, and any disagreement among its files."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pipeline.config import load_config
from pipeline.contract.entry import Broken, Deferred, Entry, Item, ReadOptions, parsed
from pipeline.contract.generator import Generator
from pipeline.contract.record import Json
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import digest
from pipeline.core.text import read_text
from pipeline.importing import json_text
from pipeline.importing.rows import Context, read_row, surveyed
from pipeline.pack.model import LEVELS, MANIFEST, SCHEMA
from pipeline.pack.read import catalogue_of, digest_of, read_folder, read_manifest, theme_of
from pipeline.pack.write import json_export
from pipeline.pack.write.sections import Document, LevelList, PackedRows, Section, compact
from pipeline.puzzles import puzzle_of
from pipeline.sources.pack_checks import RowOrder, dropped_entries

_FIRST_SCHEMA_DIGEST = "537887b73ecb2be52a9bda491d53ad1c6aed1882f2b250fe7e21e9db6cc13892"
"""The digest of the first release's schema, which its manifests do not record."""


def entries_in(document: Document, file: str, options: ReadOptions) -> Iterator[Item]:
    """Yield the levels of a decoded file. If it is an export, check it as a whole too."""
    is_export = any(found.revision for found in document.lists)
    theme, is_sound = theme_of(document, file) if is_export else None, True
    if not is_export:
        options = surveyed((row for found in document.lists for _, row in found.rows), options)
    for rows, puzzle, bands, revision in document.lists:
        context = Context(puzzle, bands, revision, theme)
        order = RowOrder(bands) if options.whole_packs and bands else None
        for where, row in rows:
            item: Item = Deferred(where, read_row, (row, options, context))
            if is_export:  # The check after the loop needs every row to be parsed.
                item = parsed(item)
                is_sound = is_sound and isinstance(item, Entry) and not item.faults
                if order and isinstance(item, Entry):
                    item = order.checked(item)
            yield item
    if is_export and is_sound and any(found.rows for found in document.lists):
        # Other commands must be able to open what an audit passes. Each row has been parsed as
        # they would parse it, so one row stands for its list.
        firsts = [found._replace(rows=found.rows[:1]) for found in document.lists]
        catalogue_of(document._replace(lists=firsts), file)
    if is_export and options.whole_packs:
        yield from dropped_entries(document, file, options)


def folder_entries(folder: Path, options: ReadOptions) -> Iterator[Item]:
    """Yield the levels in the Parquet files, and then whatever in the folder contradicts them."""
    manifest = read_manifest(folder)
    stored = read_folder(folder, manifest)
    yield from entries_in(Document(stored, manifest), str(folder / MANIFEST), options)
    stored_digest = digest_of(stored)
    if _is_as_published(folder / LEVELS, stored, manifest):
        exported, levels_differ = Document(stored, manifest), False
    else:
        exported = json_text.load(str(folder / LEVELS), read_text(folder / LEVELS))
        levels_differ = digest_of(exported.lists) != stored_digest
    if levels_differ:
        # An edited level is audited as well, so that the report says what is wrong with it.
        known = {_fingerprint(row) for found in stored for _, row in found.rows}
        edited = [
            found._replace(
                rows=PackedRows(each for each in found.rows if _fingerprint(each[1]) not in known)
            )
            for found in exported.lists
        ]
        yield from entries_in(Document(edited, {}), str(folder / LEVELS), options)
    for name, causes in (
        (MANIFEST, _manifest_mismatches(stored, stored_digest, manifest)),
        (LEVELS, _export_mismatches(stored, exported, levels_differ, manifest)),
        (SCHEMA, _schema_mismatches(folder / SCHEMA, manifest)),
    ):
        for cause in causes:
            error = InputError(cause, "restore the folder, or build it again")
            yield Broken(Where(str(folder / name)), error, "wrong_digest")


def _is_as_published(path: Path, stored: list[LevelList], manifest: Json) -> bool:
    """Whether levels.json has just the bytes that the other files imply. That saves decoding it."""

    def from_manifest(*fields: str) -> Json:
        return {field: manifest[field] for field in fields if field in manifest}

    tiers, levels = {}, {}
    for rows, puzzle, bands, _ in stored:
        assert puzzle
        tiers[puzzle.kind] = Section(puzzle, [], bands or {}).tiers()
        levels[puzzle.kind] = (compact(row) for _, row in rows)
    head = (
        from_manifest("format", "version", "revision") | {"tiers": tiers} | from_manifest("theme")
    )
    pieces = json_export.pieces(head, levels, from_manifest("dropped"))
    # A TypeError means that a Parquet column has a type that we never write.
    with suppress(OSError, TypeError), path.open("rb") as file:
        return all(file.read(len(each)) == each.encode() for each in pieces) and not file.read(1)
    return False


def _fingerprint(row: object) -> bytes:
    """Unlike `digest`, this takes any value that a Parquet file may hold."""
    return hashlib.sha256(repr(row).encode()).digest()


def _manifest_mismatches(
    stored: list[LevelList], stored_digest: str | None, manifest: Json
) -> Iterator[str]:
    if stored_digest != manifest.get("digest"):
        yield "the Parquet rows do not have this digest"
    try:
        config = load_config(manifest.get("config") or {"no config": True})
    except InputError as error:
        yield f"its config is damaged ({error.cause})"
        return
    if manifest.get("seed") != config.seed:
        yield "its seed is not that of its config"
    for (kind, count), found in zip(manifest["counts"].items(), stored, strict=True):
        if count != len(found.rows) or type(count) is not int:
            yield f"it counts {count} {kind}, and {kind}.parquet has {len(found.rows)}"
        tiers = config.generators[kind].tiers if kind in config.generators else ()
        if list((found.bands or {}).items()) != [(tier.name, tier.band) for tier in tiers]:
            yield f"the tiers of its config are not those of {kind}.parquet"
        held = Counter(str(row.get("tier")) for _, row in found.rows)
        added = _of_kind(manifest, "extended", kind) or any(
            row.get("included") for _, row in found.rows
        )
        for tier in tiers:
            is_short = held[tier.name] < tier.count and not _of_kind(manifest, "short", kind)
            if is_short or (held[tier.name] > tier.count and not added):
                yield f"{kind}.tiers.{tier.name} has {held[tier.name]} levels, not {tier.count}"
        if kind in config.generators:
            yield from _levels_unlike_config(found, config.generators[kind], manifest, kind)
    if manifest.get("revision", 1) != min((found.revision or 1 for found in stored), default=1):
        yield "its revision is not that of the Parquet files"


def _levels_unlike_config(
    found: LevelList, generator: Generator[Any], manifest: Json, kind: str
) -> Iterator[str]:
    """Levels kept from another config may differ from this one, but the manifest counts those.

    An earlier release counted only how many levels were kept in all.
    """
    tiers, unlike = {tier.name: tier for tier in generator.tiers}, []
    for _, row in found.rows:
        with suppress(InputError, KeyError):  # The level's own verdict names such a fault.
            record = puzzle_of(kind).record.parse(row)
            if not (record.included or generator.could_make(record, tiers[record.tier])):
                unlike.append(record.id)
    excused = _of_kind(
        manifest, "unlike_config" if "unlike_config" in manifest else "extended", kind
    )
    if len(unlike) > (excused if isinstance(excused, int) else 0):
        yield f"its config could not have made {len(unlike):,} of the {kind}, such as {unlike[0]}"


def _of_kind(manifest: Json, field: str, kind: str) -> object:
    return manifest[field].get(kind) if isinstance(manifest.get(field), dict) else None


def _export_mismatches(
    stored: list[LevelList], exported: Document, levels_differ: bool, manifest: Json
) -> Iterator[str]:
    def tiers(lists: list[LevelList]) -> list[object]:
        return [list((found.bands or {}).items()) for found in lists]

    if levels_differ:
        yield "its levels differ from the Parquet rows"
    if tiers(exported.lists) != tiers(stored):
        yield "its tiers differ from those of the Parquet files"
    for field in ("format", "version", "revision", "dropped", "theme"):
        if exported.head.get(field) != manifest.get(field):
            yield f"its {field} differs from the manifest's"


def _schema_mismatches(path: Path, manifest: Json) -> Iterator[str]:
    with suppress(InputError, ValueError, RecursionError):
        if digest(json.loads(read_text(path))) == manifest.get(
            "schema_digest", _FIRST_SCHEMA_DIGEST
        ):
            return
    yield "this is missing, or is not the schema that the catalogue was published with"
