"""Merging two git branches' versions of a pack, by what each has changed since they parted.

A level's *slot* is the id of the common version's level that it has replaced, or else its own.
A slot's level, its tier and its turn are merged apart, so one branch may move what the other drops.
"""

import subprocess
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from pipeline.contract.record import Json
from pipeline.core.errors import InputError
from pipeline.core.json_text import compact
from pipeline.pack.decode import decode_folder
from pipeline.pack.ledger import LEDGER, Ledger, OpenPack, ledger_within, read_ledger
from pipeline.pack.model import Pack, Section, file_names, table_of
from pipeline.pack.read import load
from pipeline.puzzles import kinds

T = TypeVar("T")
Version = tuple[Pack, Ledger]


def merged(folder: Path) -> OpenPack:
    commits = _commits(folder)
    try:
        packs, ledgers = zip(*(_version(folder, commit) for commit in commits), strict=True)
        config = _settings([each.config for each in ledgers], "config")
        sections = {kind: _section(kind, packs, ledgers) for kind in packs[1].sections}
        for kind, section in sections.items():
            if lost := set(section.column("tier")) - config[kind]["tiers"].keys():
                raise InputError(f"one has added to {min(lost)}, a tier that the other has not")
    except InputError as error:
        sides = f"`git checkout HEAD -- {folder}` or `git checkout {commits[2][:12]} -- {folder}`"
        fix = f"take one side with {sides}, and make the other's edits again"
        raise InputError(f"the branches cannot be merged: {error.cause}", fix, folder) from None
    excluded = _united([{x.mark: x for x in each.excluded} for each in ledgers])
    dropped = {kind: _united([each.dropped_by_id(kind) for each in ledgers]) for kind in sections}
    ledger = Ledger(config=config, excluded=excluded, dropped=dropped)
    pack = Pack(sections, dropped=ledger.public_dropped())
    history = [*(Counter(ledgers[1].edits) | Counter(ledgers[2].edits)).elements(), pack.state()]
    return OpenPack(pack, ledger, history, folder, is_unique=True, branches=packs[1:])


def _git(folder: Path, *arguments: str) -> bytes:
    """What git prints, which is nothing if it fails."""
    with suppress(OSError):
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True).stdout
    return b""


def _commits(folder: Path) -> list[str]:
    """The common version, ours and theirs."""
    for head in ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"):
        if theirs := _git(folder, "rev-parse", "--quiet", "--verify", head).decode().strip():
            fork = _git(folder, "merge-base", "HEAD", theirs).decode().strip()
            return [fork if head == "MERGE_HEAD" else f"{theirs}^", "HEAD", theirs]
    cause = "git has left a conflict in this pack, but no merge is under way"
    raise InputError(cause, f"take one side with `git checkout BRANCH -- {folder}`", folder)


def _version(folder: Path, commit: str) -> Version:
    with TemporaryDirectory() as name:
        for file in (LEDGER, *file_names(kinds())):
            if data := commit and _git(folder, "cat-file", "--filters", f"{commit}:./{file}"):
                Path(name, file).write_bytes(data)
        pack = load(decode_folder(Path(name)))
        ledger = read_ledger(Path(name), pack.origin, folder)
    if not ledger and pack.origin.get("kept_out"):
        raise InputError(f"{commit[:12]} lacks {LEDGER}")
    return pack, ledger or ledger_within(pack.origin, commit, folder)


def _changed(versions: Sequence[T], what: str) -> T:
    common, ours, theirs = versions
    if common != ours != theirs != common:
        raise InputError(f"each has changed {what} in its own way")
    return theirs if ours == common else ours


def _united(versions: Sequence[Mapping[Any, T]]) -> tuple[T, ...]:
    """What either branch has, less what one of them has taken away."""
    common, ours, theirs = versions
    gone = common.keys() - (ours.keys() & theirs.keys())
    return tuple(item for key, item in {**ours, **theirs}.items() if key not in gone)


