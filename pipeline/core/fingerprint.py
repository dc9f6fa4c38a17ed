"""Digests, which tell whether two things are the same."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

canonical = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), check_circular=False, default=repr
).encode
"""Spells a value as JSON with sorted keys, no spaces and ASCII escapes."""


def digest(value: object) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()


class ListsDigest:
    """The `digest` of an object whose values are lists, taking one item at a time.

    The lists must come in the order of their keys.
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._sha, self._unopened = hashlib.sha256(), sorted(keys)
        self._open: str | None = None

    def add(self, key: str, canonical_item: str) -> None:
        self._sha.update(b"," if key == self._open else self._open_up_to(key))
        self._sha.update(canonical_item.encode())

    def finish(self) -> str:
        self._sha.update(self._open_up_to(None) + b"]}")
        return self._sha.hexdigest()

    def _open_up_to(self, key: str | None) -> bytes:
        text = ""
        while self._unopened and (key is None or key != self._open):
            text += "{" if self._open is None else "],"
            self._open = self._unopened.pop(0)
            text += f"{canonical(self._open)}:["
        return text.encode()


@cache
def code_fingerprint() -> str:
    """A digest of the package's source. Unlike the version, it changes with every edit."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return digest([source.read_text(encoding="utf-8") for source in sources])
