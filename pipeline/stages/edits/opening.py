"""The pack that an edit starts from, with its ledger."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pipeline.contract.record import Json, Record
from pipeline.core.errors import InputError
from pipeline.core.opening import Opened, Storage
from pipeline.core.parquet import read_rows
from pipeline.core.text import read_text, sides_of_merge
from pipeline.pack.decode import decode, read_manifest
from pipeline.pack.ledger import Excluded, Ledger, ledger_within, read_ledger
from pipeline.pack.model import LEVELS, MANIFEST, Pack, Section, table_of
from pipeline.pack.publish import is_catalogue_file
from pipeline.pack.read import load
from pipeline.sources import open_stored

_TIERS_LINE = re.compile(r'^ "tiers": .*,$', re.MULTILINE)


class Base(NamedTuple):
    pack: Pack
    ledger: Ledger

    def ids(self) -> set[str]:
        return {name for _, name in self.pack.ids_by_place()}


def open_base(path: Path, replaced: Base | None) -> Base:
    """Open what --extend names. An export of the pack in --out borrows that pack's ledger."""
    folder = path if path.is_dir() else path.parent if is_catalogue_file(path) else None
    if folder and path.name == LEVELS and (ledger := read_ledger(folder)):
        return Base(_merged_levels(path, ledger), ledger)
    pack = load(stored := open_stored(path))
    base = Base(pack, ledger_of(folder) if folder else ledger_within(stored.about, str(path), None))
    is_its_export = not folder and replaced and not replaced.ids().isdisjoint(base.ids())
    if replaced and is_its_export and set(pack.kept_out) <= set(replaced.ledger.marks()):
        base = Base(pack, replaced.ledger.model_copy(update={"edits": ()}))
    # A mark that the ledger does not explain stands for levels that the edit has yet to be given.
    unknown = (Excluded(mark=mark) for mark in pack.kept_out if mark not in base.ledger.marks())
    return Base(
        pack, base.ledger.model_copy(update={"excluded": (*base.ledger.excluded, *unknown)})
    )


def open_replaced(out: Path, is_edit: bool) -> Base | None:
    """Open the catalogue that a build would replace. If damaged, its levels.json may serve."""
    if not (out / MANIFEST).exists():
        return None
    with suppress(InputError):
        # The levels of a pack that was only built cannot be lost, and may be too many to read.
        firsts = (row for path in out.glob("*.parquet") for row in islice(read_rows(path), 1))
        if not (
            is_edit or (ledger := ledger_of(out)).edits or any("included" in x for x in firsts)
        ):
            return Base(Pack({}), ledger)
        return open_base(out, None)
    ledger = ledger_of(out)
    try:
        return Base(_merged_levels(out / LEVELS, ledger), ledger)
    except InputError as error:
        if ledger.edits:
            raise InputError(error.cause, "restore it, or give --force", error.where) from None
        return Base(Pack({}), ledger)


def ledger_of(folder: Path) -> Ledger:
    return read_ledger(folder) or ledger_within(
        read_manifest(folder), str(folder / MANIFEST), folder
    )


def _merged_levels(path: Path, ledger: Ledger) -> Pack:
    """Read a catalogue's levels.json, taking the levels on both sides of any conflict."""
    sides = []
    for text in sides_of_merge(read_text(path)):
        # One side's list of tiers may lack those of the other's levels, and the config has all.
        stored = decode(Opened(Storage.TEXT, str(path), _TIERS_LINE.sub("", text)))
        sides.append(load(stored or open_stored(path)))
    sections = {
        kind: _merged([side.sections[kind] for side in sides], ledger.dropped.get(kind, ()))
        for kind in sides[0].sections
    }
    return Pack(sections)


def _merged(sides: list[Section], dropped: tuple[Json, ...]) -> Section:
    """Keep each level once in each of its places. Of two in one place, one goes to the end."""
    gone = {(row.get("id"), row.get("included", False)) for row in dropped}
    found: dict[tuple[str, str, int], Record] = {
        (record.id, record.tier, record.number): record
        for side in sides
        for record in side.records()
        if (record.id, record.included) not in gone
    }
    last, taken, texts = Counter[str](), set(), []
    for _, tier, number in found:
        last[tier] = max(last[tier], number)
    for (_, tier, number), record in found.items():
        if (tier, number) in taken:
            number = last[tier] = last[tier] + 1
        taken.add((tier, number))
        texts.append(record.changed(number=number).as_text())
    bands = {tier: band for side in sides for tier, band in side.bands.items()}
    return replace(sides[0], table=table_of(sides[0].puzzle, texts), bands=bands)
