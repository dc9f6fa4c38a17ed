"""Finding the answer in what a player or a model wrote, and splitting it into words.

docs/audit.md states the rule. Nothing is ever fished out of prose.
"""

import re
from collections.abc import Collection

_FENCE = re.compile("`{3,}|~{3,}")
_LANGUAGE = re.compile(r"\A[A-Za-z]+ *\r?\n")
_ANSWER_IS = re.compile(r"answer[*_ ]{0,9}(:|\bis\b)", re.IGNORECASE)
_OPENING_TAG, _CLOSING_TAG = (re.compile(x, re.IGNORECASE) for x in ("<answer>", "</answer>"))
MINUS_SIGNS = str.maketrans("−–", "--")
_ARROW = re.compile("-{1,2}>")
_LIST_NUMBER = r"(?<![\w+-])([0-9]{1,4})[.):](?![0-9])"
_NUMBERED_LINE = re.compile(rf"^\W{{0,9}}?{_LIST_NUMBER}(?=[^\w\n]{{0,99}}\w)", re.MULTILINE)
_NUMBERED_ITEM = re.compile(rf"{_LIST_NUMBER}(?=\W{{0,99}}\w)")
_MARK = re.compile(r"(?!(?<=[0-9])\.[0-9])[^\w\s+-]|_")
"""Emphasis, an arrow or punctuation, but no sign and no decimal point."""


def answer_in(text: str) -> str:
    """The last answer element, or the last code fence, or what follows the last "answer:"."""
    if len(closed := _CLOSING_TAG.split(text)) > 1:
        *before, inside = _OPENING_TAG.split(closed[-2])
        if before:
            return inside
    if fenced := _FENCE.split(text)[1:-1:2]:
        return _LANGUAGE.sub("", fenced[-1])
    return str(_ANSWER_IS.split(text)[-1])


def words_in(text: str, labels: Collection[str] = ()) -> list[str]:
    """The words of the answer in a text. A mark that labels a piece is kept."""
    answer = _ARROW.sub(" ", answer_in(text).translate(MINUS_SIGNS))
    answer = _MARK.sub(lambda x: x[0] if x[0] in labels else " ", _without_numbering(answer))
    return [word for word in answer.split() if word.strip("+-")]


def _without_numbering(answer: str) -> str:
    """Remove a list's numbers: those that begin lines, or those that count up within one."""
    unnumbered, lines = _NUMBERED_LINE.subn(" ", answer)
    if lines != 1:
        return unnumbered
    expected = 2

    def removed(found: re.Match[str]) -> str:
        nonlocal expected
        if int(found[1]) != expected:
            return found[0]
        expected += 1
        return " "

    return _NUMBERED_ITEM.sub(removed, unnumbered)
