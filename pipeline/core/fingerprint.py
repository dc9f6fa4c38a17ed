"""Digests, which tell whether two things are the same."""

import hashlib
import json
from functools import cache
from pathlib import Path


def digest(value: object) -> str:
    """SHA-256 of a value's JSON, with sorted keys, no spaces and ASCII escapes."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def code_fingerprint() -> str:
    """A digest of the package's source. Unlike the version, it changes with every edit."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return digest([source.read_text(encoding="utf-8") for source in sources])
