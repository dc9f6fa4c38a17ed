"""Results go to standard output or a file; logs go to standard error."""

import io
import logging
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import replacing


class _ProgressBarHandler(logging.Handler):
    """Writes log records to standard error, above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        label = {logging.ERROR: "error: ", logging.WARNING: "warning: "}.get(record.levelno, "")
        origin = f"[{record.process}] " if record.levelno == logging.DEBUG else ""
        tqdm.write(origin + label + record.getMessage(), file=sys.stderr)


def start_logging(verbose: bool) -> None:
    if sys.stderr is None:  # With stderr closed, tqdm would fail or write among the results.
        sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    logger = logging.getLogger("pipeline")
    logger.handlers = [_ProgressBarHandler()]
    logger.setLevel(logging.DEBUG if verbose else logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def on_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def print_all(lines: Iterable[str]) -> None:
    from tqdm import tqdm

    if sys.stdout is None:
        raise InputError("standard output is closed", "send it to a file or a pipe")
    may_show_bar = on_terminal()
    for line in filter(None, lines):
        if may_show_bar:
            tqdm.write(line, end="")
        else:
            sys.stdout.write(line)
    sys.stdout.flush()


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Refuse to write over an input, or over a file of any catalogue."""
    from pipeline.catalogue.model import file_names
    from pipeline.catalogue.publishing import is_catalogue_file
    from pipeline.puzzles import kinds

    sources = [Path(each) for each in inputs if each]
    if output.resolve() in {
        path.resolve()
        for each in sources
        for path in (each, *map(each.joinpath, file_names(kinds())))
    }:
        raise InputError("this file is part of the input", "choose another -o", where=output)
    if is_catalogue_file(output) or is_catalogue_file(output.resolve()):
        raise InputError("this file is part of a catalogue", "choose another -o", where=output)


def write_output(text: str, output: Path | None, *inputs: Path | str | None) -> None:
    """Print the text, or replace the output file with it in one step."""
    if output is None or str(output) == "-":
        print_all([text])
        return
    check_output(output, *inputs)
    try:
        with replacing(output) as path:
            path.write_bytes(text.encode(errors="backslashreplace"))
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise InputError(
            f"cannot be written ({error.strerror})", "choose another -o", where=output
        ) from None
