"""The JSON export. It is written with one level to a line, so that changes diff well."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pipeline.errors import InputError
from pipeline.formats import records
from pipeline.formats.entries import Band, Entry, ReadOptions, Where, guarded
from pipeline.formats.text import joined
from pipeline.puzzle import Row
from pipeline.version import FORMAT_VERSION

FORMAT = "levelsmith"
KINDS = ("lots", "tetravex")
MAX_CHARACTERS = 200_000_000
MAX_NESTING = 32

_TITLE = re.compile(r'\A(?:[^\n{\["]*+\n){1,20}(?= *\{ *(\n|"format"))')
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}\n]')


class Document(NamedTuple):
    """An export as it was found: nothing in its lists has been checked."""

    levels: dict[str, list[tuple[Where, Any]]]
    bands: dict[str, dict[str, Band]]
    """Only for the kinds whose tiers the file lists."""


def recognise(start: str) -> bool:
    """From the start of a file. An object that ends on its first line may be JSON Lines."""
    start = _without_title(start)
    first, _, rest = start.lstrip().partition("\n")
    if first.startswith("["):
        return bool(re.match(r"\[\s*([\[\]{\"]|$)", start.lstrip()))
    one_of_many = first.rstrip().endswith("}") or rest.startswith("{")
    is_export = bool(re.search(r'"(format|lots|tetravex)"\s*:', first))
    return first.startswith("{") and (is_export or not one_of_many)


def _without_title(text: str) -> str:
    """Blank out comments or a title above the opening brace, keeping the line numbers."""
    return _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text)


def _number(text: str) -> float:
    """Some writers turn 6 into 6.0."""
    return int(value) if (value := float(text)).is_integer() else value


def decode(text: str) -> tuple[Any, dict[str, list[int]]]:
    """The value, and for each top-level list the lines on which its objects begin."""
    starts: defaultdict[str, list[int]] = defaultdict(list)
    line, depth, key = 1, 0, ""
    listed_at = 2 if text.lstrip().startswith("[") else 3
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token[0] == '"':
            key = token[1:-1] if depth == 1 and listed_at == 3 else key
        elif (depth := depth + (1 if token in "[{" else -1)) > MAX_NESTING:
            raise json.JSONDecodeError(f"nested over {MAX_NESTING} deep", text, match.start())
        elif token == "{" and depth == listed_at:
            starts[key].append(line)
    try:
        return json.loads(text, parse_float=_number), starts
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise json.JSONDecodeError("a number has too many digits", text, 0) from None


def load(file: str, chunks: Iterable[str]) -> Document:
    try:
        value, starts = decode(_without_title(joined(chunks, file, MAX_CHARACTERS)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file}:{error.lineno}: this is not valid JSON ({error.msg}, column {error.colno}); "
            "mend it there, or export the levels again"
        ) from None
    if isinstance(value, dict) and ("board" in value or "tiles" in value):
        return Document({"": [(Where(file, 1, records.name_of(value)), value)]}, {})
    if isinstance(value, list):
        return Document({"": _located(file, value, starts[""])}, {})
    if not isinstance(value, dict) or value.get("format", FORMAT) != FORMAT:
        raise InputError(f"{file}: this JSON is not a levelsmith export; give a levels.json")
    records.check_version(value.get("version", 1), file)
    for kind in KINDS:
        if not isinstance(value.get(kind, []), list):
            raise InputError(f"{file}: {kind} must be a list of levels")
    tiers = value["tiers"] if isinstance(value.get("tiers"), dict) else {}
    return Document(
        {kind: _located(file, value.get(kind, []), starts[kind]) for kind in KINDS},
        {kind: records.tiers_from_json(kind, tiers[kind], file) for kind in KINDS if kind in tiers},
    )


def _located(file: str, rows: list[Any], lines: list[int]) -> list[tuple[Where, Any]]:
    starts = iter(lines)
    return [
        (Where(file, next(starts, None) if type(row) is dict else None, records.name_of(row)), row)
        for row in rows
    ]


def entries(document: Document, options: ReadOptions) -> Iterator[Entry]:
    for kind, levels in document.levels.items():
        for where, row in levels:
            yield guarded(where, records.read_row, row, options, document.bands.get(kind))


def write(
    rows: Mapping[str, list[Row]], bands: Mapping[str, records.Bands], theme: Row | None = None
) -> str:
    tiers = {kind: records.tiers_to_json(kind, bands[kind]) for kind in KINDS}
    head = {"format": FORMAT, "version": FORMAT_VERSION, "tiers": tiers}
    fields = [f' "{key}": {compact(value)}' for key, value in head.items()]
    fields += [f' "theme": {compact(theme)}'] if theme else []
    for kind in KINDS:
        levels = ",".join(f"\n  {compact(row)}" for row in rows[kind])
        fields.append(f' "{kind}": [{levels}\n ]')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
