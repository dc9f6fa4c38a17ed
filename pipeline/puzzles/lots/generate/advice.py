"""What to change in a tier that cannot fill. All that stands in its way is named at once.

One obstacle hides the next: lots that have too few vehicles are never seen to be look-alikes. So
the advice goes by what the census knows of the tier, as well as by what the search refused.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from pipeline.contract.generator import FOUND_AGAIN, LOOK_ALIKE, TWIN, Quota, Tier
from pipeline.core.values import UNBOUNDED
from pipeline.puzzles.lots.generate import cards, constraints, hopeless
from pipeline.puzzles.lots.generate.boards import boards_of
from pipeline.puzzles.lots.generate.census_facts import CensusFacts, facts_about
from pipeline.puzzles.lots.generate.constraints import constraints_of

_HIGHEST_SCARCE_PAR = 5
"""Up to this par, few minimal lots exist on any board, and they have few vehicles."""
_ROOM_FOR_DECOYS, _CELLS_FOR_DECOYS = 8, 30
"""With this many vehicles and cells allowed, decoys make even the easiest lots plentiful."""
_LOTS_PER_FIND, _PLENTY = 5, 200
"""One in five of a census's lots can surely be taken. With 200 for each place, none is scarce."""
_SPARE = 6
"""Many lots have this many vehicles fewer than the most that any lot of their board has."""

_BY_REASON = {
    constraints.TOO_MANY: "raise {key}.max_vehicles",
    constraints.TAG_MISSING: "ask for less in {key}.tags",
    constraints.TAG_UNWANTED: "ask for less in {key}.without_tags",
    constraints.TOO_MANY_STATES: "raise lots.search.max_states",
    cards.CARD: cards.ALLOW_CARDS,
}


def advice(tier: Tier, quota: Quota, reasons: Sequence[str], is_hopeless: bool) -> str:
    key, reasons = f"lots.tiers.{tier.name}", list(reasons)
    for each in tier.quotas:
        reasons += [constraints.TAG_MISSING] if hopeless.tags_in_conflict(each) else []
        reasons += [constraints.TOO_MANY] if hopeless.out_of_reach(each) else []
    reasons += [cards.CARD] if is_hopeless and hopeless.too_few_but_cards(quota) else []
    fixes = [fix.format(key=key) for reason, fix in _BY_REASON.items() if reason in reasons]
    is_short_of_lots = set(reasons) - _BY_REASON.keys() or (is_hopeless and not fixes)
    if is_short_of_lots and (settings := list(_settings(tier, quota, reasons))):
        fixes.append(f"in [{key}], set {', '.join(settings)}")
    is_capped = constraints_of(tier).max_vehicles < quota.size.cells // 2
    room = f"{key}.max_vehicles" if is_capped else "lots.search.max_states"
    return ", and ".join(fixes) or f"lower the pars of {key}, or raise {room}"


def _settings(tier: Tier, quota: Quota, reasons: Sequence[str]) -> Iterator[str]:
    wanted, facts = constraints_of(quota), facts_about(boards_of(quota), minimal=True)
    is_easy = wanted.minimal and quota.low <= _HIGHEST_SCARCE_PAR
    has_room = wanted.max_vehicles >= _ROOM_FOR_DECOYS and quota.size.cells >= _CELLS_FOR_DECOYS
    if is_easy and has_room:
        yield "minimal = false"
        return
    exist = facts.lots_in(quota.low, quota.high) if facts else inf
    is_scarce = is_easy or exist < _PLENTY * quota.count
    if constraints.IDLE_WALL in reasons or (is_easy and boards_of(quota)[0].walls):
        yield "minimal = false" if has_room else "walls = 0"
    has_few_vehicles = is_easy or (facts and facts.most_vehicles < wanted.min_vehicles + _SPARE)
    may_lack_vehicles = constraints.TOO_FEW in reasons or (is_scarce and has_few_vehicles)
    if wanted.min_vehicles > 2 and may_lack_vehicles:
        yield "min_vehicles = 1"
    if tier.variety.min_distance > 1 and (is_scarce or {LOOK_ALIKE, FOUND_AGAIN} & {*reasons}):
        yield "min_distance = 1"
    if tier.variety.twins == "never" and (is_scarce or TWIN in reasons):
        yield 'twins = "avoid"'
    if facts and is_scarce:
        yield from _within_census(tier, facts)


def _within_census(tier: Tier, facts: CensusFacts) -> Iterator[str]:
    """The pars, quotas and count for which the board has lots to spare."""

    def most(quota: Quota) -> int:
        return facts.lots_in(quota.low, quota.high) // _LOTS_PER_FIND

    top = facts.highest_par
    highest_low = next((x for x in range(top, 1, -1) if facts.lots_in(x, top) >= _LOTS_PER_FIND), 1)
    quotas = [replace(x, low=min(x.low, highest_low)) for x in tier.quotas]
    if tier.pattern:
        if any(place.low > highest_low for place in tier.pattern):
            bands = (f'"{min(x.low, highest_low)}-{min(x.high, top)}"' for x in tier.pattern)
            yield f"pattern = [{', '.join(bands)}]"
        count = min(most(x) * tier.count // x.count for x in quotas)
    else:
        whole = replace(quotas[-1], low=min(tier.band.low, highest_low), high=tier.band.high)
        count = min(tier.count, most(whole))
        if whole.low < tier.band.low:
            yield f"min_par = {whole.low}"
        if top < whole.high < UNBOUNDED:
            yield f"max_par = {top}"
        if any(tier.band.low < x.low < x.high for x in tier.quotas):
            yield "at_least = []"
        if any(x.distinct or x.low == x.high < whole.high for x in tier.quotas):
            yield "distinct_pars = 0"
    if count < tier.count:
        yield f"count = {max(1, count)}"
