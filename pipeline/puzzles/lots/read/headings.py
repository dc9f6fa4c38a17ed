"""What the lines above a lot say about it. They mean the same above every layout."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pipeline.core.errors import AmbiguousError
from pipeline.core.text import Line, words
from pipeline.puzzles.lots.read.synonyms import SIDES

_PAR = re.compile(
    r"\b(?:par|(?:min(?:imum)?\W?)?moves|optim(?:al|um)|steps|best)\W*([0-9]{1,4})\b"
    r"(?!(?: to |[-–])[0-9]|\+| or more)"  # A range of pars describes a file, and claims nothing.
    r"|\b([0-9]{1,4})[\s,;-](?:moves|steps)\b(?![\s,;:=]+[0-9])",
    re.IGNORECASE,
)
_OTHER_COUNT = re.compile(
    r"\b(?:max|maximum|limit|player)\W*(?:(?:moves|steps)\W*[0-9]+|[0-9]+[ -](?:moves|steps))",
    re.IGNORECASE,
)
_CODE = re.compile(r"[{}]|=.*[\[(]|= *[0-9]+;$")
"""A line of a program, whose numbers claim nothing."""
_EXIT = re.compile(
    r"\bexit\W+(?:(?:side|is|on|at|to|the)\W+)*(right|left|top|bottom|east|west|north|south)\b",
    re.IGNORECASE,
)
_BESIDE_SIZE = re.compile(r"(?<=[0-9])[x×](?=[0-9])|^\s*(board|grid)? ?size\W*", re.IGNORECASE)


class Heading(NamedTuple):
    name: str = ""
    pars: frozenset[int] = frozenset()
    exit: str | None = None
    numbers: tuple[tuple[Line, list[int]], ...] = ()
    """The lines that hold only numbers. What those mean depends on the lot below them."""
    unchecked: tuple[str, ...] = ()

    def par(self, *others: int | None) -> int | None:
        """The one par that is claimed, here or in the lot's own lines."""
        pars = sorted(self.pars.union(par for par in others if par is not None))
        if len(pars) > 1:
            claims = " and ".join(map(str, pars))
            raise AmbiguousError(f"par is given as both {claims}", "keep one, next to its level")
        return pars[0] if pars else None


NO_HEADING = Heading()


def read_heading(lines: Sequence[Line]) -> tuple[Heading, list[Line]]:
    """Returns the heading, and the lines that claim nothing: titles, and last of them the name."""
    texts = [line.text for line in lines]
    numbers = tuple((line, found) for line in lines if (found := numbers_in(line.text)))
    worded = [
        x for x in lines if re.search(r"\w", without_claims(x.text)) and not numbers_in(x.text)
    ]
    # The name is the nearest line, passing over those such as `author: Ann`.
    worded.sort(key=lambda line: not re.match(r"\s*\w+: ", line.text))
    sides = [SIDES[word.lower()] for text in texts for word in _EXIT.findall(text)]
    heading = Heading(
        name=" ".join(words(worded[-1].text))[:80] if worded else "",
        pars=pars_in(texts),
        exit=sides[-1] if sides else None,
        numbers=numbers,
        unchecked=("a number in the name",) if any(map(_OTHER_COUNT.search, texts)) else (),
    )
    return heading, [line for line in worded if without_claims(line.text) == line.text]


def pars_in(texts: Iterable[str]) -> frozenset[int]:
    """The pars claimed in words such as `par 12` or `Jam 3 (12 moves)`, but not `max 20 moves`."""
    texts = (text for text in texts if not _CODE.search(text))
    found = (each for text in texts for each in _PAR.finditer(_OTHER_COUNT.sub(" ", text)))
    return frozenset(int(each[1] or each[2]) for each in found)


def is_only_par(text: str) -> bool:
    return bool(_PAR.fullmatch(" ".join(words(text))))


def without_claims(text: str) -> str:
    return _EXIT.sub("", _PAR.sub("", text))


def numbers_in(text: str) -> list[int]:
    """The numbers of a line such as `6 6`, `9x9` or `size: 7`, or none if it says more."""
    parts = words(_BESIDE_SIZE.sub(" ", text))
    return list(map(int, parts)) if all(re.fullmatch("[0-9]{1,4}", x) for x in parts) else []
