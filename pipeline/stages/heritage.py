"""Reading --extend and --exclude."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pipeline.catalogue.reader import load_catalogue
from pipeline.errors import InputError
from pipeline.formats.entries import Broken, ReadOptions
from pipeline.formats.reading import read_source
from pipeline.puzzle import Puzzle, Row
from pipeline.stages.job import Heritage

log = logging.getLogger(__name__)


def read_heritage(
    puzzles: Sequence[Puzzle], extend: Path | None, exclude: Sequence[Path], options: ReadOptions
) -> dict[str, Heritage]:
    heritage = {puzzle.kind: Heritage([], []) for puzzle in puzzles}
    if extend:
        catalogue = load_catalogue(extend)
        for puzzle in puzzles:
            rows = catalogue.rows[puzzle.kind]
            _check_kept(puzzle, rows, extend)
            heritage[puzzle.kind].kept.extend(rows)
    for path in exclude:
        read = relevant = 0
        for entry in read_source(str(path), options):
            if isinstance(entry, Broken):
                raise InputError(
                    f"{entry.where}: {entry.cause}. A level that cannot be read cannot be kept out"
                )
            read += 1
            for puzzle in puzzles:
                if draft := puzzle.adopt(entry.level):
                    heritage[puzzle.kind].excluded.append(draft)
                    relevant += 1
        log.info("%s: keeping out %s levels and their look-alikes", path, f"{relevant:,}")
        if read > relevant:
            cause = "lots of another size, or sets without one solution, can match nothing here"
            log.warning("%s: %s levels are not kept out: %s", path, f"{read - relevant:,}", cause)
    return heritage


def _check_kept(puzzle: Puzzle, rows: list[Row], source: Path) -> None:
    tiers = {tier.name: tier for tier in puzzle.tiers}
    seen: set[object] = set()
    for row in rows:
        key, tier = f"{puzzle.kind}.tiers.{row['tier']}", tiers.get(row["tier"])
        if tier is None:
            raise InputError(f"{source}: {row['id']} is in {key}; add that tier to the config")
        if not tier.low <= puzzle.draft_of(row).grade <= tier.high:
            raise InputError(
                f"{source}: {row['id']} is outside the config's {key}; widen that tier"
            )
        if not seen.isdisjoint(names := {row["id"], (row["tier"], row["number"])}):
            raise InputError(f"{source}: the id or number of {row['id']} occurs twice; remove one")
        seen |= names
