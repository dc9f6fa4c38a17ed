"""What `vary` makes of seeded random 6 × 6 sketches, and its time for the whole command."""

import json
import subprocess
import sys
import time
from itertools import count, islice
from statistics import median

import click

from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.sweep.solver import solve


def varied(*arguments: str) -> tuple[list[int], float]:
    start = time.perf_counter()
    command = [sys.executable, "-m", "pipeline", "vary", "--json", *arguments]
    # The exit status is 1 if no variant is harder, which is a result like any other.
    if not (lines := subprocess.run(command, stdout=subprocess.PIPE).stdout.splitlines()):
        raise click.ClickException("vary has failed")
    return [json.loads(line)["par"] for line in lines], time.perf_counter() - start


@click.command(help=__doc__)
@click.argument("boards", nargs=-1)
def main(boards: tuple[str, ...]) -> None:
    lots = (random_lot(Board(Size(6, 6)), Rng(f"sketch {number}")) for number in count())
    sketches = (lot for lot in lots if len(lot.vehicles) == 10 and solve(lot, 10**6, 99))
    pars, seconds = zip(
        *map(varied, boards or [x.board for x in islice(sketches, 21)]), strict=True
    )
    drawn, best = median(x[0] for x in pars), median(map(max, pars))
    print(f"median par {drawn} as drawn, {best} within two changes")
    print(f"median {median(seconds):.1f} s, worst {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
