"""Progress bars: on standard error, and only if that is a terminal."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any, Self, TypeVar

from tqdm import tqdm

log = logging.getLogger(__name__)

T = TypeVar("T")
_SECONDS_BETWEEN_LINES = 5

# Only the parent process draws bars. tqdm's default lock between processes would leak on a kill.
tqdm.set_lock(threading.RLock())


def progress_bar(title: str, unit: str, total: int | None = None) -> "tqdm[Any]":
    return tqdm(desc=title, total=total, unit=f" {unit}", disable=None, leave=False, delay=0.1)


class LongProgress:
    """A bar with a note beside it. Without a terminal, it logs a line every few seconds."""

    def __init__(self, title: str, unit: str, total: int) -> None:
        self._title = title
        self._total = total
        self._bar = progress_bar(title, unit, total)
        self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def show(self, done: int, note: str) -> None:
        self._bar.set_postfix_str(note, refresh=False)
        self._bar.update(done - self._bar.n)
        if self._bar.disable and time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            log.info("%s: %s of %s; %s", self._title, f"{done:,}", f"{self._total:,}", note)


def with_progress(items: Iterable[T], title: str, unit: str) -> Iterator[T]:
    with progress_bar(title, unit) as bar:
        for item in items:
            bar.update()
            yield item
