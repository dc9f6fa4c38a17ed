"""How time and memory grow with ten times the work, and a large build against a release."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import click
from measuring import ROOT, Cost, levelsmith, release_option, scratch

from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.sweep.solver import explore

PACK = """
lots.min_distance = 1
lots.twins = "allow"
lots.search.max_steps = 100_000_000
lots.tiers.all = { count = 10_000, min_par = 10, max_par = 19 }
tetravex.tiers = {}
"""


@click.command(help=__doc__)
@click.argument("job", type=click.Choice(["audit", "build", "dataset"]))
@release_option
def main(job: str, peer: str | None) -> None:
    with scratch() as folder:
        if job == "build":
            measure_build(folder, peer)
        else:
            (measure_audit if job == "audit" else measure_dataset)(folder)


def measure_audit(folder: Path) -> None:
    lines = list(islice(random_lines(), 100_000))

    def audit(rows: int) -> Cost:
        (folder / "lots.txt").write_text("".join(lines[:rows]))
        arguments = folder / "lots.txt", "--solver", "sweep", "--json", "--workers", 2
        # Some random lots share a state space, and the audit says so with status 1.
        return levelsmith("audit", *arguments, or_says=f"{rows:,} levels: ")

    compare(audit)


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


def measure_build(folder: Path, peer: str | None) -> None:
    (folder / "pack.toml").write_text(PACK)
    arguments = "build", "--config", folder / "pack.toml", "--workers", 2
    ours = levelsmith(*arguments)
    print(f"10,000 lots of par 10 to 19: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB", flush=True)
    if peer:
        seconds, megabytes = levelsmith(*arguments, peer=peer)
        print(f"peer: {seconds:.1f} s, {megabytes:.0f} MB; ratio {ours.seconds / seconds:.2f}")


def measure_dataset(folder: Path) -> None:
    def build(lots: int) -> Cost:
        text = (ROOT / "configs" / "dataset.toml").read_text()
        (folder / "pack.toml").write_text(text.replace("count = 100_000", f"count = {lots}"))
        return levelsmith("build", "--config", folder / "pack.toml", "--workers", 2)

    compare(build)


def compare(job: Callable[[int], Cost]) -> None:
    seconds = []
    for levels in (10_000, 100_000):
        cost = job(levels)
        seconds.append(cost.seconds)
        print(f"{levels:,} levels: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB", flush=True)
    print(f"ten times the work takes {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    main()
