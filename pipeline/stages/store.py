"""The Parquet files between the stages."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.fields import field_schemas
from pipeline.contract.packed import PackedRecord
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json
from pipeline.core import parquet
from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.core.values import Size
from pipeline.stages.job import AnyGenerator, Result, Tally

_DRAFT_COLUMNS = {"board": {"type": "string"}} | {
    name: {"type": "integer"} for name in ("width", "height", "grade", "effort")
}
_DRAFT_STAGES = ("place", "sweep")


class Stored(NamedTuple):
    result: Result
    digest: str
    """A digest of the key and the result. It becomes part of the next stage's key."""


class DamagedError(Exception):
    pass


class Store:
    """Each file has a key: a digest of the config, seed, source and input that made it."""

    def __init__(self, folder: Path, puzzle: AnyPuzzle, generator: AnyGenerator) -> None:
        self._folder, self._puzzle, self._generator = folder, puzzle, generator

    def path(self, stage: str, suffix: str = "parquet") -> Path:
        return self._folder / f"{self._puzzle.kind}.{stage}.{suffix}"

    def save(self, stage: str, key: str, result: Result) -> Stored:
        columns = _DRAFT_COLUMNS if stage in _DRAFT_STAGES else field_schemas(self._puzzle.record)
        note = {"key": key, "tally": result.tally, "digest": _digest(key, result)}
        with replacing(self.path(stage)) as file:
            parquet.write(file, parquet.table_of(_rows_as_text(result), columns), {"stage": note})
        return Stored(result, str(note["digest"]))

    def load(self, stage: str, key: str) -> Stored | None:
        """Load a stage's result, or return None if no file has this key."""
        if not self.path(stage).exists():
            return None
        try:
            rows, note = (
                parquet.read_rows(self.path(stage)),
                parquet.read_note(self.path(stage), "stage"),
            )
            if not isinstance(note, dict) or note.get("key") != key:
                return None
            tally = Tally(*note["tally"])
            if stage in _DRAFT_STAGES:
                result = Result(tally, drafts=list(map(_draft, rows)))
            else:
                result = Result(tally, records=list(map(self._packed, rows)))
            if note["digest"] != _digest(key, result):
                raise DamagedError
        except (InputError, TypeError, KeyError, ValueError) as error:
            raise DamagedError from error
        return Stored(result, note["digest"])

    def _packed(self, row: Json) -> PackedRecord:
        """A field that a record leaves unset is null in the file."""
        record = self._puzzle.record.parse({name: x for name, x in row.items() if x is not None})
        return PackedRecord.of(record, self._generator.draft_of(record))


def _draft(row: Json) -> Draft:
    return Draft(row["board"], Size(row["width"], row["height"]), row["grade"], row["effort"])


def _rows_as_text(result: Result) -> Iterator[str]:
    for draft in result.drafts:
        values = draft.board, *draft.size, draft.grade, draft.effort
        yield json.dumps(dict(zip(_DRAFT_COLUMNS, values, strict=True)))
    yield from map(PackedRecord.as_text, result.records)


def _digest(key: str, result: Result) -> str:
    running = hashlib.sha256(json.dumps([key, result.tally], sort_keys=True).encode())
    for text in _rows_as_text(result):
        running.update(text.encode())
    return running.hexdigest()
