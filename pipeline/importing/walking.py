"""Listing the level files of a folder, in depth."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.text import plural
from pipeline.pack.decode import read_manifest
from pipeline.pack.model import MANIFEST, SCHEMA
from pipeline.puzzles import kinds

log = logging.getLogger(__name__)

_NO_LEVEL_FILE = re.compile(
    r"(readme|licen[cs]e|copying|changelog)(\.\w+)?|thumbs\.db|desktop\.ini|__\w+__(\.py)?"
    r"|node_modules|__macosx|.*\.(png|jpe?g|gif|bmp|webp|svg|ico|pdf|mp[34]|ogg|wav|ttf|meta)",
    re.IGNORECASE,
)
_MOST_SHOWN = 5


def is_level_folder(path: str | Path) -> bool:
    """Whether this is a folder other than a catalogue. A damaged catalogue is still one."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
        return False
    with suppress(InputError, OSError):
        read_manifest(Path(path))
        return False
    own = (MANIFEST, SCHEMA, *(f"{kind}.parquet" for kind in kinds()))
    found = {name for name in own if os.path.lexists(Path(path, name))}
    return len(found) < 2 or found.isdisjoint((MANIFEST, SCHEMA))


def level_files(folder: Path) -> list[str | InputError]:
    """List the files and catalogues below a folder, with an error for what cannot be opened."""
    skipped: list[str] = []
    found = list(_walk(folder, {folder.resolve()}, skipped))
    if skipped:
        names = ", ".join(skipped[:_MOST_SHOWN]) + (", …" if skipped[_MOST_SHOWN:] else "")
        log.info("%s: skipped %s by name: %s", folder, plural(len(skipped), "file"), names)
    return found or [InputError("there is no level file in this folder", "check the path", folder)]


def _walk(folder: Path, seen: set[Path], skipped: list[str]) -> Iterator[str | InputError]:
    """`seen` holds the folders already entered, so that a link cannot lead round in a circle."""
    try:
        for path in sorted(folder.iterdir(), key=_natural_order):
            if path.name.startswith("."):
                continue
            if _NO_LEVEL_FILE.fullmatch(path.name):
                skipped.append(path.name)
            elif is_level_folder(path):
                if path.resolve() not in seen:
                    seen.add(path.resolve())
                    yield from _walk(path, seen, skipped)
            elif path.is_file() or path.is_dir():
                yield os.path.join(folder, path.name)  # noqa: PTH118 (./- is no standard input)
            else:
                yield InputError("this is a broken link, a pipe or a device", "move it away", path)
    except OSError as error:
        yield InputError(f"cannot be read ({error.strerror})", "check its permissions", folder)


def _natural_order(path: Path) -> str:
    """Sort level2 before level10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.name) + "\0" + path.name
