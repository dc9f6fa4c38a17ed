"""Parquet files that are too large to read."""

import pyarrow as pa
import pyarrow.parquet as pq
from helpers import run

from pipeline.core import parquet


def test_a_parquet_file_over_the_limit_is_refused_unread(here, monkeypatch):
    assert parquet.MAX_ROWS >= 3_000_000
    pq.write_table(pa.table({"board": pa.nulls(5_000_001, pa.string())}), "big.parquet")
    monkeypatch.delattr(pq.ParquetFile, "iter_batches")
    result = run("stats", "big.parquet")
    assert result.exit_code == 2
    assert "5,000,001 rows, and the limit is 5,000,000" in result.stderr
    monkeypatch.setattr(parquet, "MAX_VALUES", 50)
    assert "values, and the limit is 50" in run("stats", "pack").stderr


def test_a_lack_of_memory_is_not_called_damage(here, monkeypatch):
    def starve(*_, **__):
        raise pa.ArrowMemoryError("malloc of size 64 failed")

    monkeypatch.setattr(pq.ParquetFile, "iter_batches", starve)
    result = run("stats", "pack")
    assert (result.exit_code, "memory ran out" in result.stderr) == (1, True)
