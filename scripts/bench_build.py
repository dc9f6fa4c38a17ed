"""The time of the default build: by seed, by workers, on a first run, and against a peer."""

from pathlib import Path
from statistics import median

import click
from measuring import (
    ROOT,
    data_option,
    levelsmith,
    published_lots,
    rush_option,
    scratch,
    seconds_for,
    sweep_with_peer,
)

SEEDS = range(2, 7)
SMALL = ROOT / "configs" / "small.toml"


@click.command(help=__doc__)
@data_option
@rush_option
def main(data: Path, peer: str | None) -> None:
    with scratch() as cache:
        cold, warm = (
            levelsmith("build", "--config", SMALL, NUMBA_CACHE_DIR=str(cache)).seconds for _ in "12"
        )
    print(f"small.toml: {warm:.1f} s; first-run compilation adds {cold - warm:.1f} s")
    print(f"--help: {min(levelsmith('--help').seconds for _ in range(3)):.2f} s")

    levelsmith("build", "--config", SMALL)
    one, two, peers = [], [], []
    for seed in SEEDS:
        one.append(levelsmith("build", "--seed", seed, "--workers", 1))
        two.append(levelsmith("build", "--seed", seed, "--workers", 2))
        if peer:
            peers.append(seconds_for(lambda: sweep_with_peer(peer, published_lots(data))))
    times = [cost.seconds for cost in two]
    print(f"default build, 2 workers: median {median(times):.1f} s, worst {max(times):.1f} s")
    print(f"largest process: {max(cost.megabytes for cost in one + two):.0f} MB")
    gains = [alone.seconds / pair.seconds for alone, pair in zip(one, two, strict=True)]
    print(f"2 workers against 1: {median(gains):.2f} times as fast")
    if peer:
        print(
            f"as long as the peer takes for {median(times) / median(peers):.1f} sweeps of the file"
        )


if __name__ == "__main__":
    main()
