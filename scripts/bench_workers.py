"""The parent's share of a build's CPU time, and the build's speed on many workers.

One real build on two workers records each task's result and CPU time. The real parent then runs
against N threads, each of which sleeps for a task's recorded time and returns its recorded result.
The replay must end with the real build's digest. The config must have tiers for one puzzle only,
so that the tasks come in one order.
"""

import pickle
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from measuring import scratch

from pipeline.stages import run
from pipeline.workers import Task, collect_garbage_seldom
from pipeline.workers.local import LocalPool

WORKER_START_SECONDS = 0.8
"""What a new worker takes to import the package and to load its kernels."""


def timed(task: Task[Any]) -> tuple[float, bytes]:
    start = time.process_time()
    result = pickle.dumps(task())
    return time.process_time() - start, result


class Recorder:
    count = 2

    def __init__(self, pool: LocalPool, records: list[Any]) -> None:
        self._pool, self._records = pool, records

    def submit(self, task: Task[Any]) -> Task[Any]:
        number, wait = len(self._records), self._pool.submit(partial(timed, task))
        self._records.append((0.0, pickle.dumps(None)))

        def collect() -> Any:
            self._records[number] = wait()
            return pickle.loads(self._records[number][1])

        return collect


class Replayer:
    def __init__(self, count: int, threads: ThreadPoolExecutor, records: list[Any]) -> None:
        self.count, self._threads, self._records = count, threads, iter(records)
        self._started = threading.local()

    def submit(self, task: Task[Any]) -> Task[Any]:
        pickle.dumps(task)
        return self._threads.submit(self._play, *next(self._records)).result

    def _play(self, seconds: float, result: bytes) -> Any:
        time.sleep(seconds + WORKER_START_SECONDS * (not vars(self._started)))
        self._started.done = True
        return pickle.loads(result)


def build(config: Path, start_workers: Any) -> tuple[float, float, str]:
    """Return the seconds that a build takes, the parent's CPU seconds, and the digest."""
    run.start_workers = contextmanager(start_workers)
    with scratch() as folder:
        start, cpu = time.perf_counter(), time.process_time()
        manifest = run.run_stages(run.Request(config, None, folder / "out", folder / "work"))
        return time.perf_counter() - start, time.process_time() - cpu, manifest["digest"]


@click.command(help=__doc__)
@click.argument("config", type=click.Path(exists=True, path_type=Path))
@click.argument("workers", type=click.IntRange(2), nargs=-1)
def main(config: Path, workers: tuple[int, ...]) -> None:
    collect_garbage_seldom()
    imports, records = time.process_time(), []

    def recording(*_: object) -> Iterator[Recorder]:
        with LocalPool(2) as pool:
            yield Recorder(pool, records)

    def replaying(count: int, *_: object) -> Iterator[Replayer]:
        with ThreadPoolExecutor(count) as threads:
            yield Replayer(count, threads, records)

    *times, digest = build(config, recording)
    seconds, parent = (imports + each for each in times)
    alone = parent + sum(cpu for cpu, _ in records)
    print(f"two real workers: {seconds:.1f} s; CPU time, as on one worker: {alone:.1f} s")
    print(
        f"the parent: {parent:.1f} s, or {parent / alone:.1%}; {len(records):,} tasks", flush=True
    )
    for count in workers:
        seconds, _, replayed = build(config, partial(replaying, count))
        if replayed != digest:
            raise click.ClickException("the replay does not end with the real build's digest")
        seconds += imports
        gain = f"{alone / seconds:.1f} times as fast"
        print(f"{count} simulated workers: {seconds:.1f} s, {gain}", flush=True)


if __name__ == "__main__":
    main()
