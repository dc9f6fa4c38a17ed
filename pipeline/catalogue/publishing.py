"""Replacing a catalogue's five files as one, in a folder that may hold other things too.

No system call renames five files at once, but one can repoint a link. So each file first becomes
a link, through `current`, to its own old content. Repointing `current` then changes all five, and
each link is replaced by the new file that it shows. At every instant a reader sees one whole
catalogue, and at the end there are only plain files.
"""

import json
import os
import shutil
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from pipeline.catalogue.arrow import write_levels
from pipeline.catalogue.model import FILES, LEVELS, MANIFEST, SCHEMA, Catalogue
from pipeline.catalogue.reader import read_manifest
from pipeline.errors import InputError
from pipeline.files import flush_to_disk
from pipeline.formats import json_export

STAGING = ".levelsmith-publishing"


def check_destination(folder: Path) -> None:
    """Refuse a folder in which a file with one of our names is not ours, or is newer than us."""
    _settle(folder)
    if (folder / MANIFEST).exists():
        try:
            read_manifest(folder)
        except InputError as error:
            raise InputError(f"{error}, or choose another --out") from None
    for path in (folder / name for name in FILES):
        if path.is_dir() or (os.path.lexists(path) and not (folder / MANIFEST).exists()):
            raise InputError(
                f"{path}: this is not part of a catalogue, and a build would replace it; "
                "move it, or choose another --out"
            )


def publish(catalogue: Catalogue, folder: Path) -> None:
    check_destination(folder)
    staging = folder / STAGING
    try:
        _write(catalogue, staging / "new")
        try:
            _link_through_current(folder)
        except OSError:
            # No links here, as on FAT or on Windows without the privilege. Each file stays whole.
            for name in sorted(FILES, key=lambda name: name != MANIFEST):
                (staging / "new" / name).replace(folder / name)
        else:
            _link(staging / "current", "new", staging)
    finally:
        _settle(folder)


def _write(catalogue: Catalogue, folder: Path) -> None:
    folder.mkdir(parents=True)
    for kind, rows in catalogue.rows.items():
        write_levels(folder / f"{kind}.parquet", kind, rows, catalogue.bands[kind])
    (folder / LEVELS).write_bytes(json_export.write(catalogue.rows, catalogue.bands).encode())
    (folder / SCHEMA).write_bytes(files("pipeline.catalogue").joinpath(SCHEMA).read_bytes())
    (folder / MANIFEST).write_bytes(json.dumps(catalogue.manifest(), indent=2).encode() + b"\n")
    for name in FILES:
        flush_to_disk(folder / name)


def _link_through_current(folder: Path) -> None:
    staging = folder / STAGING
    (staging / "old").mkdir()
    for name in FILES:
        if (folder / name).exists():
            (staging / "old" / name).hardlink_to((folder / name).resolve())
    _link(staging / "current", "old", staging)
    for name in FILES:
        _link(folder / name, f"{STAGING}/current/{name}", staging)


def _link(path: Path, target: str, staging: Path) -> None:
    (staging / "link").symlink_to(target)
    (staging / "link").replace(path)


def _settle(folder: Path) -> None:
    """Turn our links back into files. This also ends a publication that was killed halfway."""
    for path in (folder / name for name in FILES):
        if path.is_symlink() and path.readlink().parts[0] == STAGING:
            if path.exists():
                path.resolve().replace(path)
            else:
                path.unlink()
    with suppress(FileNotFoundError):
        shutil.rmtree(folder / STAGING)
