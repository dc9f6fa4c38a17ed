"""The `stats` job: figures about a catalogue's levels, and about the stages that built it."""

from pipeline.catalogue.model import Catalogue
from pipeline.contract.record import Json
from pipeline.core.text import printable


def describe(catalogue: Catalogue) -> str:
    parts: list[tuple[str, str]] = []
    for section in catalogue.sections.values():
        if section.records:
            parts += section.puzzle.output.stats(section.records)
    parts.append(("Stages", _stages(catalogue.origin)))
    return "\n".join(f"{title}\n{'─' * len(title)}\n{text}\n" for title, text in parts)


def _stages(origin: Json) -> str:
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
