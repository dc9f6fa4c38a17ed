"""The tiers of one puzzle as they fill."""

from collections import Counter
from collections.abc import Iterator

from pipeline.errors import BuildError
from pipeline.puzzle import Draft, Puzzle, Quota, Row, Tier
from pipeline.stages.job import Heritage


class Shelf:
    def __init__(self, puzzle: Puzzle, heritage: Heritage) -> None:
        self._puzzle = puzzle
        self._crowd = puzzle.crowd()
        self.rows: dict[str, list[Row]] = {tier.name: [] for tier in puzzle.tiers}
        self._held = Counter[tuple[str, str, int]]()
        """By tier, size and grade."""
        for draft in heritage.excluded:
            self._crowd.add(draft)
        for row in heritage.kept:
            self._put(row, puzzle.draft_of(row))

    def quotas(self) -> Iterator[tuple[Tier, Quota]]:
        """Hardest first: rare levels must not lose their place to common look-alikes."""
        for tier in reversed(self._puzzle.tiers):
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
        return max(0, min(short, tier.count - len(self.rows[tier.name])))

    def repeats(self, draft: Draft) -> bool:
        return self._crowd.repeats(draft)

    def offer(self, row: Row, tier: Tier, quota: Quota) -> str | None:
        """Take a level for a quota, or say why not."""
        draft = self._puzzle.draft_of(row)
        known_grade = quota.distinct and self._held[tier.name, draft.size, draft.grade]
        if not quota.admits(draft) or known_grade or not self.missing(tier, quota):
            return "not needed"
        if self.repeats(draft):
            return "look-alike"
        self._put({"id": row["id"], "tier": tier.name, "number": 0} | row, draft)
        return None

    def shortage(self, tier: Tier, quota: Quota, cause: str, mend: str) -> BuildError:
        kind, found = self._puzzle.kind, quota.count - self.missing(tier, quota)
        return BuildError(
            f"the tier {kind}.tiers.{tier.name} is short: it has {found} of the {quota.count} "
            f"{self._puzzle.describe(quota)} that it needs, and {cause}. {mend} "
            "The catalogue was left as it was."
        )

    def _put(self, row: Row, draft: Draft) -> None:
        self.rows[row["tier"]].append(row)
        self._held[row["tier"], draft.size, draft.grade] += 1
        if any(quota.size == draft.size for _, quota in self.quotas()):
            self._crowd.add(draft)
