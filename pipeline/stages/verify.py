"""Have the referee solve every level afresh, from the row as it will be published."""

import json
from collections.abc import Sequence

from pipeline.auditing.judge import check_row
from pipeline.errors import BuildError
from pipeline.puzzle import Outcome, Puzzle, Row
from pipeline.stages.job import Job, Result


def verify(job: Job, climbed: list[Row]) -> Result:
    return job.run_in_chunks(verify_some, climbed, per_task=4 if len(climbed) < 1000 else 32)


def verify_some(puzzle: Puzzle, rows: Sequence[Row]) -> Outcome:
    bands = {tier.name: (tier.low, tier.high) for tier in puzzle.tiers}
    for row in rows:
        if fault := check_row(puzzle.kind, row, bands):
            raise BuildError(
                f"the referee rejects {row['id']}: {fault}\n{json.dumps(row)}\n"
                "Nothing was published. Unless the level came from --extend, this is a fault "
                "in levelsmith: please report it with the line above."
            )
    return Outcome(rows=list(rows))
