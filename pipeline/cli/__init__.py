"""The `levelsmith` command. Each subcommand imports what it needs only once it runs."""

import errno
import os
import sys
from typing import Any

import click

from pipeline.cli import building, checking, playing, viewing
from pipeline.cli.console import start_logging
from pipeline.cli.help import Group
from pipeline.core.errors import LevelsmithError
from pipeline.core.version import VERSION
from pipeline.workers import collect_garbage_seldom

INTERRUPTED = 130
PIPE_CLOSED = 141


class _ErrorReportingGroup(Group):
    """The group of all commands. No expected failure leaves it as a traceback."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except KeyboardInterrupt:  # Click would print "Aborted!" and exit with 1.
            sys.exit(INTERRUPTED)

    def invoke(self, ctx: click.Context) -> Any:
        """Turn every expected failure into one message and an exit status."""
        try:
            return super().invoke(ctx)
        except LevelsmithError as error:
            message, status = f"error: {error}", error.exit_status
        except KeyboardInterrupt:
            message, status = "interrupted; a build resumes if you run it again", INTERRUPTED
        except BrokenPipeError:  # As in `levelsmith export | head`.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except MemoryError:
            message, status = "error: out of memory; use fewer --workers or a lower --limit", 1
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            fix = "free some space, then run the same command again" if full else "check the path"
            location = f"{error.filename}: " if error.filename else ""
            message, status = f"error: {location}{error.strerror or error}; {fix}", 1 if full else 2
        click.echo(message, err=True)
        sys.exit(status)


@click.group(cls=_ErrorReportingGroup, context_settings={"max_content_width": 100})
@click.version_option(VERSION, prog_name="levelsmith")
@click.help_option("-h", "--help")
@click.option("-v", "--verbose", is_flag=True, help="Also log what each worker does.")
def main(verbose: bool) -> None:
    """Make, audit and export Rush Hour style parking lots and Tetravex sets.

    Exit status: 0 all is well, 1 the answer is no, 2 unusable input, 130 interrupted.
    """
    # Nothing here uses BLAS, and its idle threads would only compete with the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_garbage_seldom()
    start_logging(verbose)


# `levelsmith --help` lists the commands in this order.
for _command in (
    building.build,
    building.edit,
    checking.audit,
    checking.solve,
    building.vary,
    viewing.show,
    viewing.export,
    playing.preview,
    checking.stats,
    playing.client,
    building.census,
    *building.STAGE_COMMANDS,
):
    main.add_command(_command)
