"""Parquet files. Browsers read ours too, hence Snappy and no 64-bit integers."""

import json
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from pipeline.core.errors import BuildError, InputError

MAX_ROWS = 5_000_000
MAX_VALUES = 100_000_000
"""The most values in a file, counting each item of a list.

Parquet compresses so well that a file's size does not show how much memory it needs.
"""
_BYTES_FOR_LIMITS = 10_000_000
"""The limits hold for each so many bytes of a file. Real levels come nowhere near them."""
_ROWS_PER_GROUP = 8192
_ROWS_PER_BATCH = 512
_TYPES = {"integer": pa.int32(), "string": pa.string(), "boolean": pa.bool_()}

Table = Any
"""A `pyarrow.Table`, for which there are no type annotations."""


def table_of(texts: Iterable[str], columns: Mapping[str, Mapping[str, Any]]) -> Table:
    """Make a table of rows in JSON text, given each column's JSON Schema.

    This uses Arrow's JSON reader, since `from_pylist` imports pandas, which loads slowly.
    """
    schema = pa.schema((name, _arrow_type(each)) for name, each in columns.items())
    options = pyarrow.json.ParseOptions(schema, unexpected_field_behavior="ignore")
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=1 << 24)
    remaining, parts = iter(texts), list[Table]()
    while (batch := "\n".join(islice(remaining, _ROWS_PER_BATCH))) or not parts:
        lines = pa.BufferReader(batch.encode() or b"\n")
        parts.append(pyarrow.json.read_json(lines, reading, options))
    return pa.concat_tables(parts)


def plain_table(rows: Iterable[Sequence[Any]], columns: Mapping[str, type]) -> Table:
    """Make a table of text and whole numbers, without the import of pandas by `pa.array`."""

    def column_of(values: list[Any], kind: type) -> Any:
        if kind is int:
            return pa.Array.from_buffers(
                pa.int32(), len(values), [None, pa.py_buffer(array("i", values))]
            )
        encoded = [value.encode() for value in values]
        ends = array("q", accumulate(map(len, encoded), initial=0))
        buffers = [None, pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
        return pa.Array.from_buffers(pa.large_string(), len(values), buffers)

    remaining, parts = iter(rows), list[Table]()
    while (batch := list(islice(remaining, _ROWS_PER_GROUP))) or not parts:
        arrays = [column_of([row[at] for row in batch], x) for at, x in enumerate(columns.values())]
        parts.append(pa.Table.from_arrays(arrays, names=list(columns)))
    return pa.concat_tables(parts)


def _arrow_type(schema: Mapping[str, Any]) -> Any:
    if "anyOf" in schema:  # The field is nullable, as every Arrow column already is.
        return _arrow_type(schema["anyOf"][0])
    if schema["type"] == "array":
        return pa.list_(_arrow_type(schema["items"]))
    if schema["type"] == "object":
        return pa.struct((name, _arrow_type(each)) for name, each in schema["properties"].items())
    return _TYPES[schema["type"]]


def rows_of(table: Table) -> Iterator[dict[str, Any]]:
    for batch in table.to_batches(_ROWS_PER_BATCH):
        yield from batch.to_pylist()


def write(file: IO[bytes], table: Table, notes: Mapping[str, object]) -> None:
    """Write a table, with each note as JSON in the file's metadata."""
    noted = table.replace_schema_metadata({key: json.dumps(note) for key, note in notes.items()})
    pq.write_table(noted, file, row_group_size=_ROWS_PER_GROUP, compression="snappy")


def read_note(path: Path, key: str) -> Any:
    """Return the note that was written under this key, or None."""
    with _opened(path) as file:
        return json.loads((file.schema_arrow.metadata or {}).get(key.encode(), "null"))


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with _opened(path) as file:
        for batch in file.iter_batches(_ROWS_PER_BATCH, use_threads=False):
            yield from batch.to_pylist()


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        # Given a name instead of a file, Arrow would take `pack-10:20` for a URI.
        with path.open("rb") as source, pq.ParquetFile(source, pre_buffer=False) as file:
            _check_size(file.metadata, path)
            yield file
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
    scale = 1 + path.stat().st_size // _BYTES_FOR_LIMITS
    sizes = ("rows", metadata.num_rows, scale * MAX_ROWS), ("values", values, scale * MAX_VALUES)
    for unit, count, limit in sizes:
        if count > limit:
            cause = f"this file has {count:,} {unit}, and the limit is {limit:,}"
            raise InputError(cause, "split it", path)
