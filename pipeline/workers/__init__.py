"""The interface between a job and the processes that run its tasks.

A task is a function of no arguments that can be pickled. It touches no file and gives the same
result wherever and however often it runs, so any of them may be retried or sent to a cluster.
"""

import atexit
import gc
import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, Protocol, TypeVar

S = TypeVar("S")
T = TypeVar("T")
Task = Callable[[], T]

WAKE_SECONDS = 0.2
"""The longest single wait. On Windows, Ctrl-C is heard only between one wait and the next."""


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def submit(self, task: Task[T]) -> Task[T]:
        """Start a task. Returns a function that waits for its result."""


class InProcess:
    """Runs tasks in this process when there is one worker, so that debuggers and profilers work."""

    count = 1

    def submit(self, task: Task[T]) -> Task[T]:
        return task


def start_workers(
    count: int | None, scheduler: str | None = None
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        from pipeline.workers.cluster import Cluster

        return Cluster(scheduler)
    count = count or available_cores()
    if count == 1:
        return nullcontext(InProcess())
    from pipeline.workers.local import LocalPool

    return LocalPool(count)


def collect_garbage_seldom() -> None:
    """Collect garbage less often, since searches make millions of objects and hardly any cycles.

    This affects the whole process, so call it only in one that levelsmith owns.
    """
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # This spares the last collection, when the process ends.


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def wait_until_done(future: Any, patience: float = math.inf) -> None:
    """Wait for a local or a Dask future, for about `patience` seconds at most, hearing Ctrl-C."""
    if future.done():
        return
    done = threading.Event()
    future.add_done_callback(lambda _: done.set())
    while patience > 0 and not done.wait(WAKE_SECONDS):
        patience -= WAKE_SECONDS


def in_chunks(workers: Workers, work: Callable[[S], T], chunks: Sequence[S]) -> Iterator[T]:
    """Yield the work's result for each chunk. A single chunk is not worth sending to a worker."""
    submit = workers.submit if len(chunks) > 1 else InProcess().submit
    return in_order(submit, (partial(work, chunk) for chunk in chunks), workers.count)


def chunks_of(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_order(submit: Callable[[S], Task[T]], tasks: Iterable[S], workers: int) -> Iterator[T]:
    """Yield results in the order of the tasks, submitting only a few tasks ahead."""
    under_way: deque[Task[T]] = deque()
    for task in tasks:
        under_way.append(submit(task))
        if len(under_way) >= 4 * workers:
            yield under_way.popleft()()
    while under_way:
        yield under_way.popleft()()
