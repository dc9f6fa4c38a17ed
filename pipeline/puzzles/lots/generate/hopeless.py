"""Quotas that no search could meet, known from the rules and from the censuses."""

from pipeline.contract.generator import Quota, Tier
from pipeline.core.text import plural
from pipeline.puzzles.lots.generate import cards
from pipeline.puzzles.lots.generate.boards import boards_of
from pipeline.puzzles.lots.generate.census_facts import CensusFacts, facts_about
from pipeline.puzzles.lots.generate.constraints import constraints_of

_LEAST_PAR_FOR_TAG = {"red_reverses": 3, "red_makes_room": 3, "vehicle_returns": 4}


def why_hopeless(tier: Tier, quota: Quota, allow_cards: bool) -> str | None:
    wanted = constraints_of(quota)
    facts = facts_about(boards_of(quota), wanted.minimal)
    cause = tags_in_conflict(quota) or out_of_reach(quota)
    if wanted.minimal and not cause:
        cause = (
            _too_few_exist(tier, quota, facts)
            or (None if allow_cards else too_few_but_cards(quota))
            or _too_few_vehicles_matter(tier, quota, facts)
        )
    return cause or _all_alike(tier, tier.count, quota, wanted.max_vehicles)


def tags_in_conflict(quota: Quota) -> str | None:
    wanted = constraints_of(quota)
    if "red_reverses" in wanted.tags and "red_makes_room" in wanted.without_tags:
        return "every lot with red_reverses has red_makes_room"
    for tag in wanted.tags:
        if tag.startswith("truck") and "cars_only" in wanted.tags:
            return f"cars_only and {tag} exclude each other"
        if quota.high < (least := _LEAST_PAR_FOR_TAG.get(tag, 1)):
            return f"{tag} takes at least {least} moves"
    return None


def out_of_reach(quota: Quota) -> str | None:
    """Say if the par is too high for `max_vehicles`. Decoys add no moves, so they cannot help."""
    wanted = constraints_of(quota)
    facts, most = facts_about(boards_of(quota), wanted.minimal), wanted.max_vehicles
    highest = facts.highest_par_by_vehicles if facts else (1, 2)
    if most <= len(highest) and quota.low > (top := max(highest[:most])):
        return f"no lot of up to {plural(most, 'vehicle')} on this board has a par over {top}"
    return None


def too_few_but_cards(quota: Quota) -> str | None:
    facts = facts_about(boards := boards_of(quota), minimal=True)
    if facts is None or boards[0][:2] != ((6, 6), 0) or quota.distinct:
        return None
    exist = facts.lots_in(quota.low, quota.high)
    barred = sum(not quota.gap(par) for par in cards.minimal_pars())
    if barred and exist - barred < quota.count:
        return f"only {exist:,} exist, and the boxed game has {barred:,} of them as cards"
    return None


def _too_few_exist(tier: Tier, quota: Quota, facts: CensusFacts | None) -> str | None:
    board = boards_of(quota)[0]
    if board.walls and quota.high <= 1:
        return "a wall would be idle in a lot of par 1"
    if facts is None:
        return None
    counts = facts.lots_by_par[quota.low - 1 : quota.high]
    exist = sum(map(bool, counts)) if quota.distinct else sum(counts)
    if exist >= quota.count:
        return None
    if exist:
        return f"only {exist:,} exist among the minimal lots on a {board}"
    pars = [f"par {par}" for par in facts.absent_pars if tier.band.holds(par)]
    cause = f"{' and '.join(pars)} {'does' if len(pars) == 1 else 'do'} not exist on a {board}"
    return f"{cause}, since a wall would be idle" if board.walls and quota.high <= 4 else cause


def _too_few_vehicles_matter(tier: Tier, quota: Quota, facts: CensusFacts | None) -> str | None:
    fewest = constraints_of(quota).min_vehicles
    if facts and fewest > facts.most_vehicles:
        board = boards_of(quota)[0]
        return f"no lot on a {board} has over {facts.most_vehicles} vehicles that matter"
    by_par = facts.most_vehicles_by_par if facts else (1, 2)
    if quota.high > len(by_par):
        return None
    if fewest > (most := max(by_par[quota.low - 1 : quota.high])):
        return f"no such lot has over {plural(most, 'vehicle')} that matter"
    return _all_alike(tier, quota.count, quota, most)


def _all_alike(tier: Tier, count: int, quota: Quota, most_vehicles: int) -> str | None:
    """Lots with the same exit share the red car, so only their other vehicles can differ."""
    min_distance = tier.variety.min_distance
    if count <= len(quota.variants) or most_vehicles > min_distance:
        return None
    cause = f"no such lot has over {plural(most_vehicles, 'vehicle')}, so any two are look-alikes"
    return f"{cause} at min_distance = {min_distance}"
