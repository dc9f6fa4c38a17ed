"""The [tetravex] table."""

import re

from pipeline.contract.generator import Quota, Tier
from pipeline.contract.tiers import MAX_COUNT, MAX_STEPS, apportion, is_shuffled, tier_tables
from pipeline.core.config_table import Table
from pipeline.core.values import Band, Size
from pipeline.puzzles.tetravex.generate.generator import SetGenerator
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade

_GRADES = {grade.word: grade for grade in (Grade.EASY, Grade.MEDIUM, Grade.HARD)}


def read_tetravex(table: Table) -> SetGenerator:
    table.allow("symbols", "search", "tiers")
    symbols = table.number("symbols", 2, MAX_SYMBOLS)
    search = table.table("search").allow("placements", "max_steps")
    placements = search.number("placements", 1, MAX_COUNT)
    max_steps = search.number("max_steps", 0, MAX_STEPS)
    standard = {
        name: {key: value for key, value in tier.items() if key != "count"} | {"grade": name}
        for name, tier in table.defaults["tiers"].items()
    }
    tiers = [_read_tier(name, tier) for name, tier in tier_tables(table, standard)]
    tiers.sort(key=lambda tier: tier.band.low)
    return SetGenerator(symbols, tuple(tiers), placements, max_steps)


def _read_tier(name: str, table: Table) -> Tier:
    table.allow("count", "grade", "sizes", "effort_percentile", "order")
    count = table.number("count", 0, MAX_COUNT)
    grade = int(_GRADES[table.word("grade", _GRADES)])
    if name in _GRADES and grade != _GRADES[name]:
        raise table.error("grade", f"must be {name} in a tier of that name", "rename the tier")
    percentile = table.number("effort_percentile", 0, 99) if "effort_percentile" in table else 0
    sizes = table.table("sizes", defaults={})
    for size in sizes.given:
        if not re.fullmatch("[2-6][xX][2-6]", size):
            raise sizes.error(size, "is no size", "write width x height, each 2 to 6, such as 4x3")
    sizes.allow(*(size.lower() for size in sizes.given))
    shares = {size: sizes.number(size, 0, MAX_COUNT) for size in sorted(sizes.given)}
    if not any(shares.values()):
        raise table.error("sizes", "gives no size a share", "write, say, sizes = { 3x3 = 1 }")
    quotas = [
        Quota(Size(*map(int, size.split("x"))), grade, grade, share, percentile=percentile)
        for size, share in zip(shares, apportion(count, list(shares.values())), strict=True)
        if share
    ]
    return Tier(name, count, Band(grade, grade), tuple(quotas), is_shuffled(table))
