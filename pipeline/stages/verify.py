"""Have the referee solve every level afresh, from the record as it will be published."""

from collections.abc import Sequence
from functools import partial

from pipeline.contract.generator import Outcome
from pipeline.contract.record import Record
from pipeline.core.errors import BuildError
from pipeline.core.version import REVISION
from pipeline.formats.read.rows import Context
from pipeline.jobs.audit.judging import faults_in
from pipeline.stages.job import Job, Result


def verify(job: Job, climbed: Result) -> Result:
    bands = {tier.name: tier.band for tier in job.generator.tiers}
    per_task = 4 if len(climbed.records) < 1000 else 32
    new, kept = (Context(job.puzzle, bands, each) for each in (REVISION, job.given.revision))
    kept_ids = {record.id for record in job.given.kept}
    cases = [(record, record.id in kept_ids) for record in climbed.records]
    return job.run_in_chunks(partial(verify_some, new, kept), cases, per_task)


def verify_some(new: Context, kept: Context, cases: Sequence[tuple[Record, bool]]) -> Outcome:
    """Check records. A case's flag marks a level from --extend, whose revision may be older."""
    for record, is_kept in cases:
        if faults := faults_in(record, kept if is_kept else new):
            raise BuildError(
                f"the referee rejects {record.id}: {'; '.join(each.message for each in faults)}",
                "nothing was published. Unless the level came from --extend, this is a fault "
                f"in levelsmith: please report it with this line:\n{record.model_dump_json()}",
            )
    return Outcome(records=[record for record, _ in cases])
