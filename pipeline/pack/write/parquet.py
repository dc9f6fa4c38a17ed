"""Levels in Parquet. Browsers read the files too, hence Snappy and no 64-bit integers."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from pipeline.contract.record import Json, Record
from pipeline.core.errors import BuildError, InputError
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.write.schemas import field_schemas
from pipeline.pack.write.sections import (
    FORMAT,
    Section,
)

MAX_ROWS = 5_000_000
MAX_VALUES = 100_000_000
"""The most values in a file, counting each item of a list.

Parquet compresses so well that a file's size does not show how much memory it needs.
"""

_ROWS_PER_GROUP = 8192
_ROWS_PER_READ = 512

_TYPES = {"integer": pa.int32(), "string": pa.string(), "boolean": pa.bool_()}


def schema_for(record: type[Record], rows: Sequence[Json]) -> Any:
    """Make a schema with a column for each required field, and each optional one in the rows."""
    return pa.schema(
        (name, _arrow_type(schema))
        for name, schema in field_schemas(record).items()
        if record.model_fields[name].is_required() or (rows and name in rows[0])
    )


def plain_schema(columns: Mapping[str, type]) -> Any:
    """Make a schema for columns that hold only text or whole numbers."""
    return pa.schema((name, pa.string() if x is str else pa.int32()) for name, x in columns.items())


def _arrow_type(schema: Json) -> Any:
    if "anyOf" in schema:  # The field is nullable, as every Arrow column already is.
        return _arrow_type(schema["anyOf"][0])
    if schema["type"] == "array":
        return pa.list_(_arrow_type(schema["items"]))
    if schema["type"] == "object":
        return pa.struct((name, _arrow_type(each)) for name, each in schema["properties"].items())
    return _TYPES[schema["type"]]


def write_rows(path: Path, rows: Iterable[Json], schema: Any, notes: Json) -> None:
    write_texts(path, map(json.dumps, rows), schema, notes)


def write_texts(path: Path, texts: Iterable[str], schema: Any, notes: Json) -> None:
    """Write rows, given as JSON text, with each note as JSON in the file's metadata."""
    noted = schema.with_metadata({key: json.dumps(note) for key, note in notes.items()})
    remaining = iter(texts)
    # Given a name, Arrow would take `pack-10:20` for a URI.
    with path.open("wb") as file, pq.ParquetWriter(file, noted, compression="snappy") as writer:
        writer.write_table(_table(islice(remaining, _ROWS_PER_GROUP), schema))
        while group := list(islice(remaining, _ROWS_PER_GROUP)):
            writer.write_table(_table(group, schema))


def _table(texts: Iterable[str], schema: Any) -> Any:
    """Use Arrow's JSON reader. `from_pylist` imports pandas, which takes a tenth of a build."""
    lines = "\n".join(texts).encode() or b"\n"
    options = pyarrow.json.ParseOptions(schema, unexpected_field_behavior="ignore")
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=1 << 24)
    return pyarrow.json.read_json(pa.BufferReader(lines), reading, options)


def iter_rows(path: Path, key: str) -> tuple[Iterator[Json], Any]:
    """Return the rows, and the note that was written under this key or else None.

    The rows are read as they are taken, so that too may raise an InputError.
    """
    contents = _note_and_rows(path, key)
    return contents, next(contents)


def _note_and_rows(path: Path, key: str) -> Iterator[Any]:
    try:
        with path.open("rb") as source, pq.ParquetFile(source, pre_buffer=False) as file:
            _check_size(file.metadata, path)
            yield json.loads((file.schema_arrow.metadata or {}).get(key.encode(), "null"))
            for batch in file.iter_batches(_ROWS_PER_READ, use_threads=False):
                yield from batch.to_pylist()
    except MemoryError:
        # This clause comes first because Arrow's MemoryError is also an ArrowException.
        # The file may be sound, so this is not an InputError.
        cause = "memory ran out while this file was read"
        raise BuildError(cause, "free some memory, or split the file", path) from None
    except PermissionError:
        raise InputError("this file may not be read", "check its permissions", path) from None
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        cause = "is damaged, or is not Parquet" if path.exists() else "is missing"
        raise InputError(f"this file {cause}", "restore it, or build it again", path) from None


def _check_size(metadata: Any, path: Path) -> None:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    values = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
    sizes = ("rows", metadata.num_rows, MAX_ROWS), ("values", values, MAX_VALUES)
    for unit, count, limit in sizes:
        if count > limit:
            cause = f"this file has {count:,} {unit}, and the limit is {limit:,}"
            raise InputError(cause, "split it", path)


def write(path: Path, section: Section) -> None:
    schema = schema_for(section.puzzle.record, list(islice(section.iter_rows(), 1)))
    note = {"version": FORMAT_VERSION, "revision": section.revision, "tiers": section.tiers()}
    write_texts(path, section.texts(), schema, {FORMAT: note})
