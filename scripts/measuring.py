"""What the benchmarks share."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

ROOT = Path(__file__).resolve().parents[1]

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=ROOT.parent / "shared" / "data",
    help="The folder of reference files, with lots/ and tetravex/ in it.",
)
rush_option = click.option(
    "--peer",
    metavar="COMMAND",
    help="Reads a board a line on standard input, sweeps it, and prints `par states`.",
)
release_option = click.option("--peer", metavar="COMMAND", help="Another release's `levelsmith`.")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest single process."""


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


# A process inherits its parent's peak memory, so a small one must stand between us and it.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def levelsmith(
    *arguments: object, peer: str | None = None, or_says: str | None = None, **environment: str
) -> Cost:
    """Run our command, or a peer's, in an empty folder. It must succeed, or else log `or_says`."""
    program = shlex.split(peer) if peer else [sys.executable, "-m", "pipeline"]
    command = [sys.executable, "-c", _MEASURE, *program, *map(str, arguments)]
    with scratch() as folder:
        run = subprocess.run(
            command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
        )
    status, seconds, peak = map(float, run.stdout.split())
    if status and not (or_says and or_says in run.stderr):
        raise click.ClickException(run.stderr)
    return Cost(seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def published_lots(data: Path) -> list[tuple[int, str, int]]:
    rows = map(str.split, (data / "lots" / "benchmark.txt").read_text().splitlines())
    return [(int(par), board, int(states)) for par, board, states in rows]


def sweep_with_peer(peer: str, lots: list[tuple[int, str, int]]) -> None:
    boards = "".join(f"{board}\n" for _, board, _ in lots)
    run = subprocess.run(
        shlex.split(peer), input=boards, capture_output=True, text=True, check=True
    )
    if list(map(int, run.stdout.split())) != [n for par, _, states in lots for n in (par, states)]:
        raise click.ClickException("the peer's pars and state counts are not the published ones")
