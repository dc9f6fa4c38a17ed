"""Finding the answer in what a player or a model wrote, and splitting it into words.

docs/scoring.md states the rule: the answer is the last marked one that holds a slide. Nothing is
ever fished out of prose.
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import dropwhile

MINUS_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹘﹣－", "-"))  # noqa: RUF001
ARROWS = "↑↓←→"

SlideTest = Callable[[list[str]], list[bool]]
"""Groups a line's words into slides and other words, and gives True for each slide."""

_THINKING = "(?:think|thinking|thought|reasoning|scratchpad)"
_STRING = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')"""
_UNCOUNTED = re.compile(
    rf"""<({_THINKING}|s|del|strike)>.*?(?:</\1>|\Z)
    | \A(?:(?!<{_THINKING}>).)*?</{_THINKING}>  # A model's prompt may have opened the element.
    | (?<!~)~~(?!~)[^~]*+~~
    | ["'](?:{_THINKING}s?|explanation)["']\ *:\s*{_STRING}""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_MARK = re.compile(
    r"""(?P<element><answer>) | (?P<end></answer>)
    | (?P<fence>`{3,}|~{3,})(?:\ *[a-z]+\ *\r?\n)?
    | (?P<box>\\boxed\ *)(?=\{)
    | (?P<key>["'](?:final.?)?(?:answer|moves|slides|solution|tiles)["']\ *:\s*)(?=["'\[])
    | (?P<label>(?<!this\ )(?<!that\ )answer[*_\ ]{0,9}(?::|\bis\b|[#*_\ \r]{0,9}$))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SPELLINGS = {
    **dict.fromkeys(("->", "-->", "➡", r"\rightarrow", r"\to"), "→"),
    **dict.fromkeys(("<-", "<--", "⬅", r"\leftarrow"), "←"),
    **dict.fromkeys(("⬆", r"\uparrow"), "↑"),
    **dict.fromkeys(("⬇", r"\downarrow"), "↓"),
}
_ARROW_OR_LATEX = re.compile(rf"--?>|<--?|[➡⬅⬆⬇{ARROWS}]|\\[a-z]+")
_LIST_NUMBER = r"(?<![\w+-])([0-9]{1,4})[.):](?![0-9])"
_NUMBERED_LINE = re.compile(rf"^\W{{0,9}}?{_LIST_NUMBER}(?=[^\w\n]{{0,99}}\w)", re.MULTILINE)
_NUMBERED_ITEM = re.compile(rf"{_LIST_NUMBER}(?=\W{{0,99}}\w)")
_NUMBERS_WITH_STOPS = re.compile(r"\s*+(?:[0-9]{1,4}\.\s++)++(?:[0-9]{1,4}\.?\s*+)?")
_PUNCTUATION = re.compile(rf"(?!(?<=[0-9])\.[0-9])[^\w\s+{ARROWS}-]|_")
"""Emphasis or punctuation, but no sign, arrow or decimal point."""


def answer_words(text: str, slides_among: SlideTest, labels: Collection[str] = ()) -> list[str]:
    """The words of the answer in a text. Punctuation that `labels` a piece is kept."""

    def slides(part: str) -> list[bool]:
        return slides_among(_words(part, labels))

    text, last = _UNCOUNTED.sub(" ", text.translate(MINUS_SIGNS)), None
    for kind, marked in reversed(list(_marked(text))):
        last, answer, has_slide = marked if last is None else last, list[str](), False
        for line in dropwhile(lambda x: _leads_in(x) and not any(slides(x)), marked.split("\n")):
            found = slides(line)
            is_prose = 2 * sum(found) < len(found)
            # A label has no end of its own, so prose ends it even before its first slide.
            if is_prose and (has_slide or (kind == "label" and not any(found))):
                break
            answer.append(line)
            has_slide = has_slide or any(found)
        if has_slide:
            return _words("\n".join(answer), labels)
    whole = _MARK.sub(" ", text)
    return _words(whole if last is None or any(slides(whole)) else last, labels)


def _leads_in(line: str) -> bool:
    return line.rstrip(" *_\r")[-1:] in ("", ":")


def _marked(text: str) -> Iterator[tuple[str, str]]:
    """Yield the kind of each mark, and what it marks. That ends at the next mark at the latest."""
    marks, is_fenced = list(_MARK.finditer(text)), False
    for mark, end in zip(marks, [*(x.start() for x in marks[1:]), len(text)], strict=False):
        kind, rest = str(mark.lastgroup), text[mark.end() : end]
        is_fenced ^= kind == "fence"
        if kind in ("box", "key"):
            yield kind, _first_value(rest)
        elif kind != "end" and (is_fenced or kind != "fence"):
            yield kind, rest


def _first_value(text: str) -> str:
    """The string, or the part in brackets or braces, with which the text begins."""
    if string := re.match(_STRING, text):
        return string[0][1:-1].replace("\\n", "\n")
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if not depth:
            return text[: bracket.end()]
    return text


def _words(text: str, labels: Collection[str]) -> list[str]:
    def spelt(found: re.Match[str]) -> str:
        return f" {found[0] if found[0] in ARROWS else _SPELLINGS.get(found[0], '')} "

    text = _without_numbering(_ARROW_OR_LATEX.sub(spelt, text))
    text = _PUNCTUATION.sub(lambda x: x[0] if x[0] in labels else " ", text)
    return [word for word in text.split() if word.strip("+-")]


def _without_numbering(answer: str) -> str:
    """Remove a list's numbers: those that begin lines, or those that count up within one."""
    if _NUMBERS_WITH_STOPS.fullmatch(answer):  # `4. 3. 1. 2.` is four tiles, and no list.
        numbers = [int(number) for number in answer.replace(".", " ").split()]
        is_list = numbers[::2] == list(range(1, len(numbers) // 2 + 1))
        if not is_list or len(numbers) == len(set(numbers)) == max(numbers) >= 4:
            return answer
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
