"""JSON text, decoded strictly: no key may be given twice, and each object knows its line."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import repeat
from typing import Any

from pydantic_core import from_json, to_json

from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted

MAX_NESTING = 32
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}\n]')

compact = json.JSONEncoder(separators=(",", ":")).encode
"""Spells a value as our files do: JSON with no spaces, and with ASCII escapes."""


class Node(dict[str, Any]):
    """An object that knows on which line of its file it begins."""

    line: int | None = None


def line_of(value: object) -> int | None:
    return value.line if isinstance(value, Node) else None


def node_at(line: int | None, fields: Any = ()) -> Node:
    node = Node(fields)
    node.line = line
    return node


def decode(text: str, first_line: int = 1, loads: Callable[..., Any] = json.loads) -> Any:
    """Decode a value, or raise a JSONDecodeError."""

    def as_node(pairs: list[tuple[str, Any]]) -> Node:
        node = Node(pairs)
        node.line = next(starts)
        if len(node) < len(pairs):
            raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return node

    is_one_short_line = "\n" not in text and text.count("{") + text.count("[") <= MAX_NESTING
    starts = repeat(first_line) if is_one_short_line else iter(_starts(text, first_line))
    try:
        return loads(text, parse_float=_number, object_pairs_hook=as_node)
    except KeyError as error:
        (key,) = error.args
        at = max(0, text.rfind(json.dumps(key) + ":"), text.rfind(f" {key}:"))
        raise json.JSONDecodeError(f"the key {quoted(key)} is given twice", text, at) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number has too many digits", text, 0) from None


def decode_or_fault(text: str, where: Where) -> Any:
    """Decode the part of a file that begins at `where`. A fault is returned, as an InputError."""
    with suppress(ValueError):  # A line that is spelt as we would spell it has no key twice.
        if "." not in text and to_json(value := from_json(text)) == text.encode():
            return value
    try:
        return decode(text, where.line or 1)
    except json.JSONDecodeError as error:
        return not_json(error, where)


def not_json(error: json.JSONDecodeError, start: Where) -> InputError:
    cause = f"this is not valid JSON ({error.msg}, column {error.colno})"
    return InputError(
        cause, "fix it there", Where(start.file, (start.line or 1) + error.lineno - 1)
    )


def _number(text: str) -> float:
    """Some writers turn 6 into 6.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _starts(text: str, line: int) -> list[int]:
    """The line on which each object begins, in the order in which they end."""
    starts, unclosed = [], []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "[{":
            unclosed.append(line)
            if len(unclosed) > MAX_NESTING:
                cause = f"nested over {MAX_NESTING} deep"
                raise json.JSONDecodeError(cause, text, match.start())
        elif token in "]}" and unclosed:
            begun = unclosed.pop()
            if token == "}":
                starts.append(begun)
    return starts
