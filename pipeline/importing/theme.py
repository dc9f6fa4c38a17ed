"""Reading a theme: a built-in one, or a two-column CSV and the pictures beside it."""

import base64
import colorsys
import logging
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from pipeline.contract.theme import Theme
from pipeline.core import csv_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, check_letters, note_title, quoted, read_text

log = logging.getLogger(__name__)

_MAX_BYTES = 1 << 23
_TITLE_LINES = 6
_MAX_PICTURE_BYTES = 1 << 20
_PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif"}
_PICTURE_TYPES |= {".webp": "webp", ".svg": "svg+xml"}
_OTHER_PICTURE = re.compile(r".\.(heic|heif|avif|jxl|jfif|bmp|tiff?|ico|psd|eps|pdf|dng)$", re.I)
_READABLE_WIDTH = 24
"""The most letters that stay readable on one side of a tile. A Chinese one counts as two."""
_HEADINGS = """
word translation first second front back term definition question answer source target symbol
match picture image file name text meaning half side column wort übersetzung bild vokabel
english englisch german deutsch french französisch français spanish spanisch español italian
italiano dutch nederlands portuguese português polish polski czech swedish danish norwegian
finnish russian ukrainian turkish greek latin arabic hebrew hindi chinese japanese korean
en de fr es
"""
_HEADING = re.compile(rf"(({'|'.join(_HEADINGS.split())})s?[ _]?[12]?)+", re.IGNORECASE)
_COMMENT = re.compile(r'\s*"?(#\s|#[^,;\t|]*$|//|```|sep=.\s*$)')
_TEN_COLOURS = "e5484d f5933d f7dc4a 4cb963 3d7ff5 8e4ec6 f7a8d3 7fdbe8 7a4a2b 24292f"


def with_pictures(theme: Theme, source: str) -> Theme:
    """Embed the halves that name a picture file in the folder of the theme's own file."""
    folder, pictures = Path(source).resolve().parent, {}
    for half in dict.fromkeys(half for pair in theme.pairs for half in pair):
        if kind := _PICTURE_TYPES.get(Path(half).suffix.lower()):
            try:
                path = (folder / half).resolve()
                if not path.is_relative_to(folder) or path.stat().st_size > _MAX_PICTURE_BYTES:
                    raise ValueError
                data = base64.b64encode(path.read_bytes()).decode()
                pictures[half] = f"data:image/{kind};base64,{data}"
            except (OSError, ValueError):
                log.warning("%s shows as text: no such picture under 1 MB in %s", half, folder)
    return theme.model_copy(update={"pictures": pictures})


def lacks_pictures(theme: Theme) -> bool:
    halves = {half for pair in theme.pairs for half in pair} - theme.pictures.keys()
    return any(Path(half).suffix.lower() in _PICTURE_TYPES for half in halves)


def _colours() -> list[str]:
    shades = [(at / 8 + 0.03, lightness, 0.55) for lightness in (0.3, 0.8) for at in range(8)]
    more = [bytes(int(255 * c) for c in colorsys.hls_to_rgb(*shade)).hex() for shade in shades]
    return [f"#{colour}" for colour in _TEN_COLOURS.split() + more]


BUILT_IN = {"digits": [str(symbol) for symbol in range(26)], "colours": _colours()}


def load_theme(name: str) -> Theme:
    if halves := BUILT_IN.get(key := name.lower().replace("colors", "colours")):
        return Theme(name=key, pairs=tuple((half, half) for half in halves))
    path = Path(name)
    if not path.exists():
        raise InputError(
            "no such theme", f"give {', '.join(BUILT_IN)} or a two-column CSV", where=name
        )
    listed = list(_read_pairs(name, _text_of(path)))
    del listed[: _count_headings(name, listed)]
    if not listed:
        raise InputError(
            "there are no pairs in it", "write two columns, such as dog,Hund", where=name
        )
    for number, pair in listed:
        check_letters(", ".join(pair), Where(name, number))
    _check_repeats(name, listed)
    _warn_of_unreadable(name, listed)
    return Theme(name=path.name, pairs=tuple(pair for _, pair in listed))


