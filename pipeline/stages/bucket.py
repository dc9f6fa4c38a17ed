"""Fill the tiers with the verified levels, checking quotas and variety again, and number them."""

from collections import Counter, defaultdict

from pipeline.puzzle import Puzzle, Row
from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.shelf import Shelf


def bucket(job: Job, verified: list[Row]) -> Result:
    shelf = Shelf(job.puzzle, job.heritage)
    waiting: defaultdict[str, list[Row]] = defaultdict(list)
    for row in verified:
        if not row["number"]:  # The others are the kept ones, which are on the shelf already.
            waiting[row["tier"]].append(row)
    for tier, quota in shelf.quotas():
        waiting[tier.name] = [row for row in waiting[tier.name] if shelf.offer(row, tier, quota)]
        if shelf.missing(tier, quota):
            raise shelf.shortage(tier, quota, "no more were verified", "Run `levelsmith build`.")
    rows = [row for rows in shelf.rows.values() for row in _numbered(job.puzzle, rows)]
    dropped = +Counter({"not needed": len(verified) - len(rows)})
    return Result(rows, Tally(len(verified), len(rows), dict(dropped)))


def _numbered(puzzle: Puzzle, rows: list[Row]) -> list[Row]:
    """Kept levels keep their numbers. New ones follow, by rising grade and effort."""

    def difficulty(row: Row) -> tuple[int, int, str]:
        draft = puzzle.draft_of(row)
        return draft.grade, draft.effort, row["id"]

    kept = sorted((row for row in rows if row["number"]), key=lambda row: row["number"])
    new = sorted((row for row in rows if not row["number"]), key=difficulty)
    first = kept[-1]["number"] + 1 if kept else 1
    return kept + [{**row, "number": number} for number, row in enumerate(new, first)]
