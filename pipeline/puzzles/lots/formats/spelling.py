"""Telling a board from the other words in a file."""

import re
from collections import Counter

from pipeline.core import text

_SMALLEST = 9
_LONG = 15
_NOT_LABELS = dict.fromkeys(map(ord, "o._-x#/|"))
_RED_CAR = re.compile("AA|XX|RR")
_CAR_GAP_VEHICLE = re.compile(r"([A-Z])\1[o.]+[A-Z]")


def looks_like_board(word: str) -> bool:
    """Whether a word is meant as a whole board, sound or not, rather than as a title or a path.

    In a board nearly every letter stands two to four times. In a word, far fewer do.
    """
    if len(word) < _SMALLEST or "://" in word or not word.strip("=*+~"):
        return False
    if _CAR_GAP_VEHICLE.search(word) or (len(word) == 36 and word.isalpha()):
        return True
    labels = Counter(word.translate(_NOT_LABELS))
    if not labels:
        return len(word) >= _LONG and ("o" in word or "." in word)
    repeated = sum(count for count in labels.values() if 2 <= count <= 4) / labels.total()
    if _RED_CAR.search(word):
        return repeated >= (0.3 if len(word) >= _LONG else 0.75)
    return len(word) >= _LONG and repeated >= 0.75


def is_comment(line: str) -> bool:
    """`#` also spells a wall, so a board or a spaced row of cells may begin with one."""
    if not text.is_comment(line):
        return False
    cells = re.findall(r'[^\s,;"]+', line)
    is_spaced_row = len(cells) > 2 and all(len(cell) == 1 for cell in cells)
    return not (cells[0].startswith("#") and (is_spaced_row or looks_like_board(cells[0])))