def _warn_of_unreadable(name: str, listed: list[tuple[int, tuple[str, str]]]) -> None:
    """Warn once of each kind of half that players could not make out, and name the first."""
    import wcwidth

    found: dict[str, list[tuple[int, str]]] = {}
    for number, pair in listed:
        for half in dict.fromkeys(pair):
            if _OTHER_PICTURE.search(half):
                fault = "shows as text; save the picture as PNG, JPEG, GIF, WebP or SVG"
            elif Path(half).suffix.lower() in _PICTURE_TYPES:
                continue
            elif wcwidth.width(half) > _READABLE_WIDTH:
                fault = f"is too long to read on a tile; keep to {_READABLE_WIDTH} letters"
            else:
                continue
            found.setdefault(fault, []).append((number, half))
    for fault, ((number, half), *others) in found.items():
        more = f" (and {len(others)} more, next on line {others[0][0]})" if others else ""
        log.warning("%s:%d: %s %s%s", name, number, quoted(half), fault, more)


def _count_headings(name: str, listed: list[tuple[int, tuple[str, str]]]) -> int:
    """A header looks like any other pair, so whatever is assumed is said."""
    is_header = [all(_HEADING.fullmatch(half[:40]) for half in pair) for _, pair in listed[:2]]
    is_phrase = bool(listed) and " " in "".join(listed[0][1])
    roles = ["the first pair; if it is a header, put `# ` before it"]
    if is_header[:1] == [True]:
        roles = ["the header"]
    elif is_header[1:] == [True] and is_phrase:  # A title may have a comma in it.
        roles = ["a title", "the header"]
    for (number, pair), role in zip(listed, roles, strict=False):
        log.info("%s:%d: %s is taken to be %s", name, number, quoted(", ".join(pair)), role)
    return len(roles) if roles[-1] == "the header" else 0


def picture_files(name: str) -> list[Path]:
    """List the pictures that a theme's file names, whether or not they can be shown."""
    path = Path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
        return []
    halves = [half for _, row in _rows(_text_of(path)) for half in row]
    pictures = [half for half in halves if Path(half).suffix.lower() in _PICTURE_TYPES]
    return [path.resolve().parent / half for half in pictures]


def _text_of(path: Path) -> str:
    return unicodedata.normalize("NFC", read_text(path, _MAX_BYTES))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each row's line and its cells, split at the separator that gives the most pairs."""
    lines = [
        Line(number, re.split(r"\s#\s", line)[0])
        for number, line in enumerate(text.split("\n"), 1)
        if not _COMMENT.match(line)
    ]
    separator = csv_cells.separator_of([line.text for line in lines])
    rows = csv_cells.split_rows(lines, "," if separator == " " else separator)
    return [(line.number, [cell for cell in row if cell]) for line, row, _ in rows]


def _read_pairs(name: str, text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    begun = False
    for number, row in _rows(text):
        if len(row) == 2:
            begun = True
            yield number, (row[0], row[1])
        elif len(row) == 1 and not begun and number <= _TITLE_LINES:
            note_title(name, Line(number, row[0]))
        elif row:
            raise InputError(
                f"a pair has two halves, and this row has {len(row)}",
                "use two columns, and quote any text that has a comma in it",
                where=Where(name, number),
            )


def _check_repeats(name: str, listed: list[tuple[int, tuple[str, str]]]) -> None:
    """Within a column capitals make no difference. Across columns they may: gift and Gift."""
    lines: dict[object, int] = {}
    for number, pair in listed:
        for column, half in enumerate(pair):
            for key in (half, (column, *half.casefold().split())):
                if lines.setdefault(key, number) != number:
                    raise InputError(
                        f"{quoted(half)} is repeated from line {lines[key]}, "
                        "so tiles that do not match would seem to",
                        "change or remove one of them",
                        where=Where(name, number),
                    )
