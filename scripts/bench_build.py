"""The time of the default build: by seed, by workers, on a first run, and against a release."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median

import click
from measuring import Cost, levelsmith, release_option, scratch

SEEDS = range(2, 7)


def build(seed: int, workers: int, peer: str | None = None, **environment: str) -> Cost:
    return levelsmith("build", "--seed", seed, "--workers", workers, peer=peer, **environment)


@click.command(help=__doc__)
@release_option
def main(peer: str | None) -> None:
    with scratch() as cache:
        caches = {"NUMBA_CACHE_DIR": str(cache)}
        first = build(SEEDS[0], 2, **caches).seconds
        print(f"first build, with no kernel cached: {first:.1f} s", flush=True)
        if peer:
            theirs = build(SEEDS[0], 2, peer, **caches).seconds
            print(f"peer: {theirs:.1f} s; ratio {first / theirs:.2f}", flush=True)
        one, two, peers = [], [], []
        for seed in SEEDS:
            one.append(build(seed, 1, **caches))
            two.append(build(seed, 2, **caches))
            if peer:
                peers.append(build(seed, 2, peer, **caches).seconds)
        with ThreadPoolExecutor() as threads:
            together = max(threads.map(lambda _: build(SEEDS[-1], 1, **caches).seconds, "12"))
    times = [cost.seconds for cost in two]
    print(f"default build, 2 workers: median {median(times):.1f} s, worst {max(times):.1f} s")
    if peer:
        print(f"peer: median {median(peers):.1f} s; ratio {median(times) / median(peers):.2f}")
    print(f"largest process: {max(cost.megabytes for cost in one + two):.0f} MB")
    gains = [alone.seconds / pair.seconds for alone, pair in zip(one, two, strict=True)]
    print(f"2 workers against 1: {median(gains):.2f} times as fast")
    print(f"two separate builds at once: {2 * one[-1].seconds / together:.2f} times as fast")
    print(f"--help: {min(levelsmith('--help').seconds for _ in range(3)):.2f} s")


if __name__ == "__main__":
    main()
