"""`preview` and `client`."""

from pathlib import Path
from typing import Any

import click

from pipeline.cli import options
from pipeline.cli.console import deliver, on_terminal
from pipeline.cli.viewing import selected_levels


@click.command()
@options.catalogue
@options.filters
@options.theme
@options.output("Write the page to this file.")
def preview(catalogue: Path, theme: str | None, output: Path | None, **filters: Any) -> None:
    """Write one HTML page on which every level can be seen and played."""
    from pipeline.jobs.export import export_text
    from pipeline.preview import page

    if output is None and on_terminal():
        raise click.UsageError("name the page with -o, such as -o preview.html")
    levels = export_text(selected_levels(catalogue, filters), "json", theme, embed_pictures=True)
    deliver(page(levels), output, catalogue, theme)


COMMANDS = (preview,)
