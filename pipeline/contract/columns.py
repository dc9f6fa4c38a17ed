"""Matching a file's own keys, headings and columns to our fields."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from pipeline.core.errors import InputError

SKIP = "_"
NOT_COUNTED = ("-1", "?")
"""What other solvers write for a count of states that they did not finish."""
COLUMN_NAMES = (
    *("label", "col", "row", "direction", "length", "flat", "upright"),
    *("board", "par", "states", "name", "cell", "red", "last_row", "last_col"),
)
KEY_NAMES = (*COLUMN_NAMES, "vehicles", "width", "height", "size", "exit", "walls")

Patterns = Mapping[str, tuple[str, ...]]
"""For each field, patterns of the keys that may mean it, the likeliest first."""


class Keys(NamedTuple):
    fields: Mapping[str, list[str]]
    """For each field, the keys that are likeliest to mean it. Several keys make it ambiguous."""
    others: list[str]


@lru_cache(maxsize=4096)
def plain(key: str) -> str:
    """Reduce a key to its letters, in lower case."""
    return re.sub("[^a-z]", "", key.lower())


def match_keys(keys: Iterable[str], patterns: Patterns) -> Keys:
    fields: dict[str, list[str]] = {}
    free = list(keys)
    for field, likeliest_first in patterns.items():
        for pattern in likeliest_first:
            if found := [key for key in free if re.fullmatch(pattern, plain(key))]:
                fields[field] = found
                free = [key for key in free if key not in found]
                break
    return Keys(fields, free)


class Columns(NamedTuple):
    """What --columns says: a name for each column in turn, and the fields of a file's own keys."""

    order: tuple[str, ...] = ()
    keys: tuple[tuple[str, str], ...] = ()
    """Pairs of a field and the key that the file uses for it."""

    @classmethod
    def parse(cls, text: str) -> "Columns":
        parts = [[side.strip() for side in part.split("=", 1)] for part in text.split(",")]
        named = [name.lower().replace("column", "col") for name, *_ in parts]
        for name, (_, *key) in zip(named, parts, strict=True):
            known = KEY_NAMES if key else (*COLUMN_NAMES, SKIP)
            if name not in known:
                close = get_close_matches(name, known, n=1)
                fix = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
                raise InputError(f"{name!r} is not a field", fix)
            if name != SKIP and named.count(name) > 1:
                raise InputError(f"{name} is named twice", "put _ for a column to skip")
        fields = list(zip(named, parts, strict=True))
        order = tuple(name for name, part in fields if len(part) == 1)
        return cls(order, tuple((name, part[1]) for name, part in fields if len(part) == 2))

    def field_of(self, key: str) -> str | None:
        return next((field for field, own in self.keys if own.lower() == key.lower()), None)

    def __str__(self) -> str:
        return "--columns " + ",".join([*self.order, *map("=".join, self.keys)])
