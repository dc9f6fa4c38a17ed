"""Telling a board, or a row of one, from the other words in a file."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from pipeline.core.text import words
from pipeline.puzzles.lots.read.synonyms import EMPTY_CELLS

RED_CAR = re.compile("AA|XX|RR")
_SMALLEST_BOARD, _LONG_WORD = 9, 15
_NOT_LABELS = dict.fromkeys(map(ord, "o._-x#/|"))
_BASE64 = re.compile("[A-Za-z0-9+/]+==?")
_CAR_GAP_VEHICLE = re.compile(r"([A-Z])\1[o.]+[A-Z]")


def looks_like_board(word: str) -> bool:
    """Whether a word is meant as a whole board, sound or not, rather than as a title or a path.

    In a board nearly every letter stands two to four times, and many stand side by side. In a
    word, a program or base64, far fewer do.
    """
    if len(word) < _SMALLEST_BOARD or "://" in word or not word.strip("=*+~"):
        return False
    if _BASE64.fullmatch(word):
        return False
    if _CAR_GAP_VEHICLE.search(word) or (len(word) == 36 and word.isalpha()):
        return True
    labels, is_long = Counter(word.translate(_NOT_LABELS)), len(word) >= _LONG_WORD
    if not labels:
        return is_long and ("o" in word or "." in word)
    repeated = sum(count for count in labels.values() if 2 <= count <= 4) / labels.total()
    if RED_CAR.search(word):
        return repeated >= (0.3 if is_long else 0.75)
    pairs = sum(cell == other for cell, other in pairwise(word))
    return is_long and repeated >= 0.75 and pairs >= len(word) // _LONG_WORD


def looks_like_row(cells: Sequence[str], nearby: Collection[str] = ()) -> bool:
    """Whether cells are meant as a row of a grid, sound or not, rather than as a name.

    Each cell of a true row is empty, a wall, or part of a vehicle that goes on beside it or in a
    `nearby` row. The o in a word such as `rookie` is no empty cell.
    """
    is_word = sum(cell.islower() and cell not in "ox" for cell in cells) > 1
    empty = EMPTY_CELLS | {"#", "0", "-1"} | (set() if is_word else {"o", "x"})
    paired = {cell for cell, other in pairwise(cells) if cell == other}
    sure = sum(cell in empty or cell in paired for cell in cells)
    likely = sum(cell in empty or cell in paired or cell in nearby for cell in cells)
    return len(cells) >= 3 and sure > 0 and 5 * likely >= 3 * len(cells)


def holds_cells(text: str) -> bool:
    """Whether a line has a board or a row in it, so that it cannot be a mere heading."""
    parts = words(text[:1000])
    spaced = "".join(part for part in parts if len(part) == 1)
    rows = (part for part in (*parts, spaced) if len(part) > 3 and re.search("[A-Za-z]", part))
    return any(map(looks_like_board, parts)) or any(
        looks_like_row(re.sub("[0-9]+", "1", row)) for row in rows
    )
