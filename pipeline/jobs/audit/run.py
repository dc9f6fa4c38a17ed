"""A whole audit: read the sources, judge their levels, and apply the gates that were asked for."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.contract.verdict import SolverOptions, Verdict
from pipeline.core.errors import InputError
from pipeline.core.opening import Source
from pipeline.core.text import printable
from pipeline.jobs.audit.judging import verdicts
from pipeline.jobs.audit.since import mark_changes, shipped_levels
from pipeline.jobs.audit.twins import mark_twins
from pipeline.sources import read_source, read_sources

log = logging.getLogger(__name__)

_QUICK_LIMIT = 1_000_000


class Gates(NamedTuple):
    """What a release may ask of its levels, beyond true claims."""

    since: Sequence[Source] = ()
    """The earlier release, whose levels must all keep their places."""
    no_twins: bool = False


def run_audit(
    sources: Sequence[Source],
    reading: ReadOptions,
    solver_options: SolverOptions,
    gates: Gates,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Verdict]:
    shipped = shipped_levels(gates.since)
    entries = read_sources(sources, reading, for_audit=True)
    found = verdicts(entries, solver_options, True, workers, scheduler, with_drafts=gates.no_twins)
    if gates.no_twins:
        found = mark_twins(found)
    return mark_changes(found, shipped)


def audited_entries(source: Source, reading: ReadOptions, verb: str) -> list[Entry]:
    """Read a source for a build, with the notes of an audit, and stop at its first fault.

    Duplicates, and levels too large to solve quickly, are left for the caller to deal with.
    """
    entries, noted = list(read_source(source, reading)), set[str]()
    # A pack's levels were verified when it was built.
    unverified = [x for x in entries if isinstance(x, Broken) or x.faults or "tier" not in x.claims]
    for verdict in verdicts(unverified, SolverOptions("sweep", _QUICK_LIMIT), False, workers=1):
        for status, cause in (each for each in verdict.faults if each.status != "too_large"):
            raise InputError(f"cannot be {verb}: {status}: {cause}", "", verdict.where)
        if notes := [note for note in verdict.notes if note not in noted]:
            log.info("%s", printable(f"{verdict.where}: {'; '.join(notes)}"))
            noted.update(notes)
    return [each for each in entries if isinstance(each, Entry)]
