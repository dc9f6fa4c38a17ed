"""The [lots] table."""

from itertools import pairwise

from pipeline.core.search import Quota, Tier
from pipeline.core.settings import Table
from pipeline.core.tiers import MAX_COUNT, MAX_STEPS, share_out, tier_tables
from pipeline.core.values import UNBOUNDED, Band, Size
from pipeline.puzzles.lots.generator import LotGenerator
from pipeline.puzzles.lots.record import STANDARD_BANDS

HIGHEST_PAR = {(5, 5, 0): 20, (6, 6, 0): 51, (6, 6, 1): 60, (6, 6, 2): 58}
"""By width, height and walls. 6 × 6 is from Michael Fogleman's complete enumeration (2018).

5 × 5 is the most among the rosters that the climb can make, which a test sweeps one and all.
"""

_ANY_PAR = 500


def read_lots(table: Table) -> LotGenerator:
    table.allow("width", "height", "walls", "min_vehicles", "min_distance", "search", "tiers")
    width, height = table.number("width", 5, 7), table.number("height", 5, 7)
    walls = table.number("walls", 0, 2)
    min_vehicles = table.number("min_vehicles", 1, (width * height - walls - 2) // 2)
    min_distance = table.number("min_distance", 1, 10)
    search = table.table("search").allow("placements", "max_steps", "max_states")
    placements = search.number("placements", 1, MAX_COUNT)
    max_steps = search.number("max_steps", 0, MAX_STEPS)
    max_states = search.number("max_states", 100, 1_000_000)

    highest = HIGHEST_PAR.get((width, height, walls))
    why = f", the highest par on a {width} × {height} board with {walls} walls" if highest else ""
    standard = {
        name: {"min_par": low} | ({} if high == UNBOUNDED else {"max_par": high})
        for name, (low, high) in STANDARD_BANDS.items()
    }
    tiers = []
    for name, tier in tier_tables(table, standard):
        tiers.append(_read_tier(name, tier, Size(width, height), highest or _ANY_PAR, why))
        # A lot of par 1 or 2 has just that many vehicles that are not idle.
        if any(quota.high < min(3, min_vehicles) for quota in tiers[-1].quotas):
            raise tier.error(
                "min_par",
                f"is {tiers[-1].band.low}, and no such lot has {min_vehicles} vehicles that matter",
                "raise it, or lower lots.min_vehicles",
            )
    tiers.sort(key=lambda tier: tier.band.low)
    for lower, upper in pairwise(tiers):
        if upper.band.low <= lower.band.high:
            raise table.error(
                f"tiers.{upper.name}.min_par",
                f"is {upper.band.low}, which overlaps lots.tiers.{lower.name} (par {lower.band})",
                "raise it, or lower that tier's max_par",
            )
    settings = width, height, walls, min_vehicles, min_distance
    return LotGenerator(*settings, tuple(tiers), placements, max_steps, max_states)


def _read_tier(name: str, table: Table, size: Size, highest: int, why: str) -> Tier:
    table.allow("count", "min_par", "max_par", "distinct_pars", "at_least")
    count = table.number("count", 0, MAX_COUNT)
    low = table.number("min_par", 1, highest, why)
    high = table.number("max_par", low, highest, why) if "max_par" in table else UNBOUNDED
    top = min(high, highest)
    quotas = []
    for rule in table.tables("at_least"):
        rule.allow("count", "min_par")
        par = rule.number("min_par", low, top, ", within the tier's band")
        quotas.append(Quota(size, par, high, rule.number("count", 0, count, ", the tier's count")))
    quotas.sort(key=lambda quota: -quota.low)
    if "distinct_pars" in table:
        # The lots that `at_least` asks for may all turn out to have one par.
        room = min(count, *(count - quota.count + 1 for quota in quotas), top - low + 1)
        pars = table.number("distinct_pars", 0, room, ", given the count, band and at_least")
        quotas.append(Quota(size, low, high, pars, distinct=True))
    if high != UNBOUNDED and not quotas:
        shares = share_out(count, [1] * (high - low + 1))
        quotas = [Quota(size, par, par, share) for par, share in enumerate(shares, low)][::-1]
    quotas.append(Quota(size, low, high, count))
    return Tier(name, count, Band(low, high), tuple(quota for quota in quotas if quota.count))
