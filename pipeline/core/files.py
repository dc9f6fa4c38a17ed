"""Naming files, and writing them so that a crash, or a second run, cannot spoil them."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from uuid import uuid4

from pipeline.core.errors import InputError

_STANDARD_STREAMS = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}
_DESCRIPTOR = re.compile("/(?:dev|proc/self)/fd/([0-9]{1,9})")


def expand_home(name: str) -> str:
    """Expand a leading `~`, which shells leave alone in `--out=~/pack`."""
    return name if "\0" in name else os.path.expanduser(name)  # noqa: PTH111 (Path would raise)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file to write, which replaces `path` in one step and keeps its permissions."""
    stream = _DESCRIPTOR.fullmatch(_STANDARD_STREAMS.get(str(path), str(path)))
    if stream or (path.exists() and not path.is_file()):  # These are written to, never replaced.
        with os.fdopen(os.dup(int(stream[1])), "wb") if stream else path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    temporary = path.with_name(f".levelsmith-{uuid4().hex}.tmp")
    try:
        temporary.touch(0o600 if path.exists() else 0o666)  # The old file may be private.
        with temporary.open("wb") as file:
            yield file
        flush_to_disk(temporary)
        copy_permissions(path, temporary)
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def copy_permissions(old: Path, new: Path) -> None:
    """Give a new file the mode and the group of the one that it replaces, if that is allowed."""
    with suppress(OSError):
        shutil.copymode(old, new)
        if hasattr(os, "chown"):
            os.chown(new, -1, old.stat().st_gid)


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def locked_folder(folder: Path, option: str) -> Iterator[None]:
    """Lock a folder against other runs. The system releases the lock if this process dies."""
    is_new = not folder.exists()
    try:
        with suppress(FileExistsError):
            folder.mkdir(parents=True)
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise OSError(0, "it is not writable" if folder.is_dir() else "it is a file")
        handle = _lock(folder)
    except (BlockingIOError, FileExistsError):
        cause = "another levelsmith run is using this folder"
        raise InputError(cause, f"wait, or change {option}", folder) from None
    except OSError as error:
        cause = f"cannot be used as a folder ({error.strerror})"
        raise InputError(cause, f"change {option}", folder) from None
    try:
        yield
    finally:
        os.close(handle)
        if is_new:
            with suppress(OSError):  # This succeeds only if nothing was written.
                folder.rmdir()


def _lock(folder: Path) -> int:
    """Return a descriptor that holds the lock. A kill leaves no file to keep other users out."""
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
