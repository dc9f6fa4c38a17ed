"""Saying why tiers are short, and what to change."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from pipeline.contract.generator import FOUND_AGAIN, LOOK_ALIKE, TWIN
from pipeline.core.errors import BuildError
from pipeline.stages.climb.candidates import Candidates
from pipeline.stages.climb.choosing import Choice
from pipeline.stages.climb.search import Search
from pipeline.stages.job import AnyGenerator, Job
from pipeline.stages.layout import Layout
from pipeline.stages.needs import Need, needs_of

log = logging.getLogger(__name__)

_MIN_REFUSAL_SHARE = 0.05
"""The message names a reason only if it accounts for this share of the refusals."""
_LEFT_AS_IT_WAS = "The catalogue was left as it was, and --partial publishes what can be found."


class ShortageError(BuildError):
    """Tiers that cannot be filled. The errors of several puzzles are joined into one."""

    def __init__(self, *lines: str) -> None:
        super().__init__(".\n".join([*lines, _LEFT_AS_IT_WAS]))
        self.lines = lines


def hopeless_tiers(kind: str, generator: AnyGenerator, layout: Layout) -> Iterator[str]:
    """Describe each tier that lacks levels which are known not to exist."""
    lines: dict[str, str] = {}
    for need in needs_of(generator.tiers, layout, seed=0):
        if cause := generator.impossible(need.tier, need.quotas[-1]):
            missing = len(need.numbers)
            fixes = [generator.advice(need.tier, need.quotas[-1], [])]
            lines.setdefault(need.tier.name, _line(kind, generator, need, missing, [cause], fixes))
    return iter(lines.values())


def report_shortages(
    job: Job, searches: Sequence[Search], found: Candidates, choice: Choice
) -> None:
    missing, first = Counter[object](), dict[object, Search]()
    for search in searches:  # The shares of one band of a pattern are told as one.
        key = search.need.tier.name, search.need.quotas[-1]
        if unfilled := len(search.need.numbers) - len(choice.picks[search.need]):
            missing[key] += unfilled
            first.setdefault(key, search)
    lines = [_diagnosis(job, first[key], missing[key], found, choice) for key in first]
    if lines and not job.accepts_short:
        raise ShortageError(*lines)
    for line in lines:
        log.warning("%s", line)


def _diagnosis(job: Job, search: Search, missing: int, found: Candidates, choice: Choice) -> str:
    generator = job.generator
    kind = job.puzzle.kind
    need = search.need
    quota = search.need.quotas[-1]
    picked, refused = choice.picks[need], search.refused.copy()
    for shelf in found.fitting(quota, need.tier.variety):
        refused.update(choice.why_not(each) for each in shelf if each not in picked)
    if not picked:  # What was found again must then have been for another need.
        del refused[FOUND_AGAIN]
    reasons = [
        x for x, count in refused.most_common() if count > _MIN_REFUSAL_SHARE * refused.total()
    ]
    causes = [str(search.trouble), *(f"it refused {refused[x]:,} more ({x})" for x in reasons)]
    if search.nearest and not picked:
        causes.append(f"the best that it found is {generator.describe_draft(search.nearest)}")
    fixes = [generator.advice(need.tier, quota, reasons)]
    if {LOOK_ALIKE, TWIN, FOUND_AGAIN}.intersection(reasons):
        is_share = need.tier.band.low < quota.low < quota.high and not need.tier.pattern
        fixes.append(f"lower {kind}.tiers.{need.tier.name}.{'at_least' if is_share else 'count'}")
        if job.layout.excluded:
            causes.append("the excluded levels and their look-alikes count as taken")
    if search.nearest and (search.steps >= generator.max_steps or not reasons):
        fixes.append(f"raise {kind}.search.max_steps")
    return _line(kind, generator, need, missing, causes, fixes)


def _line(
    kind: str,
    generator: AnyGenerator,
    need: Need,
    missing: int,
    causes: list[str],
    fixes: list[str],
) -> str:
    needed = max((quota := need.quotas[-1]).count, missing)
    counts = f"{needed - missing:,} of the {needed:,} {generator.describe(quota)}"
    return (
        f"the tier {kind}.tiers.{need.tier.name} is short: it has {counts} that it needs: "
        f"{', '.join(causes)}; {'; or '.join(fixes)}"
    )
