"""A pack's ledger: all that edits need, and that its published files must not give away.

It is the one hidden file of a catalogue. The published files carry only the ledger's `marks`, by
which an edit notices that it lacks something which the pack keeps out.
"""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from pipeline.contract.record import Json, Model
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import digest
from pipeline.core.json_text import compact, decode_or_fault
from pipeline.core.text import read_text
from pipeline.pack.model import MANIFEST, Pack, ids_in

LEDGER = ".levelsmith-ledger.json"
PUBLIC_FIELDS = ("id", "tier", "number")
"""All that a published file says of a dropped level."""


def mark_of(names: Iterable[str]) -> str:
    """A short digest of a set of ids or fingerprints. Its letter keeps spreadsheets off it."""
    return "k" + digest(sorted(set(names)))[:15]


class Excluded(Model):
    """A source whose levels stay out. They may be someone else's, so they are not copied."""

    mark: str
    fingerprints: str = ""
    """A one-way digest of each level. A pack of revision 3 or earlier recorded none."""
    path: str | None = None
    """The file or folder. It is stored as a path from the pack's folder."""
    reading: Json = {}  # noqa: RUF012

    def is_within(self, others: Iterable[Self]) -> bool:
        """Whether other sources hold all of this one's levels, wherever those now are."""
        found: set[str] = set()
        for other in others:
            is_same_file = self.path and other.path == self.path
            if other.mark == self.mark or (is_same_file and not self.fingerprints):
                return True
            found.update(other.fingerprints.split())
        return bool(self.fingerprints) and found.issuperset(self.fingerprints.split())


class Ledger(Model):
    config: Json | None = None
    edits: tuple[str, ...] = ()
    """The `Pack.state` before and after each edit. It is empty if the pack was only built."""
    excluded: tuple[Excluded, ...] = ()
    dropped: dict[str, tuple[Json, ...]] = {}  # noqa: RUF012
    """The records of the dropped levels, by kind. One that has been lost has its public fields.

    `replaced_by` names the level that took its place, if one did.
    """

    def dropped_ids(self) -> set[str]:
        return ids_in(self.dropped)

    def dropped_by_id(self, kind: str) -> dict[str, Json]:
        return {str(row.get("id")): row for row in self.dropped.get(kind, ())}

    def public_dropped(self) -> dict[str, list[Json]]:
        return {
            kind: [{name: row.get(name) for name in PUBLIC_FIELDS} for row in rows]
            for kind, rows in self.dropped.items()
            if rows
        }

    def marks(self) -> list[str]:
        """A mark for each excluded source, and one for all the dropped levels."""
        whole = [str(x.get("id")) for rows in self.dropped.values() for x in rows if is_whole(x)]
        return [each.mark for each in self.excluded] + ([mark_of(whole)] if whole else [])

    def as_lines(self, folder: Path) -> Iterator[str]:
        """Spell the ledger with an item to a line, so that changes diff well."""

        def listed(items: Iterable[object]) -> str:
            return "[" + ",".join(f"\n  {compact(item)}" for item in items) + "\n ]"

        def stored(each: Excluded) -> Json:
            path = each.path and _path_from(folder, each.path)
            return each.changed(path=path).model_dump(exclude_defaults=True)

        dropped = ",".join(f'\n "{kind}": {listed(rows)}' for kind, rows in self.dropped.items())
        yield '{\n "config": ' + json.dumps(self.config, indent=1).replace("\n", "\n ")
        yield f',\n "edits": {listed(self.edits)}'
        yield f',\n "excluded": {listed(map(stored, self.excluded))}'
        yield f',\n "dropped": {{{dropped}\n }}\n}}\n'


class OpenPack(NamedTuple):
    """A pack with all that an edit needs to know of it."""

    pack: Pack
    ledger: Ledger
    history: Sequence[str]
    """The states that the pack is known to have had, of which the last is its present one."""
    path: Path
    is_unique: bool = False
    """Whether no build could make it again, since it was edited or is of another generator."""
    branches: Sequence[Pack] = ()
    """The two packs of which this one is the merge."""


def is_whole(dropped: Json) -> bool:
    return not dropped.keys() <= set(PUBLIC_FIELDS)


def read_ledger(folder: Path, manifest: Json, home: Path | None = None) -> Ledger | None:
    """Read a folder's ledger, if it has one. Its paths lead from `home`, or else from there."""
    if not (path := folder / LEDGER).exists():
        return None
    if isinstance(value := decode_or_fault(read_text(path), Where(str(path))), InputError):
        raise value
    ledger = Ledger.parse(value, Where(str(path)))
    implied = ledger_within(manifest, MANIFEST, None)
    is_own = sorted(ledger.marks()) == manifest.get("kept_out", [])
    if not is_own or ledger.dropped_ids() != implied.dropped_ids():
        cause = "this ledger keeps out other levels than the manifest says"
        raise InputError(cause, "restore the pack's own", path)
    return _located(ledger, home or folder)


def ledger_within(about: Json, file: str, folder: Path | None) -> Ledger:
    """The ledger that a manifest or an export implies. Up to revision 3, they held all of it."""

    def counts_some(field: str) -> bool:
        return isinstance(about.get(field), dict) and any(about[field].values())

    sources = about.get("exclude", [{}] if counts_some("excluded") else [])
    excluded = [
        {"mark": mark_of([compact(each)]), "path": each.get("path"), "reading": each}
        for each in (sources if isinstance(sources, list) and "kept_out" not in about else [])
        if isinstance(each, dict)
    ]
    dropped = about.get("dropped", {})
    ledger = {"config": about.get("config"), "excluded": excluded, "dropped": dropped}
    return _located(Ledger.parse(ledger, Where(file)), folder or Path())


def _located(ledger: Ledger, folder: Path) -> Ledger:
    """Turn paths from the pack's folder into absolute ones."""
    excluded = tuple(
        x.changed(path=x.path and os.path.normpath(folder.resolve() / x.path))
        for x in ledger.excluded
    )
    return ledger.changed(excluded=excluded)


def _path_from(folder: Path, path: str) -> str:
    is_on_same_drive = Path(path).drive == folder.resolve().drive
    return Path(os.path.relpath(path, folder.resolve()) if is_on_same_drive else path).as_posix()
