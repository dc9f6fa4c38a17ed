"""The search at its limit: the 51-move lot from scratch, and a hunt for the lots over 40."""

import time
from collections import Counter
from dataclasses import replace

import click
from measuring import ROOT, levelsmith, scratch

from pipeline.config import load_config
from pipeline.contract.generator import Quota, Tier
from pipeline.core.values import UNBOUNDED, Band, Size
from pipeline.core.version import REVISION
from pipeline.pack.rows import Head
from pipeline.puzzles import puzzle_of
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.stages.climb.goals import FirstFit
from pipeline.stages.climb.scheduler import Scheduler
from pipeline.stages.climb.selection import Selection
from pipeline.stages.job import GivenLevels, Job
from pipeline.stages.place import place
from pipeline.stages.sweep import sweep
from pipeline.stages.verify import faults_in_row
from pipeline.workers import start_workers
from pipeline.workers.journal import Journal

RECORD = ROOT / "configs" / "record.toml"
KNOWN = dict(enumerate([30, 25, 16, 15, 8, 9, 4, 3, 4, 1, 1], 41))
"""Minimal wall-free 6 × 6 lots by par (Michael Fogleman, 2018). Only the report uses this."""


@click.command(help=__doc__)
@click.option("--minutes", default=2.0, show_default=True, help="The length of the hunt.")
@click.option("--max-states", default=60_000, show_default=True)
def main(minutes: float, max_states: int) -> None:
    times = [
        levelsmith("build", "--config", RECORD, "--seed", seed).seconds for seed in range(1, 6)
    ]
    print("par 51, seeds 1 to 5:", ", ".join(f"{seconds:.1f} s" for seconds in times), flush=True)
    if minutes:
        hunt(minutes, max_states)


def hunt(minutes: float, max_states: int) -> None:
    """The ordinary climb, with a quota that it can never meet, stopped by the clock.

    Two different lots can share a roster, so the variety rule is off and lots count by their ids.
    """
    puzzle, quota = (
        puzzle_of("lots"),
        Quota(
            Size(6, 6),
            min(KNOWN),
            UNBOUNDED,
            10**9,
            constraints=LotConstraints(1, 99),
            variants=(Board(Size(6, 6)).frame.variant,),
        ),
    )
    tier = Tier("hunt", quota.count, Band(quota.low), (quota,))
    settings = {"twins": "allow", "min_distance": 0, "max_steps": 10**12, "max_states": max_states}
    lots = replace(load_config().generators["lots"], tiers=(tier,), **settings)
    start = time.monotonic()
    with (
        scratch() as folder,
        start_workers(None) as workers,
        Journal(folder / "journal", "", workers) as journal,
    ):
        job = Job("hunt", puzzle, lots, 1, 8, GivenLevels(), journal)
        search, selection = (
            Scheduler(job, sweep(job, place(job, None)).drafts),
            Selection(lots, job.given),
        )
        goal = FirstFit(lots, selection, tier, quota)
        rows, minute = selection.records[tier.name], 0
        search.begin(goal)
        while (elapsed := (time.monotonic() - start) / 60) < minutes:
            search.advance(goal, may_climb=True)
            if int(elapsed) > minute:
                minute += 1
                print(f"after {minute} min: {len({row.id for row in rows})} lots", flush=True)
    rows = list({row.id: row.unpacked(puzzle.record) for row in rows}.values())
    for row in rows:
        if fault := faults_in_row(row.as_json(), Head(puzzle, {tier.name: tier.band}, REVISION)):
            raise click.ClickException(f"{row.board}: {fault}")
    found = Counter(row.par for row in rows)
    print(f"{len(rows)} of {sum(KNOWN.values())} known lots over 40, in {search.steps:,} steps")
    print("by par:", ", ".join(f"{par}: {found[par]}/{known}" for par, known in KNOWN.items()))


if __name__ == "__main__":
    main()
