"""Streaming levels through the workers, with the verdicts in input order."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from pipeline.contract.entry import Broken, Entry, Item, entry_or_broken, parsed
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Fault, Json
from pipeline.contract.verdict import SolverOptions, Verdict
from pipeline.core.errors import Where
from pipeline.jobs.audit.duplicates import mark_duplicates
from pipeline.pack.rows import Head, entry_of
from pipeline.puzzles import all_puzzles
from pipeline.workers import in_order, start_workers

_LEVELS_PER_TASK = {"referee": 16, "sweep": 256, "sat": 4}
_LARGE_BOARD_CELLS = 50
_PARSED_HERE = 256
"""The main process parses this many levels before it leaves any for the workers to parse."""


def judge(
    entry: Entry | Broken, puzzles: Iterable[AnyPuzzle], solver_options: SolverOptions
) -> Verdict:
    if isinstance(entry, Broken):
        return Verdict(
            entry.where, [Fault(entry.status, entry.error.message)], columns=entry.columns
        )
    puzzle = next(each for each in puzzles if each.kind == entry.kind)
    return _with_common_checks(puzzle.judging.judge(entry, solver_options), entry)


def faults_in_row(row: Json, head: Head) -> list[Fault]:
    """List the faults of a level as it would be published. An unchecked claim is a fault too."""
    entry = entry_or_broken(Where(row["id"]), entry_of, row, head)
    verdict = judge(entry, [head.puzzle], SolverOptions("referee"))
    unchecked = [Fault("too_large", f"{name} cannot be checked") for name in verdict.unchecked]
    return verdict.faults + unchecked


def _with_common_checks(verdict: Verdict, entry: Entry) -> Verdict:
    """Add to a puzzle's verdict the checks that are the same for every puzzle."""
    verdict.faults += entry.faults
    verdict.unchecked += entry.unchecked
    verdict.revision, verdict.columns = entry.revision, entry.columns
    # Several attempts at one level are not duplicates.
    if entry.attempt is not None:
        verdict.identity = verdict.family = None
    elif "tier" in entry.claims and "number" in entry.claims:
        verdict.place = entry.claims.tier, entry.claims.number
    return verdict


def verdicts(
    entries: Iterable[Item],
    solver_options: SolverOptions,
    find_duplicates: bool,
    workers: int | None = None,
    scheduler: str | None = None,
    with_drafts: bool = False,
) -> Iterator[Verdict]:
    batches = _batches(entries, _LEVELS_PER_TASK[solver_options.solver or "referee"])
    first = list(islice(batches, 2))
    # One batch is not worth starting processes for.
    pool = start_workers(workers, scheduler) if len(first) > 1 or scheduler else start_workers(1)
    with pool as running:
        tasks = (
            partial(_judge_all, each, all_puzzles(), solver_options, with_drafts)
            for each in chain(first, batches)
        )
        judged = in_order(running.submit, tasks, running.count)
        for batch in (
            mark_duplicates(judged, solver_options, running) if find_duplicates else judged
        ):
            yield from batch


def _batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Group levels into tasks. A large board may take half a minute, so it ends its batch.

    Only a parsed level shows its size, so the first level of each batch is parsed here. That is
    enough to notice a run of large boards.
    """
    batch: list[Item] = []
    for number, item in enumerate(items):
        entry = parsed(item) if number < _PARSED_HERE or not batch else item
        batch.append(entry)
        is_large = isinstance(entry, Entry) and entry.level.size.cells >= _LARGE_BOARD_CELLS
        if len(batch) == size or is_large:
            yield batch
            batch = []
    if batch:
        yield batch


def _judge_all(
    batch: list[Item], puzzles: list[AnyPuzzle], solver_options: SolverOptions, with_drafts: bool
) -> list[Verdict]:
    entries = list(map(parsed, batch))
    judged: dict[int, Verdict] = {}
    for puzzle in puzzles:
        if puzzle.judging.judge_all is None:
            continue
        own = {
            at: entry
            for at, entry in enumerate(entries)
            if isinstance(entry, Entry) and entry.kind == puzzle.kind
        }
        for at, verdict in zip(
            own, puzzle.judging.judge_all(list(own.values()), solver_options), strict=True
        ):
            judged[at] = _with_common_checks(verdict, own[at])
    found = [
        judged.get(at) or judge(entry, puzzles, solver_options) for at, entry in enumerate(entries)
    ]
    if with_drafts:
        twins_by_kind = {puzzle.kind: puzzle.judging.twins for puzzle in puzzles}
        for entry, verdict in zip(entries, found, strict=True):
            if verdict.kind and (twins := twins_by_kind[verdict.kind]):
                verdict.draft = twins.draft_of(entry, verdict)
    return found
