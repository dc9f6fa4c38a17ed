"""`export`, `show`, `stats` and `preview`."""

from pathlib import Path

import click

from pipeline.cli import options
from pipeline.cli.console import deliver


@click.command()
@options.catalogue
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "jsonl", "csv", "lines", "gnome"], case_sensitive=False),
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
    from pipeline.catalogue.exporting import export_text
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.formats.theme import load_theme

    form = form or {".csv": "csv", ".jsonl": "jsonl"}.get(output.suffix if output else "", "json")
    selected = load_catalogue(catalogue).select(kind, tiers, ids)
    text = export_text(selected, form, load_theme(theme) if theme else None)
    deliver(text, output, catalogue, theme)


COMMANDS = (export,)
