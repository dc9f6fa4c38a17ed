"""Verifying levels as the climb chooses them, so that no core waits for the climb to end."""

from collections.abc import Callable
from functools import partial

from pipeline.contract.generator import TaskResult
from pipeline.contract.packed import PackedRecord
from pipeline.workers import Task, Workers

_LEVELS_PER_TASK = 24


class HeadStart:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: list[PackedRecord] = []
        self._started: list[tuple[list[PackedRecord], Task[TaskResult]]] = []

    def add(self, verify: Callable[..., TaskResult], record: PackedRecord) -> None:
        """Take a new level. `verify` is the task of the verify stage."""
        self._waiting.append(record)
        if len(self._waiting) == _LEVELS_PER_TASK:
            records, self._waiting = self._waiting, []
            task = partial(verify, [(each, False) for each in records])
            self._started.append((records, self._workers.submit(task)))

    def finish(self) -> set[tuple[str, str]]:
        """Wait for the checks, which raise any fault. Return the id and tier of each level."""
        checked: set[tuple[str, str]] = set()
        for records, wait in self._started:
            wait()
            checked.update((each.id, each.tier) for each in records)
        return checked
