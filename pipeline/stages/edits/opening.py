"""Opening a pack, whether the user names its folder, one of its files, an export, or --out.

The published files say whether a pack was edited and what it keeps out. The ledger adds the detail.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pipeline.contract.record import Json
from pipeline.core.errors import InputError
from pipeline.core.parquet import read_rows
from pipeline.core.version import VERSION
from pipeline.pack.decode import is_unmerged, read_manifest
from pipeline.pack.ledger import LEDGER, Excluded, Ledger, OpenPack, ledger_within, read_ledger
from pipeline.pack.model import MANIFEST, Pack
from pipeline.pack.publish import folder_of
from pipeline.pack.read import load
from pipeline.sources import open_stored
from pipeline.stages.edits.merging import merged

log = logging.getLogger(__name__)


def folder_to_edit(pack: Path) -> Path:
    if not (folder := folder_of(pack)):
        fix = "name a pack's folder. To make one of an export, use `levelsmith build --extend`"
        raise InputError("this is no catalogue", fix, pack)
    return folder


def open_for_edit(path: Path, force: bool, replaced: OpenPack | None = None) -> OpenPack:
    """An export of the pack that is to be `replaced` borrows that pack's ledger."""
    folder = folder_of(path)
    if folder and is_unmerged(folder):
        return merged(folder)
    pack = load(stored := open_stored(path))
    if folder:
        return _with_ledger(pack, folder, force)
    ledger = ledger_within(stored.about, str(path), None)
    is_its_export = replaced and not replaced.pack.places().keys().isdisjoint(pack.places())
    if replaced and is_its_export and set(pack.kept_out) <= set(replaced.ledger.marks()):
        ledger = replaced.ledger
    return OpenPack(pack, _explaining(ledger, pack.kept_out), [pack.state()], path)


def open_replaced(out: Path, is_edit: bool) -> OpenPack | None:
    """Open the catalogue that a build would replace."""
    if not (out / MANIFEST).exists():
        return None
    if is_edit or is_unmerged(out):
        return open_for_edit(out, force=False)
    # The levels of a pack that can be built again cannot be lost, and may be too many to read.
    unread, is_hand_made = _with_ledger(Pack({}), out, force=False), False
    with suppress(InputError):
        firsts = (row for path in out.glob("*.parquet") for row in islice(read_rows(path), 1))
        is_hand_made = any("included" in row for row in firsts)
    return open_for_edit(out, force=False) if unread.is_unique or is_hand_made else unread


def _with_ledger(pack: Pack, folder: Path, force: bool) -> OpenPack:
    manifest = read_manifest(folder)
    ledger = implied = ledger_within(manifest, str(folder / MANIFEST), folder)
    try:
        ledger = read_ledger(folder, manifest) or implied
    except InputError as error:
        if not force:
            fix = "restore the pack's own, or give --force to go on without it"
            raise InputError(error.cause, fix, folder / LEDGER) from None
        log.warning("%s: %s, so it is left aside", folder / LEDGER, error.cause)
    ledger = _explaining(ledger.changed(config=implied.config), manifest.get("kept_out", ()))
    # A ledger that does not end with these very levels is older or newer than they are.
    history = ledger.edits if ledger.edits[-1:] == (pack.state(),) else [pack.state()]
    is_unique = _is_edited(manifest) or manifest.get("generator") != VERSION
    return OpenPack(pack, ledger, history, folder, is_unique)


def _is_edited(manifest: Json) -> bool:
    kept = manifest.get("extended")
    return bool(manifest.get("dropped") or (isinstance(kept, dict) and any(kept.values())))


def _explaining(ledger: Ledger, marks: Iterable[str]) -> Ledger:
    """A mark that the ledger does not explain stands for levels that an edit must be given."""
    unknown = (Excluded(mark=mark) for mark in marks if mark not in ledger.marks())
    return ledger.changed(excluded=(*ledger.excluded, *unknown))
