"""What the tiers of all puzzles have in common."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pipeline.contract.generator import Quota
from pipeline.core.config_table import Table
from pipeline.core.values import Band

MAX_COUNT = 1_000_000
MAX_STEPS = 10**12


def tier_tables(
    puzzle: Table, standard: Mapping[str, Mapping[str, Any]]
) -> Iterator[tuple[str, Table]]:
    """Yield each tier's name and table.

    A config's tiers replace those of the default config. A tier with a standard name, such as
    `easy`, takes its defaults from `standard`.
    """
    tiers = puzzle.table("tiers", defaults={})
    names = [name.lower() if name.lower() in standard else name for name in tiers.given]
    for name in names:
        if not (name and name == name.strip() and name.isprintable() and len(name) <= 40):
            raise tiers.error(repr(name), "is no name for a tier", "use 1 to 40 visible characters")
        if names.count(name) > 1:
            raise tiers.error(name, "is given twice", "remove one")
    tiers.given = dict(zip(names, tiers.given.values(), strict=True))
    for name in names:
        yield name, tiers.table(name, standard.get(name, {}))


def is_shuffled(tier: Table) -> bool:
    return "order" in tier and tier.word("order", ("rising", "shuffled")) == "shuffled"


def read_pattern(
    tier: Table, read_place: Callable[[str], Quota | None], example: str, replaced: Sequence[str]
) -> tuple[Quota, ...]:
    """Read a tier's pattern. `replaced` are the keys whose job it does."""
    for key in sorted({"order", *replaced} & tier.given.keys()):
        raise tier.error(key, "has no meaning in a tier with a pattern", "remove one of the two")
    items, fix = tier.raw("pattern"), f"write, say, pattern = {example}"
    if not isinstance(items, list) or not items:
        raise tier.error("pattern", f"is {items!r}", fix)
    places = []
    for item in items:
        if not (place := read_place(str(item).strip().lower())):
            raise tier.error("pattern", f"has {item!r}", fix)
        places.append(place)
    tier.settings["pattern"] = items
    return tuple(places)


def band_of(pattern: Sequence[Quota]) -> Band:
    return Band(min(place.low for place in pattern), max(place.high for place in pattern))


def quotas_of(pattern: Sequence[Quota], count: int) -> tuple[Quota, ...]:
    """What a pattern asks for in all."""
    counts = Counter[Quota]()
    for place, times in zip(pattern, apportion(count, [1] * len(pattern)), strict=True):
        counts[place] += times
    return tuple(replace(place, count=counts[place]) for place in +counts)


def apportion(count: int, shares: Sequence[int]) -> list[int]:
    """Split `count` in proportion to the shares. The largest remainders round up."""
    parts = [divmod(count * share, sum(shares)) for share in shares]
    left_over = count - sum(whole for whole, _ in parts)
    rounded_up = set(sorted(range(len(parts)), key=lambda at: -parts[at][1])[:left_over])
    return [whole + (at in rounded_up) for at, (whole, _) in enumerate(parts)]
