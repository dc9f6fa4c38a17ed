"""How hard the hard sets are, what sets add to a build, and the solver against a peer."""

import re
import shlex
import subprocess
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path
from statistics import median
from string import ascii_letters

import click
from measuring import ROOT, data_option, levelsmith, scratch, seconds_for

from pipeline.contract.entry import ReadOptions
from pipeline.core.rng import Rng
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.model import RIM, TileSet, neighbours
from pipeline.puzzles.tetravex.sweep import solver
from pipeline.sources import open_pack, read_source

SAMPLE = 5000
LIMIT = 10**9


@click.command(help=__doc__)
@data_option
@click.option(
    "--peer", metavar="COMMAND", help="Knuth's SSXCC, which reads a problem on standard input."
)
def main(data: Path, peer: str | None) -> None:
    rank_hard_sets()
    measure_openings()
    with scratch() as folder:
        (folder / "sets.toml").write_text("lots.tiers = {}")
        times = [
            levelsmith("build", "--config", folder / "sets.toml", "--seed", seed).seconds
            for seed in range(2, 7)
        ]
    print(f"the default sets alone, start-up included: median {median(times):.1f} s")

    path = data / "tetravex" / "avignon_7x7.txt"
    (entry,) = read_source(str(path), ReadOptions())
    if len(list(solver.solutions(entry.level, LIMIT))) != 1:
        raise click.ClickException(f"{path.name} should have one solution")
    ours = median(seconds_for(lambda: list(solver.solutions(entry.level, LIMIT))) for _ in range(9))
    print(f"{path.name} proved unique in {ours:.4f} s")
    if peer:
        problem = exact_cover(entry.level)
        theirs = median(seconds_for(lambda: prove_unique(peer, problem)) for _ in range(3))
        print(f"the peer counts one solution in {theirs:.2f} s; ratio {theirs / ours:.0f}")


def exact_cover(tile_set: TileSet) -> str:
    """The set as an exact-cover problem with colours, in the format of Knuth's DLX2 and SSXCC.

    Each cell and each tile is a primary item. Each seam is a secondary item, and an option that
    lays a tile in a cell colours the cell's seams with the tile's symbols. An option is left out
    if no other tile could match one of its seams, which is the border rule that our solver has.
    """
    tiles = tile_set.tiles
    if tile_set.fixed or len(tile_set.kinds) < len(tiles):
        raise click.ClickException("this encoding takes no fixed tiles and no equal ones")
    symbols = sorted({symbol for tile in tiles for symbol in tile})
    colours = dict(zip(symbols, ascii_letters, strict=False))
    seams, options = set(), []
    for cell, beside in enumerate(neighbours(tile_set.width, tile_set.height)):
        seam_on = {
            side: f"s{min(cell, other)}-{max(cell, other)}"
            for side, other in enumerate(beside)
            if other != RIM
        }
        seams.update(seam_on.values())
        for number, tile in enumerate(tiles):
            others = [other for other in tiles if other != tile]
            if all(any(other[side ^ 2] == tile[side] for other in others) for side in seam_on):
                coloured = [f"{seam}:{colours[tile[side]]}" for side, seam in seam_on.items()]
                options.append(" ".join([f"c{cell}", f"t{number}", *coloured]))
    primary = [f"{kind}{number}" for kind in "ct" for number in range(len(tiles))]
    return "\n".join([" ".join([*primary, "|", *sorted(seams)]), *options]) + "\n"


def prove_unique(peer: str, problem: str) -> None:
    run = subprocess.run(shlex.split(peer), input=problem, capture_output=True, text=True)
    counted = re.search(r"Altogether (\d+) solution", run.stderr)
    if not counted or int(counted[1]) != 1:
        raise click.ClickException(f"the peer should count one solution, and says: {run.stderr}")


def measure_openings() -> None:
    plain, with_chains = [], []
    for record in open_pack(ROOT / "catalogue").sections["tetravex"].records():
        if record.tier == "hard":
            first = next(at for at, hint in enumerate(record.hints) if "only" in hint.rule)
            plain.append(first)
            with_chains.append(first + sum(len(x.steps) for x in record.chains if x.hint < first))
    for name, counts in (("deductions", plain), ("with their chains", with_chains)):
        print(f"{name} before the first tile: median {median(counts)}, worst {max(counts)}")


def rank_hard_sets() -> None:
    """Against random sets that no build has seen."""
    hard = defaultdict(list)
    for record in open_pack(ROOT / "catalogue").sections["tetravex"].records():
        if record.tier == "hard":
            hard[record.level.size, record.symbols].append(record.effort)
    rng = Rng("benchmark")
    for (size, symbols), efforts in sorted(hard.items()):
        ratings = (solver.rate(drafts.plant(size, symbols, rng), LIMIT) for _ in range(SAMPLE))
        random = sorted(rating.effort for rating in ratings if rating.grade)
        beaten = bisect_left(random, min(efforts)) / len(random)
        print(f"{size}: the easiest hard set takes more effort than {beaten:.1%} of random ones")


if __name__ == "__main__":
    main()
