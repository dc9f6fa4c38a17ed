"""The sources that a pack keeps out. Its manifest names them, and every edit reads them again.

The levels themselves are never copied into the pack, since they may be someone else's.
"""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.contract.columns import Columns
from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json, Model
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import Source
from pipeline.core.text import STDIN
from pipeline.core.values import Size
from pipeline.pack.decode import read_manifest
from pipeline.pack.model import MANIFEST

log = logging.getLogger(__name__)

FIELD = "exclude"


class Exclusion(NamedTuple):
    source: Source | None
    """None stands for levels that a pack once kept out, and that cannot be read again."""
    reading: ReadOptions = ReadOptions()


class _Remembered(Model):
    """An exclusion as a manifest has it: a path from the pack's folder, and the reading options."""

    path: str | None = None
    format: str | None = None
    red: str | None = None
    sides: str | None = None
    size: Size | None = None
    columns: Columns | None = None
    origin: int | None = None
    exit: str | None = None


def exclusions_of(pack: Path | None, named: Sequence[Exclusion]) -> list[Exclusion]:
    """What the pack in this folder remembers, and what this command names.

    A source that is lost stops the edit, unless the command names some source in its stead.
    """
    by_path = {_path_of(each.source) or at: each for at, each in enumerate(named)}
    for each in _remembered_by(pack) if pack else []:
        if path := _path_of(each.source):
            by_path.setdefault(path, each)
        elif named:
            lost = each.source or "a source that it cannot name"
            log.warning("%s kept out the levels of %s; --exclude takes its place", pack, lost)
        elif each.source:
            cause = f"this is gone, and {pack} keeps its levels out"
            fix = "restore it, or name its new place with --exclude"
            raise InputError(cause, fix, str(each.source))
        else:
            log.warning(
                "%s was built with --exclude, but does not know from which files, so new levels "
                "may be among those kept out; give --exclude again",
                pack,
            )
            by_path[-1] = each
    return list(by_path.values())


def as_manifest_field(exclusions: Sequence[Exclusion], pack: Path) -> Json:
    rows = []
    for source, reading in exclusions:
        options = {name: getattr(reading, name, None) for name in _Remembered.model_fields}
        options["columns"] = reading.columns if any(reading.columns) else None
        path = _path_of(source)
        if path and path != pack.resolve():  # Publishing replaces the levels of the pack itself.
            is_on_same_drive = path.drive == pack.resolve().drive
            path = Path(os.path.relpath(path, pack.resolve())) if is_on_same_drive else path
            options["path"] = path.as_posix()
        rows.append(_Remembered(**options).model_dump(mode="json", exclude_none=True))
    return {FIELD: rows} if rows else {}


def _remembered_by(pack: Path) -> list[Exclusion]:
    manifest, where = read_manifest(pack), Where(str(pack / MANIFEST), name=FIELD)
    counts = manifest.get("excluded")  # Earlier releases stored only these counts.
    had_some = isinstance(counts, dict) and any(counts.values())
    rows = manifest.get(FIELD, [{}] if had_some else [])
    exclusions = []
    for row in rows if isinstance(rows, list) else [rows]:
        options: dict[str, Any] = {k: v for k, v in _Remembered.parse(row, where) if v is not None}
        path = options.pop("path", None)
        source = path and os.path.normpath(pack.resolve() / path)
        exclusions.append(Exclusion(source, ReadOptions(**options)))
    return exclusions


def _path_of(source: Source | None) -> Path | None:
    """The file or folder that holds the source's levels, if they can be read from it again."""
    if not isinstance(source, str) or source == STDIN or not os.path.lexists(source):
        return None
    path = Path(source)
    return path.resolve() if path.is_file() or path.is_dir() else None
