"""Telling a board from the other words in a file."""

import re
from collections import Counter
from collections.abc import Iterable

from pipeline.core import text
from pipeline.core.errors import AmbiguousError

_SMALLEST = 9
_LONG = 15
_NOT_LABELS = dict.fromkeys(map(ord, "o._-x#/|"))
RED_CAR = re.compile("AA|XX|RR")
_CAR_GAP_VEHICLE = re.compile(r"([A-Z])\1[o.]+[A-Z]")


BOARD_HEADINGS = (
    "board",
    "(board|grid|layout)(?!(w|h|.*(size[xy]?|width|height|id|name|index|dimensions?))$).*",
    *("lot", "puzzle", "position"),
)

WALL_HEADINGS = "(wall|obstacle|blocker|barrier|rock)s?|(blocked|fixed)(cells)?"
EXIT_PARTS = "(exit|gate|goal|target)(side|edge|dir|direction|row|col|column|x|y)|exitindex"

PAR_HEADINGS = (
    "(claimed|stated)?par(moves|value)?"
    "|(min|minimum|minimal|opt|optimal|optimum|best|fewest|least|shortest)"
    "(num|number|no|count)?(of)?(moves?|steps?|solution)(count|length|needed|required)?"
    "|optimal|optimum|solutionlength",
    ".*(moves|steps)(tosolve|needed|required)?|(move|step)count|best",
)
"""Keys that surely mean par, and keys that do if there is none of those."""

_PAR_WORD = r"(?:par|(?:min(?:imum)?\W?)?moves|optim(?:al|um)|steps|best)"
PAR_IN_TEXT = re.compile(
    rf"\b{_PAR_WORD}\W*([0-9]{{1,4}})\b|\b([0-9]{{1,4}})[ -](?:moves|steps)\b", re.IGNORECASE
)


def par_in(labels: Iterable[str]) -> int | None:
    """What a level's name or other labels claim, as in `par 12` or `Jam 3 (12 moves)`."""
    pars = {int(found[1] or found[2]) for each in labels for found in PAR_IN_TEXT.finditer(each)}
    if len(pars) > 1:
        claims = " and ".join(map(str, sorted(pars)))
        raise AmbiguousError(f"par is given as both {claims}", "keep one, next to its own level")
    return pars.pop() if pars else None


def is_par(line: str) -> bool:
    """Whether the line is a claim and nothing else, so that it may stand beneath its lot."""
    return bool(PAR_IN_TEXT.fullmatch(line.strip()))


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
    if RED_CAR.search(word):
        return repeated >= (0.3 if len(word) >= _LONG else 0.75)
    return len(word) >= _LONG and repeated >= 0.75


def is_comment(line: str) -> bool:
    """`#` also spells a wall, so a board or a spaced row of cells may begin with one."""
    if not text.is_comment(line):
        return False
    cells = re.findall(r'[^\s,;"]+', line)
    is_spaced_row = len(cells) > 2 and all(len(cell) == 1 for cell in cells)
    return not (cells[0].startswith("#") and (is_spaced_row or looks_like_board(cells[0])))
