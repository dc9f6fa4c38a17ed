"""What a tier asks of a lot besides its par."""

from dataclasses import dataclass

from pipeline.contract.draft import Draft
from pipeline.contract.generator import Constraints, Quota, Tier
from pipeline.puzzles.lots.record import LotRecord

TOO_FEW, TOO_MANY = "too few vehicles that matter", "too many vehicles"
TAG_MISSING, TAG_UNWANTED = "a tag missing", "a tag not wanted"
IDLE_WALL, TOO_MANY_STATES = "an idle wall", "too many states"


@dataclass(frozen=True)
class LotConstraints(Constraints):
    """A tier's limits on vehicles and tags.

    A draft's effort is its number of vehicles, of which finishing may remove some.
    """

    min_vehicles: int
    max_vehicles: int
    tags: tuple[str, ...] = ()
    without_tags: tuple[str, ...] = ()
    minimal: bool = True
    """Whether finishing removes idle vehicles, and refuses idle walls."""

    def misfit(self, draft: Draft) -> int:
        trucks = 0
        if "cars_only" in self.tags:
            trucks = sum(draft.board.count(label) == 3 for label in set(draft.board) - set("ox"))
        return self.vehicles_off(draft.effort) + _GRADES_PER_VEHICLE * trucks

    def vehicles_off(self, vehicles: int) -> int:
        """The penalty, in grades, for having too few or too many vehicles."""
        off = max(self.min_vehicles - vehicles, vehicles - self.max_vehicles, 0)
        return _GRADES_PER_VEHICLE * off

    def lack(self, draft: Draft) -> str | None:
        return TOO_MANY if draft.effort > self.max_vehicles else self.rules_out(draft)

    def rules_out(self, draft: Draft) -> str | None:
        if draft.effort > self.max_vehicles and not self.minimal:
            return TOO_MANY
        return TOO_FEW if draft.effort < self.min_vehicles else None

    def refusal(self, record: LotRecord) -> str | None:
        if len(record.vehicles) < self.min_vehicles:
            return TOO_FEW
        if len(record.vehicles) > self.max_vehicles:
            return TOO_MANY
        if not set(self.tags) <= set(record.tags):
            return TAG_MISSING
        if not set(self.without_tags).isdisjoint(record.tags):
            return TAG_UNWANTED
        return None


def constraints_of(part: Quota | Tier) -> LotConstraints:
    assert isinstance(part.constraints, LotConstraints)
    return part.constraints


_GRADES_PER_VEHICLE = 4
"""About what a vehicle adds to par, so that the climb gains nothing by keeping one too many."""
