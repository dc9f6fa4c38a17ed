"""Have the referee solve every level afresh, from the record as it will be published."""

from collections.abc import Sequence
from functools import partial

from pipeline.core.errors import BuildError
from pipeline.core.puzzle import AnyPuzzle
from pipeline.core.record import Record
from pipeline.core.search import Outcome
from pipeline.formats.records import Bands
from pipeline.jobs.audit import faults_in
from pipeline.stages.job import Job, Result


def verify(job: Job, climbed: Result) -> Result:
    bands = {tier.name: tier.band for tier in job.generator.tiers}
    per_task = 4 if len(climbed.records) < 1000 else 32
    return job.run_in_chunks(partial(verify_some, job.puzzle, bands), climbed.records, per_task)


def verify_some(puzzle: AnyPuzzle, bands: Bands, records: Sequence[Record]) -> Outcome:
    for record in records:
        if faults := faults_in(record, puzzle, bands):
            raise BuildError(
                f"the referee rejects {record.id}: {'; '.join(each.message for each in faults)}",
                "nothing was published. Unless the level came from --extend, this is a fault "
                f"in levelsmith: please report it with this line:\n{record.model_dump_json()}",
            )
    return Outcome(records=list(records))
