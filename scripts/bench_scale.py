"""How time and memory grow with ten times the work, and what a second worker gains on long jobs."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import click
from measuring import Cost, levelsmith, scratch

from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.sweep.solver import explore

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
    lines = list(islice(random_lines(), 100_000))

    def audit(rows: int, workers: int) -> Cost:
        (folder / "lots.txt").write_text("".join(lines[:rows]))
        arguments = folder / "lots.txt", "--solver", "sweep", "--json", "--workers", workers
        # Some random lots share a state space, and the audit says so with status 1.
        return levelsmith("audit", *arguments, or_says=f"{rows:,} levels: ")

    compare(audit, 10_000)


def random_lines() -> Iterator[str]:
    rng = Rng("audit benchmark")
    while True:
        lot = random_lot(Board(Size(6, 6)), rng)
        try:
            states, solution, _ = explore(lot, 10_000)
        except TooLargeError:
            continue
        if solution:
            yield f"{len(solution)} {lot.board} {states}\n"


def measure_build(folder: Path) -> None:
    def build(lots: int, workers: int) -> Cost:
        (folder / "pack.toml").write_text(PACK.format(half=lots // 2))
        return levelsmith("build", "--config", folder / "pack.toml", "--workers", workers)

    compare(build, 1_000)


def compare(job: Callable[[int, int], Cost], size: int) -> None:
    """Memory is that of one worker: all is then in one process, so no growth can hide."""
    seconds = []
    for levels in (size, 10 * size):
        alone, pair = job(levels, 1), job(levels, 2)
        seconds.append(pair.seconds)
        print(
            f"{levels:,} levels: {pair.seconds:.1f} s on 2 workers, "
            f"{alone.seconds / pair.seconds:.2f} times as fast as 1; {alone.megabytes:.0f} MB"
        )
    print(f"ten times the work takes {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    main()
