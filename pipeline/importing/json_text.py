"""Other people's JSON, which may have comments, trailing commas, single quotes and bare keys."""

import json
import re
from typing import Any

from pipeline.core.errors import Where
from pipeline.core.json_text import decode, not_json
from pipeline.importing.literals import tokens_of

MAX_JSON5 = 1_000_000
"""The limit in characters for text that is not plain JSON, whose parser is far slower."""
_SAMPLE_LENGTH = 1 << 16
_COMMENT = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')


def recognise(text: str) -> bool:
    """Tell JSON from JSON Lines, whose first value ends on its first line, and from other text."""
    start = _COMMENT.sub(r"\1", text[:_SAMPLE_LENGTH]).strip()
    first, _, rest = start.partition("\n")
    if first.startswith("["):
        one_of_many = first.rstrip().endswith("]") and rest.lstrip().startswith("[")
        return not one_of_many and bool(re.match(r"\[\s*([\[\]{\"']|$)", start))
    ending = first.rstrip()[-1:]
    one_of_many = (rest and ending == "}") or (rest.startswith("{") and ending != "[")
    return first.startswith("{") and not one_of_many


def load(file: str, text: str) -> Any:
    try:
        try:
            return decode(text)
        except json.JSONDecodeError as error:
            if len(text) > MAX_JSON5:
                error.msg += (
                    f"; comments and trailing commas are read up to {MAX_JSON5:,} characters"
                )
                raise
        return decode_json5("".join(token.as_json5() for token in tokens_of(text)))
    except json.JSONDecodeError as error:
        raise not_json(error, Where(file)) from None


def decode_json5(text: str, first_line: int = 1) -> Any:
    """Decode tokens that `Token.as_json5` has spelt."""
    return decode(text, first_line, _loads_json5)


def _loads_json5(text: str, **hooks: Any) -> Any:
    import json5

    value, error, at = json5.parse(text, **hooks)
    if error:
        cause = f"unexpected {text[at]!r}" if at < len(text) else "unexpected end"
        raise json.JSONDecodeError(cause, text, at)
    return value
