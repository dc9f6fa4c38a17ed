"""Opening a path, and deciding whether it is a folder, Parquet, JSON or other text.

Reading a source's levels (`levels.py`) and opening it as a pack (`packs.py`) both start here.
"""

import os
import re
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from pipeline.core.text import STDIN, display_name, read_text
from pipeline.importing import json_text

_PARQUET_START = re.compile(rb"PAR1(?![\s!-~])")
"""Text may begin with PAR1 too, but in Parquet a control byte comes next."""

_JSON_SAMPLE_LENGTH = 1 << 16
"""JSON is recognised from this many characters at the start of a text."""


class Storage(Enum):
    """How a source stores its levels."""

    FOLDER = auto()
    PARQUET = auto()
    JSON = auto()
    OTHER_TEXT = auto()


class OpenedSource(NamedTuple):
    storage: Storage
    path: Path
    name: str
    """What messages call the source."""
    text: str = ""
    """The whole text, which a pipe gives only once. It is empty for a folder and for Parquet."""


def open_source(source: str | Path, format: str | None = None) -> OpenedSource:
    """Open a path, or standard input for the string `-`. `format` is the value of --format."""
    path, name = Path(source), display_name(source)
    if source != STDIN and os.path.isdir(source):  # noqa: PTH112 (Path.is_dir may raise)
        return OpenedSource(Storage.FOLDER, path, name)
    if source != STDIN and _is_parquet(path):
        return OpenedSource(Storage.PARQUET, path, name)
    text = read_text(source)
    is_json = format == "json" if format else json_text.recognise(text[:_JSON_SAMPLE_LENGTH])
    return OpenedSource(Storage.JSON if is_json else Storage.OTHER_TEXT, path, name, text)


def _is_parquet(path: Path) -> bool:
    try:
        if not path.is_file():  # Reading from a pipe would use up its first bytes.
            return False
        with path.open("rb") as file:
            return bool(_PARQUET_START.match(file.read(5)))
    except OSError:
        return False
