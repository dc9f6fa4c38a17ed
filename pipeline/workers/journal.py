"""The finished tasks of a stage that is under way, so that a broken run can resume."""

import hashlib
import io
import pickle
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from pipeline.workers import T, Task, Workers

_PLAIN_CLASSES = {
    "collections.Counter",
    "pipeline.contract.draft.Draft",
    "pipeline.contract.generator.TaskResult",
    "pipeline.core.values.Size",
}
"""All that a result may hold, besides Python's own types. So a journal can never run code."""
_NAME_BYTES, _LENGTH_BYTES = 16, 8


class Journal:
    """Wraps the workers and saves each result, so that a finished task is not run again.

    Each entry is a digest of the run's key and the task's name, a checksum, a length and the
    pickled result. A torn or altered entry fails its checksum, and the journal ends before it.
    """

    def __init__(self, path: Path, key: str, workers: Workers) -> None:
        self._path, self._key, self._workers = path, key, workers
        self._saved: dict[bytes, bytes] = {}
        self.count = workers.count
        self.reused = 0

    def __enter__(self) -> Self:
        self._file = self._path.open("ab+")
        size, end = self._file.tell(), self._file.seek(0)
        while name := self._file.read(_NAME_BYTES):
            checksum = self._file.read(_NAME_BYTES)
            data = self._file.read(min(size, int.from_bytes(self._file.read(_LENGTH_BYTES))))
            if checksum != _digest(name, data):
                break
            self._saved[name], end = data, self._file.tell()
        self._file.truncate(end)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def submit(self, task: Task[T], name: str) -> Task[T]:
        """Start a task. Within one key, a name must always stand for the same task."""
        entry = _digest(self._key.encode(), name.encode())
        with suppress(KeyError, pickle.UnpicklingError):
            result: T = _PlainUnpickler(io.BytesIO(self._saved.pop(entry))).load()
            self.reused += 1
            return lambda: result
        return partial(self._save, entry, self._workers.submit(partial(_pickled, task)))

    def _save(self, name: bytes, wait: Task[bytes]) -> Any:
        data = wait()
        self._file.writelines([name, _digest(name, data), len(data).to_bytes(_LENGTH_BYTES), data])
        self._file.flush()
        return _PlainUnpickler(io.BytesIO(data)).load()


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in _PLAIN_CLASSES:
            raise pickle.UnpicklingError(f"a journal may not hold {module}.{name}")
        return super().find_class(module, name)


def _pickled(task: Task[object]) -> bytes:
    return pickle.dumps(task())


def _digest(first: bytes, second: bytes) -> bytes:
    return hashlib.sha256(first + second).digest()[:_NAME_BYTES]
