"""Progress bars: on standard error, and only if that is a terminal."""

import threading
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")

# Only the parent process draws bars. tqdm's default lock between processes would leak on a kill.
tqdm.set_lock(threading.RLock())


def progress_bar(title: str, unit: str, total: int | None = None) -> "tqdm[Any]":
    return tqdm(desc=title, total=total, unit=f" {unit}", disable=None, leave=False, delay=0.1)


def with_progress(items: Iterable[T], title: str, unit: str) -> Iterator[T]:
    with progress_bar(title, unit) as bar:
        for item in items:
            bar.update()
            yield item
