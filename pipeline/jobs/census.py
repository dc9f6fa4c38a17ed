"""The `census` job: listing every minimal level of a size, in tasks that can be resumed."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from pipeline.contract.census import Census, par_line
from pipeline.contract.draft import Draft
from pipeline.contract.generator import TaskResult
from pipeline.core import parquet
from pipeline.core.files import locked_folder, replacing
from pipeline.core.fingerprint import code_fingerprint, digest
from pipeline.core.progress import progress_bar
from pipeline.core.text import plural
from pipeline.core.values import Size
from pipeline.puzzles import all_puzzles
from pipeline.workers import Task, in_order, start_workers
from pipeline.workers.journal import Journal

log = logging.getLogger(__name__)

_FIRST_REPORT_SECONDS, _MAX_REPORT_GAP_SECONDS = 3, 60
_COLUMNS = {"par": int, "board": str, "states": int, "width": int, "height": int}
_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def take_census(
    size: Size,
    walls: int,
    max_vehicles: int,
    output: Path,
    work: Path,
    workers: int | None,
    scheduler: str | None,
) -> Counter[int]:
    """Write the census to `output`, and return the number of levels at each par."""
    census = next(
        x.making.census(size, walls, max_vehicles) for x in all_puzzles() if x.making.census
    )
    key = digest([code_fingerprint(), repr(census)])
    path = work / f"census.{size}.{walls}.{max_vehicles}.journal"
    with locked_folder(work, "--work"):
        with (
            start_workers(workers, scheduler) as running,
            Journal(path, key, running) as journal,
        ):
            running.submit(census.warm_up)()  # One worker compiles, and the others use its cache.
            found = [draft for each in _results(census, journal) for draft in each.drafts]
        if journal.reused:
            log.info("census: resumed after %s", plural(journal.reused, "task"))
        found.sort(key=lambda draft: (draft.grade, draft.effort, draft.board), reverse=True)
        with replacing(output) as file:
            write = _write_lines if output.suffix.lower() == ".txt" else _write_parquet
            write(file, found)
        path.unlink()
    return Counter(draft.grade for draft in found)


def _results(census: Census, journal: Journal) -> Iterator[TaskResult]:
    units, step = census.units, census.units_per_task
    starts = range(0, units, step)
    turns = (range(at, min(at + step, units)) for at in starts)

    def submit(turn: range) -> Task[TaskResult]:
        return journal.submit(partial(census.take, turn), str(turn))

    estimate = _TimeEstimate(len(starts), journal)
    with progress_bar("census", "tasks", len(starts)) as bar:
        for result in in_order(submit, turns, journal.count):
            estimate.count_task(has_bar=not bar.disable)
            bar.update()
            yield result


class _TimeEstimate:
    """Logs how long the census will take, soon after it starts and then at growing intervals."""

    def __init__(self, tasks: int, journal: Journal) -> None:
        self._tasks, self._journal, self._done = tasks, journal, 0
        self._start, self._next_report = time.monotonic(), float(_FIRST_REPORT_SECONDS)

    def count_task(self, has_bar: bool) -> None:
        self._done += 1
        seconds, worked = time.monotonic() - self._start, self._done - self._journal.reused
        if worked <= 0:
            self._start = time.monotonic()
        elif seconds >= self._next_report and not (has_bar and seconds > _MAX_REPORT_GAP_SECONDS):
            self._next_report = seconds + min(2 * seconds, _MAX_REPORT_GAP_SECONDS)
            left = _duration_text(seconds / worked * (self._tasks - self._done))
            log.info(
                "census: %s of %s tasks; about %s to go",
                f"{self._done:,}",
                f"{self._tasks:,}",
                left,
            )


def _duration_text(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 2 * each[1]), _UNITS[-1])
    return plural(round(seconds / length), unit)


def _write_lines(file: IO[bytes], found: list[Draft]) -> None:
    file.writelines(par_line(x.grade, x.board, x.size.width, x.effort).encode() for x in found)


def _write_parquet(file: IO[bytes], found: list[Draft]) -> None:
    rows = [(each.grade, each.board, each.effort, *each.size) for each in found]
    parquet.write(file, parquet.plain_table(rows, _COLUMNS), {})


def summary(pars: Counter[int], output: Path) -> str:
    lines = [f"par {par:3}: {count:9,}\n" for par, count in sorted(pars.items())]
    return "".join(lines) + f"{output}: {plural(pars.total(), 'minimal lot')}\n"
