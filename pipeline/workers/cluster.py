"""Workers on a Dask cluster. Tasks carry all that they need, so no disk is shared."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from logging.handlers import BufferingHandler
from typing import Any, Self

from pipeline.core.errors import BuildError, InputError, LevelsmithError
from pipeline.core.fingerprint import code_fingerprint
from pipeline.workers import T, Task, wait_until_done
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
            import distributed
        except ImportError:
            raise InputError(
                "--scheduler needs Dask", "in the levelsmith checkout, run: pip install '.[dask]'"
            ) from None
        with ExitStack() as stack:
            stack.enter_context(_dask_silenced())
            try:
                self._client = stack.enter_context(_connected(self._address))
                self.count = max(1, sum(self._client.nthreads().values()))
            except (OSError, ValueError):
                raise InputError(
                    f"no Dask scheduler answers at {self._address}",
                    "start one with `dask scheduler`, and give the address that it prints, such as "
                    "tcp://127.0.0.1:8786",
                ) from None
            except Exception as error:  # noqa: BLE001 (Dask passes on what the scheduler raised)
                raise InputError(
                    f"cannot work with the Dask scheduler at {self._address} ({_brief(error)})",
                    f"check that it runs the same version of Dask, {distributed.__version__}",
                ) from None
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def submit(self, task: Task[T]) -> Task[T]:
        # The task is wrapped, because Dask would search a bare argument for its own futures.
        level = logging.getLogger(PACKAGE).getEffectiveLevel()
        remote = partial(_run_remotely, task, code_fingerprint(), level)
        try:
            future = self._client.submit(remote, pure=False)
        except Exception as error:  # Dask raises a plain Exception if its scheduler is lost.
            raise self._failure(error) from error
        return lambda: self._collect(future)

    def _collect(self, future: Any) -> Any:
        """Wait for a result and replay its logs. Dask itself retries a dead worker's tasks."""
        try:
            result, records = self._wait_for(future)
        except LevelsmithError:
            raise
        except Exception as error:  # Dask has no common class for its own failures.
            raise self._failure(error) from error
        for record in records:
            Replay().emit(record)
        return result

    def _wait_for(self, future: Any) -> Any:
        while True:
            wait_until_done(future, PATIENCE_SECONDS)
            if future.done():
                with suppress(TimeoutError):
                    return future.result(timeout=PATIENCE_SECONDS)
            # This query has a time limit, since a scheduler may stay connected but not answer.
            if not self._client.sync(
                self._client.scheduler.ncores, callback_timeout=PATIENCE_SECONDS
            ):
                log.warning("waiting for workers: run `dask worker %s`", self._address)

    def _failure(self, error: Exception) -> BuildError:
        if self._client.status != "running" or isinstance(error, TimeoutError):
            return BuildError(
                f"the Dask scheduler at {self._address} was lost",
                "start it again, then run the same command again",
            )
        return BuildError(
            f"the cluster at {self._address} could not run a task ({_brief(error)})",
            "check that its scheduler and workers are up, with the same versions of levelsmith "
            "and Dask as here, then run the same command again",
        )


def _brief(error: Exception) -> str:
    return f"{type(error).__name__}: " + str(error).partition("\n")[0]


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    from distributed import Client

    class OwnClient(Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Do nothing. Dask would close the client again, time out and print a traceback."""

    client: Any = OwnClient.__new__(OwnClient)  # So it can be closed if `__init__` fails.
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
        yield client
    finally:
        with suppress(Exception):  # A failure to close must not hide the first one.
            client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs a traceback for each failure that it also raises, and we report those."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _run_remotely(task: Task[T], fingerprint: str, level: int) -> tuple[T, list[logging.LogRecord]]:
    """Run a task on a Dask worker, and return its result with its log records."""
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
