"""Digests, which tell whether two things are the same."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


def digest(value: object) -> str:
    """SHA-256 of a value's JSON, with sorted keys, no spaces and ASCII escapes."""
    return hashlib.sha256(_canonical(value).encode()).hexdigest()


def digest_of_lists(lists: Mapping[str, Iterable[object]]) -> str:
    """The `digest` of an object whose values are lists, taking one item at a time."""
    sha = hashlib.sha256(b"{")
    for place, key in enumerate(sorted(lists)):
        sha.update(f"{',' if place else ''}{_canonical(key)}:[".encode())
        for at, item in enumerate(lists[key]):
            sha.update(f"{',' if at else ''}{_canonical(item)}".encode())
        sha.update(b"]")
    sha.update(b"}")
    return sha.hexdigest()


@cache
def code_fingerprint() -> str:
    """A digest of the package's source. Unlike the version, it changes with every edit."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return digest([source.read_text(encoding="utf-8") for source in sources])
