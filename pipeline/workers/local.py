"""Worker processes on this machine. They are spawned, so every platform behaves alike."""

import atexit
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue
from typing import Any, Self

from pipeline.core.errors import BuildError
from pipeline.workers import T, Task, collect_garbage_seldom, wait_until_done
from pipeline.workers.logs import PACKAGE, receive_logs, send_logs

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 4
MAX_ON_WINDOWS = 61
"""On Windows, a process pool can wait on no more processes than this."""


@dataclass(eq=False)
class _Job:
    task: Task[Any]
    future: Future[Any]


class LocalPool:
    def __init__(self, count: int) -> None:
        self.count = min(count, MAX_ON_WINDOWS) if sys.platform == "win32" else count
        self._jobs: dict[_Job, None] = {}
        """The jobs whose results have not been collected, oldest first."""
        self._lock, self._is_closed = threading.Lock(), False

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            self._stop(at_once=error is not None)

    def submit(self, task: Task[T]) -> Task[T]:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            job = _Job(task, self._launch(task))
            self._jobs[job] = None
        return lambda: self._collect(job)

    def _collect(self, job: _Job) -> Any:
        for _ in range(MAX_ATTEMPTS):
            future = job.future
            wait_until_done(future)
            with self._lock:
                with suppress(BrokenProcessPool, CancelledError):
                    result = future.result()
                    del self._jobs[job]
                    return result
                if self._is_closed:
                    raise CancelledError
                if job.future is future:  # Otherwise another thread has restarted the pool.
                    self._restart()
        raise BuildError(
            f"workers died {MAX_ATTEMPTS} times on one task, perhaps for lack of memory",
            "try again with --workers 1",
        )

    def _restart(self) -> None:
        log.warning("a worker died; starting new workers and trying its task again")
        self._stop(at_once=True)
        self._start()
        for lost in self._jobs:
            if not lost.future.done() or lost.future.cancelled() or lost.future.exception():
                lost.future = self._launch(lost.task)

    def _launch(self, task: Task[T]) -> Future[T]:
        try:
            with _interrupts_blocked():
                return self._executor.submit(task)
        except (BrokenProcessPool, OSError, ValueError):
            # A worker has just died, and the executor is closing what a new one would need.
            lost: Future[T] = Future()
            lost.set_exception(BrokenProcessPool())
            return lost

    def _start(self) -> None:
        # A killed worker may die holding the log queue's lock, so each pool has its own queue.
        context = multiprocessing.get_context("spawn")
        queue, self._stop_logs = receive_logs()
        far_end, self._lifeline = context.Pipe(duplex=False)
        level = logging.getLogger(PACKAGE).getEffectiveLevel()
        self._executor = ProcessPoolExecutor(
            self.count, context, _start_worker, (far_end, queue, level)
        )

    def _stop(self, at_once: bool) -> None:
        if at_once:
            self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)
        self._lifeline.close()
        self._stop_logs()


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Block Ctrl-C. A worker started meanwhile inherits the block, and so prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, queue: "Queue[logging.LogRecord]", level: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()
    send_logs(queue, level)
    threading.Thread(target=_die_with_parent, args=(lifeline,), daemon=True).start()
    atexit.register(_leave_quickly, queue)
    log.debug("worker %d has started", os.getpid())


def _leave_quickly(queue: "Queue[logging.LogRecord]") -> None:
    """Send the last log records, then exit without Numba's teardown (a third of a second)."""
    queue.close()
    queue.join_thread()
    os._exit(0)


def _die_with_parent(lifeline: Connection) -> None:
    """Exit when the parent closes its end of the pipe, or is killed. The pipe carries no data."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
