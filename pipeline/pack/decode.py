"""Telling whether a file is ours, once for the whole file, and decoding it into rows.

It is ours if it has our manifest, our Parquet note or our `format` field. So is a table of levels
with whole ids and tiers, which is what a spreadsheet or pandas leaves of an export.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.contract.attempts import ATTEMPT, may_hold_attempts, with_attempts
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json
from pipeline.contract.theme import Theme
from pipeline.core import csv_cells, parquet
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import canonical
from pipeline.core.json_text import decode_or_fault, line_of, not_json
from pipeline.core.opening import Opened, Storage
from pipeline.core.text import is_comment, lines_of, quoted, read_text, words
from pipeline.core.values import Band
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.answers import is_answer
from pipeline.pack.ledger import LEDGER
from pipeline.pack.model import FLAT_FORMAT, FORMAT, MANIFEST
from pipeline.pack.rows import Head, Row, is_ours, marks_in, puzzle_of_row, record_of
from pipeline.pack.write import flat
from pipeline.puzzles import is_whole_id, kinds, puzzle_of

_MAX_MANIFEST = 1 << 26
_ROWS_TO_TELL = 200
_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)
_ABOUT_THE_PACK = ("format", "version", "revision", "tiers", "theme", "dropped", "kept_out")
_OUR_FORMAT = re.compile(rf'"format"\s*:\s*"({FORMAT}|{FLAT_FORMAT})"')
_LIKE_AN_ID = re.compile("-[0-9a-f]{12}")
_STRING_OR_ITEM = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[,]\s*+(?P<item>\{)')
_JSON_LINES = re.compile(r"^[ \t]*\{.*\}[ \t]*$\s*^[ \t]*[{#/]|\A\s*\{.*[^\[\n]\n\{", re.MULTILINE)

Located = Iterable[tuple[Where, Any]]


class Stored(NamedTuple):
    """A file or folder of ours, whose rows have not been checked."""

    name: str
    rows: Callable[[], Iterator[Row]]
    """Decodes the rows one at a time, afresh on each call. Heads come in order of kind."""
    heads: Sequence[Head] = ()
    about: Json = {}  # noqa: RUF012
    """The manifest, or the fields of a JSON export other than its lists of levels."""
    folder: Path | None = None

    @property
    def is_reordered(self) -> bool:
        return self.about.get("reordered") is True

    def has_whole_rows(self) -> bool:
        """Whether the rows have every field, as against a table with only some of the columns."""
        try:
            return bool(self.heads or record_of(next(self.rows())))
        except InputError:
            return False


def decode(opened: Opened) -> Stored | None:
    """Decode a file or folder of ours, or return None if it is someone else's."""
    storage, name, text = opened
    if storage is Storage.FOLDER:
        return decode_folder(Path(name))
    if storage is Storage.PARQUET:
        return _parquet(Path(name))
    if not (_OUR_FORMAT.search(text) or _LIKE_AN_ID.search(text)):
        return None
    if _JSON_LINES.search(text, 0, 1 << 16) and not _OUR_FORMAT.search(text):
        return _standing_alone(name, partial(_json_lines, name, text), text)
    if re.match(r"\s*[\[{]", text):
        return _json(name, text)
    return _standing_alone(
        name, lambda: csv_cells.rows_by_id(name, text, ["tier"], is_whole_id) or ()
    )


def answers_by_id(opened: Opened) -> list[tuple[Where, Any]] | None:
    """The rows of a file that has attempts with our ids and no levels, or None for any other."""
    storage, name, text = opened
    located: Located
    if storage is Storage.PARQUET:
        located = _parquet_rows(Path(name))
    elif not _LIKE_AN_ID.search(text):
        return None
    elif not may_hold_attempts(text) or text.lstrip()[:1] not in "[{":
        located = csv_cells.rows_by_id(name, text, [ATTEMPT], is_whole_id) or ()
    elif _JSON_LINES.search(text, 0, 1 << 16):
        located = _json_lines(name, text)
    else:
        value = _outline(name, text)
        located = _items(name, text, value if isinstance(value, list) else [value])
    first = list(islice(rest := iter(located), _ROWS_TO_TELL))
    return [*first, *rest] if any(is_answer(row) for _, row in first) else None


