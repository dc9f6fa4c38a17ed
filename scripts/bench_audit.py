"""`audit --solver sweep` on rows of the published list of lots, against another levelsmith.

LIST has a `par board states` line for each lot. It is sorted by par, so the rows are taken at even
steps through the whole of it.
"""

import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import click
from measuring import scratch

WARM_UP_ROWS = 10


@click.command(help=__doc__)
@click.argument(
    "published", metavar="LIST", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--peer", metavar="COMMAND", help="Another levelsmith, such as an older release.")
@click.option("--rows", type=click.IntRange(1), default=100_000, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=2, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(published: Path, peer: str | None, rows: int, workers: int, rounds: int) -> None:
    lines = published.read_text().splitlines(keepends=True)
    if len(lines) < rows:
        raise click.ClickException(f"{published} has only {len(lines):,} rows")
    sample = [lines[step * len(lines) // rows] for step in range(rows)]
    commands = {"levelsmith": [sys.executable, "-m", "pipeline"]}
    if peer:
        commands["peer"] = shlex.split(peer)

    times: dict[str, list[float]] = {name: [] for name in commands}
    with scratch() as folder:
        for command in commands.values():  # So that neither is timed compiling its kernels.
            time_audit(command, sample[:WARM_UP_ROWS], 1, folder)
        for _ in range(rounds):
            for name, command in commands.items():
                times[name].append(time_audit(command, sample, workers, folder))

    for name, seconds in times.items():
        print(f"{name}: {rows:,} rows on {workers} workers, median {median(seconds):.1f} s")
    if peer:
        ratios = [ours / theirs for ours, theirs in zip(*times.values(), strict=True)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"levelsmith takes {median(ratios):.2f} times as long as the peer ({spread})")


def time_audit(command: list[str], lines: list[str], workers: int, folder: Path) -> float:
    """Seconds for the whole command, which must confirm every row."""
    (folder / "lots.txt").write_text("".join(lines))
    arguments = ["audit", "lots.txt", "--solver", "sweep", "--workers", str(workers)]
    start = time.perf_counter()
    run = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if run.returncode or f": {len(lines):,} ok" not in run.stdout:
        said = (run.stdout + run.stderr)[-500:]
        raise click.ClickException(f"{shlex.join(command)} did not confirm every row: {said}")
    return seconds


if __name__ == "__main__":
    main()
