"""Replacing a catalogue's files as one, in a folder that may hold other things too.

No system call renames several files at once, but one can repoint a link. So each file first
becomes a link, through `current`, to its own old content. Repointing `current` then changes them
all, and each link is replaced by the new file that it shows. At every instant a reader sees one
whole catalogue, and at the end there are only plain files.

Where links do not work that way, as on FAT and on Windows, the files are replaced one by one.
"""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.contract.record import Json
from pipeline.core.errors import InputError
from pipeline.core.files import copy_permissions, flush_to_disk
from pipeline.pack.decode import is_unmerged, read_manifest
from pipeline.pack.ledger import LEDGER, Ledger
from pipeline.pack.model import LEVELS, MANIFEST, SCHEMA, Pack, file_names
from pipeline.pack.write.catalogue import write_catalogue
from pipeline.puzzles import kinds as all_kinds
from pipeline.workers import InProcess, Workers

STAGING = ".levelsmith-publishing"


def is_catalogue_file(path: Path) -> bool:
    """Whether this path is reserved for a file of a catalogue, even a damaged or a newer one."""
    names = [LEDGER, *file_names(all_kinds())]
    if path.name.lower() not in names:  # On Windows and macOS, file names ignore case.
        return False
    with suppress(InputError):
        read_manifest(path.parent)
        return True
    # Another program's folder may have a levels.json and a manifest.json, but hardly our Parquet.
    present = {name for name in names if (path.parent / name).exists()}
    return len(present) > 1 and bool(present - {LEVELS, MANIFEST, SCHEMA})


def folder_of(path: Path) -> Path | None:
    """The folder that a path names, or the catalogue of which it is a file. An export has none."""
    return path if path.is_dir() else path.parent if is_catalogue_file(path) else None


def check_destination(folder: Path, kinds: Iterable[str]) -> None:
    """Refuse a folder where publishing would replace a foreign file, or a newer catalogue."""
    _settle(folder)
    ours = []
    if (folder / MANIFEST).exists():
        try:
            ours = file_names(kinds if is_unmerged(folder) else read_manifest(folder)["counts"])
        except InputError as error:
            fix = f"{error.fix}, or choose another --out"
            raise InputError(error.cause, fix, error.where) from None
    for path in (folder / name for name in file_names(kinds)):
        if path.is_dir() or (os.path.lexists(path) and path.name not in ours):
            raise InputError(
                "this is not part of a catalogue, and a build would replace it",
                "move it, or choose another --out",
                path,
            )


def publish(pack: Pack, ledger: Ledger, folder: Path, workers: Workers | None = None) -> Json:
    """Replace the catalogue in a folder, and return its new manifest."""
    check_destination(folder, pack.sections)
    staging, names = folder / STAGING, [LEDGER, *file_names(pack.sections)]
    try:
        (staging / "new").mkdir(parents=True)
        manifest = write_catalogue(pack, staging / "new", workers or InProcess())
        (staging / "new" / LEDGER).write_bytes("".join(ledger.as_lines(folder)).encode())
        for path in (staging / "new").iterdir():
            flush_to_disk(path)
            copy_permissions(folder / path.name, path)
        try:
            _try_links(staging)
            _link_through_current(folder, names)
            _link(staging / "current", "new", staging)
        except OSError:
            for name in reversed(names):
                (staging / "new" / name).replace(folder / name)
    finally:
        _settle(folder)
    return manifest


def _try_links(staging: Path) -> None:
    """Raise OSError if links do not work here, before any old file has been touched.

    Windows may make a link and yet not follow it, and it never replaces a link to a folder.
    """
    _link(staging / "current", "new", staging)
    _link(staging / "trial", f"current/{MANIFEST}", staging)
    (staging / "trial").stat()
    _link(staging / "current", "new", staging)


def _link_through_current(folder: Path, names: list[str]) -> None:
    """Turn each published file into a link, through `current`, to its own old content."""
    staging = folder / STAGING
    (staging / "old").mkdir()
    for name in names:
        if (folder / name).exists():
            (staging / "old" / name).hardlink_to((folder / name).resolve())
    _link(staging / "current", "old", staging)
    for name in names:
        _link(folder / name, f"{STAGING}/current/{name}", staging)


def _link(path: Path, target: str, staging: Path) -> None:
    """Replace `path` with a link to `target` in one atomic step."""
    (staging / "link").symlink_to(target)
    (staging / "link").replace(path)


def _settle(folder: Path) -> None:
    """Turn our links back into files. This also ends a publication that was killed halfway."""
    for path in list(folder.iterdir()):
        if path.is_symlink() and path.readlink().parts[:1] == (STAGING,):
            if path.exists():
                path.resolve().replace(path)
            else:
                path.unlink()
    with suppress(FileNotFoundError):
        shutil.rmtree(folder / STAGING)
