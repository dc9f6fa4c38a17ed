"""Naming files, and writing them so that a crash, or a second run, cannot spoil them."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.core.errors import InputError


def expand_home(name: str) -> str:
    """Expand a leading `~`, which shells leave alone in `--out=~/pack`."""
    return name if "\0" in name else os.path.expanduser(name)  # noqa: PTH111 (Path would raise)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write. It replaces `path` atomically when the block ends."""
    if path.exists() and not path.is_file():  # A device or a pipe is written to, never replaced.
        yield path
        return
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.levelsmith-tmp")
    try:
        if path.exists():  # The temporary copy of a private file must be private too.
            temporary.touch(path.stat().st_mode & 0o777 | 0o600)
        yield temporary
        flush_to_disk(temporary)
        with suppress(OSError):  # There is no old file, or this disk has no modes.
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def locked_folder(folder: Path, option: str) -> Iterator[None]:
    """Lock a folder against other runs. The system releases the lock if this process dies."""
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
                folder.rmdir()  # This succeeds only if nothing was written.
        os.close(handle)


def _lock(folder: Path) -> int:
    """Take the lock and return its file descriptor. No lock file outlives it, on any platform."""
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
