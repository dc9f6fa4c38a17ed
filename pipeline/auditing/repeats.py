"""Finding levels that repeat an earlier one.

Positions of one state space have the same roster, so a whole space is walked only for the few
lots whose roster has been seen before. This is all that an audit remembers of a level.
"""

import hashlib
from typing import NamedTuple

from pipeline.auditing.lots import space_of
from pipeline.auditing.verdict import Method, Verdict
from pipeline.formats.entries import Entry, LotEntry, Where, lot_entry
from pipeline.lots.model import Lot


class Suspicion(NamedTuple):
    """What can be told about a lot before it is solved."""

    same_as: Where | None = None
    roster: bytes | None = None
    """Set if an earlier lot has this roster."""
    first: tuple[Where, str] | None = None
    """The first lot with the roster, if its space has not yet been walked."""


Spaces = tuple[int | None, int | None]


def walk_spaces(entry: Entry, suspicion: Suspicion, method: Method) -> Spaces:
    """The costly part, for a worker: the lot's own space, and that of the first of its roster."""
    if suspicion.roster is None or not isinstance(entry, LotEntry):
        return None, None
    first = suspicion.first and space_of(_unpacked(*suspicion.first), method)
    return space_of(entry, method), first


class Repeats:
    def __init__(self) -> None:
        self._levels: dict[str, Where] = {}
        self._rosters: dict[bytes, tuple[Where, str] | None] = {}
        self._spaces: dict[tuple[bytes, int], Where] = {}

    def suspect(self, entry: Entry) -> Suspicion:
        if not isinstance(entry, LotEntry):
            return Suspicion()
        if (earlier := self._levels.setdefault(entry.level.id, entry.where)) is not entry.where:
            return Suspicion(same_as=earlier)
        if (roster := _roster(entry.level)) not in self._rosters:
            self._rosters[roster] = entry.where, _packed(entry)
            return Suspicion()
        first, self._rosters[roster] = self._rosters[roster], None
        return Suspicion(roster=roster, first=first)

    def conclude(self, verdict: Verdict, suspicion: Suspicion, spaces: Spaces) -> None:
        """Call in input order."""
        (own, firsts), earlier, how = spaces, suspicion.same_as, "the same level as"
        if verdict.identity:
            earlier = self._levels.setdefault(verdict.identity, verdict.where)
        elif suspicion.roster and own is None:
            verdict.notes.append("it has an earlier lot's vehicles, but too many states to compare")
        elif suspicion.roster and own is not None:
            if suspicion.first and firsts is not None:
                self._spaces[suspicion.roster, firsts] = suspicion.first[0]
            earlier = self._spaces.setdefault((suspicion.roster, own), verdict.where)
            how = "a position of the same state space as"
        if earlier is not None and earlier is not verdict.where:
            verdict.know(duplicate_of=str(earlier))
            verdict.fault("duplicate", f"it is {how} {earlier}")


def _roster(lot: Lot) -> bytes:
    in_lanes = sorted(lot.vehicles, key=lambda each: (each.horizontal, each.lane, each.start))
    vehicles = [(each.horizontal, each.lane, each.length, each == lot.red) for each in in_lanes]
    return hashlib.sha256(repr((lot.size, vehicles, sorted(lot.walls))).encode()).digest()[:16]


def _packed(entry: LotEntry) -> str:
    return "/".join([entry.level.red.label, *map(" ".join, entry.grid)])


def _unpacked(where: Where, packed: str) -> LotEntry:
    red, *rows = packed.split("/")
    return lot_entry(where, [row.split() for row in rows], red)
