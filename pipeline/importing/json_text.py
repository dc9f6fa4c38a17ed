"""Reading JSON text, whether it is one of our exports or another program's file."""

import json
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from pipeline.contract.entry import ReadOptions
from pipeline.contract.record import Json, line_of, node_at
from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.importing import rows, tree
from pipeline.importing.attempts import with_attempts
from pipeline.importing.literals import tokens_of
from pipeline.pack.write import flat
from pipeline.pack.write.sections import (
    FORMAT,
    Document,
    LevelList,
    PackedRows,
    check_version,
    read_bands,
    read_revision,
)
from pipeline.puzzles import kinds, puzzle_of

MAX_JSON5 = 1_000_000
"""The limit in characters for text that is not plain JSON, whose parser is far slower."""

_HEAD = ("format", "version", "revision", "tiers", "theme", "dropped")

_TITLE = re.compile(r'\A(?:[^\n{\["]*+\n){1,20}(?= *\{ *(\n|"format"))')
_COMMENT = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)')
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}\n]')
_LEVEL_LINE = re.compile(r'\n  (\{"id":.*\})(?=,?\n)')


def recognise(start: str) -> bool:
    """From the start of a file. An object that ends on its first line may be JSON Lines."""
    start = _COMMENT.sub(r"\1", _without_title(start))
    first, _, rest = start.lstrip().partition("\n")
    if first.startswith("["):
        one_of_many = first.rstrip().endswith("]") and rest.lstrip().startswith("[")
        return not one_of_many and bool(re.match(r"\[\s*([\[\]{\"']|$)", start.lstrip()))
    one_of_many = first.rstrip().endswith("}") or rest.startswith("{")
    is_export = any(re.search(rf'"{key}"\s*:', first) for key in ("format", *kinds()))
    return first.startswith("{") and (is_export or not one_of_many)


def _without_title(text: str) -> str:
    """Blank out comments or a title above the opening brace, keeping the line numbers."""
    return _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text)


def title_of(text: str) -> str:
    title = _TITLE.match(text)
    return title[0] if title else ""


class _RepeatedKeyError(Exception):
    pass


def _object(line: int, pairs: list[tuple[str, Any]]) -> Json:
    """Of two values under one key, JSON keeps only the last."""
    found = node_at(line, pairs)
    if len(found) < len(pairs):
        raise _RepeatedKeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return found


def _number(text: str) -> float:
    """Some writers turn 6 into 6.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _starts(text: str, line: int) -> deque[int]:
    """The line on which each object begins, in the order in which they end."""
    starts, unclosed = deque[int](), []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "[{":
            unclosed.append(line)
            if len(unclosed) > tree.MAX_NESTING:
                cause = f"nested over {tree.MAX_NESTING} deep"
                raise json.JSONDecodeError(cause, text, match.start())
        elif token in "]}" and unclosed:
            begun = unclosed.pop()
            if token == "}":
                starts.append(begun)
    return starts


def decode(text: str, first_line: int = 1, loads: Callable[..., Any] = json.loads) -> Any:
    starts = _starts(text, first_line)
    try:
        return loads(
            text,
            parse_float=_number,
            object_pairs_hook=lambda pairs: _object(starts.popleft(), pairs),
        )
    except _RepeatedKeyError as error:
        (key,) = error.args
        at = max(0, text.rfind(json.dumps(key) + ":"), text.rfind(f" {key}:"))
        raise json.JSONDecodeError(f"the key {quoted(key)} is given twice", text, at) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number has too many digits", text, 0) from None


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


def _decode_file(text: str) -> Any:
    """Decode JSON, or else JSON5. An export must be plain JSON, since games have to parse it."""
    try:
        return decode(text)
    except json.JSONDecodeError as error:
        if re.search(rf'"format"\s*:\s*"({FORMAT}|{flat.FORMAT})"', text):
            raise
        if len(text) > MAX_JSON5:
            error.msg += f"; comments and trailing commas are read up to {MAX_JSON5:,} characters"
            raise
    return decode_json5("".join(token.as_json5() for token in tokens_of(text)))


def cause_of(error: json.JSONDecodeError) -> str:
    return f"this is not valid JSON ({error.msg}, column {error.colno})"


def load(file: str, text: str, options: ReadOptions | None = None) -> Document:
    """An export, or with `options` anyone's JSON."""
    with suppress(json.JSONDecodeError):  # Decoding the whole text, below, words the error.
        if document := _export_by_lines(file, text):
            return document
    try:
        value = _decode_file(_without_title(text))
    except json.JSONDecodeError as error:
        fix = "fix it there, or export the levels again"
        raise InputError(cause_of(error), fix, Where(file, error.lineno)) from None
    if isinstance(value, dict) and (value.get("format") == FORMAT or value.keys() & set(kinds())):
        return _export(file, value)
    return Document([LevelList(tree.levels_in(value, Where(file), options or ReadOptions()))], {})


