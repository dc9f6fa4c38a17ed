"""Judging a level of either kind."""

from pipeline.auditing.lots import judge_lot
from pipeline.auditing.tetravex import judge_set
from pipeline.auditing.verdict import Method, Verdict
from pipeline.formats import records
from pipeline.formats.entries import Broken, Entry, LotEntry, ReadOptions, Where, guarded
from pipeline.puzzle import Row


def judge(entry: Entry, method: Method) -> Verdict:
    if isinstance(entry, Broken):
        return Verdict(entry.where, faults=[(entry.status, entry.cause)])
    return judge_lot(entry, method) if isinstance(entry, LotEntry) else judge_set(entry, method)


def check_row(kind: str, row: Row, bands: records.Bands) -> str:
    """All that the referee finds wrong with a catalogue row: nothing, if it is sound."""
    entry = guarded(Where(kind), records.read_row, row, ReadOptions(), bands)
    return "; ".join(message for _, message in judge(entry, Method("referee")).faults)
