"""The Parquet files between the stages."""

import json
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.catalogue.arrow import SCHEMAS, to_table
from pipeline.files import replacing
from pipeline.fingerprint import digest
from pipeline.stages.job import Result, Tally

DRAFTS = pa.schema(
    [("board", pa.string()), ("size", pa.string()), ("grade", pa.int32()), ("effort", pa.int32())]
)


class Stored(NamedTuple):
    key: str
    """Names the config, seed, generator and input that made the result."""
    result: Result


class DamagedError(Exception):
    pass


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path(self, kind: str, stage: str, suffix: str = "parquet") -> Path:
        return self._folder / f"{kind}.{stage}.{suffix}"

    def save(self, kind: str, stage: str, stored: Stored) -> None:
        key, (rows, tally) = stored
        note = {"key": key, "tally": tally, "digest": digest([key, tally, rows])}
        schema = DRAFTS if stage in ("place", "sweep") else SCHEMAS[kind]
        table = to_table(rows, schema).replace_schema_metadata({"stage": json.dumps(note)})
        with replacing(self.path(kind, stage)) as path:
            pq.write_table(table, str(path))

    def load(self, kind: str, stage: str) -> Stored | None:
        """None if there is no such file."""
        if not self.path(kind, stage).exists():
            return None
        try:
            with pq.ParquetFile(str(self.path(kind, stage))) as file:
                note = json.loads(file.schema_arrow.metadata[b"stage"])
                rows = file.read().to_pylist()
            if note["digest"] != digest([note["key"], note["tally"], rows]):
                raise DamagedError
        except (pa.ArrowException, OSError, ValueError, TypeError, KeyError) as error:
            raise DamagedError from error
        return Stored(note["key"], Result(rows, Tally(*note["tally"])))
