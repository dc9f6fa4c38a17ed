"""Lots in figures."""

from collections.abc import Iterator, Sequence

import pandas as pd

from pipeline.core.figures import as_text, frame_of, span
from pipeline.puzzles.lots.record import LotRecord
from pipeline.puzzles.lots.variety import Rosters, signature

_LONGEST_BAR = 40


def sections(records: Sequence[LotRecord]) -> Iterator[tuple[str, str]]:
    frame = frame_of(records)
    frame = frame.assign(vehicles=frame["vehicles"].map(len))
    summary = {"lots": ("id", "size"), "par": ("par", span), "pars": ("par", "nunique")}
    summary |= {"vehicles": ("vehicles", span), "mean vehicles": ("vehicles", "mean")}
    summary |= {"states": ("states", span), "median states": ("states", "median")}
    yield "Lots", as_text(frame.groupby("tier", sort=False).agg(**summary))

    counts = frame.groupby(["par", "tier"]).size().reset_index(name="lots")
    scale, room = min(1.0, _LONGEST_BAR / counts["lots"].max()), counts["tier"].str.len().max()
    bars = (
        f"{tier:{room}} {par:3} {'█' * max(1, round(lots * scale))} {lots:,}"
        for par, tier, lots in counts.itertuples(index=False)
    )
    yield "Pars", "\n".join(bars)

    tags = frame[["tier", "tags"]].explode("tags", ignore_index=True).fillna("(none)")
    yield "Tags", as_text(pd.crosstab(tags["tier"], tags["tags"]).reindex(frame["tier"].unique()))

    if nearest := list(_nearest_distances(records)):
        table = pd.Series(nearest).value_counts().sort_index().to_frame("lots")
        yield "Variety: roster distance to the nearest other lot", as_text(table.T)


def _nearest_distances(records: Sequence[LotRecord]) -> Iterator[int]:
    small = [record for record in records if max(record.level.size) <= 7]
    rosters, signatures = Rosters(), [signature(each.board, each.width) for each in small]
    for each in signatures:
        rosters.add(each)
    for each in signatures if len(signatures) > 1 else []:
        distances = rosters.distances(each)
        distances.partition(1)  # The nearest of all is the lot itself.
        yield int(distances[1])
