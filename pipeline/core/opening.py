"""Opening what the user names: a folder, a Parquet file, text, or a value in memory."""

import json
import os
import re
from contextlib import suppress
from enum import Enum, auto
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.core.errors import InputError
from pipeline.core.text import MAX_BYTES, STDIN, display_name, read_text

_PARQUET_START = re.compile(rb"PAR1(?![\s!-~])")
"""Text may begin with PAR1 too, but in Parquet a control byte comes next."""
_OUR_START = re.compile(
    rb'\{\s*"format": "levelsmith|\{"kind":"\w+","id":"|(\xef\xbb\xbf)?kind,id,'
)
"""How our own exports begin. They are as long as their config asks, so no limit applies."""


class InMemory(NamedTuple):
    """Levels that a program holds: anything that it could have saved as JSON."""

    value: object


Source = str | InMemory


class Storage(Enum):
    FOLDER = auto()
    PARQUET = auto()
    TEXT = auto()


class Opened(NamedTuple):
    storage: Storage
    name: str
    """The path, or what messages call a source that has none."""
    text: str = ""
    """The whole text, which a pipe gives only once. A value in memory is held as JSON."""


def name_of(source: Source) -> str:
    return "<memory>" if isinstance(source, InMemory) else display_name(source)


def is_on_disk(source: Source) -> bool:
    """Whether a source is a file or a folder, which unlike a pipe can be read again."""
    is_path = isinstance(source, str) and source != STDIN
    return is_path and (os.path.isfile(name := name_of(source)) or os.path.isdir(name))  # noqa: PTH112, PTH113


def open_source(source: Source) -> Opened:
    name = name_of(source)
    if isinstance(source, InMemory):
        return Opened(Storage.TEXT, name, _json_of(source.value))
    if source != STDIN and os.path.isdir(source):  # noqa: PTH112 (Path.is_dir may raise)
        return Opened(Storage.FOLDER, name)
    start = b""
    if is_on_disk(source):  # Reading from a pipe would use up its first bytes.
        with suppress(OSError), Path(source).open("rb") as file:
            start = file.read(100)
    if _PARQUET_START.match(start):
        return Opened(Storage.PARQUET, name)
    return Opened(
        Storage.TEXT, name, read_text(source, inf if _OUR_START.match(start) else MAX_BYTES)
    )


def _json_of(value: object) -> str:
    """Write levels as JSON, a list item to a line, so that a verdict's line numbers the item."""

    def plain(item: Any) -> Any:
        if not hasattr(item, "tolist"):  # NumPy's arrays and numbers have this method.
            raise TypeError(f"{type(item).__name__} is no part of a level")
        return item.tolist()

    try:
        if isinstance(value, list):
            return "[" + ",\n".join(json.dumps(item, default=plain) for item in value) + "]"
        return json.dumps(value, default=plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(str(error), "give levels as an export has them", "<memory>") from None
