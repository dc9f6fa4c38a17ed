"""Naming files, and writing them so that a crash, or a second run, cannot spoil them."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.core.errors import InputError


def expand_home(name: str) -> str:
    """Shells leave the `~` of `--out=~/pack` alone. One that names no user stays as it is."""
    return name if "\0" in name else os.path.expanduser(name)  # noqa: PTH111 (Path would raise)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write. When the block ends, that file takes the place of `path`, whole."""
    if path.exists() and not path.is_file():  # A device or a pipe is written to, never replaced.
        yield path
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.levelsmith-tmp")
    try:
        if path.exists():  # The draft of a private file is private too.
            draft.touch(path.stat().st_mode & 0o777 | 0o600)
        yield draft
        flush_to_disk(draft)
        with suppress(OSError):  # There is no old file, or this disk has no modes.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def locked_folder(folder: Path, option: str) -> Iterator[None]:
    """Hold a folder against other runs. The system lets go of it when this process ends."""
    created = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(0, "it is not writable")
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"cannot be used as a folder ({cause})", f"change {option}", where=folder
        ) from None
    try:
        handle = _lock(folder)
    except (BlockingIOError, FileExistsError):
        raise InputError(
            "another levelsmith run is using this folder", f"wait, or change {option}", where=folder
        ) from None
    try:
        yield
    finally:
        if created:
            with suppress(OSError):
                folder.rmdir()  # Only if nothing was written.
        os.close(handle)


def _lock(folder: Path) -> int:
    """Neither way leaves a lock file behind."""
    if sys.platform == "win32":
        return os.open(folder / ".levelsmith-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(handle)
        raise
    return handle
