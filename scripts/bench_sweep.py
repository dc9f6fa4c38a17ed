"""The speed of the lot sweep, against a peer, on one thread each."""

from pathlib import Path
from statistics import median

import click
from measuring import data_option, published_lots, rush_option, seconds_for, sweep_with_peer

from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.sweep.solver import farthest


@click.command(help=__doc__)
@data_option
@rush_option
@click.option("--rounds", default=7, show_default=True)
def main(data: Path, peer: str | None, rounds: int) -> None:
    lots = published_lots(data)

    def sweep_all() -> None:
        """As the peer does: parse, walk every state, and find the farthest and its par."""
        for par, board, states in lots:
            if farthest(parse_board(board), 1_000_000)[1:] != (par, states):
                raise click.ClickException(f"{board} does not give its published figures")

    sweep_all()
    ours, theirs = [], []
    for _ in range(rounds):  # In turns, so that a busy moment falls on both.
        ours.append(seconds_for(sweep_all))
        if peer:
            theirs.append(seconds_for(lambda: sweep_with_peer(peer, lots)))
    states = sum(states for _, _, states in lots)
    print(f"sweep: {median(ours):.3f} s, {states / median(ours) / 1e6:.1f} million states a second")
    if peer:
        ratios = [peers / own for own, peers in zip(ours, theirs, strict=True)]
        print(f"peer: {median(theirs):.2f} s")
        print(f"ratio: {median(ratios):.1f} (from {min(ratios):.1f} to {max(ratios):.1f})")


if __name__ == "__main__":
    main()
