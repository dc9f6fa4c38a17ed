"""Tetravex sets in figures."""

from collections.abc import Sequence

from pipeline.contract.stats import Counted, Figures, by_group
from pipeline.contract.stats_tables import as_text, average, span, spread, tally


def figures(levels: Sequence[Counted]) -> Figures:
    tiers, table = [], {}
    for group, sets in by_group(levels).items():
        effort = spread(each.fact("effort") for each in sets)
        sizes = tally(each.level.size for each in sets)
        grades = tally(each.fact("grade") for each in sets)
        tiers.append(
            group.as_json()
            | {"count": len(sets), "sizes": sizes, "grades": grades, "effort": effort}
        )
        row = {
            "sets": len(sets),
            "effort": span(effort),
            "median effort": average(effort, "median"),
        }
        table[group.label] = row | sizes | ({} if group.tier else grades)  # A tier has one grade.
    return Figures({"count": len(levels), "tiers": tiers}, [("Tetravex", as_text(table))])
