"""A pack's levels for an audit, with whatever is wrong with the pack as a whole."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pipeline.config import Config, load_config
from pipeline.contract.entry import Broken, Deferred, Item
from pipeline.contract.record import Fault
from pipeline.core.errors import InputError, Where
from pipeline.core.fingerprint import ListsDigest, canonical, digest
from pipeline.core.opening import open_source
from pipeline.core.text import read_text
from pipeline.pack.decode import Stored, decode
from pipeline.pack.ledger import LEDGER, ledger_within, read_ledger
from pipeline.pack.model import LEVELS, MANIFEST, SCHEMA
from pipeline.pack.rows import Head, Row, entry_of

DROPPED = "dropped"
"""The status of a level that its pack lists as thrown out. It passes, like `ok`."""
_FIRST_SCHEMA_DIGEST = "537887b73ecb2be52a9bda491d53ad1c6aed1882f2b250fe7e21e9db6cc13892"
"""The digest of the first release's schema, which its manifests do not record."""


def items_of(stored: Stored, for_audit: bool) -> Iterator[Item]:
    """Yield the levels, and then whatever in a catalogue's other files contradicts them.

    Only an audit checks the order of the rows, and lists the dropped levels.
    """
    order, live, has_rows = _RowOrder(), {}, False
    dropped_ids = ledger_within(stored.about, stored.name, stored.folder).dropped_ids()
    files = _FolderCheck(stored, stored.folder) if stored.folder else None
    for row in stored.rows():
        has_rows = True
        faults = order.faults_of(row) if for_audit and not stored.is_reordered else []
        yield Deferred(row.where, entry_of, (row.fields, row.head, *faults))
        if row.where.name in dropped_ids:
            live[row.where.name] = row.where
        if files:
            files.observe(row)
    if not has_rows:
        raise InputError("no level was found", "give a file that has some", stored.name)
    file = str(stored.folder / MANIFEST) if stored.folder else stored.name
    for name in sorted(dropped_ids) if for_audit else ():
        where, cause = Where(file, name=name), "it is listed as dropped, but is still live at"
        if name in live:
            yield Broken(where, InputError(f"{cause} {live[name]}"), "wrong_dropped")
        else:
            yield Broken(where, InputError(), DROPPED)
    if files:
        yield from files.findings()


class _RowOrder:
    """Checks that rows come in order of tier and number. Numbers may have gaps."""

    def __init__(self) -> None:
        self._head: Head | None = None
        self._seen: set[tuple[str, str, int]] = set()

    def faults_of(self, row: Row) -> list[Fault]:
        if not (row.head and row.head.bands and isinstance(row.fields, dict)):
            return []
        if row.head is not self._head:
            self._head, self._previous = row.head, ((0, 0), "")
            self._ranks = {tier: rank for rank, tier in enumerate(row.head.bands)}
        tier, number = str(row.fields.get("tier")), row.fields.get("number")
        if tier not in self._ranks or type(number) is not int:
            return []
        if (row.head.puzzle.kind, tier, number) in self._seen:
            return []  # The audit will name the level that had this place first.
        self._seen.add((row.head.puzzle.kind, tier, number))
        order, place = (self._ranks[tier], number), f"{tier}:{number}"
        (previous_order, previous), self._previous = self._previous, (order, place)
        cause = f"{place} comes after {previous}; export the levels again to sort them"
        return [Fault("wrong_order", cause)] if order < previous_order else []


