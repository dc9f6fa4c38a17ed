"""Levels that are written as literals in a JavaScript, TypeScript or Python file."""

import json
import logging
import re
from itertools import islice
from typing import Any

from pipeline.contract.attempts import with_attempts
from pipeline.contract.entry import Broken, ReadOptions
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.importing import json_text, tree
from pipeline.importing.literals import Token, literals_in, tokens_of
from pipeline.puzzles import puzzle_of_word

log = logging.getLogger(__name__)

_SUFFIX = re.compile(r"\.([cm]?[jt]sx?|py)$", re.IGNORECASE)
_FIRST_STATEMENT = re.compile(
    r"export default |(export )?(const|let|var|type|interface) \w+ [:={]"
    r"|import .*from [\"']|from [\w. ]+ import |\w+ (: [^=]+ )?= [\[{(]"
)
"""How a program begins, with one space between its tokens."""
_SAMPLE_LENGTH = 1 << 16
_FEWEST_VALUES = 3
"""A literal with fewer numbers and strings than this is no grid and no list of vehicles."""
_MOST_SHOWN = 12


def recognise(file: str, text: str) -> bool:
    """Tell source code by its name or, as for standard input, by its first statement."""
    tokens = tokens_of(text[:_SAMPLE_LENGTH])
    code = islice((each.text for each in tokens if each.kind not in ("comment", "space")), 40)
    return bool(_SUFFIX.search(file) or _FIRST_STATEMENT.match(" ".join(code)))


def load(
    file: str, text: str, options: ReadOptions
) -> tuple[list[tuple[Where, Any]], list[Broken]]:
    """Return the levels of every literal, and a fault for each literal that may hide some."""
    if len(text) > json_text.MAX_JSON5:
        cause = f"this source code is longer than the limit of {json_text.MAX_JSON5:,} characters"
        raise InputError(cause, "save the levels as plain JSON", file)
    rows, faults, passed_over = [], [], set()
    for literal in literals_in(text, file.lower().endswith(".py")):
        where = Where(file, literal[0].line)
        values = [token for token in literal if token.kind in ("string", "number")]
        has_board = any(puzzle_of_word(token.text.strip("\"'`")) for token in values)
        levels = []
        try:
            if len(literal) > 1 or has_board:
                levels = tree.levels_if_any(_value_of(literal), where, options)
        except json.JSONDecodeError as error:
            if has_board or len(values) >= _FEWEST_VALUES:
                faults.append(_not_plain_data(where, error))
                continue
        rows += levels
        is_plain_string = literal[0].kind == "string" and "\n" not in literal[0].text
        if values and not levels and not is_plain_string:
            passed_over.add(literal[0].line)
    if rows and passed_over:
        lines = ", ".join(map(str, sorted(passed_over)[:_MOST_SHOWN]))
        more = " and more" if len(passed_over) > _MOST_SHOWN else ""
        log.info(
            "%s: not part of any level, and not checked: values on line %s%s", file, lines, more
        )
    return list(with_attempts(rows)), faults


def _value_of(literal: list[Token]) -> object:
    return json_text.decode_json5("".join(token.as_json5() for token in literal), literal[0].line)


def _not_plain_data(literal: Where, error: json.JSONDecodeError) -> Broken:
    line = error.doc.split("\n")[error.lineno - 1][max(0, error.colno - 20) :].strip()
    cause = f"the literal from line {literal.line} is not plain data: {error.msg} in {quoted(line)}"
    fix = "the file is never run, so write each value out, or save the levels as JSON"
    where = literal._replace(line=(literal.line or 1) + error.lineno - 1)
    return Broken(where, InputError(cause, fix))
