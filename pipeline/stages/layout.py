"""A puzzle's part of a pack while it is built or edited: its tiers, each a list of places."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.generator import NO_NUMBER
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Json
from pipeline.core.fingerprint import digest
from pipeline.core.version import REVISION

Spot = tuple[str, int]
"""A tier's name, and a number in that tier."""


class Place(NamedTuple):
    """A place holds a level, or is open. One that does neither is a gap in the numbers."""

    level: PackedRecord | None = None
    """A level with `NO_NUMBER` has yet to be sorted among the tier's new levels."""
    is_open: bool = False
    replaces: PackedRecord | None = None
    """The level that this edit has dropped from here."""


OPEN, GAP = Place(is_open=True), Place()


@dataclass(frozen=True)
class Layout:
    tiers: Mapping[str, Sequence[Place]] = field(default_factory=dict)
    dropped: Mapping[str, Json] = field(default_factory=dict)
    """By id, the ledger's row for each dropped level. Neither it nor its twins may return."""
    excluded: Sequence[Draft] = ()
    """The levels that no new one may resemble."""
    excluded_ids: frozenset[str] = frozenset()
    revision: int = REVISION
    """The revision of the levels that are held."""

    def places(self) -> Iterator[tuple[Spot, Place]]:
        for tier, places in self.tiers.items():
            yield from (((tier, number), place) for number, place in enumerate(places, 1))

    def levels(self) -> list[PackedRecord]:
        """The levels that are held, each with the tier and the number of its place."""
        return [
            level.at(tier, NO_NUMBER if level.number == NO_NUMBER else number)
            for (tier, number), (level, *_) in self.places()
            if level
        ]

    def count(self, tier: str) -> int:
        return sum(place != GAP for place in self.tiers.get(tier, ()))

    def digest(self) -> str:
        parts = *self.places(), *self.dropped.values(), *self.excluded, *sorted(self.excluded_ids)
        return digest([self.revision, *(digest(repr(part)) for part in parts)])
