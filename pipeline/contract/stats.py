"""What `levelsmith stats` gives a puzzle, and what it gets back."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pipeline.contract.record import Json, Record
from pipeline.contract.verdict import Verdict


class Group(NamedTuple):
    """The levels that share a row of the tables: one tier of a pack, or a file without tiers."""

    file: str
    tier: str | None
    label: str
    """What the text tables call the group."""

    def as_json(self) -> Json:
        return {"file": self.file, "tier": self.tier}


class Counted(NamedTuple):
    """One level in the figures."""

    group: Group
    name: str
    """The level's number in its tier, or its location in a file without tiers."""
    level: Any
    source: Record | Verdict | tuple[Any, ...]
    """A pack's level is taken at its word. Any other is solved, and has a verdict instead.

    A puzzle's `shrink_for_stats` may put a named tuple of facts here.
    """

    def fact(self, name: str) -> Any:
        """A field such as `par`, or None if it is not known."""
        return getattr(self.source, name, None)


class Figures(NamedTuple):
    data: Json
    """The figures as `stats --json` prints them."""
    sections: Sequence[tuple[str, str]]
    """The same for people, each section as a title and its text."""


def by_group(levels: Iterable[Counted]) -> dict[Group, list[Counted]]:
    groups: dict[Group, list[Counted]] = {}
    for level in levels:
        groups.setdefault(level.group, []).append(level)
    return groups
