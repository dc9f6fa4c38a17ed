"""The commands that write levels out: `export` and `show`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from pipeline.cli import options
from pipeline.cli.console import check_outputs, in_colour, input_files, name_left_over, write_output
from pipeline.cli.help import Command
from pipeline.puzzles import all_puzzles, kinds

if TYPE_CHECKING:
    from pipeline.jobs.svg_sheet import Layout
    from pipeline.pack.model import Pack
    from pipeline.pack.select import Filters


def _suffix(output: Path | None) -> str:
    return output.suffix.lower() if output else ""


def _pop_filters(arguments: dict[str, Any]) -> "Filters":
    """Remove the filter options from a command's arguments, and return them as `Filters`."""
    from pipeline.pack.select import Filters, par_range

    arguments["par"] = par_range(arguments["par"])
    return Filters(*map(arguments.pop, Filters._fields))


def selected_levels(paths: Sequence[str], arguments: dict[str, Any]) -> "Pack":
    """The arguments are those of `options.levels`."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.jobs import adopt

    filters = _pop_filters(arguments)
    force, workers = arguments.pop("force"), arguments.pop("workers")
    reading = ReadOptions(size=filters.size, **arguments)
    return adopt.selected_levels(paths, reading, filters, force, workers)


@click.command(cls=Command)
@click.option(
    "--format",
    "form",
    type=options.LazyChoice(options.export_formats),
    help="The format to write.  [default: by the suffix of -o, or else json]",
)
@options.levels("--input-format")
@options.theme
@click.option("--split", is_flag=True, help="Write a file for each tier into the folder -o.")
@options.output("Write to this file.", dir_okay=True)
def export(
    paths: tuple[str, ...],
    form: str | None,
    theme: str | None,
    split: bool,
    output: Path | None,
    **others: Any,
) -> None:
    """Write levels as JSON, or in another format.

    A PATH is a catalogue, or anything that audit reads. With none, it is ./catalogue.
    """
    from pipeline.jobs.export import export_by_tier, export_pieces

    if split and (output is None or str(output) == "-" or output.is_file()):
        raise click.UsageError("--split writes several files; name a folder with -o")
    if not split and output and output.is_dir():
        raise click.UsageError(f"{output} is a folder; name a file with -o, or give --split")
    selected = selected_levels(paths, others)
    if split and output:
        files = list(export_by_tier(selected, form or "json", theme))
        check_outputs([output / name for name, _ in files], input_files(*paths, theme=theme))
        output.mkdir(parents=True, exist_ok=True)
        for name, pieces in files:
            write_output(pieces, output / name)
            click.echo(output / name)
        name_left_over([output / name for name, _ in files], (f"{kind}-" for kind in kinds()))
    else:
        form = form or {".csv": "csv", ".jsonl": "jsonl"}.get(_suffix(output), "json")
        pieces = export_pieces(selected, form, theme)
        write_output(pieces, output, input_files(*paths, theme=theme))


@click.command(cls=Command, context_settings={"ignore_unknown_options": True})
@click.argument("level", type=options.SOURCE, metavar="[ID|TIER:N|BOARD|PATH]", required=False)
@options.catalogue_of_ids
@click.option("--solution", "solved", is_flag=True, help="Draw the solution too.")
@options.filters
@options.theme
@options.reading_without_size()
@click.option(
    "--per-page",
    type=click.IntRange(1, 48),
    metavar="N",
    help="Lay out cards to cut out, N to a page.  [default: a sheet of 20]",
)
@click.option("--title", default="", help="Head each card with this.  [implies --per-page 1]")
@click.option("--bare", is_flag=True, help="Leave out the caption, which gives away par.")
@click.option(
    "--each",
    "folder",
    type=options.PATH,
    metavar="DIR",
    help="Write a file for each level into this folder, named by its id.",
)
@click.option(
    "--png",
    "png_width",
    type=click.IntRange(16, 4096),
    metavar="PIXELS",
    help="Write PNG of this width, with --each, or with -o a file for each page.",
)
@options.output("Write SVG to this file, or pages to print if it ends in .html.")
def show(
    level: str | None,
    catalogue: Path,
    solved: bool,
    per_page: int | None,
    title: str,
    bare: bool,
    folder: Path | None,
    png_width: int | None,
    theme: str | None,
    output: Path | None,
    **others: Any,
) -> None:
    """Draw a level, or all that the filters choose.

    For a file that is no export, --size gives the size of its boards.
    """
    from pipeline.contract.entry import ReadOptions
    from pipeline.jobs import picture_files, png, svg_sheet
    from pipeline.jobs.show import cards_of

    filters = _pop_filters(others)
    source = click.get_current_context().get_parameter_source("catalogue")
    if not (level or any(filters) or source is not ParameterSource.DEFAULT):
        raise click.UsageError(
            "give a level's id or tier:number, a board, a file, --catalogue or --tier"
        )
    layout = svg_sheet.Layout(per_page or (1 if title else None), title, bare)
    _check_destination(layout, output, folder, png_width)
    if png_width:
        png.check_installed()
    reading = ReadOptions(size=filters.size, **others)
    cards, pictures, dropped_ids = cards_of(level, catalogue, filters, reading, theme, solved)
    inputs = input_files(catalogue, level, theme=theme)
    if folder or png_width:
        drawings: Iterable[str] = (svg_sheet.draw_alone(each, pictures, bare) for each in cards)
        if output and (len(cards) > 1 or layout.per_page):
            drawings = list(svg_sheet.draw_pages(cards, pictures, layout))
            paths = picture_files.page_names(output, len(drawings))
            click.echo("\n".join(map(str, paths)))
        else:
            names = picture_files.file_names(cards, ".png" if png_width else ".svg")
            paths = [output] if output else [Path(folder or "", name) for name in names]
        stale = picture_files.pictures_of(dropped_ids, folder) if folder else []
        check_outputs([*paths, *stale], inputs, fix="write elsewhere")
        picture_files.remove_dropped(stale)
        picture_files.write_pictures(drawings, paths, png_width)
        if folder:
            name_left_over(paths, (puzzle.id_prefix for puzzle in all_puzzles()))
        return
    if _suffix(output) in (".html", ".htm"):
        text = svg_sheet.draw_html(cards, pictures, layout)
    elif output:
        text = svg_sheet.draw(cards, pictures, layout)
    else:
        text = "\n".join(card.as_text(in_colour(), bare) for card in cards)
    write_output(text, output, inputs)


def _check_destination(
    layout: "Layout", output: Path | None, folder: Path | None, png_width: int | None
) -> None:
    """Refuse options of `show` that ask for two different kinds of output."""
    if folder and output:
        raise click.UsageError("--each names the files itself; leave out -o")
    if folder and folder.is_file():
        raise click.UsageError(f"{folder} is a file; give --each a folder")
    if layout.title and layout.bare:
        raise click.UsageError("--bare leaves out the heading that --title sets; give one of them")
    if layout.per_page and not output:
        raise click.UsageError(
            "--per-page and --title lay out pages; name their file, as in -o cards.html"
        )
    if png_width and not folder and _suffix(output) != ".png":
        raise click.UsageError("--png needs --each DIR, or -o with a name that ends in .png")
    if not png_width and _suffix(output) in (".png", ".jpg", ".jpeg", ".pdf"):
        raise click.UsageError(
            "give -o a name that ends in .svg, or in .html to print or save as PDF; "
            "a .png needs its width, as in --png 512"
        )
