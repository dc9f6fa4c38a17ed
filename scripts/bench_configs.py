"""The time that a config takes on two workers, and what it makes: for campaigns and records."""

import json
from pathlib import Path

import click
from measuring import levelsmith, release_option, scratch


@click.command(help=__doc__)
@click.argument("config", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("seeds", type=int, nargs=-1)
@release_option
def main(config: Path, seeds: tuple[int, ...], peer: str | None) -> None:
    for seeding in [("--seed", seed) for seed in seeds] or [()]:
        with scratch() as out:
            cost = levelsmith("build", "--config", config, "--workers", 2, "--out", out, *seeding)
            lots = json.loads((out / "levels.json").read_text())["lots"]
            twins = json.loads((out / "manifest.json").read_text())["twins"]["lots"]
        hardest = max(lots, key=lambda lot: lot["par"])
        print(
            f"{cost.seconds:.0f} s, {cost.megabytes:.0f} MB: {len(lots):,} lots, {twins} with a "
            f"twin; the hardest has par {hardest['par']}: {hardest['board']}",
            flush=True,
        )
        if peer:
            seconds, _ = levelsmith(
                "build", "--config", config, "--workers", 2, *seeding, peer=peer
            )
            print(f"peer: {seconds:.0f} s; ratio {cost.seconds / seconds:.2f}", flush=True)


if __name__ == "__main__":
    main()
