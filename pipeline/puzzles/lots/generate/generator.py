"""Lots as the stages see them. A draft's board has the same notation as a record's.

Modules that need Numba are imported where they are used, so the parent process never loads it.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from pipeline.contract.entry import Entry
from pipeline.contract.generator import (
    LOOK_ALIKE,
    TWIN,
    Draft,
    Generator,
    LevelIndex,
    Outcome,
    Quota,
    Tier,
)
from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.text import plural
from pipeline.core.values import UNBOUNDED, Band, Size
from pipeline.puzzles.lots.generate import constraints
from pipeline.puzzles.lots.generate.census_facts import CENSUS_FACTS
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import SWEEP_SIDE
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.record import LotRecord


@dataclass(frozen=True, kw_only=True)
class LotGenerator(Generator[LotRecord]):
    size: Size
    walls: int
    min_distance: int
    max_states: int
    tiers: tuple[Tier, ...] = ()
    placements: int = 0
    max_steps: int = 0
    twins: str = "avoid"
    twin_steps: int = 0

    def for_workers(self) -> Self:
        return replace(self, tiers=())

    def warm_up(self) -> None:
        lone_car = Draft("ooooooooooooAAoooooooooooooooooooooo", Size(6, 6))
        self.grade(lone_car)
        self.climb(
            lone_car, Quota(lone_car.size, 1, 1, 1, constraints=LotConstraints(1, 1)), Rng("")
        )

    def place(self, size: Size, rng: Rng) -> Draft:
        return Draft(random_lot(*size, self.walls, rng).board, size)

    def grade(self, draft: Draft) -> Outcome:
        from pipeline.puzzles.lots.sweep import solver

        try:
            best = solver.farthest(parse_board(draft.board, draft.size.width), self.max_states)
        except TooLargeError:
            return Outcome.dropping(constraints.TOO_MANY_STATES)
        if best is None:
            return Outcome.dropping("unsolvable")
        lot = best.lot.labelled()
        return Outcome([Draft(lot.board, draft.size, best.par, len(lot.vehicles))], steps=1)

    def climb(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        from pipeline.puzzles.lots.generate.climbing import best_neighbours

        lot = parse_board(draft.board, draft.size.width)
        return best_neighbours(lot, quota, _constraints_of(quota), self.max_states, rng)

    def finish(self, draft: Draft, quota: Quota, rng: Rng) -> Outcome:
        from pipeline.puzzles.lots.generate.finishing import finish

        return finish(
            parse_board(draft.board, draft.size.width), _constraints_of(quota).min_vehicles
        )

    def draft_of(self, record: LotRecord) -> Draft:
        return draft_of(record.level, record.solution)

    def draft_like(self, entry: Entry) -> Draft | None:
        if not isinstance(entry, LotEntry) or max(entry.level.size) > SWEEP_SIDE:
            return None
        lot, solution = entry.level, None
        if "solution" in entry.claims:
            return draft_of(lot, list(map(entry.turned, entry.claims.solution)))
        if self.twins != "allow":
            from pipeline.puzzles.lots.generate import finishing
            from pipeline.puzzles.lots.sweep import solver

            with suppress(TooLargeError):  # Without a solution, twins are found by look alone.
                solution = solver.explore(lot, finishing.MAX_STATES).solution
        return draft_of(lot, solution or ())

    def record_like(self, entry: Entry) -> LotRecord:
        from pipeline.puzzles.lots.generate.finishing import as_drawn

        assert isinstance(entry, LotEntry)
        return as_drawn(entry.level)

    def new_index(self) -> LevelIndex:
        from pipeline.puzzles.lots.generate.likeness import LotIndex

        return LotIndex(self.min_distance)

    def describe(self, quota: Quota) -> str:
        lots = f"lots of par {Band(quota.low, quota.high)}"
        return f"different pars among {lots}" if quota.distinct else lots

    def describe_draft(self, draft: Draft) -> str:
        return f"par {draft.grade} with {plural(draft.effort, 'vehicle')}"

    def impossible(self, tier: Tier, quota: Quota) -> tuple[str, str] | None:
        board = f"{self.size.width} × {self.size.height} board with {plural(self.walls, 'wall')}"
        known, fewest = (
            CENSUS_FACTS.get((self.size, self.walls)),
            _constraints_of(quota).min_vehicles,
        )
        if known and fewest > known.most_vehicles:
            cause = f"no lot on a {board} has over {known.most_vehicles} vehicles that matter"
            return cause, f"lower {self._min_vehicles_key(tier)}"
        # A lot of par 1 cannot have a wall, since removing the wall would not lower its par.
        absent = {*(known.absent_pars if known else ()), *([1] if self.walls else [])}
        if quota.high == UNBOUNDED or not absent.issuperset(range(quota.low, quota.high + 1)):
            return None
        pars = [f"par {par}" for par in sorted(absent) if tier.band.holds(par)]
        cause = f"{' and '.join(pars)} {'does' if len(pars) == 1 else 'do'} not exist on a {board}"
        key = f"lots.tiers.{tier.name}"
        if self.walls and quota.high <= 3:
            return (
                f"{cause}, since a wall would be idle",
                f"raise {key}.min_par, or lower lots.walls",
            )
        return (
            cause,
            f"change {key}.max_par, or set distinct_pars = 0 there to take the pars that do",
        )

    def advice(self, tier: Tier, reason: str | None) -> str | None:
        key = f"lots.tiers.{tier.name}"
        is_capped = _constraints_of(tier).max_vehicles < self.size.cells // 2
        room = f"{key}.max_vehicles" if is_capped else "lots.search.max_states"
        return {
            LOOK_ALIKE: "lower lots.min_distance" if self.min_distance > 1 else None,
            TWIN: 'set lots.twins = "avoid"' if self.twins == "never" else None,
            constraints.TOO_FEW: f"lower {self._min_vehicles_key(tier)}",
            constraints.TOO_MANY: f"raise {key}.max_vehicles",
            constraints.TAG_MISSING: f"ask for less in {key}.tags",
            constraints.TAG_UNWANTED: f"ask for less in {key}.without_tags",
            constraints.IDLE_WALL: f"lower lots.walls, or raise {key}.min_par",
            constraints.TOO_MANY_STATES: "raise lots.search.max_states",
            None: f"lower the pars of {key}, or raise {room}",
        }.get(reason)

    def _min_vehicles_key(self, tier: Tier) -> str:
        is_own = _constraints_of(tier).min_vehicles > 1
        return f"lots.tiers.{tier.name}.min_vehicles" if is_own else "lots.min_vehicles"


def _constraints_of(part: Quota | Tier) -> LotConstraints:
    assert isinstance(part.constraints, LotConstraints)
    return part.constraints
