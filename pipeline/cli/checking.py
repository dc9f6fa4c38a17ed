"""The commands that check levels: `audit`, `solve` and `stats`."""

import json
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from pipeline.cli import options
from pipeline.cli.console import print_all
from pipeline.cli.help import Command
from pipeline.contract.solver_names import SOLVERS

_solver_options = options.together(
    click.option(
        "--solver",
        type=click.Choice(SOLVERS),
        help="referee is the plain second solver; sweep is compiled, and also counts states; "
        "sat is for large lots.  [default: each in turn, or with --limit the referee]",
    ),
    click.option(
        "--limit",
        type=click.IntRange(1, 10**12),
        metavar="N",
        help="Positions, placements or (for sat) conflicts after which a level is too_large.  "
        "[default: about a minute or less for each solver]",
    ),
)


@click.command(cls=Command)
@click.argument("paths", type=options.SOURCE, nargs=-1, metavar="[PATH]...")
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
@click.option(
    "--since",
    type=options.SOURCE,
    metavar="PACK",
    help="Fail for each level of this earlier pack that is missing or has moved.",
)
@click.option("--no-twins", is_flag=True, help="Fail for twins, within and across the files.")
@options.catalogue_of_ids
@_solver_options
@options.reading
@options.workers
@options.scheduler
def audit(
    paths: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    since: str | None,
    no_twins: bool,
    solver: str | None,
    limit: int | None,
    workers: int | None,
    scheduler: str | None,
    **reading: Any,
) -> None:
    """Check levels against what their files claim.

    A PATH is a catalogue, a level file, a folder of them, or - for standard input. With none,
    levels piped in are read, or else ./catalogue.
    """
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.verdict import SolverOptions
    from pipeline.core.progress import with_progress
    from pipeline.jobs.audit.report import Report
    from pipeline.jobs.audit.run import Gates, run_audit

    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    sources = paths or [_default_source()]
    solver_options, gates = SolverOptions(solver, limit), Gates([since] if since else [], no_twins)
    found = run_audit(sources, ReadOptions(**reading), solver_options, gates, workers, scheduler)
    report = Report(with_progress(found, "audit", "levels"), sources)
    print_all(report.as_json() if as_json else report.as_csv() if as_csv else report.as_text())
    if as_json or as_csv:
        click.echo(report.summary(), err=True)
    sys.exit(report.exit_status)


def _default_source() -> str:
    """Choose standard input if it is a pipe or a file, and otherwise ./catalogue."""
    with suppress(OSError, AttributeError, ValueError):  # Standard input may be closed.
        if not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode):
            return "-"
    click.echo("auditing ./catalogue; for standard input, give -", err=True)
    return "catalogue"


# A board may begin with a hyphen, which spells an empty cell.
@click.command(cls=Command, context_settings={"ignore_unknown_options": True})
@click.argument("level", type=options.SOURCE, metavar="ID|TIER:N|BOARD|PATH")
@options.catalogue_of_ids
@click.option("--moves", metavar='"B+1 A+4"', help="Check a player's attempt: slides, or tiles.")
@options.as_json
@_solver_options
@options.reading
@options.workers
def solve(
    level: str,
    catalogue: Path,
    moves: str | None,
    as_json: bool,
    solver: str | None,
    limit: int | None,
    workers: int | None,
    **reading: Any,
) -> None:
    """Give a lot's par and moves, or explain a set step by step."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.verdict import SolverOptions
    from pipeline.core.progress import with_progress
    from pipeline.jobs.audit.report import Report
    from pipeline.jobs.solve import answer_text, solve_levels

    solver_options = SolverOptions(solver, limit, lists_best_moves=as_json)
    found = solve_levels(level, catalogue, ReadOptions(**reading), solver_options, moves, workers)
    report = Report(with_progress(found, "solve", "levels"))
    print_all(report.as_json() if as_json else report.each(answer_text))
    sys.exit(report.exit_status)


@click.command(cls=Command)
@click.argument("paths", type=options.SOURCE, nargs=-1, metavar="[PATH]...")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@_solver_options
@options.reading
@options.workers
def stats(
    paths: tuple[str, ...],
    as_json: bool,
    solver: str | None,
    limit: int | None,
    workers: int | None,
    **reading: Any,
) -> None:
    """Report pars, vehicles, tags, twins and each stage's yield.

    A PATH is a catalogue, a level file, a folder of them, or - for standard input. With none,
    ./catalogue is read. Levels that are not from a pack are solved first.
    """
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.verdict import SolverOptions
    from pipeline.jobs.stats import as_text, describe

    sources = paths or ["catalogue"]
    figures = describe(sources, ReadOptions(**reading), SolverOptions(solver, limit), workers)
    print_all([json.dumps(figures.data) + "\n" if as_json else as_text(figures)])
