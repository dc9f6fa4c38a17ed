"""The Parquet files between the stages."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.packed import PackedRecord
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.core import parquet
from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.core.values import Size
from pipeline.stages.job import AnyGenerator, Result, Tally

_DRAFTS = {"board": str, "width": int, "height": int, "grade": int, "effort": int, "variant": str}
_PLACES = {"id": str, "tier": str, "number": int}
_COLUMNS = {"place": _DRAFTS, "sweep": _DRAFTS, "climb": _PLACES | {"record": str}}
"""The later stages only give the climb's records their places, so their files hold no more."""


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
        def rows() -> Iterator[tuple[Any, ...]]:
            for draft in result.drafts:
                yield draft.board, *draft.size, draft.grade, draft.effort, json.dumps(draft.variant)
            for record in result.records:
                yield (*record[:3], record.as_text()) if stage == "climb" else record[:3]

        table = parquet.plain_table(rows(), _COLUMNS.get(stage, _PLACES))
        note = {"key": key, "tally": result.tally, "digest": _digest(key, result.tally, rows())}
        with replacing(self.path(stage)) as file:
            parquet.write(file, table, {"stage": note})
        return Stored(result, str(note["digest"]))

    def load(self, stage: str, key: str, previous: Result) -> Stored | None:
        """Load a stage's result, or return None if no file has this key."""
        if not (path := self.path(stage)).exists():
            return None
        try:
            if not isinstance(note := parquet.read_note(path, "stage"), dict) or note["key"] != key:
                return None
            rows = [tuple(x.values()) for x in parquet.read_rows(path)]
            tally = Tally(*note["tally"])
            if note["digest"] != _digest(key, tally, rows):
                raise DamagedError
        except (InputError, TypeError, KeyError, ValueError) as error:
            raise DamagedError from error
        if _COLUMNS.get(stage) is _DRAFTS:
            drafts = [
                Draft(board, Size(width, height), grade, effort, variant=tuple(json.loads(variant)))
                for board, width, height, grade, effort, variant in rows
            ]
            return Stored(Result(tally, drafts), note["digest"])
        known = {record.id: record for record in previous.records}
        records = [self._packed(x[3]) if stage == "climb" else known[x[0]].at(*x[1:]) for x in rows]
        return Stored(Result(tally, records=records), note["digest"])

    def _packed(self, text: str) -> PackedRecord:
        record = self._puzzle.record.model_validate_json(text)
        return PackedRecord.of(record, self._generator.draft_of(record))


def _digest(key: str, tally: Tally, rows: Iterable[tuple[Any, ...]]) -> str:
    running = hashlib.sha256(json.dumps([key, tally], sort_keys=True).encode())
    for row in rows:
        running.update("\0".join(map(str, row)).encode() + b"\n")
    return running.hexdigest()
