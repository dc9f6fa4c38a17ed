"""The commands that make levels playable in a browser: `preview` and `client`."""

from pathlib import Path
from typing import Any

import click

from pipeline.cli import options
from pipeline.cli.console import check_outputs, input_files, on_terminal, write_output
from pipeline.cli.help import Command
from pipeline.cli.viewing import selected_levels

_DECLARATIONS_SUFFIX = {".js": ".d.ts", ".mjs": ".d.mts"}
"""For each suffix of a module, the suffix under which TypeScript looks for its declarations."""


@click.command(cls=Command)
@options.levels()
@options.theme
@options.output("Write the page to this file.")
def preview(paths: tuple[str, ...], theme: str | None, output: Path | None, **others: Any) -> None:
    """Write one HTML page on which every level can be seen and played.

    A PATH is a catalogue, or anything that audit reads. With none, it is ./catalogue.
    """
    from pipeline.jobs.export import export_text, with_theme_pictures
    from pipeline.preview import page

    if output is None and on_terminal():
        raise click.UsageError("name the page with -o, such as -o preview.html")
    levels = export_text(with_theme_pictures(selected_levels(paths, others), theme), "json")
    write_output(page(levels), output, input_files(*paths, theme=theme))


@click.command()
@options.output("Write the module to this .js or .mjs file, and its declarations beside it.")
def client(output: Path | None) -> None:
    """Write both games' rules and hints as a JavaScript module."""
    from pipeline.preview import client_declarations, client_module

    if output is None and on_terminal():
        raise click.UsageError("name the module with -o, such as -o levelsmith.js")
    if output is None or str(output) == "-":
        write_output(client_module(), None)
        return
    if output.suffix not in _DECLARATIONS_SUFFIX:
        raise click.UsageError("this is an ES module; give -o a name that ends in .js or .mjs")
    declarations = output.with_suffix(_DECLARATIONS_SUFFIX[output.suffix])
    check_outputs([declarations])
    write_output(client_module(), output)
    write_output(client_declarations(), declarations)
