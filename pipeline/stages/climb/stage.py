"""Cut what the tiers lack into rounds of independent searches, and merge what those find.

Searches are cut by the size of the work, and merged in the order in which they were cut. So the
levels never depend on how many workers there are, or on which was quickest.
"""

import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pipeline.contract.draft import Draft, Frame
from pipeline.contract.generator import TWIN, Quota, Tier, Variety
from pipeline.contract.packed import PackedRecord
from pipeline.contract.tiers import hardest_tiers_first
from pipeline.core.progress import progress_bar
from pipeline.core.rng import Rng
from pipeline.stages.climb.cutting import cut
from pipeline.stages.climb.search import Errand, Found, Report, Search, distance, run_search
from pipeline.stages.climb.shortage import diagnose, is_impossible, report_shortages
from pipeline.stages.climb.taken import Group, Taken
from pipeline.stages.climb.wants import Want, wants_of
from pipeline.stages.job import Job, Result, Tally
from pipeline.workers import Task

log = logging.getLogger(__name__)

PROGRESS_LOG_SECONDS = 5
"""Without a progress bar, a long search logs its progress this often."""
TWIN_STEPS_PER_LEVEL = 500
"""Each missing level adds this many steps to the credit for avoiding twins."""
MOST_STARTS, MOST_OVERSUPPLY = 600, 8
MOST_TAKEN_TOLD = 250_000
"""In bulk, telling every search of every taken level would cost more than the few repeats do.

So past this many in a round, searches start afresh and are told nothing. The merge checks them.
"""


class _Started(NamedTuple):
    frame: Frame
    wants: list[Want]
    wait: Task[Found]


def climb(job: Job, swept: Result) -> Result:
    tiers = hardest_tiers_first(job.generator.tiers)
    with progress_bar(job.title, "levels", sum(tier.count for tier in tiers)) as bar:
        shared = _Shared(job, swept.drafts, bar)
        fillers = [_Filler(shared, tier) for tier in tiers]
        # A tier of the hardest levels has the first choice, since it does not know what it needs.
        for is_hardest in (True, False):
            phase = [each for each in fillers if each.tier.hardest == is_hardest]
            under_way = deque(each for each in phase if each.start_round())
            while under_way:
                (filler := under_way.popleft()).merge_round()
                if filler.start_round():
                    under_way.append(filler)
    report_shortages(job, [want for each in fillers for want in each.wants if want.trouble])
    records, dropped = shared.records, shared.dropped
    taken = max(shared.drafts_met + len(job.given.kept) + len(job.given.included), len(records))
    dropped["not needed"] += max(0, taken - len(records) - dropped.total())
    return Result(Tally(taken, len(records), dict(+dropped), shared.steps), records=records)


class _Shared:
    """What the tiers of one puzzle have in common."""

    def __init__(self, job: Job, swept: Sequence[Draft], bar: Any) -> None:
        self.job, generator, given = job, job.generator, job.given
        self.records = [*given.kept, *given.included]
        self.swept = defaultdict[Frame, list[Draft]](list)
        for draft in swept:
            self.swept[generator.frame_of(draft)].append(draft)
        groups = {tier.name: Group(tier.variety) for tier in generator.tiers}
        strictest = Variety(
            max((x.variety.min_distance for x in generator.tiers), default=1), "never"
        )
        self.taken = Taken(
            generator,
            [
                *((Group(strictest), draft) for draft in given.excluded),
                *((Group(strictest, is_dropped=True), draft) for draft in given.dropped),
                *((groups[record.tier], record.draft) for record in self.records),
            ],
        )
        self.dropped_ids, self.twin_credit = set(given.dropped_ids), generator.twin_steps
        self.steps, self.drafts_met, self.dropped = 0, 0, Counter[str]()
        self._bar, self._next_log_time = bar, time.monotonic() + PROGRESS_LOG_SECONDS

    def show_progress(self, tier: Tier, text: str) -> None:
        bar, text = self._bar, f"{tier.name}: {text}, {self.steps:,} steps"
        bar.set_postfix_str(text, refresh=False)
        bar.update(len(self.records) - bar.n)
        if bar.disable and time.monotonic() >= self._next_log_time:
            self._next_log_time = time.monotonic() + PROGRESS_LOG_SECONDS
            wanted = sum(each.count for each in self.job.generator.tiers)
            log.info(
                "%s: %s; %s", self.job.title, f"{len(self.records):,} of {wanted:,} in all", text
            )


