"""The `solve` job: solving the levels of a board, a file or an id, and wording the answers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from pipeline.contract.entry import Broken, Entry, ReadOptions, parsed
from pipeline.contract.verdict import SolverOptions, Verdict
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import Source, name_of
from pipeline.jobs.audit.judging import verdicts
from pipeline.jobs.audit.report import one_line
from pipeline.pack.select import Filters, select
from pipeline.puzzles import puzzle_of
from pipeline.sources import ARGUMENT, names_level, open_pack, read_sources


def without_claims(entry: Entry) -> Entry:
    """Remove what the file claims about a level, since only an audit checks claims."""
    return replace(
        entry,
        claims=type(entry.claims).from_claims(),
        band=None,
        faults=(),
        unchecked=(),
        attempt=None,
        columns=None,
        theme=None,
    )


def levels_named(level: Source, catalogue: Path, options: ReadOptions) -> Iterator[Entry | Broken]:
    """Read `level`, which is a board, a file, or an id or a place in the catalogue."""
    if isinstance(level, str) and names_level(level):
        for section in select(open_pack(catalogue), Filters(ids=(level,))).sections.values():
            yield from map(
                partial(section.puzzle.reading.read_published, Where(level)), section.rows()
            )
    else:
        for each in map(parsed, read_sources([level], options)):
            yield each if isinstance(each, Broken) else without_claims(each)


def solve_levels(
    level: Source,
    catalogue: Path,
    options: ReadOptions,
    solver_options: SolverOptions,
    moves: str | None,
    workers: int | None,
) -> Iterator[Verdict]:
    entries = levels_named(level, catalogue, options)
    solver_options = replace(solver_options, accepts_solved=True)
    if moves is None:
        return verdicts(entries, replace(solver_options, explain=True), False, workers)
    first, *others = islice(entries, 2)
    if others or (isinstance(first, Entry) and not puzzle_of(first.kind).judging.takes_attempts):
        cause = "--moves checks an attempt at one level"
        raise InputError(cause, "give just that level", name_of(level))
    if isinstance(first, Entry):
        first = replace(first, attempt=moves)
    return verdicts([first], solver_options, False, 1)


def answer_text(verdict: Verdict) -> str:
    finding = one_line(verdict, with_location=verdict.where != ARGUMENT)
    return finding + "".join(f"{line}\n" for line in verdict.answer())
