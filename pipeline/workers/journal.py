"""The finished tasks of a stage that is under way, so that a broken run can resume."""

import hashlib
import json
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, Self

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Finished, TaskResult
from pipeline.contract.packed import PackedRecord
from pipeline.core.values import Size
from pipeline.workers import Task, Workers


class Journal:
    """Wraps the workers and saves each result, so that a finished task is not run again.

    Each line is a task's name, a checksum and the result. The name is a digest of the run's key
    and of all the task's arguments. A torn or altered line fails its checksum and is ignored.
    """

    def __init__(self, path: Path, key: str, workers: Workers) -> None:
        self._path, self._key, self._workers = path, key, workers
        self._saved: dict[bytes, bytes] = {}
        self.count = workers.count
        self.reused = 0

    def __enter__(self) -> Self:
        self._file = self._path.open("ab+")
        self._file.seek(0)
        for line in self._file:
            name, checksum, result = line[:32], line[33:65], line[66:].rstrip()
            if checksum == _digest(name + result):
                self._saved[name] = result
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def submit(self, task: "partial[TaskResult]") -> Task[TaskResult]:
        name = _digest(repr((self._key, task.func.__qualname__, task.args)).encode())
        if name in self._saved:
            self.reused += 1
            return partial(_decode, self._saved.pop(name))
        return partial(self._save, name, self._workers.submit(task))

    def _save(self, name: bytes, wait: Task[TaskResult]) -> TaskResult:
        result = wait()
        text = json.dumps(vars(result), separators=(",", ":")).encode()
        # The line break comes first, so that a torn line cannot swallow the next.
        self._file.write(b"\n%s %s %s" % (name, _digest(name + text), text))
        self._file.flush()
        return result


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()


def _decode(text: bytes) -> TaskResult:
    saved = json.loads(text)
    finished = [
        Finished(PackedRecord(name, tier, number, included, _draft(*draft), others), refusal)
        for (name, tier, number, included, draft, others), refusal in saved["finished"]
    ]
    drafts = [_draft(*draft) for draft in saved["drafts"]]
    return TaskResult(drafts, [], Counter(saved["dropped"]), saved["steps"], finished)


def _draft(board: str, size: list[int], *figures: Any) -> Draft:
    return Draft(board, Size(*size), *figures)
