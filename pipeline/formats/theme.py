"""Themes: for each symbol, a pair of things that belong together."""

import base64
import colorsys
import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.formats import cells
from pipeline.formats.text import Line, note_title, quoted, read_text
from pipeline.puzzle import Row
from pipeline.tetravex.model import MAX_SYMBOLS

log = logging.getLogger(__name__)

_MAX_CHARACTERS = 1 << 22
_TITLE_LINES = 6
_MAX_PICTURE_BYTES = 1 << 20
_PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif"}
_PICTURE_TYPES |= {".webp": "webp", ".svg": "svg+xml"}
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


class Theme(NamedTuple):
    name: str
    pairs: list[tuple[str, str]]
    folder: Path | None = None
    """Where its picture files are."""

    def faces(self, tiles: Sequence[Sequence[int]]) -> list[list[str]]:
        """First halves show east and south, so every seam reads first half, then second."""
        pairs = self.pairs
        return [[pairs[n][1], pairs[e][0], pairs[s][0], pairs[w][1]] for n, e, s, w in tiles]

    def check_covers(self, needed: int) -> None:
        if needed > len(self.pairs):
            raise InputError(
                f"{self.name}: too few pairs: the theme has {len(self.pairs)} and the sets use "
                f"{needed} symbols; add {needed - len(self.pairs)} more"
            )

    def dress(self, sets: list[Row]) -> list[Row]:
        self.check_covers(max((row["symbols"] for row in sets), default=0))
        return [{**row, "faces": self.faces(row["tiles"])} for row in sets]

    def pictures(self) -> dict[str, str]:
        """Data addresses of the halves that name a picture file in the theme's own folder."""
        found = {}
        for half in dict.fromkeys(half for pair in self.pairs[:MAX_SYMBOLS] for half in pair):
            kind = _PICTURE_TYPES.get(Path(half).suffix.lower())
            if self.folder is None or kind is None:
                continue
            try:
                path = (self.folder / half).resolve()
                if not path.is_relative_to(self.folder) or path.stat().st_size > _MAX_PICTURE_BYTES:
                    raise ValueError
                data = base64.b64encode(path.read_bytes()).decode()
                found[half] = f"data:image/{kind};base64,{data}"
            except (OSError, ValueError):
                log.warning("%s shows as text: no such picture under 1 MB in %s", half, self.folder)
        return found


def _colours() -> list[str]:
    shades = [(at / 8 + 0.03, lightness, 0.55) for lightness in (0.3, 0.8) for at in range(8)]
    more = [bytes(int(255 * c) for c in colorsys.hls_to_rgb(*shade)).hex() for shade in shades]
    return [f"#{colour}" for colour in _TEN_COLOURS.split() + more]


BUILT_IN = {"digits": [str(symbol) for symbol in range(MAX_SYMBOLS)], "colours": _colours()}


def load_theme(name: str) -> Theme:
    if halves := BUILT_IN.get(key := name.lower().replace("colors", "colours")):
        return Theme(key, [(half, half) for half in halves])
    path = Path(name)
    if not path.exists():
        raise InputError(f"{name}: no such theme; give {', '.join(BUILT_IN)} or a two-column CSV")
    text = unicodedata.normalize("NFC", read_text(path, _MAX_CHARACTERS))
    listed = list(_read_pairs(name, text))
    del listed[: _count_headings(name, listed)]
    if not listed:
        raise InputError(f"{name}: there are no pairs in it; write two columns, such as dog,Hund")
    _check_repeats(name, listed)
    return Theme(path.name, [pair for _, pair in listed], path.resolve().parent)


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


def _read_pairs(name: str, text: str) -> Iterator[tuple[int, tuple[str, str]]]:
    lines = [
        Line(number, re.split(r"\s#\s", line)[0])
        for number, line in enumerate(text.split("\n"), 1)
        if not _COMMENT.match(line)
    ]
    readings = [
        [(line.number, [cell for cell in row if cell]) for line, row in cells.records(lines, each)]
        for each in "\t;,|"
    ]
    begun = False
    for number, row in max(readings, key=lambda rows: sum(len(row) > 1 for _, row in rows)):
        if len(row) == 2:
            begun = True
            yield number, (row[0], row[1])
        elif len(row) == 1 and not begun and number <= _TITLE_LINES:
            note_title(name, Line(number, row[0]))
        elif row:
            raise InputError(
                f"{name}:{number}: a pair has two halves, and this row has {len(row)}; "
                "use two columns, and quote any text that has a comma in it"
            )


def _check_repeats(name: str, listed: list[tuple[int, tuple[str, str]]]) -> None:
    """Within a column capitals make no difference. Across columns they may: gift and Gift."""
    lines: dict[object, int] = {}
    for number, pair in listed:
        for column, half in enumerate(pair):
            for key in (half, (column, *half.casefold().split())):
                if lines.setdefault(key, number) != number:
                    raise InputError(
                        f"{name}:{number}: {quoted(half)} is repeated from line {lines[key]}, "
                        "so tiles that do not match would seem to; change or remove one of them"
                    )
