"""Have the referee solve every level afresh, from the record as it will be published."""

import json
from collections.abc import Sequence
from functools import partial

from pipeline.contract.generator import TaskResult
from pipeline.contract.packed import PackedRecord
from pipeline.core.errors import BuildError
from pipeline.core.version import REVISION
from pipeline.jobs.audit.judging import faults_in_row
from pipeline.pack.rows import Head
from pipeline.stages.job import Job, Result, Tally


def verify(job: Job, climbed: Result) -> Result:
    bands = {tier.name: tier.band for tier in job.generator.tiers}
    new, kept = (Head(job.puzzle, bands, each) for each in (REVISION, job.layout.revision))
    kept_ids = {record.id for record in job.layout.levels()}
    cases = [(record.without_draft(), record.id in kept_ids) for record in climbed.records]
    job.tallied(partial(verify_some, new, kept), cases)
    count = len(climbed.records)
    return Result(Tally(count, count, {}), records=climbed.records)


def verify_some(new: Head, kept: Head, cases: Sequence[tuple[PackedRecord, bool]]) -> TaskResult:
    """Raise an error at the first record that has a fault.

    A case's flag marks a level that was given, whose revision may be older.
    """
    for record, is_kept in cases:
        text = record.as_text()
        if faults := faults_in_row(row := json.loads(text), kept if is_kept else new):
            raise BuildError(
                f"the referee rejects {row['id']}: {'; '.join(each.message for each in faults)}",
                "nothing was published. Unless the level came from --extend, this is a fault "
                f"in levelsmith: please report it with this line:\n{text}",
            )
    return TaskResult()