class _FolderCheck:
    """Compares a catalogue's Parquet rows, as they pass, with its other files."""

    def __init__(self, stored: Stored, folder: Path) -> None:
        self._stored, self._folder, self._manifest = stored, folder, stored.about
        self._digest = ListsDigest(self._manifest["counts"])
        self._held = Counter[tuple[str, str]]()
        self._included: set[str] = set()
        self._unlike_config: dict[str, list[str]] = {kind: [] for kind in self._manifest["counts"]}
        # levels.json is read now, before the audit itself has come to need much memory.
        exported = self._exported()
        self._exported_digest = _digest_of(exported)
        self._export_causes = list(self._export_mismatches(exported))
        self._config: Config | InputError
        try:
            self._config = load_config(self._manifest.get("config") or {"no config": True})
        except InputError as error:
            self._config = error

    def observe(self, row: Row) -> None:
        assert row.head
        kind, tier = row.head.puzzle.kind, str(row.fields.get("tier"))
        self._digest.add(kind, canonical(row.fields))
        self._held[kind, tier] += 1
        if row.fields.get("included"):
            self._included.add(kind)
        elif isinstance(self._config, Config) and (generator := self._config.generators.get(kind)):
            with suppress(InputError, StopIteration):  # The level's own verdict names such a fault.
                own = next(each for each in generator.tiers if each.name == tier)
                if not generator.could_make(row.head.puzzle.record.parse(row.fields), own):
                    self._unlike_config[kind].append(row.where.name)

    def findings(self) -> Iterator[Item]:
        rows_digest, causes = self._digest.finish(), {LEVELS: self._export_causes}
        if self._exported_digest != rows_digest:
            causes[LEVELS].insert(0, "its levels differ from the Parquet rows")
            # An edited level is audited as well, so that the report says what is wrong with it.
            known = {digest(row.fields) for row in self._stored.rows()}
            for where, fields, _ in self._exported().rows():
                if digest(fields) not in known:
                    yield Deferred(where, entry_of, (fields, None))
        causes[MANIFEST] = list(self._manifest_mismatches(rows_digest))
        causes[LEDGER] = list(self._ledger_mismatches())
        causes[SCHEMA] = list(self._schema_mismatches())
        for name in (MANIFEST, LEVELS, SCHEMA, LEDGER):
            for cause in causes[name]:
                error = InputError(cause, "restore the folder, or build it again")
                yield Broken(Where(str(self._folder / name)), error, "wrong_digest")

    def _exported(self) -> Stored:
        path = str(self._folder / LEVELS)
        return decode(open_source(path)) or Stored(path, lambda: iter(()))

    def _manifest_mismatches(self, rows_digest: str) -> Iterator[str]:
        manifest, config, heads = self._manifest, self._config, self._stored.heads
        if rows_digest != manifest.get("digest"):
            yield "the Parquet rows do not have this digest"
        if manifest.get("revision", 1) != min((head.revision for head in heads), default=1):
            yield "its revision is not that of the Parquet files"
        if isinstance(config, InputError):
            yield f"its config is damaged ({config.cause})"
            return
        if manifest.get("seed") != config.seed:
            yield "its seed is not that of its config"
        for head in heads:
            yield from self._section_mismatches(head, config)

    def _section_mismatches(self, head: Head, config: Config) -> Iterator[str]:
        kind = head.puzzle.kind
        count = self._manifest["counts"][kind]
        rows = sum(held for (own, _), held in self._held.items() if own == kind)
        if count != rows or type(count) is not int:
            yield f"it counts {count} {kind}, and {kind}.parquet has {rows}"
        tiers = config.generators[kind].tiers if kind in config.generators else ()
        if (head.bands or {}) != {tier.name: tier.band for tier in tiers}:
            yield f"the tiers of its config are not those of {kind}.parquet"
        has_more = self._stated("extended", kind) or self._stated("dropped", kind)
        has_more = has_more or kind in self._included
        for tier in tiers:
            held = self._held[kind, tier.name]
            is_short = held < tier.count and not self._stated("short", kind)
            if is_short or (held > tier.count and not has_more):
                yield f"{kind}.tiers.{tier.name} has {held} levels, not {tier.count}"
        # Levels kept from another config may differ from this one, but the manifest counts those.
        # A manifest of revision 1 or 2 counts only how many levels were kept in all.
        field = "unlike_config" if "unlike_config" in self._manifest else "extended"
        unlike, excused = self._unlike_config[kind], self._stated(field, kind)
        if len(unlike) > (excused if isinstance(excused, int) else 0):
            some = f"{len(unlike):,} of the {kind}, such as {unlike[0]}"
            yield f"its config could not have made {some}"

    def _stated(self, field: str, kind: str) -> Any:
        by_kind = self._manifest.get(field)
        return by_kind.get(kind) if isinstance(by_kind, dict) else None

    def _export_mismatches(self, exported: Stored) -> Iterator[str]:
        def tiers(stored: Stored) -> list[object]:
            return [list((head.bands or {}).items()) for head in stored.heads]

        if tiers(exported) != tiers(self._stored):
            yield "its tiers differ from those of the Parquet files"
        for field in ("format", "version", "revision", "dropped", "kept_out", "theme"):
            if exported.about.get(field) != self._manifest.get(field):
                yield f"its {field} differs from the manifest's"

    def _ledger_mismatches(self) -> Iterator[str]:
        """A copy for players may lack the ledger, but one that is there must be this pack's."""
        try:
            read_ledger(self._folder, self._manifest)
        except InputError as error:
            yield error.cause

    def _schema_mismatches(self) -> Iterator[str]:
        published = self._manifest.get("schema_digest", _FIRST_SCHEMA_DIGEST)
        with suppress(InputError, ValueError, RecursionError):
            if digest(json.loads(read_text(self._folder / SCHEMA))) == published:
                return
        yield "this is missing, or is not the schema that the catalogue was published with"


def _digest_of(exported: Stored) -> str:
    rows_digest = ListsDigest(head.puzzle.kind for head in exported.heads)
    for _, fields, head in exported.rows():
        rows_digest.add(head.puzzle.kind if head else "", canonical(fields))
    return rows_digest.finish()
