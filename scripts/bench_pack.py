"""The time and memory of `audit`, `export` and `stats` on a large pack, against another release."""

from pathlib import Path

import click
from measuring import levelsmith, release_option


@click.command(help=__doc__)
@click.argument("pack", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("commands", nargs=-1)
@release_option
def main(pack: Path, commands: tuple[str, ...], peer: str | None) -> None:
    for command in commands or ("export", "stats", "audit"):
        ours = levelsmith(command, pack)
        line = f"{command}: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB"
        if peer:
            seconds, megabytes = levelsmith(command, pack, peer=peer)
            line += f"; {ours.seconds / seconds:.2f} of the peer's time"
            line += f", and {ours.megabytes / megabytes:.2f} of its memory"
        print(line, flush=True)


if __name__ == "__main__":
    main()
