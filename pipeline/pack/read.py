"""Opening a pack whole. Unlike an audit, this stops at the first level that is malformed."""

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Record
from pipeline.core import parquet
from pipeline.core.errors import InputError
from pipeline.core.fingerprint import ListsDigest, canonical
from pipeline.core.text import check_letters, quoted
from pipeline.core.values import Band
from pipeline.core.version import REVISION
from pipeline.pack.decode import Stored
from pipeline.pack.ledger import ledger_within
from pipeline.pack.model import Pack, Section, joined, part_of
from pipeline.pack.rows import Head, record_of
from pipeline.puzzles import kinds, puzzle_of

_ROWS_PER_PART = 512


def load(stored: Stored) -> Pack:
    held = stored.about["counts"] if stored.folder else kinds()
    gathered = {kind: _Gathered(puzzle_of(kind)) for kind in held}
    for head in stored.heads:
        gathered[head.puzzle.kind].bands = dict(head.bands or {})
    digest = ListsDigest(held)
    kept_out = {mark for head in stored.heads for mark in head.kept_out}
    for row in stored.rows():
        record, head = record_of(row)
        kept_out.update(head.kept_out)
        if head.bands is not None and record.tier not in head.bands:
            raise InputError(f"the file lists no tier {quoted(record.tier)}", "add it", row.where)
        if stored.folder:  # Its rows must be exactly as published, so one text serves twice.
            digest.add(head.puzzle.kind, text := canonical(row.fields))
        else:
            text = record.as_text()
        check_letters(record.tier, row.where)
        gathered[head.puzzle.kind].add(record, text, head)
    if stored.folder and digest.finish() != stored.about.get("digest"):
        cause = "the rows do not have the manifest's digest"
        raise InputError(cause, f"run `levelsmith audit {stored.name}`", stored.name)
    sections = {kind: each.section() for kind, each in gathered.items()}
    if not stored.is_reordered:
        sections = {kind: each.in_order() for kind, each in sections.items()}
    theme = stored.heads[0].theme if stored.heads else None
    implied = ledger_within(stored.about, stored.name, stored.folder)
    published = implied.public_dropped(), sorted(kept_out or implied.marks()), stored.is_reordered
    if not (pack := Pack(sections, stored.about if stored.folder else {}, theme, *published)):
        raise InputError("there are no levels in it", "give a catalogue or an export", stored.name)
    return pack


class _Gathered:
    """One puzzle's records, which go into Arrow a few at a time."""

    def __init__(self, puzzle: AnyPuzzle) -> None:
        self.puzzle, self.revision = puzzle, REVISION
        self.bands: dict[str, Band] = {}
        self._parts: list[parquet.Table] = []
        self._texts: list[str] = []

    def add(self, record: Record, text: str, head: Head) -> None:
        self.revision = min(self.revision, head.revision)
        tier, grade = record.tier, record.tier_grade
        # A tier whose band the file does not give has a standard one, or else that of its levels.
        low, high = self.bands.get(tier, (grade, grade))
        stated = (head.bands or self.puzzle.standard_bands).get(tier)
        self.bands[tier] = stated or Band(min(low, grade), max(high, grade))
        self._texts.append(text)
        if len(self._texts) == _ROWS_PER_PART:
            self._parts.append(part_of(self.puzzle, self._texts))
            self._texts = []

    def section(self) -> Section:
        table = joined(self.puzzle, [*self._parts, part_of(self.puzzle, self._texts)])
        return Section(self.puzzle, table, self.bands, revision=self.revision)
