"""Reading the [lots] table of a config."""

from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.generator import TWIN_POLICIES, Quota, Tier, Variety
from pipeline.contract.record import Json
from pipeline.contract.tiers import (
    MAX_COUNT,
    MAX_STEPS,
    band_of,
    is_shuffled,
    quotas_of,
    read_pattern,
    tier_tables,
)
from pipeline.core.config_table import Table
from pipeline.core.values import UNBOUNDED, Band, Size
from pipeline.puzzles.lots.generate.advice import advice
from pipeline.puzzles.lots.generate.boards import Board, is_large
from pipeline.puzzles.lots.generate.census_facts import facts_about
from pipeline.puzzles.lots.generate.constraints import LotConstraints, constraints_of
from pipeline.puzzles.lots.generate.generator import LotGenerator
from pipeline.puzzles.lots.model import LARGEST_SIDE, MAX_PAR, MOST_WALLS, SMALLEST_SIDE, TAGS
from pipeline.puzzles.lots.record import STANDARD_BANDS

_MAX_VEHICLES = 99
_MAX_GAP = 1000
_TWIN_STEPS_PER_LOT, _MOST_TWIN_STEPS = 6_000, 1_000_000
"""These set the default `twin_steps`, so that avoiding twins at most about triples build time."""
_SMALL_BOARD_DEFAULTS = {"min_vehicles": 2, "min_distance": 1}
"""The defaults for a board with a side of four, where few vehicles can matter or differ."""
_STEPS_ON_LARGE_BOARDS = 30_000_000
_SHARED_KEYS = ("width", "height", "walls", "exit_row", "minimal", "min_distance", "twins")
"""A tier may set these for itself. Otherwise it has those of the [lots] table."""


class _Setting(NamedTuple):
    """What the shared keys say."""

    size: Size
    walls: int
    exit_rows: tuple[int, ...]
    """Rows from 0, although a config counts them from 1."""
    minimal: bool

    @property
    def boards(self) -> list[Board]:
        return [Board(self.size, self.walls, row) for row in self.exit_rows]

    def par_limit(self) -> tuple[int, str]:
        """The highest par, and the reason for it."""
        facts = facts_about(self.boards, self.minimal)
        if facts is None:
            return MAX_PAR, ""
        return facts.highest_par, f", the highest par on a {self.boards[0]}"


def read_lots(table: Table) -> LotGenerator:
    table.allow(
        *_SHARED_KEYS,
        "min_vehicles",
        "twin_gap",
        "allow_cards",
        "search",
        "tiers",
    )
    setting = _read_setting(table, table)
    if min(setting.size) == SMALLEST_SIDE:
        table.defaults = {**table.defaults, **_SMALL_BOARD_DEFAULTS}
    min_vehicles = table.number("min_vehicles", 1, setting.boards[0].most_vehicles)
    _read_variety(table, table)
    search = table.table("search").allow("placements", "max_steps", "max_states", "twin_steps")
    standard = {
        name: {"min_par": low} | ({} if high == UNBOUNDED else {"max_par": high})
        for name, (low, high) in STANDARD_BANDS.items()
    }
    tiers = [_read_tier(*each, table, min_vehicles) for each in tier_tables(table, standard)]
    lots = sum(tier.count for tier in tiers)
    search.given.setdefault("twin_steps", min(_TWIN_STEPS_PER_LOT * lots, _MOST_TWIN_STEPS))
    if any(is_large(quota.size) for tier in tiers for quota in tier.quotas):
        search.given.setdefault("max_steps", _STEPS_ON_LARGE_BOARDS)
    return LotGenerator(
        allow_cards=table.flag("allow_cards"),
        tiers=tuple(tiers),
        placements=search.number("placements", 1, MAX_COUNT),
        max_steps=search.number("max_steps", 0, MAX_STEPS),
        max_states=search.number("max_states", 100, 1_000_000) if "max_states" in search else None,
        twin_steps=search.number("twin_steps", 0, MAX_STEPS),
    )


def shrink_tier(tier: Json, count: int) -> Json:
    rules = [rule | {"count": min(rule["count"], count)} for rule in tier.get("at_least", ())]
    room = min([count, *(count - rule["count"] + 1 for rule in rules)])
    lowered = {
        "count": count,
        "at_least": rules,
        "distinct_pars": min(tier.get("distinct_pars", 0), room),
    }
    return {key: lowered.get(key, value) for key, value in tier.items()}


def _read_setting(table: Table, lots: Table) -> _Setting:
    def holder(key: str) -> Table:
        return table if key in table else lots

    size = Size(*(holder(side).number(side, SMALLEST_SIDE, LARGEST_SIDE) for side in Size._fields))
    walls = holder("walls").number("walls", 0, MOST_WALLS)
    rows = holder("exit_row").numbers("exit_row", 1, size.height, f", the height in {table.path}")
    minimal = holder("minimal").flag("minimal")
    setting = _Setting(size, walls, tuple(row - 1 for row in rows), minimal)
    if setting.par_limit()[0] == 0:
        raise holder("walls").error(
            "walls", f"is {walls}, and no {size} lot needs so many", "lower it"
        )
    return setting


def _read_variety(table: Table, lots: Table) -> Variety:
    distance = (table if "min_distance" in table else lots).number("min_distance", 1, 10)
    return Variety(distance, (table if "twins" in table else lots).word("twins", TWIN_POLICIES))


