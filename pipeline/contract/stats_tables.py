"""Helpers for the figures and tables of `levelsmith stats`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean, median
from typing import Any

from pipeline.contract.record import Json

UNKNOWN = "–"


def spread(values: Iterable[int | None]) -> Json | None:
    """Sum up the values that are known, or return None if there is none."""
    known = [value for value in values if value is not None]
    if not known:
        return None
    return {"min": min(known), "max": max(known), "mean": fmean(known), "median": median(known)}


def tally(values: Iterable[Any]) -> dict[str, int]:
    """Count the values that are known, in rising order. The keys are text, as JSON needs."""
    counts = Counter(value for value in values if value is not None)
    return {str(value): counts[value] for value in sorted(counts)}


def span(values: Json | None) -> str:
    return f"{values['min']:,}–{values['max']:,}" if values else UNKNOWN


def average(values: Json | None, kind: str) -> str:
    return f"{values[kind]:,.1f}" if values else UNKNOWN


def as_text(rows: Mapping[str, Json]) -> str:
    """Lay out rows under their labels. A count that a row lacks is 0."""
    import pandas as pd  # Imported late, as it loads slowly.

    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    cells = [[row.get(name, 0) for name in columns] for row in rows.values()]
    return str(pd.DataFrame(cells, list(rows), columns).to_string())
