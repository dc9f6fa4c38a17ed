"""`audit --since`: every level of an earlier release must keep its tier and number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pipeline.contract.entry import Broken, ReadOptions
from pipeline.contract.record import Fault
from pipeline.contract.verdict import Verdict
from pipeline.core.errors import InputError, Where
from pipeline.core.opening import Source
from pipeline.pack.check import DROPPED
from pipeline.sources import UNREADABLE, read_source


class Shipped(NamedTuple):
    where: Where
    place: tuple[str, int]


def shipped_levels(sources: Sequence[Source]) -> dict[str, Shipped]:
    """Read an earlier release's levels by id, without solving them."""
    shipped = {}
    for entry in (each for source in sources for each in read_source(source, ReadOptions())):
        if isinstance(entry, Broken):
            raise entry.raised()
        if not all(field in entry.claims for field in ("id", "tier", "number")):
            fix = "give --since a catalogue, or an export as JSON, JSON Lines or CSV"
            raise InputError("this level has no id, tier and number", fix, entry.where)
        shipped[entry.claims.id] = Shipped(entry.where, (entry.claims.tier, entry.claims.number))
    return shipped


def mark_changes(verdicts: Iterable[Verdict], shipped: Mapping[str, Shipped]) -> Iterator[Verdict]:
    """Mark the shipped levels that moved or were dropped, then add a verdict for each one missing.

    A dropped level is reported only if it was shipped. It comes after the live ones, since a level
    that one file drops may live in another.
    """
    unseen, is_all_read = dict(shipped), True
    dropped = []
    for verdict in verdicts:
        is_all_read = is_all_read and verdict.status != UNREADABLE
        if verdict.status == DROPPED:
            dropped.append(verdict)
            continue
        if (old := unseen.pop(verdict.id or "", None)) and old.place != verdict.place:
            now = (
                f"is now {_spelt(verdict.place)}" if verdict.place else "now has no tier and number"
            )
            verdict.fault("moved", f"it was {_spelt(old.place)} at {old.where}, and {now}")
        yield verdict
    for verdict in dropped:
        if old := unseen.pop(name := verdict.where.name, None):
            cause = f"it was {_spelt(old.place)} at {old.where}"
            yield Verdict(verdict.where, [Fault(DROPPED, cause)], id=name)
    if is_all_read:  # Otherwise the audit has failed, and the rest may be in the unreadable file.
        for name, old in unseen.items():
            cause = f"it was {_spelt(old.place)}, and is now neither live nor listed as dropped"
            yield Verdict(old.where, [Fault("missing", cause)], id=name)


def _spelt(place: tuple[str, int]) -> str:
    return f"{place[0]}:{place[1]}"
