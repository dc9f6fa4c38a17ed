"""One search: a plain loop in one worker, which knows nothing of any other search under way."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import LOOK_ALIKE, TWIN, Quota, TaskResult, Variety
from pipeline.contract.packed import PackedRecord
from pipeline.core.rng import Rng
from pipeline.stages.climb.pool import Pool
from pipeline.stages.climb.shortlist import Shortlist
from pipeline.stages.climb.taken import Group, Taken
from pipeline.stages.job import AnyGenerator

log = logging.getLogger(__name__)

DRAFTS_COMPARED = 4
"""Compare this many drafts, and finish the one with the fewest twins."""
TWIN_PENALTY = 8
"""The grades that a draft loses as a start, if it is a taken level's twin.

It loses as many if it has the only grade wanted, since its neighbours of that grade are its twins.
"""
FRESH_DRAFTS, MOST_FRUITLESS_STARTS, MOST_FRUITLESS_CLIMBS = 50, 20, 200
DRAFTS_HANDED_ON, MOST_SPARES = 32, 64


class Errand(NamedTuple):
    """A search's part of one want."""

    quota: Quota
    levels: int
    steps: int
    takes_twins: bool


class Search(NamedTuple):
    generator: AnyGenerator
    frame: Frame
    variety: Variety
    seeks_hardest: bool
    errands: Sequence[Errand]
    starts: Sequence[Draft]
    taken: Sequence[tuple[Group, Draft]]
    grades_held: Counter[int]
    twin_steps: int
    """The steps that it may spend on avoiding twins, once it could do its errand by taking them."""
    rng_name: str


@dataclass
class Report:
    """How an errand went."""

    levels: list[PackedRecord] = field(default_factory=list)
    steps: int = 0
    twin_steps: int = 0
    refused: Counter[str] = field(default_factory=Counter)
    nearest: Draft | None = None
    is_exhausted: bool = False
    """Whether climbs have ceased to find any new draft."""


class Found(NamedTuple):
    reports: list[Report]
    spares: list[PackedRecord]
    drafts: list[Draft]
    """The drafts from which a later search should go on."""
    drafts_met: int


def run_search(search: Search) -> Found:
    climber = _Climber(search)
    reports = [climber.run(errand) for errand in search.errands]
    log.debug("found %s levels", [len(report.levels) for report in reports])
    return Found(reports, climber.spares[-MOST_SPARES:], climber.handed_on, len(climber.pool))


def distance(quota: Quota, draft: Draft) -> tuple[int, int, int]:
    """A sort key for how far a draft is from serving a quota."""
    grades = quota.gap(draft.grade) + quota.constraints.misfit(draft)
    return grades, max(0, quota.min_effort - draft.effort), -draft.grade * bool(grades)


