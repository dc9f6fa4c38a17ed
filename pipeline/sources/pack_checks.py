"""What an audit checks of a pack besides its live levels: their order, and its dropped levels."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.contract.entry import Broken, Entry, ReadOptions, entry_or_broken
from pipeline.contract.record import Fault, line_of
from pipeline.core.errors import Where
from pipeline.importing.rows import Context, name_of, read_row
from pipeline.pack.read import dropped_rows
from pipeline.pack.write.sections import Bands, Document


class RowOrder:
    """Checks that one list's rows come in order of tier and number. Numbers may have gaps."""

    def __init__(self, bands: Bands) -> None:
        self._tiers = list(bands)
        self._previous = 0, 0
        self._seen: set[tuple[int, int]] = set()

    def checked(self, entry: Entry) -> Entry:
        """Return the list's next level, with a fault if it belongs before the previous one."""
        claims = entry.claims
        if not ("tier" in claims and "number" in claims and claims.tier in self._tiers):
            return entry
        place = self._tiers.index(claims.tier), claims.number
        if place in self._seen:  # The audit will name the level that had this place first.
            return entry
        self._seen.add(place)
        previous, self._previous = self._previous, place
        if place > previous:
            return entry
        cause = (
            f"{claims.tier}:{claims.number} comes after {self._tiers[previous[0]]}:{previous[1]}"
        )
        return _with_fault(entry, "wrong_order", f"{cause}; export the levels again to sort them")


def dropped_entries(
    document: Document, file: str, options: ReadOptions
) -> Iterator[Entry | Broken]:
    """Yield a pack's dropped levels, so that their claims are checked too.

    A dropped level may be older than all of the live ones, and its tier may have changed since. So
    it is read as of the first revision, and has no band.
    """
    for rows, puzzle, _, _ in document.lists:
        if puzzle is None or not (dropped := dropped_rows(document, puzzle.kind, file)):
            continue
        live = {str(row.get("id")): where for where, row in rows if isinstance(row, dict)}
        for row in dropped:
            where = Where(file, line_of(row), f"dropped {name_of(row)}".strip())
            entry = entry_or_broken(where, read_row, row, options, Context(puzzle, revision=1))
            if isinstance(entry, Entry):
                entry = replace(entry, band=None, is_dropped=True)
                if "id" in entry.claims and entry.claims.id in live:
                    cause = f"it is listed as dropped, but is still live at {live[entry.claims.id]}"
                    entry = _with_fault(entry, "wrong_dropped", cause)
            yield entry


def _with_fault(entry: Entry, status: str, message: str) -> Entry:
    return replace(entry, faults=(*entry.faults, Fault(status, message)))
