"""The files of compiled kernels, which all of a user's processes and installs share.

A file's path names all that its machine code was made from, so no path ever holds outdated code.
Each file starts with a checksum, so a damaged or half-written one counts as missing.
"""

import hashlib
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

log = logging.getLogger(__name__)

STALE_DAYS = 30
"""A folder of kernels that nothing has used for this long is removed."""

LOCK_SECONDS = 120
"""How long to wait for another process to compile a kernel. That process may be suspended."""

_CHECKSUM_BYTES = 32
_FOLDER_PREFIX = "levelsmith-kernels-"


def cache_root() -> Path | None:
    """The folder that the user chose for Numba, or else levelsmith's own in the user's cache."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    try:
        return Path(chosen or platformdirs.user_cache_dir("levelsmith", appauthor=False))
    except RuntimeError:  # This user has no home folder.
        return None


class CacheFile:
    """The file of one kernel. A failure to read, write or lock it only costs a compilation."""

    def __init__(self, root: Path, version: str, name: str) -> None:
        self._folder = root / (_FOLDER_PREFIX + version)
        self._path = self._folder / name

    def read(self) -> bytes | None:
        try:
            saved = self._path.read_bytes()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(self._folder)  # The folder's time tells when it was last used.
        checksum, content = saved[:_CHECKSUM_BYTES], saved[_CHECKSUM_BYTES:]
        return content if checksum == self._checksum(content) else None

    def write(self, content: bytes) -> None:
        try:
            self._path.write_bytes(self._checksum(content) + content)
        except OSError as error:
            log.debug("cannot cache a kernel in %s (%s)", self._folder, error.strerror)
        self._remove_stale_folders()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder, and take a lock that the system releases if this process dies."""
        from filelock import FileLock  # The import takes 40 ms, which a warm start is spared.

        with ExitStack() as stack:
            with suppress(OSError, NotImplementedError):  # The latter is a disk without locks.
                self._folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self._path}.lock", timeout=LOCK_SECONDS))
            yield

    def _checksum(self, content: bytes) -> bytes:
        """The checksum covers the names too, so a file in another's place fails it."""
        return hashlib.sha256(f"{self._folder.name}/{self._path.name}".encode() + content).digest()

    def _remove_stale_folders(self) -> None:
        with suppress(OSError):
            for folder in self._folder.parent.glob(f"{_FOLDER_PREFIX}*"):
                if time.time() - folder.stat().st_mtime > STALE_DAYS * 24 * 3600:
                    shutil.rmtree(folder, ignore_errors=True)
