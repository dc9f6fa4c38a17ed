"""Reading the [lots] table of a config."""

from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.generator import Quota, Tier
from pipeline.contract.tiers import MAX_COUNT, MAX_STEPS, apportion, is_shuffled, tier_tables
from pipeline.core.config_table import Table
from pipeline.core.text import plural
from pipeline.core.values import UNBOUNDED, Band, Size
from pipeline.puzzles.lots.generate.census_facts import CENSUS_FACTS
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.generator import LotGenerator
from pipeline.puzzles.lots.model import LARGEST_SIDE, MOST_WALLS, SMALLEST_SIDE, TAGS
from pipeline.puzzles.lots.record import STANDARD_BANDS

_MAX_PAR = 500
_MAX_VEHICLES = 99
_TWIN_STEPS_PER_LOT, _MOST_TWIN_STEPS = 6_000, 1_000_000
"""These set the default `twin_steps`, so that avoiding twins at most about triples build time."""
_SMALL_BOARD_DEFAULTS = {"min_vehicles": 2, "min_distance": 1}
"""The defaults for a board with a side of four, where few vehicles can matter or differ."""


class _Board(NamedTuple):
    size: Size
    walls: int

    @property
    def most_vehicles(self) -> int:
        return (self.size.cells - self.walls - 2) // 2

    def par_limit(self) -> tuple[int, str]:
        """The highest par, and the reason for it."""
        if self not in CENSUS_FACTS:
            return _MAX_PAR, ""
        (width, height), walls = self.size, plural(self.walls, "wall")
        reason = f", the highest par on a {width} × {height} board with {walls}"
        return CENSUS_FACTS[self].highest_par, reason


def read_lots(table: Table) -> LotGenerator:
    table.allow(
        "width", "height", "walls", "min_vehicles", "min_distance", "twins", "search", "tiers"
    )
    size = Size(*(table.number(side, SMALLEST_SIDE, LARGEST_SIDE) for side in Size._fields))
    board = _Board(size, table.number("walls", 0, MOST_WALLS))
    if board.par_limit()[0] == 0:
        raise table.error("walls", f"is {board.walls}, and no {size} lot needs so many", "lower it")
    if min(size) == SMALLEST_SIDE:
        table.defaults = {**table.defaults, **_SMALL_BOARD_DEFAULTS}
    min_vehicles = table.number("min_vehicles", 1, board.most_vehicles)
    min_distance = table.number("min_distance", 1, 10)
    twins = table.word("twins", ("avoid", "never", "allow"))
    search = table.table("search").allow("placements", "max_steps", "max_states", "twin_steps")
    standard = {
        name: {"min_par": low} | ({} if high == UNBOUNDED else {"max_par": high})
        for name, (low, high) in STANDARD_BANDS.items()
    }
    tiers = [_read_tier(*each, board, min_vehicles) for each in tier_tables(table, standard)]
    lots = sum(tier.count for tier in tiers)
    search.given.setdefault("twin_steps", min(_TWIN_STEPS_PER_LOT * lots, _MOST_TWIN_STEPS))
    return LotGenerator(
        size=size,
        walls=board.walls,
        min_distance=min_distance,
        twins=twins,
        tiers=tuple(sorted(tiers, key=lambda tier: (tier.hardest, tier.band.low))),
        placements=search.number("placements", 1, MAX_COUNT),
        max_steps=search.number("max_steps", 0, MAX_STEPS),
        max_states=search.number("max_states", 100, 1_000_000),
        twin_steps=search.number("twin_steps", 0, MAX_STEPS),
    )


def _read_tier(name: str, table: Table, board: _Board, min_vehicles: int) -> Tier:
    table.allow(
        *("count", "min_par", "max_par", "distinct_pars", "at_least", "hardest", "order"),
        *("min_vehicles", "max_vehicles", "tags", "without_tags"),
    )
    count, hardest = table.number("count", 0, MAX_COUNT), table.flag("hardest")
    if hardest:
        table.defaults = {"min_par": 1}
        for key in {"distinct_pars", "at_least"} & table.given.keys():
            raise table.error(key, "has no meaning in a tier of the hardest lots", "remove it")
    low = table.number("min_par", 1, *(board.par_limit() if count else (_MAX_PAR, "")))
    high = table.number("max_par", low, _MAX_PAR) if "max_par" in table else UNBOUNDED
    band, constraints = Band(low, high), _read_constraints(table, board, min_vehicles)
    quotas = [] if hardest else _read_quotas(table, board, band, count, constraints.min_vehicles)
    quotas.append(Quota(board.size, low, high, count))
    constrained = tuple(replace(quota, constraints=constraints) for quota in quotas if quota.count)
    # A band may reach above the board's highest par, but no quota may lie wholly above it.
    if any(quota.low > board.par_limit()[0] for quota in constrained):
        table.number("max_par", low, *board.par_limit())
    # A lot of par 1 or 2 has just that many vehicles that are not idle.
    if any(quota.high < min(3, constraints.min_vehicles) for quota in constrained):
        raise table.error(
            "min_par",
            f"is {low}, and no such lot has {constraints.min_vehicles} vehicles that matter",
            "raise it, or lower min_vehicles",
        )
    own_constraints = (
        constraints if "min_vehicles" in table else replace(constraints, min_vehicles=1)
    )
    return Tier(name, count, band, constrained, is_shuffled(table), hardest, own_constraints)


def _read_constraints(table: Table, board: _Board, min_vehicles: int) -> LotConstraints:
    most = _MAX_VEHICLES
    if "max_vehicles" in table:
        most = table.number("max_vehicles", 1, _MAX_VEHICLES)
    if "min_vehicles" in table:
        min_vehicles = table.number("min_vehicles", 1, min(most, board.most_vehicles))
    elif most < min_vehicles:  # A tier's max_vehicles overrides lots.min_vehicles.
        min_vehicles = 1
    tags, without = table.words("tags", TAGS), table.words("without_tags", TAGS)
    for tag in set(tags) & set(without):
        raise table.error("without_tags", f"has {tag}, which tags asks for", "remove one")
    return LotConstraints(min_vehicles, most, tags, without)


def _read_quotas(
    table: Table, board: _Board, band: Band, count: int, min_vehicles: int
) -> list[Quota]:
    """Read a tier's quotas, except the final one that takes any par in the band."""
    (low, high), size = band, board.size
    top = min(high, board.par_limit()[0])
    quotas = []
    for rule in table.tables("at_least"):
        rule.allow("count", "min_par")
        par = rule.number("min_par", low, top, ", within the tier's band")
        quotas.append(Quota(size, par, high, rule.number("count", 0, count, ", the tier's count")))
    quotas.sort(key=lambda quota: quota.low, reverse=True)
    if "distinct_pars" in table:
        # The lots that `at_least` asks for may all turn out to have one par.
        room = min(count, *(count - quota.count + 1 for quota in quotas), top - low + 1)
        pars = table.number("distinct_pars", 0, room, ", given the count, band and at_least")
        quotas.append(Quota(size, low, high, pars, distinct=True))
    if high != UNBOUNDED and not quotas:
        shares = apportion(count, [1] * (high - low + 1))
        quotas = [Quota(size, par, par, share) for par, share in enumerate(shares, low)]
        # The rarest pars come first: those up to min_vehicles, since few lots need more vehicles
        # than moves, and then the others from the highest down.
        rare = [quota for quota in quotas if quota.low <= min_vehicles]
        quotas = rare + quotas[len(rare) :][::-1]
    return quotas
