"""Tetravex sets in figures."""

from collections.abc import Iterator, Sequence

import pandas as pd

from pipeline.contract.stats_tables import as_text, frame_of, span
from pipeline.puzzles.tetravex.record import SetRecord


def sections(records: Sequence[SetRecord]) -> Iterator[tuple[str, str]]:
    frame = frame_of(records)
    sizes = pd.Series([str(record.level.size) for record in records])
    summary = frame.groupby("tier", sort=False).agg(
        sets=("id", "size"), effort=("effort", span), median=("effort", "median")
    )
    table = summary.rename(columns={"median": "median effort"})
    yield "Tetravex", as_text(table.join(pd.crosstab(frame["tier"], sizes)))
