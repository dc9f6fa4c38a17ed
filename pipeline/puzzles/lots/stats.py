"""The sections of `levelsmith stats` that describe lots."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from pipeline.contract.stats_tables import as_text, frame_of, span
from pipeline.core.text import printable
from pipeline.puzzles.lots.generate.likeness import LotIndex
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.record import LotRecord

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

    likeness = _likeness(records)
    if not likeness.empty:
        distances = likeness["distance"].value_counts().sort_index().to_frame("lots")
        yield "Variety: roster distance to the nearest other lot", as_text(distances.T)
        yield "Twins", _twins(likeness, len(records))


def _likeness(records: Sequence[LotRecord]) -> pd.DataFrame:
    """For each lot, its distance to the nearest of its size, and top look and play in its tier."""
    rows = []
    for size in sorted({each.level.size for each in records}):
        lots = [each for each in records if each.level.size == size]
        drafts = [draft_of(each.level, each.solution) for each in lots]
        index, tiers = LotIndex(), np.array([each.tier for each in lots])
        for draft in drafts:
            index.add(draft)
        for at, (lot, draft) in enumerate(zip(lots, drafts, strict=True) if lots[1:] else []):
            row = {"tier": printable(lot.tier), "twins": len(index.twins(draft)) - 1}
            row["distance"] = np.delete(index.distances(draft), at).min()
            for name, shares in zip(("look", "play"), index.looks_and_plays(draft), strict=True):
                shares[at] = shares[tiers != lot.tier] = -1
                row[name] = shares.max()
                row[f"{name} pair"] = f"{lot.number} and {lots[shares.argmax()].number}"
            rows.append(row)
    return pd.DataFrame(rows)


def _twins(likeness: pd.DataFrame, lots: int) -> str:
    table = {}
    for tier, rows in likeness.groupby("tier", sort=False):
        table[tier] = {"with a twin": str((rows["twins"] > 0).sum())}
        for name in ("look", "play"):
            nearest = rows.iloc[int(rows[name].argmax())]
            pair = f"{nearest[f'{name} pair']}: {nearest[name]:.2f}"
            table[tier][f"nearest by {name}"] = pair if rows[name].max() >= 0 else "–"
    twinned = (likeness["twins"] > 0).sum()
    return f"{twinned:,} of {lots:,} lots have a twin\n{as_text(pd.DataFrame(table).T)}"
