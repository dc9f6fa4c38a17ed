"""Fitting a face's text into its quarter of a tile, which is 100 units wide."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from pipeline.contract.drawing import text_width
from pipeline.core.text import printable

RIM = 3
"""The space between the edge of a tile and a word."""

_MAX_LINES = 3
_LINE_COST, _SPLIT_COST = 1.12, 1.25
"""How much larger the type must become to be worth another line, and a split word or sum."""


class Lettering(NamedTuple):
    lines: tuple[str, ...]
    size: float
    """The height of the type, and of each line."""
    upright: bool
    """Whether the text stands upright in the middle of its quarter, or runs along the edge."""


@lru_cache(maxsize=1024)
def lettering(face: str) -> Lettering:
    """Choose the lines and the size of type that are easiest to read."""
    text = printable(face)
    # Nothing in a number or a sum shows which way is up, so a turned 6 would read as 9.
    is_sum = bool(re.search(r"\d", text)) and not re.search(r"[^\W\d]{2}", text)
    upright = is_sum or len(text) <= 2

    def size_of(lines: tuple[str, ...]) -> float:
        width = max(map(text_width, lines)) or 1
        if upright:
            return min(22, 33 / width, 28 / len(lines))
        # The quarter is a triangle, which narrows by two units for each unit from the edge.
        return min(13, (100 - 2 * RIM) / (width + 2 * len(lines)))

    def merit(lines: tuple[str, ...]) -> float:
        is_split = len(lines) > 1 and (is_sum or " ".join(lines).split() != text.split())
        return size_of(lines) / _LINE_COST ** len(lines) / (_SPLIT_COST if is_split else 1)

    best = max(_ways_to_wrap(text, split_words=not upright), key=merit)
    return Lettering(best, size_of(best), upright)


def _ways_to_wrap(text: str, split_words: bool) -> Iterator[tuple[str, ...]]:
    import wcwidth

    yield (text,)
    for count in range(2, _MAX_LINES + 1):
        even = max(2, ceil(wcwidth.width(text) / count))
        for columns in range(even, even + 4):
            for split in sorted({False, split_words}):
                lines = wcwidth.wrap(text, columns, break_long_words=split)
                if 1 < len(lines) <= _MAX_LINES:
                    yield tuple(_hyphenated(lines, text))


def _hyphenated(lines: list[str], text: str) -> Iterator[str]:
    """Add a hyphen to each line that ends within a word. Scripts without capitals use none."""
    end = 0
    for line in lines:
        end = text.find(line, end) + len(line)
        seam = text[end - 1 : end + 1]
        within_word = len(seam) == 2 and seam.isalpha() and seam.lower() != seam.upper()
        yield line + "-" if within_word else line
