"""A whole audit: read the sources, judge their levels, and apply the gates that were asked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.contract.entry import ReadOptions
from pipeline.contract.verdict import SolverOptions, Verdict
from pipeline.core.opening import Source
from pipeline.jobs.audit.judging import verdicts
from pipeline.jobs.audit.since import mark_changes, shipped_levels
from pipeline.jobs.audit.twins import mark_twins
from pipeline.sources import read_sources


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