def is_unmerged(folder: Path) -> bool:
    """Whether git has left a conflict in a catalogue. Two edits always conflict in these files."""
    paths = (path for name in (MANIFEST, LEDGER) if (path := folder / name).is_file())
    return any(_CONFLICT.search(path.read_bytes()) for path in paths)


def read_manifest(folder: Path) -> Json:
    path = folder / MANIFEST
    if not path.exists():
        raise InputError(
            f"this is not a catalogue, as it has no {MANIFEST}",
            "name the files to read, or make one with `levelsmith build`",
            folder,
        )
    if is_unmerged(folder):
        fix = f"run `levelsmith edit {folder}`"
        raise InputError("git has left a conflict in this pack", fix, folder)
    try:
        manifest = json.loads(read_text(path, _MAX_MANIFEST))
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(
            "this is damaged, or not a levelsmith manifest", "restore or move it", path
        )
    _check_version(manifest.get("version"), str(path))
    if not isinstance(manifest.get("counts"), dict):
        raise InputError("its counts are damaged", "restore it", path)
    for kind in manifest["counts"].keys() - kinds():
        raise InputError(f"{quoted(kind)} is a puzzle that is not known here", "upgrade", path)
    return manifest


def decode_folder(folder: Path) -> Stored:
    manifest = read_manifest(folder)
    paths = {kind: folder / f"{kind}.parquet" for kind in sorted(manifest["counts"])}
    heads = [_head_in_note(path, puzzle_of(kind)) for kind, path in paths.items()]

    def rows() -> Iterator[Row]:
        for path, head in zip(paths.values(), heads, strict=True):
            yield from _rows(_parquet_rows(path), head)

    return Stored(str(folder), rows, heads, manifest, folder)


def _parquet(path: Path) -> Stored | None:
    first = next(parquet.read_rows(path), None)
    if first is None or parquet.read_note(path, FORMAT) is None:
        return _standing_alone(str(path), partial(_parquet_rows, path))
    head = _head_in_note(path, puzzle_of_row(first))
    return Stored(str(path), lambda: _rows(_parquet_rows(path), head), [head])


def _parquet_rows(path: Path) -> Located:
    return ((Where(str(path), at), row) for at, row in enumerate(parquet.read_rows(path), 1))


def _head_in_note(path: Path, puzzle: AnyPuzzle) -> Head:
    if not isinstance(note := parquet.read_note(path, FORMAT), dict):
        return Head(puzzle, None, 1)  # Another program has saved the file, and dropped our note.
    return _head(puzzle, note, note.get("tiers", ""), str(path))


def _json_lines(name: str, text: str) -> Located:
    for number, line in lines_of(text):
        if words(line[:100]) and not is_comment(line):
            yield Where(name, number), decode_or_fault(line, Where(name, number))


def _json(name: str, text: str) -> Stored | None:
    value = _outline(name, text)
    if isinstance(value, InputError):
        if _OUR_FORMAT.search(text):  # An export must be plain JSON, since games have to parse it.
            raise value
        return None
    if isinstance(value, dict) and value.get("format") in (FORMAT, FLAT_FORMAT):
        return _export(name, text, value)
    if isinstance(value, dict) and value.keys() <= {*kinds(), *_ABOUT_THE_PACK}:
        lists = (value[kind] for kind in kinds() if isinstance(value.get(kind), list))
        if _standing_alone(name, partial(_items, name, text, list(chain(*lists)))):
            return _export(name, text, value)
    items = value if isinstance(value, list) else [value]
    return _standing_alone(name, partial(_items, name, text, items), text)


def _outline(name: str, text: str) -> Any:
    """Decode JSON with each listed level replaced by its span, since objects take far more room."""
    pieces, copied, at, decoder = [], 0, 0, json.JSONDecoder()
    while found := _STRING_OR_ITEM.search(text, at):
        at, start = found.end(), found.start("item")
        try:
            item, at = decoder.raw_decode(text, start) if found["item"] else ({}, at)
        except json.JSONDecodeError as error:
            return not_json(error, Where(name))
        except (RecursionError, ValueError):  # Decoding the rest of the text names this fault.
            break
        if "id" in item:
            line_breaks = "\n" * text.count("\n", start, at)
            pieces += [text[copied:start], f'{{"id":[{start},{at}]{line_breaks}}}']
            copied = at
    return decode_or_fault("".join([*pieces, text[copied:]]), Where(name))


