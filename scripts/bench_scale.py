"""How time and memory grow with ten times the work, and what a second worker gains on long jobs."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
from measuring import Cost, levelsmith, scratch

from pipeline.dice import Dice
from pipeline.errors import TooLargeError
from pipeline.lots.placing import random_lot
from pipeline.lots.sweep import sweep

PACK = """
lots.min_distance = 1
lots.search.max_steps = 100_000_000
lots.tiers = {{ easy.count = {half}, medium.count = {half} }}
tetravex.tiers = {{}}
"""


@click.command(help=__doc__)
@click.argument("job", type=click.Choice(["audit", "build"]))
def main(job: str) -> None:
    with scratch() as folder:
        (measure_audit if job == "audit" else measure_build)(folder)


def measure_audit(folder: Path) -> None:
    lines, costs = list(islice(random_lines(), 100_000)), []
    for rows, workers in ((10_000, 2), (100_000, 2), (100_000, 1)):
        (folder / "lots.txt").write_text("".join(lines[:rows]))
        arguments = folder / "lots.txt", "--solver", "sweep", "--json", "--workers", workers
        # Some random lots share a state space, and the audit says so with status 1.
        costs.append(levelsmith("audit", *arguments, or_says=f"{rows:,} levels: "))
    report("audit of {:,} rows", 10_000, *costs)


def random_lines() -> Iterator[str]:
    dice = Dice("audit benchmark")
    while True:
        lot = random_lot(6, 6, 0, dice)
        try:
            states, solution, _ = sweep(lot, 10_000)
        except TooLargeError:
            continue
        if solution:
            yield f"{len(solution)} {lot.board} {states}\n"


def measure_build(folder: Path) -> None:
    costs = []
    for lots, workers in ((1_000, 2), (10_000, 2), (10_000, 1)):
        (folder / "pack.toml").write_text(PACK.format(half=lots // 2))
        costs.append(levelsmith("build", "--config", folder / "pack.toml", "--workers", workers))
    report("build of {:,} lots", 1_000, *costs)


def report(title: str, size: int, small: Cost, large: Cost, alone: Cost) -> None:
    for items, cost in ((size, small), (10 * size, large)):
        print(f"{title.format(items)}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
    print(f"ten times the work takes {large.seconds / small.seconds:.1f} times as long")
    print(f"2 workers against 1, on the larger: {alone.seconds / large.seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