def _export_by_lines(file: str, text: str) -> Document | None:
    """Read an export that has one level to a line, as we write it, without decoding it whole.

    An outline is decoded first, in which each level is replaced by its offset in the text.
    """

    def stand_in(line: re.Match[str]) -> str:
        ends[line.start(1)] = line.end(1)
        return f'\n{{"offset":{line.start(1)}}}'

    def levels(kind: str) -> Iterator[Json]:
        for each in outline[kind]:
            row = _decode_level(text[each["offset"] : ends[each["offset"]]], each.line)
            yield flat.unflattened({kind: [row]})[kind][0] if is_flat else row

    if not text.startswith(f'{{\n "format": "{FORMAT}'):
        return None
    ends: dict[int, int] = {}
    outline = decode(_LEVEL_LINE.sub(stand_in, text))
    lists = [value for key, value in outline.items() if key in kinds() and isinstance(value, list)]
    if [each for found in lists for each in found] != [{"offset": start} for start in ends]:
        return None
    is_flat, document = outline["format"] == flat.FORMAT, _export(file, outline)
    filled = [
        found._replace(rows=_located(file, levels(found.puzzle.kind))) if found.puzzle else found
        for found in document.lists
    ]
    return document._replace(lists=filled)


def _decode_level(text: str, line: int) -> Any:
    """Decode quickly a line that is spelt as we would spell it, and so has no key twice."""
    with suppress(ValueError):
        if "." not in text and to_json(row := from_json(text)) == text.encode():
            return node_at(line, row)
    return decode(text, line)


def _export(file: str, value: Json) -> Document:
    """Read an export, or a file that lists levels under a puzzle's name as an export does."""
    if value.get("format") == flat.FORMAT:
        value = flat.unflattened(value) | {"format": FORMAT}
    if value.get("format", FORMAT) != FORMAT:
        raise InputError("this JSON is not a levelsmith export", "give a levels.json", file)
    check_version(value.get("version", 1), file)
    tiers = value.get("tiers", {})
    if not isinstance(tiers, dict):
        raise InputError("the list of tiers is damaged", "export the levels again", file)
    revision = read_revision(value, file) if "format" in value else None
    found = []
    for puzzle in (puzzle_of(kind) for kind in kinds() if kind in value):
        kind = puzzle.kind
        if not isinstance(value[kind], list):
            raise InputError(f"{kind} is not a list", "put its levels in square brackets", file)
        bands = read_bands(puzzle, tiers[kind], file) if kind in tiers else None
        found.append(LevelList(_located(file, value[kind]), puzzle, bands, revision))
    for key in sorted(value.keys() - {*kinds(), *_HEAD}):
        if isinstance(value[key], list | dict):  # Levels of a kind that we lack, or stray ones.
            items = value[key] if isinstance(value[key], list) else [value[key]]
            if key in tiers or any(isinstance(x, dict) and rows.puzzle_of_row(x) for x in items):
                found.append(LevelList(_located(file, items)))
    return Document(found, {key: item for key, item in value.items() if key not in kinds()})


def _located(file: str, items: Iterable[Any]) -> Sequence[tuple[Where, Any]]:
    places = ((Where(file, line_of(row), rows.name_of(row)), row) for row in items)
    return with_attempts(PackedRows(places))
