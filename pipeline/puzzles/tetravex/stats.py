"""Tetravex sets in figures."""

from collections.abc import Sequence

from pipeline.contract.pacing import pacing, pacing_text
from pipeline.contract.stats import Counted, Figures, by_group
from pipeline.contract.stats_tables import as_text, average, span, spread, tally


def figures(levels: Sequence[Counted]) -> Figures:
    tiers, table, pacings = [], {}, {}
    for group, sets in by_group(levels).items():
        effort = spread(each.fact("effort") for each in sets)
        sizes = tally(each.level.size for each in sets)
        grades = tally(each.fact("grade") for each in sets)
        pacings[group.label] = pacing(sets, "effort")
        tiers.append(
            group.as_json()
            | {"count": len(sets), "sizes": sizes, "grades": grades, "effort": effort}
            | {"pacing": pacings[group.label]}
        )
        row = {
            "sets": len(sets),
            "effort": span(effort),
            "median effort": average(effort, "median"),
        }
        table[group.label] = row | sizes | grades
    sections = [("Tetravex", as_text(table))]
    if any(pacings.values()):
        sections.append(("Pacing: efforts in order of play", pacing_text(pacings, "effort")))
    return Figures({"count": len(levels), "tiers": tiers}, sections)
