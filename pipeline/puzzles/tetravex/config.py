"""The [tetravex] table."""

import re
from dataclasses import replace
from functools import partial

from pipeline.contract.generator import Quota, Tier
from pipeline.contract.tiers import (
    MAX_COUNT,
    MAX_STEPS,
    apportion,
    band_of,
    is_shuffled,
    quotas_of,
    read_pattern,
    tier_tables,
)
from pipeline.core.config_table import Table
from pipeline.core.values import Band, Size
from pipeline.puzzles.tetravex.generate.generator import SetGenerator
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade

_GRADES = {grade.word: grade for grade in (Grade.EASY, Grade.MEDIUM, Grade.HARD)}
_SIZE = "[2-6][xX][2-6]"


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
    tiers = [_read_tier(name, tier, symbols) for name, tier in tier_tables(table, standard)]
    return SetGenerator(
        symbols=symbols, tiers=tuple(tiers), placements=placements, max_steps=max_steps
    )


def _read_tier(name: str, table: Table, symbols: int) -> Tier:
    table.allow("count", "grade", "sizes", "effort_percentile", "order", "pattern", "symbols")
    symbols = table.number("symbols", 2, MAX_SYMBOLS) if "symbols" in table else symbols
    count = table.number("count", 0, MAX_COUNT)
    percentile = table.number("effort_percentile", 0, 99) if "effort_percentile" in table else 0
    model = Quota(Size(0, 0), 0, 0, 1, percentile=percentile, variants=((symbols,),))
    if "pattern" in table:
        example, replaced = '["2x2 easy", "3x3 medium"]', ("grade", "sizes")
        pattern = read_pattern(table, partial(_read_place, model), example, replaced)
        tier = Tier(name, count, band_of(pattern), quotas_of(pattern, count), pattern=pattern)
    else:
        grade = int(_GRADES[table.word("grade", _GRADES)])
        quotas = _read_quotas(table, count, replace(model, low=grade, high=grade))
        tier = Tier(name, count, Band(grade, grade), quotas, is_shuffled(table))
    if name in _GRADES and tier.band != (_GRADES[name], _GRADES[name]):
        key = "pattern" if tier.pattern else "grade"
        raise table.error(key, f"must be {name} in a tier of that name", "rename the tier")
    return tier


def _read_place(model: Quota, text: str) -> Quota | None:
    """Read a size and a grade, in either order."""
    size, _, word = " ".join(sorted(re.split(r"[\s,:]+", text.replace("×", "x")))).partition(" ")
    if not re.fullmatch(_SIZE, size) or word not in _GRADES:
        return None
    grade = int(_GRADES[word])
    return replace(model, size=Size(*map(int, size.split("x"))), low=grade, high=grade)


def _read_quotas(table: Table, count: int, model: Quota) -> tuple[Quota, ...]:
    sizes = table.table("sizes", defaults={})
    for size in sizes.given:
        if not re.fullmatch(_SIZE, size):
            raise sizes.error(size, "is no size", "write width x height, each 2 to 6, such as 4x3")
    sizes.allow(*(size.lower() for size in sizes.given))
    shares = {size: sizes.number(size, 0, MAX_COUNT) for size in sorted(sizes.given)}
    if not any(shares.values()):
        raise table.error("sizes", "gives no size a share", "write, say, sizes = { 3x3 = 1 }")
    return tuple(
        replace(model, size=Size(*map(int, size.split("x"))), count=share)
        for size, share in zip(shares, apportion(count, list(shares.values())), strict=True)
        if share
    )
