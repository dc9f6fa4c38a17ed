"""Verdicts as text, JSON Lines or CSV, and the exit status that they add up to."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from tempfile import SpooledTemporaryFile

from pipeline.contract.verdict import Attempt, Outcome, Verdict
from pipeline.core.csv_cells import EXCEL_MARK, format_row
from pipeline.core.text import display_name, listed, plural, printable
from pipeline.jobs.audit.par_patterns import ParPatterns
from pipeline.pack.check import DROPPED
from pipeline.sources import UNREADABLE

log = logging.getLogger(__name__)

CSV_COLUMNS = (
    *("status", "file", "line", "name", "kind", "id", "par", "claimed_par", "states"),
    *("solutions", "grade", "solution", "message", "moves", "unchecked", "solver"),
    *("outcome", "slides", "remaining", "effort"),
)
_MAX_NAMES_LISTED = 8
_ASCII_SIGNS = str.maketrans({"×": "x", "…": "..."})


class Report:
    """Turns verdicts into lines to print, each with its line feed, and counts their statuses."""

    def __init__(self, verdicts: Iterable[Verdict], sources: Sequence[str] = ()) -> None:
        self._verdicts, self._sources = verdicts, sources
        self._statuses = Counter[str]()
        self._unchecked = Counter[str]()
        self._attempts = Counter[Attempt]()
        self._levels_read = 0

    @property
    def exit_status(self) -> int:
        if self._statuses[UNREADABLE] or not self._levels_read:
            return 2
        return int(not self._statuses.keys() <= {"ok", DROPPED})

    def summary(self) -> str:
        live = [each for each in self._statuses.most_common() if each[0] != DROPPED]
        counts = ", ".join(f"{count:,} {status}" for status, count in live)
        levels = sum(count for status, count in live if status != UNREADABLE)
        audited = listed(list(map(display_name, self._sources)), _MAX_NAMES_LISTED)
        parts = [f"{audited}: {plural(levels, 'level')}: {counts}"]
        if self._statuses[DROPPED]:
            parts.append(f"{self._statuses[DROPPED]:,} more {DROPPED}")
        if self._attempts:
            parts.append(_attempts_summary(self._attempts, levels))
        if self._unchecked:
            named = [f"{name} ({count:,})" for name, count in self._unchecked.most_common()]
            parts.append(f"not checked: {listed(named, _MAX_NAMES_LISTED)}")
        return printable("; ".join(parts))

    def as_json(self) -> Iterator[str]:
        return self.each(lambda verdict: json.dumps(verdict.as_json(), default=str) + "\n")

    def as_csv(self) -> Iterator[str]:
        """Yield the table, but only after the last verdict.

        Only then is it known which columns of their own the rows have, and whether Excel needs a
        byte order mark for text that is not ASCII. The mark troubles other readers.
        """
        is_ascii, own_columns = True, dict[str, None]()

        def held_row(verdict: Verdict) -> str:
            own_columns.update(dict.fromkeys(verdict.own_columns()))
            return json.dumps(_cells(verdict, [*CSV_COLUMNS, *own_columns]), ensure_ascii=False)

        with SpooledTemporaryFile(
            1 << 24, "w+", encoding="utf-8", errors="backslashreplace"
        ) as held:
            for row in self.each(held_row):
                is_ascii = is_ascii and row.isascii()
                held.write(row + "\n")
            held.seek(0)
            header = [*CSV_COLUMNS, *map(printable, own_columns)]
            mark = "" if is_ascii and all(map(str.isascii, header)) else EXCEL_MARK
            yield mark + format_row(header)
            for cells in map(json.loads, held):
                yield format_row(cells + [""] * (len(header) - len(cells)))

    def as_text(self) -> Iterator[str]:
        yield from self.each(partial(_line_if_notable, said=set()), print_remarks=True)
        yield self.summary() + "\n"

    def each(self, line_of: Callable[[Verdict], str], print_remarks: bool = False) -> Iterator[str]:
        for file, verdicts in groupby(self._counted(), key=lambda verdict: verdict.where.file):
            patterns = ParPatterns()
            for verdict in verdicts:
                patterns.observe(verdict)
                yield line_of(verdict)
            if (remark := patterns.remark()) and print_remarks:
                yield printable(f"{file}: {remark}") + "\n"
            elif remark:
                log.info("%s: %s", file, remark)

    def _counted(self) -> Iterator[Verdict]:
        for verdict in self._verdicts:
            is_malformed = verdict.attempt and verdict.attempt.outcome == Outcome.MALFORMED
            self._statuses[Outcome.MALFORMED if is_malformed else verdict.status] += 1
            if verdict.unchecked:
                self._unchecked.update(verdict.unchecked)
            self._levels_read += verdict.kind is not None
            if verdict.attempt:
                self._attempts[verdict.attempt] += 1
            if verdict.status == UNREADABLE:
                log.error("%s: %s", verdict.where, verdict.faults[0].message)
            yield verdict


def _attempts_summary(attempts: Counter[Attempt], levels: int) -> str:
    """Count the outcomes. The levels that have none are counted too, so that none goes missing."""
    outcomes = Counter(each.outcome for each in attempts.elements() if each.outcome)
    counts = [f"{outcomes[outcome]:,} {outcome}" for outcome in Outcome if outcomes[outcome]]
    if unscored := levels - outcomes.total():
        counts.append(f"{unscored:,} not scored")
    solved = [each.over_par for each in attempts.elements() if each.solved]
    text = f"attempts: {', '.join(counts)}; {len(solved):,} solved"
    over = [moves for moves in solved if moves is not None]
    return f"{text}, on average {sum(over) / len(over):.1f} over par" if over else text


def _line_if_notable(verdict: Verdict, said: set[tuple[str, str]]) -> str:
    """Return a verdict's line, or nothing if all of the level's claims hold.

    A note alone earns a line only once in a file. `said` collects the notes already printed.
    """
    claimed = verdict.par_claim or verdict.where.name == verdict.id
    if claimed and not (verdict.faults or verdict.attempt or verdict.notes):
        return ""
    notes = {(verdict.where.file, note) for note in verdict.notes}
    is_notable = verdict.faults or verdict.attempt or not claimed or not notes <= said
    said |= notes
    return one_line(verdict) if is_notable else ""


def one_line(verdict: Verdict, with_location: bool = True) -> str:
    if verdict.status == UNREADABLE:
        return ""  # The error has already been logged to standard error.
    said = [f"{status}: {message}" for status, message in verdict.faults] or [verdict.finding()]
    text = "; ".join(said + verdict.notes)
    return printable(f"{verdict.where}: {text}" if with_location else text) + "\n"


def _cells(verdict: Verdict, columns: Sequence[str]) -> list[object]:
    row = verdict.as_json()
    row["solution"] = " ".join(map(str, row.get("solution", [])))
    row["unchecked"] = ", ".join(verdict.unchecked)
    row["message"] = row.get("message", "").translate(_ASCII_SIGNS)
    values = (row.get(column, "") for column in columns)
    return [x if isinstance(x, int | float) else printable(str(x)) for x in values]
