"""The Parquet files between the stages."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.core.fingerprint import digest
from pipeline.core.puzzle import AnyPuzzle
from pipeline.core.search import Draft
from pipeline.core.values import Size
from pipeline.formats import parquet
from pipeline.formats.records import Section
from pipeline.stages.job import Result, Tally

_NUMBERS = ("width", "height", "grade", "effort")
_DRAFTS = pa.schema([("board", pa.string()), *((name, pa.int32()) for name in _NUMBERS)])
_DRAFT_STAGES = ("place", "sweep")


class Stored(NamedTuple):
    key: str
    """Names the config, seed, generator and input that made the result."""
    result: Result
    digest: str
    """Of the key and the result, which are the next stage's input."""


class DamagedError(Exception):
    pass


class Store:
    def __init__(self, folder: Path, puzzle: AnyPuzzle) -> None:
        self._folder, self._puzzle = folder, puzzle

    def path(self, stage: str, suffix: str = "parquet") -> Path:
        return self._folder / f"{self._puzzle.kind}.{stage}.{suffix}"

    def save(self, stage: str, key: str, result: Result) -> Stored:
        if stage in _DRAFT_STAGES:
            values = ((each.board, *each.size, each.grade, each.effort) for each in result.drafts)
            rows, schema = [dict(zip(_DRAFTS.names, row, strict=True)) for row in values], _DRAFTS
        else:
            rows = Section(self._puzzle, list(result.records), {}).rows()
            schema = parquet.schema_for(self._puzzle.record, rows)
        stored = Stored(key, result, digest([key, result.tally, rows]))
        note = {"key": key, "tally": result.tally, "digest": stored.digest}
        with replacing(self.path(stage)) as path:
            parquet.write_rows(path, rows, schema, {"stage": note})
        return stored

    def load(self, stage: str) -> Stored | None:
        """None if there is no such file."""
        if not self.path(stage).exists():
            return None
        try:
            rows, note = parquet.read_rows(self.path(stage), "stage")
            if note["digest"] != digest([note["key"], note["tally"], rows]):
                raise DamagedError
            result = Result(Tally(*note["tally"]))
            if stage in _DRAFT_STAGES:
                drafts = [
                    Draft(
                        row["board"], Size(row["width"], row["height"]), row["grade"], row["effort"]
                    )
                    for row in rows
                ]
                result = result._replace(drafts=drafts)
            else:
                result = result._replace(records=[self._puzzle.record.parse(row) for row in rows])
        except (InputError, TypeError, KeyError) as error:
            raise DamagedError from error
        return Stored(note["key"], result, note["digest"])
