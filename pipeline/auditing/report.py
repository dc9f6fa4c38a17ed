"""Verdicts as text, JSON Lines or CSV, and the exit status that they add up to."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from tempfile import SpooledTemporaryFile

from pipeline.auditing.patterns import LEVEL_NUMBER, Patterns
from pipeline.auditing.run import UNREADABLE
from pipeline.auditing.verdict import Verdict
from pipeline.formats.cells import format_row
from pipeline.formats.text import printable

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
        return f"{levels:,} level{'s' * (levels != 1)}: {counts}"

    def as_json(self) -> Iterator[str]:
        return self.each(lambda verdict: json.dumps(verdict.as_row()) + "\n")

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
                log.error("%s: %s", verdict.where, verdict.faults[0][1])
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
    claimed = "claimed_par" in verdict.facts or verdict.where.name == verdict.facts.get("id")
    is_news = verdict.faults or verdict.notes or not claimed
    others = [fault for fault in verdict.faults if fault[0] != "wrong_par"]
    return {
        "plain": one_line(verdict, verdict.faults) if is_news else "",
        "unclaimed": one_line(verdict, others) if verdict.faults else "",
        "explained": one_line(verdict, others) if others else "",
    }


def one_line(verdict: Verdict, faults: list[tuple[str, str]]) -> str:
    if verdict.status == UNREADABLE:
        return ""  # It has gone to standard error.
    said = [f"{status}: {message}" for status, message in faults] or [finding(verdict)]
    return printable(f"{verdict.where}: {'; '.join(said + verdict.notes)}") + "\n"


def finding(verdict: Verdict) -> str:
    facts = verdict.facts
    if verdict.kind == "lots":
        return f"par {facts['par']}" + (
            f", {facts['states']:,} states" if "states" in facts else ""
        )
    grade: str = facts.get("grade", "unknown: it needs too many trials")
    return f"one solution, grade {grade}" + " (it needs nested guessing)" * (grade == "beyond")


def _csv_row(verdict: Verdict) -> str:
    row = verdict.as_row()
    row["solution"] = " ".join(map(str, row.get("solution", [])))
    return format_row([row.get(column, "") for column in CSV_COLUMNS])
