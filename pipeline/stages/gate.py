"""The one gate before publishing: a new pack must lose nothing of the one that it replaces."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.text import listed, plural, printable
from pipeline.pack.model import Pack
from pipeline.stages.edits.opening import Base
from pipeline.stages.edits.planning import Planned

log = logging.getLogger(__name__)

_MOST_NAMED, _MOST_LISTED = 5, 20


def refuse_losses(old: Base, base: Base | None, new: Planned, out: Path) -> None:
    """Compare the pack in `out` with the one to come, which starts from `base`."""
    is_same_edit_again = bool(old.ledger.edits) and old.ledger.edits[-1:] == new.ledger.edits[-1:]
    if not is_same_edit_again and (losses := list(_losses(old, base, new))):
        raise InputError(
            printable(f"this build would lose {'; and '.join(losses)}"),
            f"to edit the pack, give --extend {out}. Or choose another --out, or give --force",
            out,
        )


def _losses(old: Base, base: Base | None, new: Planned) -> Iterator[str]:
    def some(what: str, names: Sequence[str]) -> list[str]:
        counted = f"{len(names):,} {what}" + "s" * (len(names) > 1)
        return [f"{counted}: {listed(names, _MOST_NAMED)}"] if names else []

    ledger, given = new.ledger, new.given.values()
    held = {each.id: each for own in given for each in (*own.kept, *own.included)}
    places = {name: place for place, name in old.pack.ids_by_place()}
    hand_made = {
        name
        for section in old.pack.sections.values()
        for name, included in zip(section.column("id"), section.column("included"), strict=True)
        if included
    }
    gone = places.keys() - held.keys() - ledger.dropped_ids()
    # The levels of a pack that was only built can be built again, unless this edits a part of it.
    is_precious = old.ledger.edits or (base and not base.ids().isdisjoint(places))
    yield from some(
        "included level", [f"{x} ({places[x]})" for x in places if x in gone and x in hand_made]
    )
    made = gone - hand_made if is_precious else set()
    yield from some("generated level", [f"{x} ({places[x]})" for x in places if x in made])
    is_later = base and set(old.ledger.edits) <= set(base.ledger.edits)
    if base and not is_later:
        moved = [x for place, x in base.pack.ids_by_place() if places.get(x, place) != place]
        yield from some("new place", [f"{places[x]} of {x}" for x in moved])
    # A dropped level is back on purpose if this edit includes it, or a later copy did.
    asked_back = {each.id for own in given for each in own.included} | (
        held.keys() if is_later else set()
    )
    returning = old.ledger.dropped_ids() - ledger.dropped_ids() - asked_back
    yield from (f"its list of {x}" for x in some("dropped level", sorted(returning)))
    unread = [x.path or x.mark for x in old.ledger.excluded if not x.is_within(ledger.excluded)]
    yield from (f"its ban on {x}" for x in some("excluded source", unread))


def report_changes(before: Pack, after: Pack) -> None:
    """Log each level that an edit has added, dropped or moved."""
    old, new = before.ids_by_place(), after.ids_by_place()
    left = {name: place for place, name in sorted(set(old) - set(new))}
    was_there = set(old)
    arrived = {name: place for place, name in new if (place, name) not in was_there}
    changes = {
        "dropped": [f"{place} {name}" for name, place in left.items() if name not in arrived],
        "added": [f"{place} {name}" for name, place in arrived.items() if name not in left],
        "moved": [f"{left[x]} to {place} {x}" for x, place in arrived.items() if x in left],
    }
    for verb, names in changes.items():
        if names:
            details = f": {', '.join(names)}" if len(names) <= _MOST_LISTED else ""
            log.info("%s %s%s", plural(len(names), "level"), verb, printable(details))
    if not any(changes.values()):
        log.info("no level was added, dropped or moved")
