"""The tiers of one puzzle as they fill."""

from collections import Counter
from collections.abc import Iterator

from pipeline.core.errors import BuildError
from pipeline.core.record import Record
from pipeline.core.search import Draft, Quota, Tier
from pipeline.core.values import Size
from pipeline.stages.job import Job


class Selection:
    def __init__(self, job: Job) -> None:
        generator, given = job.generator, job.given
        self._generator, self._kind = generator, job.puzzle.kind
        self._index = generator.new_index()
        self.records: dict[str, list[Record]] = {tier.name: [] for tier in generator.tiers}
        self._held = Counter[tuple[str, Size, int]]()
        """By tier, size and grade."""
        for draft in given.excluded:
            self._index.add(draft)
        for record in given.kept:
            self._put(record, generator.draft_of(record))

    def quotas(self) -> Iterator[tuple[Tier, Quota]]:
        """Hardest first: rare levels must not lose their place to common look-alikes."""
        for tier in reversed(self._generator.tiers):
            for quota in tier.quotas:
                yield tier, quota

    def grades_held(self, tier: Tier, quota: Quota) -> Counter[int]:
        return Counter(
            {
                grade: count
                for (name, size, grade), count in self._held.items()
                if name == tier.name and size == quota.size and not quota.gap(grade)
            }
        )

    def missing(self, tier: Tier, quota: Quota) -> int:
        held = self.grades_held(tier, quota)
        short = quota.count - (len(held) if quota.distinct else held.total())
        return max(0, min(short, tier.count - len(self.records[tier.name])))

    def repeats(self, draft: Draft) -> bool:
        return self._index.repeats(draft)

    def offer(self, record: Record, tier: Tier, quota: Quota) -> str | None:
        """Take a level for a quota, or say why not."""
        draft = self._generator.draft_of(record)
        known_grade = quota.distinct and self._held[tier.name, draft.size, draft.grade]
        if not quota.admits(draft) or known_grade or not self.missing(tier, quota):
            return "not needed"
        if self.repeats(draft):
            return "look-alike"
        self._put(record.changed(tier=tier.name), draft)
        return None

    def shortage(self, tier: Tier, quota: Quota, cause: str, mend: str) -> BuildError:
        found = quota.count - self.missing(tier, quota)
        return BuildError(
            f"the tier {self._kind}.tiers.{tier.name} is short: it has {found} of the "
            f"{quota.count} {self._generator.describe(quota)} that it needs, and {cause}",
            f"{mend}. The catalogue was left as it was.",
        )

    def _put(self, record: Record, draft: Draft) -> None:
        self.records[record.tier].append(record)
        self._held[record.tier, draft.size, draft.grade] += 1
        if any(quota.size == draft.size for _, quota in self.quotas()):
            self._index.add(draft)