class _Climber:
    def __init__(self, search: Search) -> None:
        self._search, self._generator, self._variety = search, search.generator, search.variety
        self._rng, self._grades_held = Rng(search.rng_name), search.grades_held.copy()
        self._taken, self._twin_steps = Taken(search.generator, search.taken), search.twin_steps
        self.pool = Pool(search.generator.new_index(), search.errands[0].quota.constraints)
        self.pool.add(search.starts)
        self.spares: list[PackedRecord] = []
        self.handed_on: list[Draft] = []

    def run(self, errand: Errand) -> Report:
        """Finish each draft that would serve, and climb whenever there is none."""
        self._begin(errand)
        report, hardest, fruitless = self._report, self._search.seeks_hardest, 0
        while hardest or self._missing():
            known, could_settle = len(self.pool), self._could_settle()
            if draft := self._to_finish():
                result = self._generator.finish(draft, errand.quota, self._rng)
            elif report.steps >= errand.steps or (could_settle and self._twin_steps <= 0):
                break
            elif start := self.pool.to_climb(self._aim, self._penalty):
                result = self._generator.climb(start, self._aim, self._rng, self._crowding)
            else:
                result = self._start_afresh()
            self._take_in(result)
            report.twin_steps += result.steps * could_settle
            self._twin_steps -= result.steps * could_settle
            fruitless = 0 if draft or len(self.pool) > known else fruitless + 1
            if fruitless >= (MOST_FRUITLESS_CLIMBS if self.pool else MOST_FRUITLESS_STARTS):
                report.is_exhausted = True
                break
        return self._end()

    def _begin(self, errand: Errand) -> None:
        quota, variety, hardest = errand.quota, self._variety, self._search.seeks_hardest
        self._errand, self._report = errand, Report()
        self._aim = replace(quota, low=quota.high) if hardest else quota
        self._avoids_twins = variety.twins != "allow" and not errand.takes_twins
        new_index = self._generator.new_index
        self._shortlist = Shortlist(new_index(variety.min_distance), self._avoids_twins, hardest)
        self._passed_over, self._twin_drafts = new_index(variety.min_distance), list[Draft]()
        self._note_nearest(self.pool.nearest(self._aim, 1))
        spares, self.spares = self.spares, []
        for level in spares:
            self._offer(level)

    def _end(self) -> Report:
        report = self._report
        report.levels = self._shortlist.best_first()[: self._errand.levels]
        chosen = {level.id for level in report.levels}
        self.spares += [level for level in self._shortlist.levels if level.id not in chosen]
        for level in report.levels:
            self._taken.add(Group(self._variety), level.draft)
            self._grades_held[level.draft.grade] += 1
        self.handed_on += [*self.pool.nearest(self._aim, DRAFTS_HANDED_ON), *self._twin_drafts]
        return report

    def _missing(self) -> int:
        return max(0, self._errand.levels - len(self._shortlist.chosen))

    def _could_settle(self) -> bool:
        """Whether the errand could be done now by taking twins."""
        may_take_twins = self._variety.twins == "avoid" and not self._search.seeks_hardest
        return may_take_twins and len(self._twin_drafts) >= self._missing()

    def _wants_new_grade(self) -> bool:
        quota = self._errand.quota
        return quota.distinct and len(self._grades_held | self._shortlist.grades) < quota.count

    def _to_finish(self) -> Draft | None:
        """Pick a draft that meets the quota, from the grade that the tier has least of."""
        quota, held = self._errand.quota, self._grades_held + self._shortlist.grades
        grades = [x for x, waiting in self.pool.unfinished.items() if waiting and not quota.gap(x)]
        if self._search.seeks_hardest:
            best = [] if self._missing() else self._shortlist.best_first()[: self._errand.levels]
            grades = sorted(x for x in grades if not best or x > best[-1].draft.grade)[::-1]
        else:
            grades = [x for x in grades if not (held[x] and self._wants_new_grade())]
            grades.sort(key=lambda grade: (held[grade], grade))
        for waiting in map(self.pool.unfinished.__getitem__, grades):
            compared: list[tuple[int, Draft]] = []
            while waiting and len(compared) < DRAFTS_COMPARED and (not compared or compared[-1][0]):
                if quota.admits(draft := waiting.popleft()) and not self._rules_out(draft):
                    compared.append((self._count_twins(draft), draft))
            if compared:
                best_draft, *others = (draft for _, draft in sorted(compared))
                waiting += others
                return best_draft
        return None

    def _rules_out(self, draft: Draft) -> bool:
        """Whether a draft is not worth finishing. The reason is counted."""
        reason = self._errand.quota.constraints.rules_out(draft) or self._clash(draft)
        if not reason and self._shortlist.look_alikes(draft):
            reason = LOOK_ALIKE
        if not reason and self._avoids_twins and self._shortlist.chosen_twins(draft) > 1:
            reason = TWIN
        self._count_refusal(reason, draft)
        return bool(reason)

    def _clash(self, draft: Draft) -> str | None:
        return self._taken.clash(draft, self._variety, self._errand.takes_twins)

    def _count_refusal(self, reason: str | None, draft: Draft) -> None:
        """Twins that are no look-alikes of one another are kept, in case they must be taken."""
        if reason:
            self._report.refused[reason] += 1
        is_needed = reason == TWIN and len(self._twin_drafts) < self._errand.levels
        if is_needed and not (
            self._passed_over.look_alikes(draft) or self._taken.clash(draft, self._variety)
        ):
            self._passed_over.add(draft)
            self._twin_drafts.append(draft)

    def _count_twins(self, draft: Draft) -> int:
        if self._variety.twins == "allow":
            return 0
        taken = sum(len(each.twins(draft)) for each in self._taken.avoided_by(self._variety))
        return taken + self._shortlist.chosen_twins(draft)

    def _crowding(self, draft: Draft) -> int:
        if not self._avoids_twins or self._search.seeks_hardest:
            return 0
        indexes = [*self._taken.avoided_by(self._variety), self._shortlist.index]
        return max(each.crowding(draft) for each in indexes)

    def _penalty(self, draft: Draft) -> int:
        if not self._avoids_twins or self._search.seeks_hardest:
            return 0
        if self._generator.heeds_crowding(self._search.frame):
            return self._crowding(draft)
        has_only_grade = self._aim.low == draft.grade == self._aim.high
        return TWIN_PENALTY * (has_only_grade + bool(self._count_twins(draft)))

    def _start_afresh(self) -> TaskResult:
        generator, frame = self._generator, self._search.frame
        placed = (generator.random_draft(frame, self._rng) for _ in range(FRESH_DRAFTS))
        graded = TaskResult.total(map(generator.grade, placed))
        return TaskResult(graded.drafts, steps=graded.steps)

    def _take_in(self, result: TaskResult) -> None:
        self._report.steps += result.steps
        self._report.refused.update(result.dropped)
        self.pool.add(result.drafts)
        self._note_nearest(result.drafts)
        for record in result.records:
            level = PackedRecord.of(record, self._generator.draft_of(record))
            if reason := self._errand.quota.constraints.refusal(record):
                self._count_refusal(reason, level.draft)
            if reason or not self._offer(level):
                self.pool.add([level.draft], is_finished=True)

    def _offer(self, level: PackedRecord) -> bool:
        """Put a finished level on the shortlist, or else among the spares."""
        draft, wants_new_grade = level.draft, self._wants_new_grade()
        fits = self._errand.quota.admits(draft) and not (
            wants_new_grade and self._grades_held[draft.grade]
        )
        if fits and (reason := self._clash(draft)):
            self._count_refusal(reason, draft)
        elif fits and all(level.id != other.id for other in self._shortlist.look_alikes(draft)):
            self._shortlist.add(level, wants_new_grade)
            if self._avoids_twins and len(self._shortlist.levels) - 1 not in self._shortlist.chosen:
                self._count_refusal(TWIN, draft)
            return True
        self.spares.append(level)
        return False

    def _note_nearest(self, drafts: Sequence[Draft]) -> None:
        known = [self._report.nearest] if self._report.nearest else []
        if not known or any(distance(self._aim, known[0])):
            self._report.nearest = min(
                [*known, *drafts], key=lambda x: distance(self._aim, x), default=None
            )
