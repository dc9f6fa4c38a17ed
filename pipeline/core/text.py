"""Files as text, however they were saved, and the words and numbers in a line."""

import locale
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from pipeline.core.errors import AmbiguousError, InputError, Where

log = logging.getLogger(__name__)

STDIN = "-"
MAX_BYTES = 500_000_000
MAX_LINE = 1_000_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CHUNK_BYTES = 1 << 20
_SEPARATORS = str.maketrans(dict.fromkeys(',;"', " "))
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_CONTROL_CHARACTERS = re.compile(
    "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_TRAILING_COMMENT = re.compile(r"\s(#\s|//)")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NUM!|NULL!|NAME\?|N/A)")
_LINE = re.compile("[^\n]*\n|[^\n]+")


class Line(NamedTuple):
    number: int
    text: str


def display_name(source: str | Path) -> str:
    return "<stdin>" if source == STDIN else str(source)


def read_text(source: str | Path, limit: float = MAX_BYTES) -> str:
    """The text of a file or of standard input, with every line ending turned into a line feed.

    A short file does not show its code page, so the only one read is the system's, which Excel
    writes. In any other, each odd letter becomes a replacement mark. See `check_letters`.
    """
    import chardet

    data, known = _read_bytes(source, limit), [*_UNICODE, locale.getencoding()]
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=known, no_match_encoding="utf-8"
    )
    if found["encoding"] is None:
        raise InputError(
            f"this is not plain text but {found['mime_type']}",
            "save a workbook's sheet as CSV, unpack an archive, or remove control characters",
            display_name(source),
        )
    text = data.decode(found["encoding"], errors="replace")
    return _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def check_letters(text: str, where: Where | None = None) -> None:
    """Refuse text that has lost a letter, if it is to be published, drawn or matched."""
    if "\N{REPLACEMENT CHARACTER}" in text:
        cause = f"{quoted(text.strip())} has a letter that is not UTF-8"
        raise InputError(cause, 'save the file as UTF-8 ("CSV UTF-8" in Excel)', where)


def _read_bytes(source: str | Path, limit: float) -> bytes:
    """Read in chunks, because `read(limit)` would reserve memory for the whole limit."""
    name, data = display_name(source), bytearray()
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb") as file:
            while len(data) <= limit and (chunk := file.read(_CHUNK_BYTES)):
                data += chunk
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", "check the path", name) from None
    if len(data) > limit:
        raise InputError(f"this is longer than the limit of {limit:,} bytes", "split it", name)
    return bytes(data)


def lines_of(text: str) -> Iterator[Line]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        yield Line(number, match[0].removesuffix("\n"))


def words(text: str) -> list[str]:
    """Split at spaces, tabs, commas and semicolons, dropping quotes and a comment at the end."""
    found = text.translate(_SEPARATORS).split()
    comment = _TRAILING_COMMENT.search(text)
    # Among single characters, # is a cell of a grid.
    if comment and any(len(word) > 1 for word in found):
        return text[: comment.start()].translate(_SEPARATORS).split()
    return found


def note_title(file: str, line: Line) -> None:
    """Log that a line is skipped as a title, since it might have been meant as data."""
    log.info("%s:%d: %s is taken to be a title", file, line.number, quoted(line.text.strip()))


def is_comment(text: str) -> bool:
    start = text.strip().lstrip('"')
    return start.startswith(("#", "//", "```")) and not _SPREADSHEET_ERROR.match(start)


def whole_number(text: str, what: str) -> int:
    """Parse a whole number, also as spreadsheets write it: 12.0 or 12.000.

    Only a count of states runs to thousands, and may be written 4,780, 4.780 or 4 780.
    """
    if text.isascii() and text.isdigit() and len(text) <= 15:
        return int(text)
    digits = text.strip().removeprefix("'").removeprefix("+")
    if what != "states" or not re.fullmatch(r"[0-9]{1,3}([.,'’\s][0-9]{3})+([.,]00?)?", digits):
        digits = re.sub("[.,]0+$", "", digits)
    elif re.fullmatch(r"[0-9]+\.000", digits):
        raise AmbiguousError(f"{what} is {quoted(text)}", "write it with no decimals or separators")
    else:
        digits = re.sub(r"[.,]00?$|\D", "", digits)
    if not re.fullmatch("[0-9]{1,15}", digits):
        raise InputError(f"{what} is {quoted(text)}", "write a whole number, 0 or more")
    return int(digits)


def listed(names: Sequence[str], most: int) -> str:
    """Join the first `most` names with commas, and say how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def quoted(value: object) -> str:
    """A user's value, short and harmless enough for a message."""
    text = repr(value)
    return text if len(text) <= 50 else text[:48] + "…"


def printable(text: str) -> str:
    """Escape the characters that could control a terminal or reverse the direction of text."""
    return _CONTROL_CHARACTERS.sub(lambda found: repr(found[0])[1:-1], text)
