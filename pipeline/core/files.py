"""Naming files, and writing them so that a crash, or a second run, cannot spoil them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from uuid import uuid4

from pipeline.core.errors import InputError

_LOCK = ".levelsmith-lock"


def expand_home(name: str) -> str:
    """Expand a leading `~`, which shells leave alone in `--out=~/pack`."""
    return name if "\0" in name else os.path.expanduser(name)  # noqa: PTH111 (Path would raise)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file to write, which replaces `path` in one step and keeps its permissions."""
    from boltons.fileutils import atomic_save

    if path.exists() and not path.is_file():  # A device or a pipe is written to, never replaced.
        with path.open("wb") as device:
            yield device
        return
    own_name = f".levelsmith-{uuid4().hex}.tmp"
    with atomic_save(str(path.resolve()), part_file=own_name) as file:
        assert file
        yield file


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
    from filelock import FileLock, Timeout

    is_new, lock = not folder.exists(), FileLock(folder / _LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        cause = "another levelsmith run is using this folder"
        raise InputError(cause, f"wait, or change {option}", folder) from None
    except OSError as error:
        cause = "it is a file" if folder.is_file() else str(error.strerror)
        raise InputError(
            f"cannot be used as a folder ({cause})", f"change {option}", folder
        ) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows keeps an open file, and a folder may have gained files.
            (folder / _LOCK).unlink()
            if is_new:
                folder.rmdir()
        lock.release()
