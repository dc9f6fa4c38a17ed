"""How hard the hard sets are, what sets add to a build, and the solver against a peer."""

import shlex
import subprocess
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path
from statistics import median

import click
from measuring import ROOT, data_option, levelsmith, scratch, seconds_for

from pipeline.catalogue.reader import load_catalogue
from pipeline.core.entries import ReadOptions
from pipeline.core.rng import Rng
from pipeline.jobs.sources import read_source
from pipeline.puzzles.tetravex import drafts, solver

SAMPLE = 5000
LIMIT = 10**9


@click.command(help=__doc__)
@data_option
@click.option(
    "--peer", metavar="COMMAND", help="Finds a first solution of the file named after it."
)
def main(data: Path, peer: str | None) -> None:
    rank_hard_sets()
    with scratch() as folder:
        (folder / "sets.toml").write_text("lots.tiers = {}")
        times = [
            levelsmith("build", "--config", folder / "sets.toml", "--seed", seed).seconds
            for seed in range(2, 7)
        ]
    print(f"the default sets alone, start-up included: median {median(times):.1f} s")

    path = data / "tetravex" / "avignon_7x7.txt"
    (entry,) = read_source(str(path), ReadOptions())
    if len(list(solver.solutions(entry.level, LIMIT))) != 1:
        raise click.ClickException(f"{path.name} should have one solution")
    ours = median(seconds_for(lambda: list(solver.solutions(entry.level, LIMIT))) for _ in range(9))
    print(f"{path.name} proved unique in {ours:.4f} s")
    if peer:
        command = [*shlex.split(peer), str(path)]
        theirs = seconds_for(lambda: subprocess.run(command, capture_output=True, check=True))
        print(f"peer's first solution: {theirs:.1f} s; ratio {theirs / ours:.0f}")


def rank_hard_sets() -> None:
    """Against random sets that no build has seen."""
    hard = defaultdict(list)
    for record in load_catalogue(ROOT / "catalogue").sections["tetravex"].records:
        if record.tier == "hard":
            hard[record.level.size, record.symbols].append(record.effort)
    rng = Rng("benchmark")
    for (size, symbols), efforts in sorted(hard.items()):
        ratings = (solver.rate(drafts.plant(size, symbols, rng), LIMIT) for _ in range(SAMPLE))
        random = sorted(rating.effort for rating in ratings if rating.grade)
        beaten = bisect_left(random, min(efforts)) / len(random)
        print(f"{size}: the easiest hard set takes more effort than {beaten:.1%} of random ones")


if __name__ == "__main__":
    main()
