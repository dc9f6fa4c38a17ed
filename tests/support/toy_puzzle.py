"""A third puzzle, whole, to show that one needs no edit in pipeline/.

A level is a row of digits. A move swaps two neighbours, and the row is solved once it is sorted.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.drawing import CARD_WIDTH, INK, add_label
from pipeline.contract.entry import Entry
from pipeline.contract.generator import UNPLACED, Generator, LevelIndex, Quota, TaskResult, Tier
from pipeline.contract.puzzle import Judging, Making, Output, Puzzle, Reading
from pipeline.contract.record import Count, Index, Record, TierRecord
from pipeline.contract.stats import Figures
from pipeline.contract.tiers import tier_tables
from pipeline.contract.verdict import Verdict
from pipeline.core.errors import InputError
from pipeline.core.values import Band, Size

CONFIG = "[swaps]\nlength = 6\ntiers.short = { count = 3, min_par = 2, max_par = 4 }\n"
CONFIG += "tiers.long = { count = 2, min_par = 14, max_par = 15 }\n"


class Row(NamedTuple):
    digits: str

    @property
    def size(self):
        return Size(len(self.digits), 1)


class SwapRecord(Record):
    digits: str
    par: Index

    @property
    def level(self):
        return Row(self.digits)

    @property
    def tier_grade(self):
        return self.par


class SwapTier(TierRecord):
    min_par: Count
    max_par: Count

    @property
    def band(self):
        return Band(self.min_par, self.max_par)

    @classmethod
    def of(cls, name, band):
        return cls(name=name, min_par=band.low, max_par=band.high)


class Seen(LevelIndex):
    def __init__(self):
        self.boards = []

    def add(self, draft):
        self.boards.append(draft.board)

    def look_alikes(self, draft, min_distance=None):
        return [at for at, board in enumerate(self.boards) if board == draft.board]


class SwapGenerator(Generator):
    def random_draft(self, frame, rng):
        size = frame.size
        return Draft("".join(map(str, rng.shuffled(range(size.width)))), size)

    def grade(self, draft):
        par = sum(first > second for first, second in combinations(draft.board, 2))
        return TaskResult([draft._replace(grade=par)], steps=1)

    def climb(self, start, order, rng):
        """Swap two neighbours at a time, for as long as that brings the row nearer to the quota."""
        (best,) = self.grade(start).drafts
        while order.quota.gap(best.grade):
            row = best.board
            rows = (row[:at] + row[at + 1] + row[at] + row[at + 2 :] for at in range(len(row) - 1))
            graded = [self.grade(Draft(each, start.size)).drafts[0] for each in rng.shuffled(rows)]
            best = min(graded, key=order.quota.distance)
        return TaskResult([self.draft_of(self.record_of(best))], steps=10)

    def record_of(self, finished):
        name = f"swap-{finished.board:0>12}"
        return SwapRecord(**UNPLACED, id=name, digits=finished.board, par=finished.grade)

    def draft_of(self, record):
        return Draft(record.digits, record.level.size, record.par, id=record.id)

    def draft_like(self, entry):
        return Draft(entry.level.digits, entry.level.size)

    def new_index(self, min_distance=1):
        return Seen()

    def describe(self, quota):
        return f"rows of par {Band(quota.low, quota.high)}"


def configure(table):
    size, tiers = Size(table.allow("length", "tiers").number("length", 2, 10), 1), []
    for name, tier in tier_tables(table, {}):
        count, low, high = (tier.number(key, 1, 99) for key in ("count", "min_par", "max_par"))
        tiers.append(Tier(name, count, Band(low, high), (Quota(size, low, high, count),)))
    return SwapGenerator(tiers=tuple(tiers), placements=10, max_steps=10_000)


class SwapEntry(Entry):
    kind = "swaps"


def read_published(where, values):
    if not (isinstance(values["digits"], str) and values["digits"].isdigit()):
        raise InputError("digits are no digits", "write a row such as 2013")
    return SwapEntry(where=where, level=Row(values["digits"]), claims=SwapRecord.from_claims())


def fields_of(entry):
    return {"digits": entry.level.digits}


@dataclass
class SwapVerdict(Verdict):
    kind = "swaps"
    par: int = 0

    def finding(self):
        return f"par {self.par}"


def judge(entry, solver_options):
    """By really sorting the row, where the generator counts pairs."""
    row, claims = list(entry.level.digits), entry.claims
    verdict = SwapVerdict(
        entry.where, id=f"swap-{entry.level.digits:0>12}", identity=entry.level.digits
    )
    for end in range(len(row) - 1, 0, -1):
        for at in range(end):
            if row[at] > row[at + 1]:
                row[at], row[at + 1] = row[at + 1], row[at]
                verdict.par += 1
    for field in ("par", "id"):
        if field in claims and getattr(claims, field) != getattr(verdict, field):
            verdict.fault(f"wrong_{field}", f"{field} is {getattr(verdict, field)}")
    if entry.band and not entry.band.holds(verdict.par):
        verdict.fault("wrong_tier", f"par is {verdict.par}")
    return verdict


class SwapPicture(NamedTuple):
    digits: str
    rating: str = ""

    def as_text(self, colour):
        return [" ".join(self.digits)]

    answer = ""
    worksheet = None

    def as_svg(self, parent, images, solved):
        add_label(parent, self.digits, CARD_WIDTH / 2, 20, 30, INK)
        return 40


def draw_record(record, solved):
    return SwapPicture(record.digits, f"par {record.par}")


def draw_entry(entry, verdict, theme):
    return SwapPicture(entry.level.digits)


def stats(levels):
    top = max(level.fact("par") for level in levels)
    return Figures({"max_par": top}, [("Swaps", f"par up to {top}")])


PUZZLE = Puzzle(
    kind="swaps",
    plural="rows",
    id_prefix="swap-",
    record=SwapRecord,
    tier=SwapTier,
    standard_bands={},
    making=Making(configure=configure),
    reading=Reading(level_fields=("digits",), read_published=read_published, fields_of=fields_of),
    judging=Judging(judge=judge),
    output=Output(draw_record=draw_record, draw_entry=draw_entry, stats=stats),
)
