"""Have the referee solve every level afresh, from the record as it will be published."""

import json
from collections.abc import Sequence
from functools import partial

from pipeline.contract.generator import Outcome
from pipeline.core.errors import BuildError
from pipeline.core.version import REVISION
from pipeline.formats.read.rows import Context
from pipeline.jobs.audit.judging import faults_in_row
from pipeline.stages.job import Job, Result


def verify(job: Job, climbed: Result) -> Result:
    bands = {tier.name: tier.band for tier in job.generator.tiers}
    per_task = 16 if len(climbed.records) < 1000 else 128
    new, kept = (Context(job.puzzle, bands, each) for each in (REVISION, job.given.revision))
    kept_ids = {record.id for record in job.given.kept}
    # Records travel as JSON, which is far quicker to send and to name in the journal.
    cases = [
        (record.model_dump_json(exclude_unset=True), record.id in kept_ids)
        for record in climbed.records
    ]
    tally = job.run_in_chunks(partial(verify_some, new, kept), cases, per_task).tally
    return Result(tally._replace(kept=len(cases)), records=climbed.records)


def verify_some(new: Context, kept: Context, cases: Sequence[tuple[str, bool]]) -> Outcome:
    """Raise an error at the first record that has a fault.

    A case's flag marks a level from --extend, whose revision may be older.
    """
    for text, is_kept in cases:
        row = json.loads(text)
        if faults := faults_in_row(row, kept if is_kept else new):
            raise BuildError(
                f"the referee rejects {row['id']}: {'; '.join(each.message for each in faults)}",
                "nothing was published. Unless the level came from --extend, this is a fault "
                f"in levelsmith: please report it with this line:\n{text}",
            )
    return Outcome()
