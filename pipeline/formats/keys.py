"""Which of a file's own keys or headings means which field."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pipeline.core.puzzle import AnyPuzzle

ABOUT_THE_ROW = ("kind", "band", "revision")
"""What a level must say for itself in a format with no header."""

_NAMES = ("name", "title", "levelname", "level")


class Keys(NamedTuple):
    fields: Mapping[str, list[str]]
    """For each field, the keys that are likeliest to mean it. More than one is a doubt."""
    others: list[str]


def plain(key: str) -> str:
    return re.sub("[^a-z]", "", key.lower())


@lru_cache(maxsize=256)
def match_keys(keys: tuple[str, ...], puzzle: AnyPuzzle) -> Keys:
    patterns = {name: (name,) for name in (*ABOUT_THE_ROW, *puzzle.record.model_fields)}
    fields: dict[str, list[str]] = {}
    free = list(keys)
    for field, likeliest_first in (patterns | dict(puzzle.headings) | {"name": _NAMES}).items():
        for pattern in likeliest_first:
            if found := [key for key in free if re.fullmatch(pattern, plain(key))]:
                fields[field] = found
                free = [key for key in free if key not in found]
                break
    return Keys(fields, free)
