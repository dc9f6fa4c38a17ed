"""The commands that make levels: `build`, one for each of its stages, `census` and `vary`."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pipeline.cli import options
from pipeline.cli.console import (
    check_outputs,
    in_colour,
    input_files,
    on_terminal,
    print_all,
    write_output,
)
from pipeline.cli.help import Command
from pipeline.core.errors import InputError
from pipeline.core.values import Size
from pipeline.puzzles import puzzle_of
from pipeline.stages import STAGES

_SUMMARIES = {
    "place": "Stage 1: make random drafts.",
    "sweep": "Stage 2: grade each draft by exhaustive search.",
    "climb": "Stage 3: improve drafts until the tiers can be filled.",
    "verify": "Stage 4: have the second solver check every level.",
    "bucket": "Stage 5: fill the tiers and publish the catalogue.",
}


def _command(name: str, stages: Sequence[str], summary: str) -> click.Command:
    """Make a command that runs these stages. `build` and the stages take the same options."""

    @click.command(name, cls=Command, help=summary)
    @click.option(
        "--config",
        type=options.PATH,
        metavar="FILE",
        help="A TOML config.  [default: the --extend pack's]",
    )
    @click.option(
        "--seed",
        type=click.IntRange(0, 2**53 - 1),
        metavar="N",
        help="Use this seed instead of the config's.",
    )
    @options.workers
    @click.option(
        "--out",
        type=options.PATH,
        metavar="DIR",
        default="catalogue",
        show_default=True,
        help="The folder in which the catalogue is published.",
    )
    @options.work
    @click.option(
        "--extend",
        type=options.PATH,
        metavar="CATALOGUE",
        help="Keep these levels, with their ids and numbers, and add to them.",
    )
    @click.option(
        "--drop",
        type=options.SOURCE,
        metavar="ID|FILE",
        multiple=True,
        help="Replace this level, such as hard:3, of the --extend catalogue. May be repeated.",
    )
    @click.option(
        "--arrange",
        type=options.PATH,
        metavar="FILE",
        help="Put the --extend catalogue's levels in the order of this table of id and tier.",
    )
    @click.option(
        "--include",
        type=options.SOURCE,
        metavar="FILE",
        multiple=True,
        help="Add your own levels. May be repeated.",
    )
    @click.option(
        "--exclude",
        type=options.SOURCE,
        metavar="FILE",
        multiple=True,
        help="Keep out these levels and their look-alikes. May be repeated.",
    )
    @click.option("--partial", is_flag=True, help="Publish what is found, even if a tier is short.")
    @click.option("--force", is_flag=True, help="Go on even if edits or exclusions would be lost.")
    @options.reading
    @options.scheduler
    def command(
        config: Path | None,
        seed: int | None,
        workers: int | None,
        out: Path,
        work: Path,
        extend: Path | None,
        drop: tuple[str, ...],
        arrange: Path | None,
        include: tuple[str, ...],
        exclude: tuple[str, ...],
        partial: bool,
        force: bool,
        scheduler: str | None,
        **reading: Any,
    ) -> None:
        from pipeline.contract.entry import ReadOptions
        from pipeline.stages.edits.planning import Edits
        from pipeline.stages.run import Request, run_stages

        edits = Edits(extend, drop, include, exclude, ReadOptions(**reading), arrange)
        request = Request(config, seed, out, work, workers, scheduler, edits, partial, force)
        if manifest := run_stages(request, stages):
            counts = (f"{n:,} {puzzle_of(kind).plural}" for kind, n in manifest["counts"].items())
            click.echo(f"{out}: {', '.join(counts)}, digest {manifest['digest']}")

    return command


@click.command()
@click.option(
    "--size",
    metavar="WxH",
    callback=options.parse_size,
    required=True,
    help="The size of the board, such as 6x6.",
)
@click.option(
    "--walls",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help="The exact number of walls in each lot.",
)
@click.option(
    "--max-vehicles",
    type=click.IntRange(1),
    metavar="N",
    default=99,
    help="The most vehicles in a lot, counting the red car.",
)
@options.output("Write Parquet to this file, or `par board states` lines if it ends in .txt.")
@options.workers
@options.work
@options.scheduler
def census(
    size: Size,
    walls: int,
    max_vehicles: int,
    output: Path | None,
    workers: int | None,
    work: Path,
    scheduler: str | None,
) -> None:
    """List every minimal lot of a size."""
    from pipeline.jobs.census import summary, take_census

    if output is None or str(output) == "-":
        raise click.UsageError("name the file with -o, such as -o census.parquet")
    check_outputs([output])
    if not os.access(output.resolve().parent, os.W_OK):  # Fail now, not after hours of work.
        raise InputError("cannot be written", "choose another -o, in a folder that exists", output)
    pars = take_census(size, walls, max_vehicles, output, work, workers, scheduler)
    print_all([summary(pars, output)])


# A board may begin with a hyphen, which spells an empty cell.
@click.command(cls=Command, context_settings={"ignore_unknown_options": True})
@click.argument("level", type=options.SOURCE, metavar="ID|TIER:N|BOARD|PATH")
@options.catalogue_of_ids
@click.option("--par", metavar="20-25", help="Find lots with these pars.  [default: the hardest]")
@click.option(
    "--changes",
    type=click.IntRange(0, 5),
    default=2,
    show_default=True,
    help="The most vehicles to add, remove or exchange.",
)
@click.option(
    "--count", type=click.IntRange(1, 100), default=10, show_default=True, help="The most variants."
)
@options.as_json
@options.output("Write the variants to this JSON file, for show, audit or --include.")
@options.reading
def vary(
    level: str,
    catalogue: Path,
    par: str | None,
    changes: int,
    count: int,
    as_json: bool,
    output: Path | None,
    **reading: Any,
) -> None:
    """Find harder, easier or solvable versions of a lot."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.varying import Wishes
    from pipeline.jobs.vary import as_file, as_objects, as_text, vary_level
    from pipeline.pack.select import par_range

    wishes = Wishes(par_range(par), changes, count)
    found = vary_level(level, catalogue, ReadOptions(**reading), wishes)
    if output and found.variants:
        write_output(as_file(found), output, input_files(catalogue, level))
    if str(output) != "-":
        objects = (json.dumps(each) + "\n" for each in as_objects(found))
        print_all(objects if as_json else as_text(found, on_terminal(), in_colour()))
    sys.exit(not found.variants)


build = _command("build", STAGES, "Run all five stages and publish a catalogue.")
STAGE_COMMANDS = [_command(stage, [stage], _SUMMARIES[stage]) for stage in STAGES]
