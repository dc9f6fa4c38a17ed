"""The Parquet files between the stages."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from pipeline.contract.generator import Draft
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.core.fingerprint import digest
from pipeline.core.values import Size
from pipeline.formats.own.sections import Section
from pipeline.stages.job import Result, Tally

_DRAFT_COLUMNS = {"board": str, "width": int, "height": int, "grade": int, "effort": int}
_DRAFT_STAGES = ("place", "sweep")


class Stored(NamedTuple):
    key: str
    """A digest of the config, seed, generator and input that made the result."""
    result: Result
    digest: str
    """A digest of the key and the result. It becomes part of the next stage's key."""


class DamagedError(Exception):
    pass


def load_arrow() -> None:
    """Import pyarrow early. That takes half a second, best spent while the workers start."""
    import_module("pipeline.formats.own.parquet")


class Store:
    def __init__(self, folder: Path, puzzle: AnyPuzzle) -> None:
        self._folder, self._puzzle = folder, puzzle

    def path(self, stage: str, suffix: str = "parquet") -> Path:
        return self._folder / f"{self._puzzle.kind}.{stage}.{suffix}"

    def save(self, stage: str, key: str, result: Result) -> Stored:
        from pipeline.formats.own import parquet

        if stage in _DRAFT_STAGES:
            values = ((each.board, *each.size, each.grade, each.effort) for each in result.drafts)
            rows = [dict(zip(_DRAFT_COLUMNS, row, strict=True)) for row in values]
            schema = parquet.plain_schema(_DRAFT_COLUMNS)
        else:
            rows = Section(self._puzzle, list(result.records), {}).rows()
            schema = parquet.schema_for(self._puzzle.record, rows)
        stored = Stored(key, result, digest([key, result.tally, rows]))
        note = {"key": key, "tally": result.tally, "digest": stored.digest}
        with replacing(self.path(stage)) as path:
            parquet.write_rows(path, rows, schema, {"stage": note})
        return stored

    def load(self, stage: str) -> Stored | None:
        """Load a stage's result, or return None if it has no file."""
        from pipeline.formats.own import parquet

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