def _items(name: str, text: str, items: list[Any]) -> Located:
    """Decode the items of a list in an outline."""
    for item in items:
        where = Where(name, line_of(item))
        match item:
            case {"id": [int(start), int(end)]} if len(item) == 1:
                item = decode_or_fault(text[start:end], where)
        yield where, item


def _export(name: str, text: str, outline: Json) -> Stored:
    is_flat = outline.get("format") == FLAT_FORMAT
    about = {key: value for key, value in outline.items() if key not in kinds()}
    about = flat.unflattened(about) if is_flat else about
    theme = Theme.parse(about["theme"], Where(name, name="theme")) if about.get("theme") else None
    tiers, dropped = about.get("tiers", {}), about.get("dropped", {})
    if not isinstance(tiers, dict):
        raise InputError("the list of tiers is damaged", "export the levels again", name)
    for key, value in about.items():
        if isinstance(value, list) and any(isinstance(x, dict) and "id" in x for x in value):
            cause = f"the levels under {quoted(key)} are of no puzzle that is known here"
            raise InputError(cause, f"put them under {' or '.join(kinds())}, or upgrade", name)
    for kind, items in dropped.items() if isinstance(dropped, dict) else ():
        if isinstance(items, list):
            dropped[kind] = [item for _, item in _items(name, text, items)]
    heads = []
    for kind in sorted(outline.keys() & kinds()):
        if not isinstance(outline[kind], list):
            raise InputError(f"{kind} is not a list", "put its levels in square brackets", name)
        head = _head(puzzle_of(kind), {"version": 1} | about, tiers.get(kind), name)
        heads.append(head._replace(theme=theme))

    def rows() -> Iterator[Row]:
        for head in heads:
            located = _items(name, text, outline[head.puzzle.kind])
            if is_flat:
                located = ((at, flat.unflattened_row(head.puzzle, row)) for at, row in located)
            yield from _rows(located, head)

    return Stored(name, rows, heads, about)


def _standing_alone(name: str, located: Callable[[], Located], text: str = "") -> Stored | None:
    if any(is_ours(fields) for _, fields in islice(located(), _ROWS_TO_TELL)):
        return Stored(name, lambda: _rows(located(), None, text))
    return None


def _rows(located: Located, head: Head | None, text: str = "") -> Iterator[Row]:
    """Name each row by its id. Only a file that holds players' attempts is decoded all at once."""
    rest = iter(located)
    first = list(islice(rest, 1))
    # In a table, the first row has every key. In JSON, any row may be the first with an attempt.
    has_attempts = may_hold_attempts(text) or may_hold_attempts(canonical(first))
    every = with_attempts([*first, *rest]) if has_attempts else chain(first, rest)
    for where, fields in every:
        known = fields if isinstance(fields, dict) else {}
        name, place = known.get("name") or known.get("id") or "", ""
        if known.get("tier") and known.get("number"):
            place = f"{known['tier']}:{known['number']}"[:80]
        yield Row(Where(where.file, where.line, str(name)[:80], place), fields, head)


def _head(puzzle: AnyPuzzle, about: Json, tiers: object, file: str) -> Head:
    _check_version(about.get("version"), file)
    revision = about.get("revision", 1)
    if type(revision) is not int or revision < 1:
        raise InputError(f"the revision is {quoted(revision)}", "export the levels again", file)
    bands = None if tiers is None else _bands(puzzle, tiers, file)
    return Head(puzzle, bands, revision, kept_out=marks_in(about))


def _bands(puzzle: AnyPuzzle, tiers: object, source: str) -> dict[str, Band]:
    if not isinstance(tiers, list):
        raise InputError("the list of tiers is damaged", "export the levels again", source)
    parsed = [puzzle.tier.parse(tier, Where(source, name="tiers")) for tier in tiers]
    bands = {tier.name: tier.band for tier in parsed}
    if len(bands) < len(parsed):
        raise InputError("a tier is listed twice", "export the levels again", source)
    return bands


def _check_version(version: object, source: str) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"the format version is {quoted(version)}", "it should be 1", source)
    if version > FORMAT_VERSION:
        raise InputError(
            f"this has format version {version}, which is newer than this levelsmith "
            f"knows ({FORMAT_VERSION})",
            "upgrade levelsmith",
            source,
        )
