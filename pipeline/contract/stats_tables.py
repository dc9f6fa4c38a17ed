"""Helpers for the tables that `levelsmith stats` prints."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from pipeline.contract.record import Record
from pipeline.core.text import printable


def frame_of(records: Iterable[Record]) -> pd.DataFrame:
    frame = pd.DataFrame([record.as_json() for record in records])
    return frame.assign(tier=frame["tier"].map(printable))


def as_text(table: Any) -> str:
    bare = table.rename_axis(index=None, columns=None)
    return str(bare.to_string(float_format="{:,.1f}".format))


def span(values: "pd.Series[int]") -> str:
    return f"{values.min():,}–{values.max():,}"
