"""The speed of the 6 × 6 census against a peer, or its rows against the published ones."""

import shlex
import subprocess
from pathlib import Path

import click
from measuring import seconds_for

from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.sweep.census import LotCensus

OUR_SHARE, PEERS_SHARE = 41, 4001
"""One in so many units of ours, and positions of the peer's."""


@click.command(help=__doc__)
@click.option("--peer", metavar="COMMAND", help="Takes N, and examines every Nth position.")
@click.option("--ours", type=Path, help="The .txt file of a whole census.")
@click.option("--published", type=Path, help="The published list.")
def main(peer: str | None, ours: Path | None, published: Path | None) -> None:
    if ours and published:
        found, expected = rows_in(ours), rows_in(published)
        print(
            f"{len(found):,} found, {len(expected):,} published, {len(found ^ expected):,} differ"
        )
        return
    census = LotCensus(Size(6, 6), walls=0, max_vehicles=99)
    census.warm_up()
    own = OUR_SHARE * seconds_for(lambda: census.take(range(census.units // OUR_SHARE)))
    print(f"census: {own / 60:.1f} minutes on one core, from one unit in {OUR_SHARE}")
    if peer:
        listing, sample = (peer_seconds(peer, share) for share in (10**12, PEERS_SHARE))
        theirs = listing + (sample - listing) * PEERS_SHARE
        print(f"peer: {theirs / 3600:.1f} hours, from one position in {PEERS_SHARE:,}")
        print(f"ratio: {theirs / own:.0f}")


def peer_seconds(peer: str, share: int) -> float:
    command = [*shlex.split(peer), str(share)]
    return seconds_for(lambda: subprocess.run(command, capture_output=True, check=True))


def rows_in(path: Path) -> set[tuple[int, str, int]]:
    """Those without walls, by par, position and states."""
    rows = map(str.split, path.read_text().splitlines())
    return {
        (int(par), parse_board(board).id, int(states))
        for par, board, states in rows
        if {"x", "#"}.isdisjoint(board)
    }


if __name__ == "__main__":
    main()