class _Filler:
    """Fills one tier, round by round."""

    def __init__(self, shared: _Shared, tier: Tier) -> None:
        self._shared, self._generator, self.tier = shared, shared.job.generator, tier
        self.wants = wants_of(tier, shared.job.given, shared.job.seed)
        for want in self.wants:
            want.quotas = list(map(self._with_effort, want.quotas))
        held = [each.draft for each in shared.records if each.tier == tier.name]
        self._grades = Counter(draft.grade for draft in held)
        self._frames = Counter(map(self._generator.frame_of, held))
        self._spares: list[PackedRecord] = []
        self._clashing: list[Draft] = []
        """Levels that another search has forestalled. A few changes may make them serve."""
        self._handed_on = defaultdict[Frame, list[Draft]](list)
        self._round, self._started = 0, list[_Started]()

    def _with_effort(self, quota: Quota) -> Quota:
        if not quota.percentile:
            return quota
        efforts = sorted(x.effort for frame in quota.frames for x in self._shared.swept[frame])
        if not efforts:
            return quota
        return replace(quota, min_effort=efforts[len(efforts) * quota.percentile // 100] + 1)

    def start_round(self) -> bool:
        """Start searches for whatever is missing. Return False if nothing is left to search for."""
        shared, generator, tier = self._shared, self._generator, self.tier
        for want in self.wants:
            while want.is_open and (trouble := is_impossible(generator, want)):
                self._give_up(want, trouble)
            if want.is_open and not want.tier.hardest:
                self._spares = self._take(want, self._spares)
        wants = [want for want in self.wants if want.is_open]
        parts = cut(generator, wants, self._frames)
        sharing = Counter(want for _, counts in parts for want in counts)
        sizes = {frame.size for frame, _ in parts}
        taken = {size: [x for x in shared.taken.levels if x[1].size == size] for size in sizes}
        told = sum(len(taken[frame.size]) for frame, _ in parts)
        is_blind = tier.variety.twins == "allow" and len(parts) > 2 and told > MOST_TAKEN_TOLD
        self._started = []
        for number, (frame, counts) in enumerate(parts):
            name = f"{shared.job.seed} climb {tier.name} {self._round} {number}"
            most_steps = generator.steps_per_search(frame, self._round)
            errands = [
                Errand(
                    x.quota,
                    n,
                    min(most_steps, x.patience(generator.max_steps) // sharing[x]),
                    x.takes_twins,
                )
                for x, n in counts.items()
            ]
            twin_steps = (
                shared.twin_credit // (2 * len(parts)) + TWIN_STEPS_PER_LEVEL * counts.total()
            )
            alike = [at for at, (other, _) in enumerate(parts) if other == frame]
            starts = (
                [] if is_blind else self._starts(frame, counts, alike.index(number), len(alike))
            )
            hardest = any(want.tier.hardest for want in counts)
            search = Search(
                *(generator.for_workers(), frame, tier.variety, hardest, errands, starts),
                *([] if is_blind else taken[frame.size], self._grades.copy(), twin_steps, name),
            )
            wait = shared.job.journal.submit(partial(run_search, search), name)
            self._started.append(_Started(frame, list(counts), wait))
        self._handed_on.clear()
        self._clashing.clear()
        self._round += 1
        return bool(parts)

    def _starts(self, frame: Frame, wants: Iterable[Want], share: int, shares: int) -> list[Draft]:
        """A share of the last round's best drafts and the swept ones, and any that clashed."""
        rng = Rng(f"{self._shared.job.seed} starts {self.tier.name} {self._round}")
        drafts = [*dict.fromkeys(self._handed_on[frame]), *rng.shuffled(self._shared.swept[frame])]
        return drafts[share::shares][:MOST_STARTS] + [
            draft._replace(solution="", outline=None)
            for draft in self._clashing
            if self._generator.frame_of(draft) == frame
            and any(x.quota.admits(draft) for x in wants)
        ]

    def merge_round(self) -> None:
        shared, before = self._shared, {x: (x.found, x.steps) for x in self.wants if x.is_open}
        progress = {want: self._progress(want) for want in before}
        offered = Counter[Want]()
        for frame, wants, wait in self._started:
            reports, spares, drafts, drafts_met = wait()
            for want, report in zip(wants, reports, strict=True):
                self._count(want, frame, report)
                offered[want] += len(report.levels)
                self._spares += (
                    report.levels if want.tier.hardest else self._take(want, report.levels)
                )
            self._spares += spares
            self._handed_on[frame] += drafts
            shared.drafts_met += drafts_met
            shared.show_progress(self.tier, self._describe(wants[0]))
        for want, (found, steps) in before.items():
            if self._progress(want) != progress[want]:
                want.idle.steps = 0
            if offered[want] > want.found - found > 0:  # Repeats grow more common with each round.
                want.oversupply = min(MOST_OVERSUPPLY, 2.5 * offered[want] / (want.found - found))
            if want.is_open:
                self._review(want, want.found - found, want.steps - steps)
            if want.found > found:
                want.idle, want.failures = Report(nearest=want.idle.nearest), Counter()

    def _progress(self, want: Want) -> object:
        """A value that changes whenever the searches for a want have gained something."""
        if want.tier.hardest:
            return sorted({level.draft.grade for level in self._spares})[-len(want.numbers) :]
        return want.found, want.idle.nearest and distance(want.quota, want.idle.nearest)

    def _count(self, want: Want, frame: Frame, report: Report) -> None:
        shared, idle = self._shared, want.idle
        shared.steps += report.steps
        shared.dropped += report.refused
        shared.twin_credit = max(0, shared.twin_credit - report.twin_steps)
        want.steps += report.steps - report.twin_steps
        idle.steps += report.steps - report.twin_steps
        idle.twin_steps += report.twin_steps
        idle.refused += report.refused
        aim = replace(want.quota, low=want.quota.high) if want.tier.hardest else want.quota
        idle.nearest = min(
            filter(None, (idle.nearest, report.nearest)), key=partial(distance, aim), default=None
        )
        want.failures[frame] += not report.levels
        if report.is_exhausted and not report.levels:
            want.exhausted.add(frame)

    def _take(self, want: Want, levels: Iterable[PackedRecord]) -> list[PackedRecord]:
        """Take the levels that serve a want, in order, and return the others."""
        shared, quota, variety, others = self._shared, want.quota, self.tier.variety, []
        # Which grades are still lacking is known only once the tier's earlier quotas are met.
        must_wait = quota.distinct and any(x.is_open for x in self.wants[: self.wants.index(want)])
        for level in levels:
            draft = level.draft
            is_repeat = (
                quota.distinct and self._grades[draft.grade] and len(self._grades) < quota.count
            )
            if must_wait or is_repeat or not (want.is_open and quota.admits(draft)):
                others.append(level)
            elif level.id in shared.dropped_ids or shared.taken.clash(
                draft, variety, want.takes_twins
            ):
                self._clashing.append(draft)
                others += [] if want.takes_twins or variety.twins != "avoid" else [level]
            else:
                shared.records.append(level.at(self.tier.name, want.numbers.pop()))
                shared.taken.add(Group(variety), draft)
                self._grades[draft.grade] += 1
                self._frames[self._generator.frame_of(draft)] += 1
                want.found += 1
        return others

    def _review(self, want: Want, gained: int, steps: int) -> None:
        """After a round, go on with a want, or settle for less, or give it up."""
        cause = want.why_to_give_up(self._generator.max_steps, gained, steps)
        may_take_twins = self.tier.variety.twins == "avoid" and not (
            want.takes_twins or want.quotas[1:]
        )
        if want.idle.twin_steps > self._shared.twin_credit:
            cause = cause or "avoiding twins has cost too much"
        if cause and want.tier.hardest:
            self._take(want, sorted(self._spares, key=lambda level: -level.draft.grade))
            want.tier, want.steps = replace(want.tier, hardest=False), 0
            want.start_again()
        elif cause and may_take_twins and (want.idle.refused[TWIN] or want.idle.twin_steps):
            want.takes_twins = True
            want.start_again()
        elif cause:
            self._give_up(want, diagnose(self._shared.job, want, cause))

    def _give_up(self, want: Want, trouble: tuple[str, str]) -> None:
        if want.quotas[1:]:
            want.quotas, want.steps = want.quotas[1:], 0
            want.start_again()
        else:
            want.trouble = trouble

    def _describe(self, want: Want) -> str:
        if want.tier.hardest and want.idle.nearest:
            return f"the best so far is {self._generator.describe_draft(want.idle.nearest)}"
        wanted = want.found + len(want.numbers)
        return f"{want.found:,} of {wanted:,} {self._generator.describe(want.quota)}"
