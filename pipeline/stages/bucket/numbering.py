"""The order of the levels within their tiers."""

from collections.abc import Sequence
from itertools import count

from pipeline.contract.generator import NO_NUMBER, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.rng import Rng


def numbered(tier: Tier, records: Sequence[PackedRecord], seed: int) -> list[PackedRecord]:
    """Return a tier's levels in the order of play.

    Those that have no number yet take the lowest free ones, rising by grade and effort or shuffled.
    """
    placed = [each for each in records if each.number != NO_NUMBER]
    rest = sorted(
        (each for each in records if each.number == NO_NUMBER),
        key=lambda each: (each.draft.grade, each.draft.effort, each.id),
    )
    if tier.shuffled:
        rest = Rng(f"{seed} order {tier.name}").shuffled(rest)
    # Included levels take the turns that this order gives them, but in the order of their file.
    in_file_order = (each for each in records if each.number == NO_NUMBER and each.included)
    rest = [next(in_file_order) if each.included else each for each in rest]
    taken = {each.number for each in placed}
    free = (number for number in count(1) if number not in taken)
    placed += [record.at(tier.name, next(free)) for record in rest]
    return sorted(placed, key=lambda each: each.number)
