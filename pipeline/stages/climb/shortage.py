"""Saying why a tier is short, and what to change."""

from pipeline.contract.generator import LOOK_ALIKE, TWIN, Quota, Tier
from pipeline.core.errors import BuildError
from pipeline.stages.climb.goals import FirstFit
from pipeline.stages.climb.scheduler import FRESH_DRAFTS, MOST_FRUITLESS_STARTS, Scheduler
from pipeline.stages.climb.selection import Selection
from pipeline.stages.climb.stopping import StallWatch
from pipeline.stages.job import AnyGenerator, GivenLevels, Job

_MIN_REFUSAL_SHARE = 0.15
"""The message names a reason only if it accounts for this share of the refusals."""


def refuse_hopeless(kind: str, generator: AnyGenerator, given: GivenLevels) -> None:
    """Fail before any work is done, if a quota that is still open is known to be impossible."""
    for tier in reversed(generator.tiers):
        for quota in tier.quotas:
            if trouble := generator.impossible(tier, quota):
                selection = Selection(generator, given)
                if selection.missing(tier, quota):
                    raise shortage(kind, generator, selection, tier, quota, *trouble)


def shortage(
    kind: str,
    generator: AnyGenerator,
    selection: Selection,
    tier: Tier,
    quota: Quota,
    cause: str,
    fix: str,
) -> BuildError:
    found = quota.count - selection.missing(tier, quota)
    return BuildError(
        f"the tier {kind}.tiers.{tier.name} is short: it has {found:,} of the "
        f"{quota.count:,} {generator.describe(quota)} that it needs: {cause}",
        f"{fix}. The catalogue was left as it was, and --partial publishes what can be found.",
    )


def diagnose(
    job: Job, scheduler: Scheduler, goal: FirstFit, watch: StallWatch, is_spent: bool
) -> tuple[str, str]:
    """Return the cause and the fix for a quota that the search gave up on."""
    generator, tier, quota = job.generator, goal.tier, goal.quota
    if all(map(scheduler.nothing_is_kept, quota.frames)):
        tried = generator.placements + MOST_FRUITLESS_STARTS * FRESH_DRAFTS
        return f"the sweep kept none of {tried:,} random ones", generator.advice(tier, None) or ""

    if is_spent:
        causes = [f"the search has spent its {generator.max_steps:,} steps"]
    elif watch.has_stalled():
        causes = [f"the search has found nothing new in {watch.idle_steps:,} steps"]
    else:
        causes = ["new ones have become too rare for the tier to fill"]
    refusals = watch.refusals
    obstacles: list[str | None] = []
    for reason, count in refusals.most_common():
        if count >= _MIN_REFUSAL_SHARE * refusals.total() or reason.startswith("a card"):
            causes.append(f"{count:,} more were refused ({reason})")
            obstacles.append(reason)
    if nearest := scheduler.nearest:
        causes.append(f"the best that it found is {generator.describe_draft(nearest)}")
        obstacles.append(quota.constraints.lack(nearest))
    if nearest and quota.admits(nearest):
        obstacles = [reason for reason in obstacles if reason]
    fixes = [generator.advice(tier, reason) for reason in dict.fromkeys(obstacles or [None])]
    if LOOK_ALIKE in obstacles or TWIN in obstacles:
        is_share = len(tier.quotas) > 1 and quota.low > tier.band.low and quota.high > quota.low
        fixes.append(
            f"lower {job.puzzle.kind}.tiers.{tier.name}.{'at_least' if is_share else 'count'}"
        )
        if job.given.excluded:
            causes.append("the excluded levels and their look-alikes count as taken")
    if is_spent or not refusals:
        fixes.append(f"raise {job.puzzle.kind}.search.max_steps")
    return ", ".join(causes), ", or ".join(dict.fromkeys(filter(None, fixes)))
