"""Workers on a Dask cluster. Tasks carry all that they need, so no disk is shared."""

import logging
import threading
from functools import partial
from logging.handlers import BufferingHandler
from typing import Any, Self

from pipeline.core.errors import BuildError, InputError
from pipeline.core.fingerprint import code_fingerprint
from pipeline.workers import T, Task
from pipeline.workers.logs import PACKAGE, Replay

log = logging.getLogger(__name__)

CONNECT_SECONDS = 4
PATIENCE_SECONDS = 30


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self.count = 1

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "--scheduler needs Dask", "in the levelsmith checkout, run: pip install '.[dask]'"
            ) from None
        try:
            self._client = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise InputError(
                f"no Dask scheduler answers at {self._address}",
                "start one with `dask scheduler`, and give the address that it prints, such as "
                "tcp://127.0.0.1:8786",
            ) from None
        self.count = max(1, sum(self._client.nthreads().values()))
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def submit(self, task: Task[T]) -> Task[T]:
        # Wrapped, because Dask would look inside an argument for tasks and futures of its own.
        level = logging.getLogger(PACKAGE).getEffectiveLevel()
        remote = partial(_run_remotely, task, code_fingerprint(), level)
        try:
            future = self._client.submit(remote, pure=False)
        except Exception as error:  # Dask raises the bare class when it has lost its scheduler.
            raise self._failure(error) from error
        return lambda: self._collect(future)

    def _collect(self, future: Any) -> Any:
        """The scheduler itself retries the tasks of a worker that dies."""
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        while True:
            try:
                result, records = future.result(timeout=PATIENCE_SECONDS)
                break
            except TimeoutError:
                if self._client.status != "running":
                    raise self._failure(TimeoutError("it no longer answers")) from None
                if not self._client.nthreads():
                    log.warning("waiting for workers: run `dask worker %s`", self._address)
            except (CancelledError, KilledWorker, OSError, ImportError) as error:
                raise self._failure(error) from error
        for record in records:
            Replay().emit(record)
        return result

    def _failure(self, error: BaseException) -> BuildError:
        return BuildError(
            f"the cluster at {self._address} could not run a task ({type(error).__name__}: "
            f"{str(error).partition(chr(10))[0]})",
            "check that its scheduler and workers are up and have levelsmith installed, "
            "then run the same command again",
        )


def _run_remotely(task: Task[T], fingerprint: str, level: int) -> tuple[T, list[logging.LogRecord]]:
    """A task's log records travel home with its result."""
    if fingerprint != code_fingerprint():
        raise InputError(
            "a Dask worker runs another levelsmith", "install this one on every worker"
        )
    logger, collector = logging.getLogger(PACKAGE), BufferingHandler(capacity=10_000)
    thread = threading.get_ident()
    collector.addFilter(lambda record: record.thread == thread)
    logger.setLevel(level)
    logger.addHandler(collector)
    try:
        return task(), collector.buffer
    finally:
        logger.removeHandler(collector)
