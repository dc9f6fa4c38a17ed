"""Quotas that no search could meet, known from the rules and from the censuses."""

from dataclasses import replace

from pipeline.contract.generator import Quota, Tier
from pipeline.core.text import plural
from pipeline.core.values import UNBOUNDED
from pipeline.puzzles.lots.generate import cards
from pipeline.puzzles.lots.generate.boards import Board, boards_of
from pipeline.puzzles.lots.generate.census_facts import CensusFacts, facts_about
from pipeline.puzzles.lots.generate.constraints import LotConstraints, constraints_of

Trouble = tuple[str, str]
"""A cause and a fix."""

_DECOYS = "set minimal = false, so that lots may keep idle vehicles"
_LEAST_PAR_FOR_TAG = {"red_reverses": 3, "red_makes_room": 3, "vehicle_returns": 4}


def why_hopeless(tier: Tier, quota: Quota, allow_cards: bool) -> Trouble | None:
    key, boards, wanted = f"lots.tiers.{tier.name}", boards_of(quota), constraints_of(quota)
    facts = facts_about(boards, wanted.minimal)
    if trouble := _tags_in_conflict(key, quota, wanted) or _out_of_reach(key, quota, wanted, facts):
        return trouble
    if not wanted.minimal:
        return _all_alike(key, tier, quota, wanted.max_vehicles)
    return (
        _too_few_exist(key, tier, quota, boards, facts)
        or (None if allow_cards else _too_few_but_cards(key, quota, boards, facts))
        or _too_few_vehicles_matter(key, tier, quota, facts)
        or _all_alike(key, tier, quota, wanted.max_vehicles)
    )


def min_vehicles_key(tier: Tier) -> str:
    is_own = constraints_of(tier).min_vehicles > 1
    return f"lots.tiers.{tier.name}.min_vehicles" if is_own else "lots.min_vehicles"


def _tags_in_conflict(key: str, quota: Quota, wanted: LotConstraints) -> Trouble | None:
    if "red_reverses" in wanted.tags and "red_makes_room" in wanted.without_tags:
        return "every lot with red_reverses has red_makes_room", f"ask for less in {key}"
    for tag in wanted.tags:
        if tag.startswith("truck") and "cars_only" in wanted.tags:
            return f"cars_only and {tag} exclude each other", f"ask for less in {key}.tags"
        if quota.high < (least := _LEAST_PAR_FOR_TAG.get(tag, 1)):
            return f"{tag} takes at least {least} moves", f"raise {key}.min_par, or drop that tag"
    return None


def _out_of_reach(
    key: str, quota: Quota, wanted: LotConstraints, facts: CensusFacts | None
) -> Trouble | None:
    # Taking idle vehicles away lowers no par, so this bound holds with decoys too.
    highest = facts.highest_par_by_vehicles if facts else (1, 2)
    most = wanted.max_vehicles
    if most <= len(highest) and quota.low > (top := max(highest[:most])):
        cause = f"no lot of up to {plural(most, 'vehicle')} on this board has a par over {top}"
        return cause, f"raise {key}.max_vehicles, or lower its pars"
    return None


def _too_few_exist(
    key: str, tier: Tier, quota: Quota, boards: list[Board], facts: CensusFacts | None
) -> Trouble | None:
    if boards[0].walls and quota.high <= 1:
        return "a wall would be idle in a lot of par 1", f"raise {key}.min_par, or lower lots.walls"
    if facts is None:
        return None
    counts = facts.lots_by_par[quota.low - 1 : quota.high]
    exist = sum(map(bool, counts)) if quota.distinct else sum(counts)
    if exist >= quota.count:
        return None
    if exist:
        cause = f"only {exist:,} exist among the minimal lots on a {boards[0]}"
        return cause, f"ask for fewer in {key}, or {_DECOYS}"
    pars = [f"par {par}" for par in facts.absent_pars if tier.band.holds(par)]
    cause = f"{' and '.join(pars)} {'does' if len(pars) == 1 else 'do'} not exist on a {boards[0]}"
    if boards[0].walls and quota.high <= 4:
        return f"{cause}, since a wall would be idle", f"raise {key}.min_par, or lower lots.walls"
    return cause, f"change {key}.max_par, or set distinct_pars = 0 there to take the pars that do"


def _too_few_but_cards(
    key: str, quota: Quota, boards: list[Board], facts: CensusFacts | None
) -> Trouble | None:
    if facts is None or boards[0][:2] != ((6, 6), 0) or quota.distinct:
        return None
    exist = sum(facts.lots_by_par[quota.low - 1 : quota.high])
    barred = sum(not quota.gap(par) for par in cards.minimal_pars())
    if exist - barred >= quota.count:
        return None
    cause = f"only {exist:,} exist, and the boxed game has {barred:,} of them as cards"
    return cause, f"{cards.ALLOW_CARDS}, or ask for less in {key}"


def _too_few_vehicles_matter(
    key: str, tier: Tier, quota: Quota, facts: CensusFacts | None
) -> Trouble | None:
    fewest = constraints_of(quota).min_vehicles
    if facts and fewest > facts.most_vehicles:
        cause = f"no lot on a {boards_of(quota)[0]} has over {facts.most_vehicles} vehicles"
        return f"{cause} that matter", f"lower {min_vehicles_key(tier)}, or {_DECOYS}"
    by_par = facts.most_vehicles_by_par if facts else (1, 2)
    if quota.high == UNBOUNDED or quota.high > len(by_par):
        return None
    most = max(by_par[quota.low - 1 : quota.high])
    cause = f"no such lot has over {plural(most, 'vehicle')} that matter"
    if fewest > most:
        return cause, f"raise {key}.min_par, lower {min_vehicles_key(tier)}, or {_DECOYS}"
    return _all_alike(key, replace(tier, count=quota.count), quota, most)


def _all_alike(key: str, tier: Tier, quota: Quota, most_vehicles: int) -> Trouble | None:
    """Lots with the same exit share the red car, so only their other vehicles can differ."""
    min_distance = tier.variety.min_distance
    if tier.count <= len(quota.variants) or most_vehicles > min_distance:
        return None
    cause = f"no such lot has over {plural(most_vehicles, 'vehicle')}, so any two are look-alikes"
    fix = (
        f"set {key}.min_distance = 1" if min_distance > 1 else f"raise {key}.min_par, or {_DECOYS}"
    )
    return f"{cause} at min_distance = {min_distance}", fix
