"""Players' attempts in a file of levels, read alike from a table, JSON, Parquet or memory.

A table cannot tell a missing value from an empty one, nor a number from its digits. So the whole
file decides which key holds attempts, and every value under that key is read as text.
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pipeline.contract.answers import answer_words
from pipeline.contract.record import Json
from pipeline.core.errors import Where

ATTEMPT, MOVES = "attempt", "moves"
ATTEMPT_KEYS = (ATTEMPT, MOVES)

_KEY_IN_JSON = re.compile(f'" *(?i:{ATTEMPT}|{MOVES}) *"')
_NUMBER = re.compile(r"[-+']?[0-9]+([.,'’\s][0-9]{3})*([.,][0-9]+)?")
_SLIDE = re.compile(r"\S+[+-][0-9]+")
_RANGE_OR_DATE = re.compile("[0-9-]+")


def may_hold_attempts(json_text: str) -> bool:
    return bool(_KEY_IN_JSON.search(json_text))


def key_in(row: Iterable[str], name: str) -> str | None:
    """Find the row's own spelling of a key."""
    return next((key for key in row if key.strip().lower() == name), None)


def attempts_key(rows: Iterable[object]) -> str | None:
    """Say under which key a file has its attempts, if it has any.

    Other tools call par `moves`, so numbers there are claims unless some of the values are slides.
    """
    moves = []
    for row in rows:
        if isinstance(row, dict) and key_in(row, ATTEMPT):
            return ATTEMPT
        if isinstance(row, dict) and (key := key_in(row, MOVES)):
            moves.append(row[key])
    has_numbers = any(_NUMBER.fullmatch(str(value).strip()) for value in moves)
    has_answers = not has_numbers and any(isinstance(value, str | list) for value in moves)
    return MOVES if has_answers or any(map(has_slides, moves)) else None


def with_attempt(row: Any, name: str | None) -> Any:
    """Put the row's value for the key `name` under `attempt`. A row without one gave no answer."""
    if name is None or not isinstance(row, dict):
        return row
    own = key_in(row, name)
    # Beside an attempt, slides under `moves` are no claim of par, and are left unchecked.
    others = {
        f"the file's own {key}" if key_in([key], MOVES) and has_slides(value) else key: value
        for key, value in row.items()
        if key != own
    }
    return others | {ATTEMPT: row.get(own)}


def with_attempts(rows: Sequence[tuple[Where, Any]]) -> Sequence[tuple[Where, Any]]:
    """Give every row of a file an `attempt`, if the file holds attempts."""
    name = attempts_key(row for _, row in rows)
    return [(where, with_attempt(row, name)) for where, row in rows] if name else rows


def take_attempt(row: Json) -> tuple[str | None, Json]:
    """Split a row into the text of its attempt, if it has one, and its other fields."""
    if ATTEMPT not in row:
        return None, row
    return text_of(row[ATTEMPT]), {key: value for key, value in row.items() if key != ATTEMPT}


def text_of(answer: object) -> str:
    if answer is None or (isinstance(answer, float) and math.isnan(answer)):
        return ""
    return "\n".join(map(str, answer)) if isinstance(answer, list) else str(answer)


def has_slides(value: object) -> bool:
    words = answer_words(text_of(value), lambda line: [bool(_SLIDE.fullmatch(x)) for x in line])
    return any(map(_SLIDE.fullmatch, words)) and not _RANGE_OR_DATE.fullmatch(" ".join(words))
