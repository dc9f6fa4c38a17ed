"""Results go to standard output or a file; logs go to standard error."""

import io
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.core.text import STDIN, listed, printable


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


def in_colour() -> bool:
    return on_terminal() and not os.environ.get("NO_COLOR")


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


def input_files(*sources: Path | str | None, theme: str | None = None) -> Iterator[Path]:
    """Yield every file that a command reads for these sources of levels, and for its theme."""
    from pipeline.importing.theme import picture_files
    from pipeline.importing.walking import is_level_folder, level_files
    from pipeline.pack.model import file_names
    from pipeline.puzzles import kinds

    for source in filter(None, sources):
        found = level_files(Path(source)) if is_level_folder(source) else [str(source)]
        for name in (each for each in found if isinstance(each, str)):
            path = Path("/dev/stdin" if name == STDIN else name)
            yield from (path, *map(path.joinpath, file_names(kinds())))
    if theme:
        yield from (Path(theme), *picture_files(theme))


def _file_identity(path: Path) -> tuple[int, int] | None:
    """Ask the file system, which sees through links and may ignore the case of names."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def check_outputs(
    outputs: Sequence[Path], inputs: Iterable[Path] = (), fix: str = "choose another -o"
) -> None:
    """Refuse to write over an input, or over a file of any catalogue."""
    from pipeline.pack.publish import is_catalogue_file

    existing = {path: _file_identity(path) for path in filter(os.path.isfile, outputs)}
    read = set(map(_file_identity, inputs)) if existing else set()
    for path in outputs:
        if path in existing and existing[path] in read:
            raise InputError("this file is part of the input", fix, where=path)
        if is_catalogue_file(path) or is_catalogue_file(Path(os.path.realpath(path))):
            raise InputError("this file is part of a catalogue", fix, where=path)


def name_left_over(written: Sequence[Path], prefixes: Iterable[str]) -> None:
    """Warn of files that an earlier run may have written, for levels or tiers that are gone."""
    folder, suffix = written[0].parent, written[0].suffix
    alike = {path for prefix in prefixes for path in folder.glob(f"{prefix}*{suffix}")}
    if left_over := sorted(path.name for path in alike.difference(written)):
        told = f"{folder} also holds {printable(listed(left_over, 20))}, which this did not write"
        logging.getLogger(__name__).warning("%s; delete what is stale", told)


def write_output(
    text: str | Iterable[str], output: Path | None, inputs: Iterable[Path] = ()
) -> None:
    """Print the text, or replace the output file with it in one step. It may come in pieces."""
    pieces = [text] if isinstance(text, str) else text
    if output is None or str(output) == "-":
        print_all(pieces)
        return
    check_outputs([output], inputs)
    try:
        with replacing(output) as file:
            file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise InputError(
            f"cannot be written ({error.strerror})", "choose another -o", where=output
        ) from None