def _read_tier(name: str, table: Table, lots: Table, min_vehicles: int) -> Tier:
    table.allow(
        *("count", "min_par", "max_par", "distinct_pars", "at_least"),
        *("hardest", "order", "pattern"),
        *("min_vehicles", "max_vehicles", "tags", "without_tags", "twin_gap", *_SHARED_KEYS),
    )
    setting = _read_setting(table, lots)
    count = table.number("count", 0, MAX_COUNT)
    constraints = _read_constraints(table, setting, min_vehicles)
    variants = tuple(board.frame.variant for board in setting.boards)
    any_lot = Quota(setting.size, 1, UNBOUNDED, 1, constraints=constraints, variants=variants)
    if pattern := _read_pattern(table, any_lot):
        band, quotas = band_of(pattern), quotas_of(pattern, count)
    else:
        band = _read_band(table)
        quotas = _read_quotas(table, replace(any_lot, low=band.low, high=band.high, count=count))
    own_constraints = (
        constraints if "min_vehicles" in table else replace(constraints, min_vehicles=1)
    )
    gap_holder = table if "twin_gap" in table else lots
    tier = Tier(
        name,
        count,
        band,
        quotas,
        shuffled=is_shuffled(table),
        hardest=table.flag("hardest"),
        constraints=own_constraints,
        pattern=pattern,
        variety=_read_variety(table, lots),
        twin_gap=gap_holder.number("twin_gap", 0, _MAX_GAP) if "twin_gap" in gap_holder else None,
    )
    _check_pars(tier, table, setting)
    return tier


def _check_pars(tier: Tier, table: Table, setting: _Setting) -> None:
    """A band may reach above the board's highest par, but no quota may lie wholly above it."""
    top, why = setting.par_limit()
    for quota in tier.quotas:
        fewest = constraints_of(quota).min_vehicles
        if quota.low > top:
            is_share = quota.low == quota.high
            key = "min_par" if tier.band.low > top else "max_par" if is_share else "at_least"
            cause = f"asks for par {quota.low}, which is over {top}{why}"
        elif setting.minimal and quota.high < min(3, fewest):
            # A lot of par 1 or 2 has just that many vehicles that are not idle.
            key = "min_par"
            cause = f"asks for par {quota.low}, and no such lot has {fewest} vehicles that matter"
        else:
            continue
        fix = advice(tier, quota, [], is_hopeless=True)
        raise table.error("pattern" if tier.pattern else key, cause, fix)


def _read_pattern(table: Table, any_lot: Quota) -> tuple[Quota, ...]:
    def read_place(text: str) -> Quota | None:
        band = Band.parse(text)
        is_valid = band and band.low and (band.high <= MAX_PAR or band.high == UNBOUNDED)
        return replace(any_lot, low=band.low, high=band.high) if band and is_valid else None

    if "pattern" not in table:
        return ()
    replaced = ("min_par", "max_par", "distinct_pars", "at_least", "hardest")
    return read_pattern(table, read_place, '["6-8", "12", "20-"]', replaced)


def _read_band(table: Table) -> Band:
    if table.flag("hardest"):
        table.defaults = {"min_par": 1}
        for key in {"distinct_pars", "at_least"} & table.given.keys():
            raise table.error(key, "has no meaning in a tier of the hardest lots", "remove it")
    low = table.number("min_par", 1, MAX_PAR)
    return Band(low, table.number("max_par", low, MAX_PAR) if "max_par" in table else UNBOUNDED)


def _read_constraints(table: Table, setting: _Setting, min_vehicles: int) -> LotConstraints:
    most, room = _MAX_VEHICLES, setting.boards[0].most_vehicles
    if "max_vehicles" in table:
        most = table.number("max_vehicles", 1, _MAX_VEHICLES)
    if "min_vehicles" in table:
        min_vehicles = table.number("min_vehicles", 1, min(most, room))
    elif most < min_vehicles:  # A tier's max_vehicles overrides lots.min_vehicles.
        min_vehicles = 1
    elif ("width" in table or "height" in table) and min(setting.size) == SMALLEST_SIDE:
        min_vehicles = min(min_vehicles, _SMALL_BOARD_DEFAULTS["min_vehicles"])
    tags, without = table.words("tags", TAGS), table.words("without_tags", TAGS)
    for tag in set(tags) & set(without):
        raise table.error("without_tags", f"has {tag}, which tags asks for", "remove one")
    return LotConstraints(min(min_vehicles, room), most, tags, without, setting.minimal)


def _read_quotas(table: Table, whole: Quota) -> tuple[Quota, ...]:
    """Read a tier's quotas. The last is `whole`, which takes any par in the band."""
    low, high, count = whole.low, whole.high, whole.count
    top = min(high, MAX_PAR)
    quotas = []
    for rule in table.tables("at_least"):
        rule.allow("count", "min_par")
        par = rule.number("min_par", low, top, ", within the tier's band")
        share = rule.number("count", 0, count, ", the tier's count")
        quotas.append(replace(whole, low=par, count=share))
    quotas.sort(key=lambda quota: quota.low, reverse=True)
    if "distinct_pars" in table:
        # The lots that `at_least` asks for may all turn out to have one par.
        room = min(count, *(count - quota.count + 1 for quota in quotas), top - low + 1)
        pars = table.number("distinct_pars", 0, room, ", given the count, band and at_least")
        quotas.append(replace(whole, count=pars, distinct=True))
    if high != UNBOUNDED and not quotas and not table.flag("hardest"):
        quotas = whole.shared_evenly()
    return tuple(quota for quota in (*quotas, whole) if quota.count)
