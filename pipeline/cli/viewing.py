"""`export`, `show`, `stats` and `preview`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from pipeline.cli import options
from pipeline.cli.console import deliver


def _suffix(output: Path | None) -> str:
    return output.suffix.lower() if output else ""


@click.command()
@options.catalogue
@click.option(
    "--format",
    "form",
    type=options.LateChoice(options.export_formats),
    help="[default: as the name of -o ends, or else json]",
)
@options.kind
@options.tier
@click.option("--id", "ids", metavar="ID", multiple=True, help="Only this level.")
@options.theme
@options.output("Write to this file.")
def export(
    catalogue: Path,
    form: str | None,
    kind: str | None,
    tiers: tuple[str, ...],
    ids: tuple[str, ...],
    theme: str | None,
    output: Path | None,
) -> None:
    """Write levels as JSON, or in another format."""
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.jobs.export import export_text

    form = form or {".csv": "csv", ".jsonl": "jsonl"}.get(_suffix(output), "json")
    selected = load_catalogue(catalogue).select(kind, tiers, ids)
    text = export_text(selected, form, theme)
    deliver(text, output, catalogue, theme)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("level", metavar="[ID|BOARD|PATH]", required=False)
@click.option("--catalogue", type=options.PATH, default="catalogue", show_default=True)
@click.option("--solution", "solved", is_flag=True, help="Draw the solution too.")
@options.kind
@options.tier
@options.theme
@options.reading
@options.output("Write SVG to this file.")
def show(
    level: str | None,
    catalogue: Path,
    solved: bool,
    kind: str | None,
    tiers: tuple[str, ...],
    theme: str | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Draw a level, or with --tier a whole tier."""
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.core.entries import ReadOptions
    from pipeline.formats.theme import load_theme, with_pictures
    from pipeline.jobs import svg_sheet
    from pipeline.jobs.export import themed
    from pipeline.jobs.show import cards_of_argument, cards_of_catalogue, is_id

    if not (level or tiers or kind):
        raise click.UsageError("give a level's id, a board or a file, or choose levels with --tier")
    if _suffix(output) in (".png", ".jpg", ".jpeg", ".pdf"):
        raise click.UsageError("pictures are written as SVG; give -o a name that ends in .svg")
    if level is None or is_id(level):
        selected = load_catalogue(catalogue).select(kind, tiers, [level] if level else [])
        selected = themed(selected, theme, embed_pictures=bool(output))
        cards, faces = list(cards_of_catalogue(selected, solved)), selected.theme
    else:
        faces = with_pictures(load_theme(theme), theme) if theme else None
        cards = list(cards_of_argument(level, ReadOptions(**reading), faces, solved))
    if output:
        text = svg_sheet.draw(cards, faces.pictures if faces else {})
    else:
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        text = "\n".join(card.as_text(colour) for card in cards)
    deliver(text, output, catalogue, theme, level)


@click.command()
@options.catalogue
def stats(catalogue: Path) -> None:
    """Report pars, vehicles, tags, variety and each stage's yield."""
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.jobs.stats import describe

    deliver(describe(load_catalogue(catalogue)), None)


@click.command()
@options.catalogue
@options.theme
@options.output("Write the page to this file.")
def preview(catalogue: Path, theme: str | None, output: Path | None) -> None:
    """Write one HTML page on which every level can be seen and played."""
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.jobs.export import export_text
    from pipeline.preview import page

    if output is None and sys.stdout.isatty():
        raise click.UsageError("name the page with -o, such as -o preview.html")
    levels = export_text(load_catalogue(catalogue), "json", theme, embed_pictures=True)
    deliver(page(levels), output, catalogue, theme)


COMMANDS = (export, show, stats, preview)
