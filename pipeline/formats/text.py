"""Bytes to lines of text, however the file was saved."""

import codecs
import io
import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import InputError

log = logging.getLogger(__name__)

STDIN = "-"
MAX_LINE = 1_000_000
_CHUNK = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "an Office file; save the sheet as CSV",
    b"\x1f\x8b": "compressed; unpack it, or pipe it in through gunzip",
    b"PAR1": "Parquet, which can be read only as a file of a catalogue",
    b"{\\rtf": "rich text; save it as plain text",
}
_SEPARATORS = str.maketrans(dict.fromkeys(',;"', " "))
_NOT_LABELS = dict.fromkeys(map(ord, "o._-x#/|"))
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


class Line(NamedTuple):
    number: int
    text: str


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def display_name(source: str | Path) -> str:
    return "<stdin>" if source == STDIN else str(source)


def chunks_of(source: str | Path) -> Iterator[str]:
    """The text of a file or of standard input, with every line ending turned into a line feed."""
    name = display_name(source)
    try:
        with ExitStack() as stack:
            raw = (
                sys.stdin.buffer
                if source == STDIN
                else stack.enter_context(Path(source).open("rb"))
            )
            data = raw.read(_CHUNK)
            encoding = _encoding(data, name)
            errors = "windows-1252" if encoding == "utf-8" else "replace"
            decoder = io.IncrementalNewlineDecoder(
                codecs.getincrementaldecoder(encoding)(errors), translate=True
            )
            while data:
                yield decoder.decode(data).translate(_INVISIBLE)
                data = raw.read(_CHUNK)
            yield decoder.decode(b"", final=True)
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}); check the path") from None


def _encoding(head: bytes, name: str) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    for mark, what in _NOT_TEXT.items():
        if head.startswith(mark):
            raise InputError(f"{name}: this is not plain text but {what}")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    if even + odd > len(head) // 100 + 2:
        raise InputError(f"{name}: this is a binary file; give a text file")
    return "utf-8"


def joined(chunks: Iterable[str], name: str, limit: int) -> str:
    parts, length = [], 0
    for chunk in chunks:
        parts.append(chunk)
        if (length := length + len(chunk)) > limit:
            raise InputError(f"{name}: this is longer than the limit of {limit:,} characters")
    return "".join(parts)


def read_text(path: Path, limit: int) -> str:
    return joined(chunks_of(path), str(path), limit)


def lines_of(chunks: Iterable[str], on_too_long: Callable[[int], None]) -> Iterator[Line]:
    """Lines that are too long are reported and left out, without ever being held whole."""
    number, rest = 0, ""
    for chunk in chunks:
        *whole, rest = (rest + chunk).split("\n")
        rest = rest[: MAX_LINE + 1]
        for text in whole:
            number += 1
            if len(text) > MAX_LINE:
                on_too_long(number)
            else:
                yield Line(number, text)
    if len(rest) > MAX_LINE:
        on_too_long(number + 1)
    elif rest:
        yield Line(number + 1, rest)


def words(text: str) -> list[str]:
    """Split at spaces, tabs, commas and semicolons, dropping quotes and a comment at the end."""
    remark = re.search(r"\s(#\s|//)", text)
    if (
        remark and max(map(len, text.translate(_SEPARATORS).split())) > 1
    ):  # Not a spaced row's wall.
        text = text[: remark.start()]
    return text.translate(_SEPARATORS).split()


def slides_in(text: str) -> list[str]:
    """Moves as people type them, with a hyphen for any kind of minus."""
    return words(text.replace("−", "-").replace("–", "-"))


def looks_like_board(word: str) -> bool:
    """Whether a word is a whole board, sound or not, rather than part of a title.

    In a board nearly every letter stands two or three times. In a word, far fewer do.
    """
    if len(word) < 15 or "://" in word:
        return False
    labels = Counter(word.translate(_NOT_LABELS))
    if not labels:
        return "o" in word or "." in word
    repeated = sum(count for count in labels.values() if 2 <= count <= 4) / labels.total()
    has_red = re.search("AA|XX|RR", word)
    return word.strip("=*+~") != "" and repeated >= (0.3 if has_red else 0.75)


def note_title(file: str, line: Line) -> None:
    """Nothing but a comment is ever skipped in silence: it might have been meant as a level."""
    log.info("%s:%d: %s is taken to be a title", file, line.number, quoted(line.text.strip()))


def is_comment(text: str) -> bool:
    """`#` also spells a wall, so a board or a spaced row of cells may begin with one."""
    text = text.strip().lstrip('"')
    if not text.startswith("#"):
        return text.startswith(("//", "```"))
    cells = text.translate(_SEPARATORS).split()
    spaced_row = len(cells) > 2 and all(len(cell) == 1 for cell in cells)
    return not (spaced_row or looks_like_board(cells[0]))


def whole_number(text: str, what: str) -> int:
    """As spreadsheets write them too: 12.0, 4,780, 4.780 or 4 780."""
    digits = re.sub(r"[.,]0{1,2}$", "", text.strip().removeprefix("'").removeprefix("+"))
    if re.fullmatch(r"[0-9]{1,3}([.,'’\s][0-9]{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    if not re.fullmatch("[0-9]{1,15}", digits):
        raise InputError(f"{what} is {quoted(text)}; write a whole number, 0 or more")
    return int(digits)


def quoted(value: object) -> str:
    """A user's value, short and harmless enough for a message."""
    text = repr(value)
    return text if len(text) <= 50 else text[:48] + "…"


def printable(text: str) -> str:
    """A name in a file must not be able to steer the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
