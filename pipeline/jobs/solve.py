"""`solve`: levels from a board or a file, and their answers in words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pipeline.core.entries import Broken, Entry, ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.text import moves_in
from pipeline.core.verdict import Method, Verdict
from pipeline.jobs.audit import verdicts
from pipeline.jobs.report import one_line
from pipeline.jobs.sources import ARGUMENT, read_argument
from pipeline.puzzles import puzzle_of


def without_claims(entry: Entry) -> Entry:
    """Checking them is the audit's job."""
    return replace(entry, claims=type(entry.claims).stating(), band=None, faults=())


def solve_levels(
    text: str, options: ReadOptions, method: Method, moves: str | None, workers: int | None
) -> Iterator[Verdict]:
    entries = (
        each if isinstance(each, Broken) else without_claims(each)
        for each in read_argument(text, options)
    )
    if moves is None:
        return verdicts(entries, replace(method, explain=True), False, workers)
    first, *others = islice(entries, 2)
    if others or (isinstance(first, Entry) and not puzzle_of(first.kind).takes_attempts):
        raise InputError("--moves checks an attempt at one lot", "give just that lot's board", text)
    if isinstance(first, Entry):
        first = replace(first, attempt=tuple(moves_in(moves)))
    return verdicts([first], method, False, 1)


def answer_text(verdict: Verdict) -> str:
    finding = one_line(verdict, verdict.faults, with_place=verdict.where != ARGUMENT)
    return finding + "".join(f"{line}\n" for line in verdict.answer())
