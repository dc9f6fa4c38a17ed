"""Saying why tiers are short, and what to change."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.contract.generator import LOOK_ALIKE, TWIN
from pipeline.core.errors import BuildError
from pipeline.stages.climb.wants import Want, wants_of
from pipeline.stages.job import AnyGenerator, GivenLevels, Job

log = logging.getLogger(__name__)

_MIN_REFUSAL_SHARE = 0.15
"""The message names a reason only if it accounts for this share of the refusals."""
_LEFT_AS_IT_WAS = "The catalogue was left as it was, and --partial publishes what can be found."


class ShortageError(BuildError):
    """Tiers that cannot be filled. The errors of several puzzles are joined into one."""

    def __init__(self, *lines: str) -> None:
        super().__init__(".\n".join([*lines, _LEFT_AS_IT_WAS]))
        self.lines = lines


def hopeless_tiers(kind: str, generator: AnyGenerator, given: GivenLevels) -> Iterator[str]:
    """Describe each tier that lacks levels which are known not to exist."""
    for tier in generator.tiers:
        for want in wants_of(tier, given, seed=0):
            want.quotas = want.quotas[-1:]
            if trouble := generator.impossible(tier, want.quota):
                yield _line(kind, generator, replace(want, trouble=trouble))
                break


def is_impossible(generator: AnyGenerator, want: Want) -> tuple[str, str] | None:
    # Ask about one level only, since a part of the quota may still be possible.
    return generator.impossible(replace(want.tier, count=1), replace(want.quota, count=1))


def report_shortages(job: Job, wants: Sequence[Want]) -> None:
    lines = [_line(job.puzzle.kind, job.generator, want) for want in wants]
    if lines and not job.accepts_short:
        raise ShortageError(*lines)
    for line in lines:
        log.warning("%s", line)


def _line(kind: str, generator: AnyGenerator, want: Want) -> str:
    assert want.trouble
    needed = max(want.quota.count, want.found + len(want.numbers))
    counts = f"{needed - len(want.numbers):,} of the {needed:,} {generator.describe(want.quota)}"
    cause, fix = want.trouble
    key = f"{kind}.tiers.{want.tier.name}"
    return f"the tier {key} is short: it has {counts} that it needs: {cause}; {fix}"


def diagnose(job: Job, want: Want, cause: str) -> tuple[str, str]:
    """Return the cause and the fix for a want that the searches gave up on."""
    generator, tier, quota, refused = job.generator, want.tier, want.quota, want.idle.refused
    causes, obstacles = [cause], list[str | None]()
    for reason, count in refused.most_common():
        if count >= _MIN_REFUSAL_SHARE * refused.total() or reason in generator.always_named:
            causes.append(f"it refused {count:,} more ({reason})")
            obstacles.append(reason)
    if nearest := want.idle.nearest:
        causes.append(f"the best that it found is {generator.describe_draft(nearest)}")
        obstacles.append(quota.constraints.lack(nearest))
    if nearest and quota.admits(nearest):
        obstacles = [reason for reason in obstacles if reason]
    fixes = [generator.advice(tier, quota, reason) for reason in dict.fromkeys(obstacles or [None])]
    if LOOK_ALIKE in obstacles or TWIN in obstacles:
        is_share = len(tier.quotas) > 1 and quota.low > tier.band.low and quota.high > quota.low
        key = "at_least" if is_share and not tier.pattern else "count"
        fixes.append(f"lower {job.puzzle.kind}.tiers.{tier.name}.{key}")
        if job.given.excluded:
            causes.append("the excluded levels and their look-alikes count as taken")
    if nearest and (want.steps >= generator.max_steps or not refused):
        fixes.append(f"raise {job.puzzle.kind}.search.max_steps")
    return ", ".join(causes), ", or ".join(dict.fromkeys(filter(None, fixes)))
