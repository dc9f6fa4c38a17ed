"""What the tiers of all puzzles have in common."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pipeline.core.config_table import Table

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


def apportion(count: int, shares: Sequence[int]) -> list[int]:
    """Split `count` in proportion to the shares. The largest remainders round up."""
    parts = [divmod(count * share, sum(shares)) for share in shares]
    left_over = count - sum(whole for whole, _ in parts)
    rounded_up = sorted(range(len(parts)), key=lambda at: -parts[at][1])[:left_over]
    return [whole + (at in rounded_up) for at, (whole, _) in enumerate(parts)]
