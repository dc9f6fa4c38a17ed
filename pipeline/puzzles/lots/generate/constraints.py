"""What a tier asks of a lot besides its par."""

from collections.abc import Collection
from dataclasses import dataclass

from pipeline.contract.generator import Constraints, Quota, Tier
from pipeline.puzzles.lots.record import LotRecord

TOO_FEW, TOO_MANY = "too few vehicles that matter", "too many vehicles"
TAG_MISSING, TAG_UNWANTED = "a tag missing", "a tag not wanted"
IDLE_WALL, TOO_MANY_STATES = "an idle wall", "too many states"


@dataclass(frozen=True)
class LotConstraints(Constraints):
    """A tier's limits on vehicles and tags."""

    min_vehicles: int
    max_vehicles: int
    tags: tuple[str, ...] = ()
    without_tags: tuple[str, ...] = ()
    minimal: bool = True
    """Whether finishing removes idle vehicles, and refuses idle walls."""

    def handicap(self, high: int) -> int:
        """Low pars count as scarce, since few minimal lots have more vehicles than moves."""
        return 10 * max(0, self.min_vehicles - high) if self.minimal else 0

    def refusal(self, record: LotRecord) -> str | None:
        return self.refusal_of(len(record.vehicles), record.tags)

    def refusal_of(self, vehicles: int, tags: Collection[str]) -> str | None:
        if vehicles < self.min_vehicles:
            return TOO_FEW
        if vehicles > self.max_vehicles:
            return TOO_MANY
        if not set(self.tags) <= set(tags):
            return TAG_MISSING
        if not set(self.without_tags).isdisjoint(tags):
            return TAG_UNWANTED
        return None


def constraints_of(part: Quota | Tier) -> LotConstraints:
    assert isinstance(part.constraints, LotConstraints)
    return part.constraints
