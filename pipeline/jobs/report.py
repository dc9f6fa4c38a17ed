"""Verdicts as text, JSON Lines or CSV, and the exit status that they add up to."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from tempfile import SpooledTemporaryFile

from pipeline.core.cells import format_row
from pipeline.core.record import Fault
from pipeline.core.text import plural, printable
from pipeline.core.verdict import Verdict
from pipeline.jobs.patterns import LEVEL_NUMBER, Patterns
from pipeline.jobs.sources import UNREADABLE

log = logging.getLogger(__name__)

CSV_COLUMNS = (
    *("status", "file", "line", "name", "kind", "id", "par", "claimed_par", "states"),
    *("solutions", "grade", "solution", "message"),
)


class Report:
    """Yields the lines to print, each with its line feed."""

    def __init__(self, verdicts: Iterable[Verdict]) -> None:
        self._verdicts = verdicts
        self._statuses = Counter[str]()
        self._levels_read = 0

    @property
    def exit_status(self) -> int:
        if self._statuses[UNREADABLE] or not self._levels_read:
            return 2
        return int(self._statuses["ok"] < self._statuses.total())

    def summary(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self._statuses.most_common())
        levels = self._statuses.total() - self._statuses[UNREADABLE]
        return f"{plural(levels, 'level')}: {counts}"

    def as_json(self) -> Iterator[str]:
        return self.each(lambda verdict: json.dumps(verdict.as_json()) + "\n")

    def as_csv(self) -> Iterator[str]:
        yield format_row(CSV_COLUMNS)
        yield from self.each(_csv_row)

    def as_text(self) -> Iterator[str]:
        for file, verdicts in groupby(self._counted(), key=lambda verdict: verdict.where.file):
            yield from _file_as_text(file, verdicts)
        yield self.summary() + "\n"

    def each(self, line_of: Callable[[Verdict], str]) -> Iterator[str]:
        for file, verdicts in groupby(self._counted(), key=lambda verdict: verdict.where.file):
            patterns = Patterns()
            for verdict in verdicts:
                patterns.observe(verdict)
                yield line_of(verdict)
            if patterns.found:
                log.info("%s: %s", file, patterns)

    def _counted(self) -> Iterator[Verdict]:
        for verdict in self._verdicts:
            self._statuses[verdict.status] += 1
            self._levels_read += verdict.kind is not None
            if verdict.status == UNREADABLE:
                log.error("%s: %s", verdict.where, verdict.faults[0].message)
            yield verdict


def _file_as_text(file: str, verdicts: Iterable[Verdict]) -> Iterator[str]:
    """Lines are held back, on disk, for as long as one remark might replace their wrong pars."""
    patterns = Patterns()
    with SpooledTemporaryFile(1 << 20, "w+", encoding="ascii") as held:

        def release(wording: str) -> Iterator[str]:
            held.seek(0)
            yield from (json.loads(line)[wording] for line in held)
            held.seek(0)
            held.truncate()

        for verdict in verdicts:
            patterns.observe(verdict)
            if patterns.possible and (held.tell() or verdict.status == "wrong_par"):
                held.write(json.dumps(_wordings(verdict)) + "\n")
            else:
                yield from release("plain")
                yield _wordings(verdict)["plain"]
        if patterns.found:
            yield from release("unclaimed" if patterns.found == LEVEL_NUMBER else "explained")
            yield printable(f"{file}: {patterns}") + "\n"
        yield from release("plain")


def _wordings(verdict: Verdict) -> dict[str, str]:
    """A verdict's line as things stand, if its claim is no par, and if it is explained."""
    claimed = verdict.par_claim or verdict.where.name == verdict.id
    is_news = verdict.faults or verdict.notes or not claimed
    others = [fault for fault in verdict.faults if fault.status != "wrong_par"]
    return {
        "plain": one_line(verdict, verdict.faults) if is_news else "",
        "unclaimed": one_line(verdict, others) if verdict.faults else "",
        "explained": one_line(verdict, others) if others else "",
    }


def one_line(verdict: Verdict, faults: list[Fault], with_place: bool = True) -> str:
    if verdict.status == UNREADABLE:
        return ""  # It has gone to standard error.
    said = [f"{status}: {message}" for status, message in faults] or [verdict.finding()]
    text = "; ".join(said + verdict.notes)
    return printable(f"{verdict.where}: {text}" if with_place else text) + "\n"


def _csv_row(verdict: Verdict) -> str:
    row = verdict.as_json()
    row["solution"] = " ".join(map(str, row.get("solution", [])))
    return format_row([row.get(column, "") for column in CSV_COLUMNS])
