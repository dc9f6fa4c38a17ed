"""The commands that make levels: `build`, `edit`, one for each stage, `census` and `vary`."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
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


_making = options.together(
    click.option(
        "--config",
        type=options.PATH,
        metavar="FILE",
        help="A TOML config.  [default: the pack's own, or the default one]",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0, 2**53 - 1),
        metavar="N",
        help="Use this seed instead of the config's.",
    ),
    click.option(
        "--drop",
        type=options.SOURCE,
        metavar="LEVEL|FILE",
        multiple=True,
        help="Replace this level, such as hard:3, with a new one.",
    ),
    click.option(
        "--arrange",
        type=options.PATH,
        metavar="FILE",
        help="Put the pack's levels in the order of this table of id and tier.",
    ),
    click.option(
        "--include", type=options.SOURCE, metavar="FILE", multiple=True, help="Add your own levels."
    ),
    click.option(
        "--exclude",
        type=options.SOURCE,
        metavar="FILE",
        multiple=True,
        help="Keep out these levels and their look-alikes.",
    ),
    click.option("--partial", is_flag=True, help="Publish what is found, even if a tier is short."),
    click.option("--force", is_flag=True, help="Go on even if levels or exclusions would be lost."),
    options.workers,
    options.work,
    options.scheduler,
    options.reading,
)
"""The options that `build`, its stages and `edit` share."""


def _run(stages: Sequence[str], out: Path, arguments: dict[str, Any]) -> None:
    """Each option sets the field of its name in `ReadOptions`, `Edits` or `Request`."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.stages.edits.naming import Edits
    from pipeline.stages.run import Request, run_stages

    def taken(kind: Any) -> dict[str, Any]:
        return {x.name: arguments.pop(x.name) for x in fields(kind) if x.name in arguments}

    edits = Edits(reading=ReadOptions(**taken(ReadOptions)), **taken(Edits))
    if manifest := run_stages(Request(out=out, edits=edits, **arguments), stages):
        counts = (f"{n:,} {puzzle_of(kind).plural}" for kind, n in manifest["counts"].items())
        click.echo(f"{out}: {', '.join(counts)}, digest {manifest['digest']}")


def _command(name: str, stages: Sequence[str], summary: str) -> click.Command:
    """Make a command that runs these stages."""

    @click.command(name, cls=Command, help=summary)
    @click.option(
        "--out",
        type=options.PATH,
        metavar="DIR",
        default="catalogue",
        show_default=True,
        help="The folder in which the catalogue is published.",
    )
    @click.option(
        "--extend",
        type=options.PATH,
        metavar="PACK",
        help="Keep these levels, with their ids and numbers, and add to them.",
    )
    @_making
    def command(out: Path, **arguments: Any) -> None:
        _run(stages, out, arguments)

    return command


@click.command(cls=Command)
@click.argument("pack", type=options.PATH)
@click.option(
    "--put",
    type=(str, options.SOURCE),
    metavar="PLACE LEVEL",
    multiple=True,
    help="Give this place to a board, or a file of one level. The level there is dropped.",
)
@click.option(
    "--remove",
    type=options.SOURCE,
    metavar="LEVEL|FILE",
    multiple=True,
    help="Drop this level with no replacement. Its tier closes up.",
)
@click.option(
    "--move",
    nargs=2,
    metavar="LEVEL PLACE",
    multiple=True,
    help="Give a level this place. The others shift.",
)
@click.option("--rename", nargs=2, metavar="OLD NEW", multiple=True, help="Rename a tier.")
@_making
def edit(pack: Path, **arguments: Any) -> None:
    """Change a pack in place: put, drop, remove, move or add levels.

    A level is an id, or a place such as hard:3. Places mean the pack as it is before this command.
    Options that name levels may be repeated.
    """
    from pipeline.stages.edits.opening import folder_to_edit

    _run(STAGES, folder_to_edit(pack), arguments | {"extend": pack})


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
