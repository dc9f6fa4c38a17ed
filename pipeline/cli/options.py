"""Options that several commands share."""

from collections.abc import Callable
from functools import partial
from os import fspath
from pathlib import Path
from typing import Any, TypeVar

import click

from pipeline.cli.help import ReadingOption
from pipeline.contract.columns import Columns
from pipeline.core.errors import InputError
from pipeline.core.files import expand_home
from pipeline.core.values import Size
from pipeline.puzzles import kinds

F = TypeVar("F", bound=Callable[..., Any])


class _HomePath(click.Path):
    """A path in which a leading `~` stands for the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(expand_home(fspath(value)), param, ctx)


PATH = _HomePath(path_type=Path)
SOURCE = _HomePath(readable=False)
"""The type of an argument that is a path, or else an id, a board, a theme's name or `-`."""


class LazyChoice(click.Choice[str]):
    """Choices that are looked up on first use, so that `levelsmith --help` loads no puzzle."""

    def __init__(self, look_up: Callable[[], list[str]]) -> None:
        self._look_up, self.case_sensitive = look_up, False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._look_up())


def _read_formats() -> list[str]:
    from pipeline.importing.files import format_names

    return format_names()


def export_formats() -> list[str]:
    from pipeline.jobs.export import format_names

    return format_names()


def together(*decorators: Any) -> Callable[[F], F]:
    """Combine several option decorators into one, keeping their order."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def parse_size(_: click.Context, __: click.Parameter, value: str | None) -> Size | None:
    from pipeline.pack.select import size_of

    try:
        return size_of(value)
    except InputError as error:
        raise click.BadParameter(error.fix) from None


def _parse_columns(_: click.Context, __: click.Parameter, value: str | None) -> Columns:
    try:
        return Columns() if value is None else Columns.parse(value)
    except InputError as error:
        raise click.BadParameter(error.message) from None


workers = click.option(
    "--workers",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Worker processes.  [default: the cores available]",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the tasks on this Dask cluster instead."
)
work = click.option(
    "--work",
    type=PATH,
    metavar="DIR",
    default="work",
    show_default=True,
    help="The folder for work files, from which an interrupted run resumes.",
)

_reading_option = partial(click.option, cls=ReadingOption)
_describing = together(
    _reading_option(
        "--red", metavar="LABEL", help="The red car's label.  [default: the one that fits]"
    ),
    _reading_option("--sides", metavar="NESW", type=str.upper, help="The order of a tile's sides."),
    _reading_option(
        "--columns",
        metavar="NAMES",
        callback=_parse_columns,
        help="Fields that a file does not name: label,col,row,direction,length or par=KEY.",
    ),
    _reading_option(
        "--origin",
        type=click.IntRange(0, 1),
        metavar="0|1",
        help="The first row's and column's number.  [default: what fits]",
    ),
    _reading_option(
        "--exit",
        type=click.Choice(["right", "left", "top", "bottom"], case_sensitive=False),
        help="The exit's side.  [default: as the file says, or right]",
    ),
)


def reading_without_size(format_flag: str = "--format") -> Callable[[F], F]:
    """The reading options of a command whose --size is among its filters."""
    help = "The format of the level files.  [default: detected from the content]"
    form = _reading_option(format_flag, "format", type=LazyChoice(_read_formats), help=help)
    return together(form, _describing)


reading: Callable[[Any], Any] = together(
    _reading_option(
        "--size",
        metavar="WxH",
        callback=parse_size,
        help="The size of the board, if the file does not give it.",
    ),
    reading_without_size(),
)
"""The options that describe other people's files. Each sets a field of `ReadOptions`."""

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
catalogue_of_ids = click.option(
    "--catalogue",
    type=PATH,
    default="catalogue",
    show_default=True,
    help="The catalogue in which an id or a tier:number is looked up.",
)
filters = together(
    click.option("--kind", type=LazyChoice(kinds), help="Only this puzzle."),
    click.option("--tier", "tiers", metavar="NAME", multiple=True, help="Only this tier."),
    click.option(
        "--id", "ids", metavar="ID", multiple=True, help="Only this level: an id, or tier:number."
    ),
    click.option("--par", metavar="15-24", help="Only these pars."),
    click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only levels with this tag."),
    click.option("--size", metavar="WxH", callback=parse_size, help="Only levels of this size."),
    click.option(
        "--first",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help="Only the first N levels of each tier, after the other filters.",
    ),
    click.option("--sort", is_flag=True, help="Each tier easiest first, by par or by effort."),
)
"""The options that select levels. Each sets a field of `Filters`."""

theme = click.option(
    "--theme",
    type=SOURCE,
    metavar="NAME|FILE",
    help="Tetravex symbols: digits, colours or a two-column CSV.",
)


def levels(format_flag: str = "--format") -> Callable[[F], F]:
    """The arguments that name a pack, or other levels to make one of, and select from it."""
    force = "Correct false pars, and leave out levels that cannot be used."
    return together(
        click.argument("paths", type=SOURCE, nargs=-1, default=["catalogue"], metavar="[PATH]..."),
        filters,
        click.option("--force", is_flag=True, help=force),
        workers,
        reading_without_size(format_flag),
    )


def output(help: str, dir_okay: bool = False) -> Callable[[F], F]:
    path = _HomePath(path_type=Path, dir_okay=dir_okay, allow_dash=True)
    return click.option("-o", "--output", type=path, metavar="FILE", help=help)