def _in_order(orders: Sequence[Sequence[T]], kept: set[T], what: str) -> list[T]:
    """Merge the order of the common items turn by turn. A new item follows its own predecessor."""
    shared = kept.intersection(*orders)
    turns = zip(*([item for item in order if item in shared] for order in orders), strict=True)
    order = [_changed(turn, f"the order of {what}") for turn in turns]
    if len(set(order)) < len(order):
        raise InputError(f"each has changed the order of {what} in its own way")
    for branch in orders[1:]:
        own = [item for item in branch if item in kept]
        last = max((at for at, item in enumerate(own) if item in shared), default=-1)
        for at in (at for at, item in enumerate(own) if item not in shared and item not in order):
            turn = len(order) if at > last else order.index(own[at - 1]) + 1 if at else 0
            order.insert(turn, own[at])
    return order


def _settings(versions: Sequence[Any], name: str) -> Any:
    """Counts follow from the merged levels, and budgets from counts, so neither can conflict."""
    _, ours, theirs = versions
    if name.endswith((".count", ".twin_steps")) and ours is not None and theirs is not None:
        return max(ours, theirs)
    if not all(isinstance(each, dict) for each in versions):
        return _changed(versions, name)
    values = {x: _settings([y.get(x) for y in versions], f"{name}.{x}") for x in ours | theirs}
    kept = {key for key, value in values.items() if value is not None}
    return {key: values[key] for key in _in_order(list(map(list, versions)), kept, name)}


def _slots(section: Section, common: Section, dropped: Mapping[str, Json]) -> dict[Hashable, Json]:
    """A version's rows by their slots, in order. A gap in the numbers is a slot without an id."""
    slot_of, slots, last = {}, dict[Hashable, Json](), Counter[str]()
    by_place = dict(zip(section.places(), section.column("id"), strict=True))
    known = common.column("id")
    for first in known:
        name, seen = first, set()
        while (row := dropped.get(name)) and name not in seen:
            seen.add(name)  # A ledger of revision 4 says only which place a level was dropped from.
            name = row.get("replaced_by", by_place.get((row["tier"], row["number"])))
        slot_of[name] = first
    slot_of |= {name: name for name in known}
    for row in section.rows():
        tier, number = row["tier"], row["number"]
        slots |= {(tier, gap): {"tier": tier} for gap in range(last[tier] + 1, number)}
        slots[slot_of.get(row["id"], row["id"])], last[tier] = row, number
    return slots


def _section(kind: str, packs: Sequence[Pack], ledgers: Sequence[Ledger]) -> Section:
    sections = [pack.sections[kind] for pack in packs]
    versions = [
        _slots(x, sections[0], y.dropped_by_id(kind))
        for x, y in zip(sections, ledgers, strict=True)
    ]
    rows = {x: _row(x, [y.get(x, {}) for y in versions]) for x in versions[1] | versions[2]}
    bands, texts = {**sections[1].bands, **sections[2].bands}, []
    for tier in bands:
        orders = [[x for x, row in slots.items() if row["tier"] == tier] for slots in versions]
        kept = {slot for slot, row in rows.items() if row.get("tier") == tier}
        for number, slot in enumerate(_in_order(orders, kept, tier), 1):
            texts += [compact(rows[slot] | {"number": number})] if "id" in rows[slot] else []
    table = table_of(sections[0].puzzle, texts)
    revision = min(x.revision for x in sections[1:])
    return replace(sections[1], table=table, bands=bands, revision=revision)


def _row(slot: Hashable, rows: Sequence[Json]) -> Json:
    """If both branches have replaced a level, a designer's own level wins over a generated one."""
    _, ours, theirs = rows
    ids = [row.get("id") if row else "" for row in rows]
    are_both_new = ours and theirs and ids[0] not in ids[1:]
    if are_both_new and not (ours.get("included") and theirs.get("included")):
        row = theirs if theirs.get("included") else ours
    else:
        row = rows[ids.index(_changed(ids, f"the place of {slot}"), 1)]
    return row and row | {"tier": _changed([x.get("tier") for x in rows], f"the tier of {slot}")}
