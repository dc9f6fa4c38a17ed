"""The time of the default build: by seed, by workers, on a first run, and against a release."""

import shlex
import subprocess
from statistics import median

import click
from measuring import ROOT, levelsmith, scratch, seconds_for

SEEDS = range(2, 7)
SMALL = ROOT / "configs" / "small.toml"


@click.command(help=__doc__)
@click.option("--peer", metavar="COMMAND", help="The `levelsmith` of another release.")
def main(peer: str | None) -> None:
    with scratch() as cache:
        cold, warm = (
            levelsmith("build", "--config", SMALL, NUMBA_CACHE_DIR=str(cache)).seconds for _ in "12"
        )
    print(f"small.toml: {warm:.1f} s; first-run compilation adds {cold - warm:.1f} s")
    print(f"--help: {min(levelsmith('--help').seconds for _ in range(3)):.2f} s")

    levelsmith("build", "--config", SMALL)
    if peer:
        peer_seconds(peer, 1)  # So that its kernels are cached too.
    one, two, peers = [], [], []
    for seed in SEEDS:
        one.append(levelsmith("build", "--seed", seed, "--workers", 1))
        two.append(levelsmith("build", "--seed", seed, "--workers", 2))
        if peer:
            peers.append(peer_seconds(peer, seed))
    times = [cost.seconds for cost in two]
    print(f"default build, 2 workers: median {median(times):.1f} s, worst {max(times):.1f} s")
    print(f"largest process: {max(cost.megabytes for cost in one + two):.0f} MB")
    gains = [alone.seconds / pair.seconds for alone, pair in zip(one, two, strict=True)]
    print(f"2 workers against 1: {median(gains):.2f} times as fast")
    if peer:
        print(f"peer: median {median(peers):.1f} s; ratio {median(times) / median(peers):.2f}")


def peer_seconds(peer: str, seed: int) -> float:
    command = [*shlex.split(peer), "build", "--seed", str(seed), "--workers", "2"]
    with scratch() as folder:
        return seconds_for(
            lambda: subprocess.run(command, cwd=folder, capture_output=True, check=True)
        )


if __name__ == "__main__":
    main()
