"""The Parquet schemas. Browsers read them too, hence Snappy and no 64-bit integers."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from pipeline.errors import InputError
from pipeline.formats import records
from pipeline.formats.entries import Band
from pipeline.formats.json_export import FORMAT
from pipeline.puzzle import Row
from pipeline.version import FORMAT_VERSION

_TEXT, _NUMBER = pa.string(), pa.int32()
_PLACE = [("id", _TEXT), ("tier", _TEXT), ("number", _NUMBER)]
_SIZE = [("width", _NUMBER), ("height", _NUMBER)]
_VEHICLE = pa.struct(
    [
        ("label", _TEXT),
        ("row", _NUMBER),
        ("col", _NUMBER),
        ("length", _NUMBER),
        ("orientation", _TEXT),
    ]
)
_HINT = pa.struct(
    [("rule", _TEXT), ("tiles", pa.list_(_NUMBER)), ("cell", _NUMBER), ("side", _TEXT)]
)

SCHEMAS = {
    "lots": pa.schema(
        [
            *_PLACE,
            ("par", _NUMBER),
            ("states", _NUMBER),
            *_SIZE,
            ("board", _TEXT),
            ("solution", pa.list_(_TEXT)),
            ("tags", pa.list_(_TEXT)),
            ("vehicles", pa.list_(_VEHICLE)),
        ]
    ),
    "tetravex": pa.schema(
        [
            *_PLACE,
            ("grade", _TEXT),
            ("effort", _NUMBER),
            *_SIZE,
            ("symbols", _NUMBER),
            ("tiles", pa.list_(pa.list_(_NUMBER))),
            ("solution", pa.list_(_NUMBER)),
            ("hints", pa.list_(_HINT)),
        ]
    ),
}


def to_table(rows: Sequence[Row], schema: Any) -> Any:
    """By way of JSON, since `from_pylist` imports pandas, which takes a tenth of a build's time."""
    text = "\n".join(map(json.dumps, rows)).encode() or b"\n"
    options = pyarrow.json.ParseOptions(schema, unexpected_field_behavior="ignore")
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=1 << 24)
    return pyarrow.json.read_json(pa.BufferReader(text), reading, options)


def write_levels(path: Path, kind: str, rows: Sequence[Row], bands: records.Bands) -> None:
    note = {"version": FORMAT_VERSION, "tiers": records.tiers_to_json(kind, bands)}
    table = to_table(rows, SCHEMAS[kind]).replace_schema_metadata({FORMAT: json.dumps(note)})
    pq.write_table(table, str(path), compression="snappy")


def read_levels(path: Path) -> tuple[str, list[Row], dict[str, Band] | None]:
    """The kind, the unchecked rows, and the tiers if the file still has our metadata."""
    try:
        with pq.ParquetFile(str(path)) as file:
            schema, rows = file.schema_arrow, file.read().to_pylist()
        note = json.loads((schema.metadata or {}).get(FORMAT.encode(), "null"))
        version, tiers = (note["version"], note["tiers"]) if note else (1, None)
    except (pa.ArrowException, OSError, ValueError, TypeError, KeyError, OverflowError):
        cause = "is damaged, or is not Parquet" if path.exists() else "is missing"
        raise InputError(f"{path}: this file {cause}; restore it, or build it again") from None
    records.check_version(version, path)
    kind = "tetravex" if "tiles" in schema.names else "lots"
    return kind, rows, None if tiers is None else records.tiers_from_json(kind, tiers, path)
