"""The ways to write a slide: `B-1`, `B -1`, `BU1`, `B↑1` and `move B up 1`."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from pipeline.contract.answers import ARROWS, answer_words
from pipeline.puzzles.lots.model import Move

_WAY_AND_DISTANCE = (
    rf"( ?[+-]|[udlr]| (?:up|down|left|right|[{ARROWS}]) )(?!0+\b)([0-9]{{1,3}})(?!\S)"
)


class Written(NamedTuple):
    """A slide in the file's own labels and directions, or else a word that is no slide."""

    text: str
    move: Move | None = None
    is_upright: bool | None = None
    """Whether it says up or down. A sign says neither that nor left or right."""


def slides_in(answer: str, labels: Collection[str]) -> Iterator[Written]:
    """`b` means `B`, unless there is a vehicle b."""
    by_lower_case = {label.lower(): label for label in sorted(labels, reverse=True)}
    pattern = _pattern(frozenset(labels))

    def matches(words: list[str]) -> Iterator[re.Match[str]]:
        """An arrow that is no direction only divides two slides."""
        return (found for found in pattern.finditer(" ".join(words)) if found[0] not in ARROWS)

    words = answer_words(answer, lambda line: [bool(x[1]) for x in matches(line)], labels)
    for found in matches(words):
        label, way, cells = found.groups()
        if label is None:
            yield Written(found[0])
            continue
        way = way.strip()[0].lower()
        label = label if label in labels else by_lower_case.get(label.lower(), label)
        move = Move(label, -int(cells) if way in "-ul↑←" else int(cells))
        yield Written(found[0], move, None if way in "+-" else way in "ud↑↓")


@lru_cache(maxsize=256)
def _pattern(labels: frozenset[str]) -> re.Pattern[str]:
    """A label that the lot lacks must be one character, or stand right before a sign."""
    known = "|".join(map(re.escape, sorted(labels, key=lambda label: (-len(label), label))))
    label = rf"({known}|\w|(?:(?![+-][0-9])\S)+(?=[+-]))"
    return re.compile(rf"(?:move )?{label}{_WAY_AND_DISTANCE}|\S+", re.IGNORECASE)
