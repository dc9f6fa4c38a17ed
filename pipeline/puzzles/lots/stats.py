"""Lots in figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.contract.draft import Draft
from pipeline.contract.pacing import pacing, pacing_text
from pipeline.contract.record import Json
from pipeline.contract.stats import Counted, Figures, by_group
from pipeline.contract.stats_tables import UNKNOWN, as_text, average, span, spread, tally
from pipeline.core.values import UNBOUNDED, Size
from pipeline.puzzles.lots.generate.likeness import LotIndex
from pipeline.puzzles.lots.generate.outline import draft_of

MOST_COMPARED = 2000
"""At most this many lots, evenly spaced, are compared with every other to find the nearest."""
_LONGEST_BAR = 40


class _Facts(NamedTuple):
    draft: Draft
    size: Size
    vehicles: int
    number: int | None
    par: int | None
    states: int | None
    tags: Sequence[str] | None


def shrink(lot: Counted) -> Counted:
    draft = lot.fact("draft") or draft_of(lot.level, lot.fact("solution"))
    stated = map(lot.fact, ("number", "par", "states", "tags"))
    facts = _Facts(draft, lot.level.size, len(lot.level.vehicles), *stated)
    return lot._replace(level=None, source=facts)


def figures(levels: Sequence[Counted]) -> Figures:
    """Sum up lots that have been through `shrink`."""
    groups = by_group(levels)
    lots = [lot for members in groups.values() for lot in members]
    drafts = [lot.fact("draft") for lot in lots]
    index = LotIndex()
    for draft in drafts:
        index.add(draft)
    compared = range(0, len(lots), -(-len(lots) // MOST_COMPARED))
    tiers, start = {}, 0
    for group, members in groups.items():
        own = range(start, start + len(members))
        twins = sum(index.has_twin(drafts[at], besides=at) for at in own)
        nearest = _nearest_pairs(index, lots, drafts, own, compared.step)
        tiers[group.label] = group.as_json() | _summary(members) | {"twins": twins} | nearest
        start = own.stop
    data = {
        "count": len(lots),
        "twins": sum(tier["twins"] for tier in tiers.values()),
        "compared": len(compared),
        "distances": tally(_nearest_distance(index, drafts[at], at) for at in compared),
        "tiers": list(tiers.values()),
    }
    return Figures(data, list(_sections(data, tiers)))


def _summary(lots: Sequence[Counted]) -> Json:
    tags = [lot.fact("tags") for lot in lots]
    return {
        "count": len(lots),
        "sizes": tally(lot.fact("size") for lot in lots),
        "par": spread(lot.fact("par") for lot in lots),
        "pars": tally(lot.fact("par") for lot in lots),
        "pacing": pacing(lots, "par"),
        "vehicles": spread(lot.fact("vehicles") for lot in lots),
        "states": spread(lot.fact("states") for lot in lots),
        "tags": None if None in tags else tally(tag for own in tags for tag in own),
        "untagged": None if None in tags else sum(not own for own in tags),
    }


def _nearest_distance(index: LotIndex, draft: Draft, number: int) -> int | None:
    distances = index.distances(draft)
    distances[number] = UNBOUNDED
    return int(distances.min()) if distances.min() < UNBOUNDED else None


def _nearest_pairs(
    index: LotIndex, lots: Sequence[Counted], drafts: Sequence[Draft], own: range, step: int
) -> Json:
    """Find one tier's most alike pair by look, and by play. Its lots have the numbers `own`."""
    nearest: Json = {"nearest_by_look": None, "nearest_by_play": None}
    for at in own[::step]:
        for key, shares in zip(nearest, index.looks_and_plays(drafts[at]), strict=True):
            shares[at] = 0
            other = own[np.argmax(shares[own.start : own.stop])]
            if shares[other] > (nearest[key]["share"] if nearest[key] else 0):
                names = [lots[at].name, lots[other].name]
                nearest[key] = {"levels": names, "share": float(shares[other])}
    return nearest


def _sections(data: Json, tiers: dict[str, Json]) -> Iterator[tuple[str, str]]:
    yield "Lots", as_text({label: _summary_row(tier) for label, tier in tiers.items()})
    if len({size for tier in tiers.values() for size in tier["sizes"]}) > 1:
        yield "Boards", as_text({label: tier["sizes"] for label, tier in tiers.items()})
    if any(tier["pars"] for tier in tiers.values()):
        yield "Pars", _par_bars(tiers)
        pacings = {label: tier["pacing"] for label, tier in tiers.items()}
        yield "Pacing: pars in order of play", pacing_text(pacings, "par")
    tagged = {label: tier for label, tier in tiers.items() if tier["tags"] is not None}
    if tagged:
        rows = {
            label: {"(none)": tier["untagged"]} | tier["tags"] for label, tier in tagged.items()
        }
        yield "Tags", as_text(rows)
    is_sampled = data["compared"] < data["count"]
    sample = f"\nThe nearest lots were sought for {data['compared']:,} lots." if is_sampled else ""
    if data["distances"]:
        title = "Variety: roster distance to the nearest other lot"
        yield title, as_text({"lots": data["distances"]}) + sample
    table = as_text({label: _twins_row(tier) for label, tier in tiers.items()})
    yield "Twins", f"{data['twins']:,} of {data['count']:,} lots have a twin\n{table}{sample}"


def _summary_row(tier: Json) -> Json:
    return {
        "lots": tier["count"],
        "par": span(tier["par"]),
        "pars": len(tier["pars"]),
        "vehicles": span(tier["vehicles"]),
        "mean vehicles": average(tier["vehicles"], "mean"),
        "states": span(tier["states"]),
        "median states": average(tier["states"], "median"),
    }


def _par_bars(tiers: dict[str, Json]) -> str:
    bars = [
        (label, par, lots) for label, tier in tiers.items() for par, lots in tier["pars"].items()
    ]
    scale, room = min(1.0, _LONGEST_BAR / max(lots for _, _, lots in bars)), max(map(len, tiers))
    return "\n".join(
        f"{label:{room}} {par:>3} {'█' * max(1, round(lots * scale))} {lots:,}"
        for label, par, lots in bars
    )


def _twins_row(tier: Json) -> Json:
    row = {"with a twin": tier["twins"]}
    for measure in ("look", "play"):
        pair = tier[f"nearest_by_{measure}"]
        text = f"{' and '.join(pair['levels'])}: {pair['share']:.2f}" if pair else UNKNOWN
        row[f"nearest by {measure}"] = text
    return row
