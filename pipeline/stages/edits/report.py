"""Telling what an edit has changed."""

import logging
from contextlib import suppress

from pipeline.config import Config, load_config
from pipeline.contract.draft import Draft
from pipeline.core.errors import InputError
from pipeline.core.text import listed, plural, printable
from pipeline.pack.ledger import OpenPack
from pipeline.pack.model import Pack, place_name

log = logging.getLogger(__name__)

_MOST_LISTED = 20


def report(base: OpenPack, after: Pack, config: Config) -> None:
    if base.branches:
        ours, theirs = base.branches
        _report_changes(ours, after, "against this branch: ")
        _report_changes(theirs, after, "against the other: ")
    else:
        _report_changes(base.pack, after, "")
    misfits = _misfits(after, config)
    with suppress(InputError):  # What did not fit its place before is no news.
        known = _misfits(base.pack, load_config(base.ledger.config)) if misfits else {}
        misfits = {name: place for name, place in misfits.items() if name not in known}
    if misfits:
        places = printable(listed(list(misfits.values()), _MOST_LISTED))
        log.warning(
            "the pattern does not fit the levels at %s; --drop replaces a level with one that fits",
            places,
        )


def _report_changes(before: Pack, after: Pack, side: str) -> None:
    old, new = before.places(), after.places()
    changes = {
        "dropped": [f"{place} {name}" for name, place in old.items() if name not in new],
        "added": [f"{place} {name}" for name, place in new.items() if name not in old],
        "moved": [
            f"{old[x]} to {place} {x}" for x, place in new.items() if old.get(x, place) != place
        ],
    }
    for verb, names in changes.items():
        if names:
            details = f": {', '.join(names)}" if len(names) <= _MOST_LISTED else ""
            log.info("%s%s %s%s", side, plural(len(names), "level"), verb, printable(details))
    if not any(changes.values()):
        log.info("%sno level was added, dropped or moved", side)


def _misfits(pack: Pack, config: Config) -> dict[str, str]:
    """By id, the place of each level that is not what its tier's pattern asks for there."""
    return {
        record.id: place_name(kind, record.tier, record.number)
        for kind, generator in config.generators.items()
        if (tiers := {tier.name: tier for tier in generator.tiers if tier.pattern})
        for record in (pack.sections[kind].records() if kind in pack.sections else ())
        if record.tier in tiers
        and not tiers[record.tier]
        .quota_at(record.number)
        .admits(Draft("", record.level.size, record.tier_grade))
    }
