"""A catalogue in figures."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from pipeline.catalogue.model import Catalogue
from pipeline.formats.text import printable
from pipeline.lots.variety import Rosters, signature
from pipeline.puzzle import Row

_LONGEST_BAR = 40


def describe(catalogue: Catalogue) -> str:
    sections: list[tuple[str, Any]] = []
    if lots := catalogue.rows["lots"]:
        sections += _lots(_frame(lots), lots)
    if sets := catalogue.rows["tetravex"]:
        sections += _sets(_frame(sets))
    sections.append(("Stages", _stages(catalogue.origin)))
    return "\n".join(f"{title}\n{'─' * len(title)}\n{_text(body)}\n" for title, body in sections)


def _frame(rows: list[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    return frame.assign(tier=frame["tier"].map(printable))


def _text(body: Any) -> str:
    if isinstance(body, str):
        return body
    table = body.rename_axis(index=None, columns=None).to_string(float_format="{:,.1f}".format)
    return str(table)


def _span(values: "pd.Series[int]") -> str:
    return f"{values.min():,}–{values.max():,}"


def _lots(frame: pd.DataFrame, rows: list[Row]) -> Iterator[tuple[str, Any]]:
    frame = frame.assign(vehicles=frame["vehicles"].map(len))
    tiers = frame.groupby("tier", sort=False)
    summary = {"lots": ("id", "size"), "par": ("par", _span), "pars": ("par", "nunique")}
    summary |= {"vehicles": ("vehicles", _span), "mean vehicles": ("vehicles", "mean")}
    summary |= {"states": ("states", _span), "median states": ("states", "median")}
    yield "Lots", tiers.agg(**summary)

    counts = frame.groupby(["par", "tier"]).size().reset_index(name="lots")
    scale, room = min(1.0, _LONGEST_BAR / counts["lots"].max()), counts["tier"].str.len().max()
    bars = (
        f"{tier:{room}} {par:3} {'█' * max(1, round(lots * scale))} {lots:,}"
        for par, tier, lots in counts.itertuples(index=False)
    )
    yield "Pars", "\n".join(bars)

    tags = frame[["tier", "tags"]].explode("tags", ignore_index=True).fillna("(none)")
    yield "Tags", pd.crosstab(tags["tier"], tags["tags"]).reindex(frame["tier"].unique())

    if nearest := list(_nearest_distances(rows)):
        table = pd.Series(nearest).value_counts().sort_index().to_frame("lots")
        yield "Variety: roster distance to the nearest other lot", table.T


def _nearest_distances(rows: list[Row]) -> Iterator[int]:
    small = [row for row in rows if max(row["width"], row["height"]) <= 7]
    rosters, signatures = Rosters(), [signature(row["board"], row["width"]) for row in small]
    for each in signatures:
        rosters.add(each)
    for each in signatures if len(signatures) > 1 else []:
        distances = rosters.distances(each)
        distances.partition(1)  # The nearest of all is the lot itself.
        yield int(distances[1])


def _sets(frame: pd.DataFrame) -> Iterator[tuple[str, Any]]:
    sizes = frame["width"].astype(str) + "x" + frame["height"].astype(str)
    summary = frame.groupby("tier", sort=False).agg(
        sets=("id", "size"), effort=("effort", _span), median=("effort", "median")
    )
    table = summary.rename(columns={"median": "median effort"})
    yield "Tetravex", table.join(pd.crosstab(frame["tier"], sizes))


def _stages(origin: Row) -> str:
    try:
        lines = [
            f"{stage:6} {kind:8} {tally['taken']:9,} in {tally['kept']:7,} kept "
            f"{tally['kept'] / tally['taken']:5.0%}  "
            + ", ".join(f"{count:,} {reason}" for reason, count in tally["dropped"].items())
            for kind, stages in origin["stages"].items()
            for stage, tally in stages.items()
            if tally["taken"]
        ]
    except (KeyError, TypeError, ValueError, AttributeError):
        return "Only a catalogue folder's manifest records the stages."
    return "\n".join(printable(line.rstrip()) for line in lines)
