"""The edits. Each is a pure function from a layout to a layout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pipeline.contract.generator import NO_NUMBER, Tier
from pipeline.contract.packed import PackedRecord
from pipeline.core.errors import InputError
from pipeline.core.text import listed, printable, quoted
from pipeline.stages.layout import GAP, OPEN, Layout, Place, Spot

_MOST_NAMED = 20


def rename(layout: Layout, names: Mapping[str, str]) -> Layout:
    tiers = {names.get(tier, tier): places for tier, places in layout.tiers.items()}
    if len(tiers) < len(layout.tiers):
        raise InputError("--rename gives two tiers one name", "join tiers with --arrange")
    return replace(layout, tiers=tiers)


def grow(layout: Layout, counts: Mapping[str, int]) -> Layout:
    """Open the lowest free places of each tier, until it has its count."""
    tiers = dict(layout.tiers)
    for tier, count in counts.items():
        places, missing = list(tiers.get(tier, ())), max(0, count - layout.count(tier))
        gaps = [at for at, place in enumerate(places) if place == GAP][:missing]
        for at in gaps:
            places[at] = OPEN
        tiers[tier] = places + [OPEN] * (missing - len(gaps))
    return replace(layout, tiers=tiers)


def drop(layout: Layout, spots: Iterable[Spot]) -> Layout:
    """Throw levels out, and leave their places open."""
    tiers = {x: list(places) for x, places in layout.tiers.items()}
    dropped = dict(layout.dropped)
    for tier, number in spots:
        if number <= len(tiers[tier]) and (level := tiers[tier][number - 1].level):
            dropped[level.id] = level.at(tier, number).as_json() | {"replaced_by": None}
            tiers[tier][number - 1] = Place(is_open=True, replaces=level)
    return replace(layout, tiers=tiers, dropped=dropped)


def put(layout: Layout, spot: Spot, level: PackedRecord, is_sorted_later: bool = False) -> Layout:
    """Give a level a place, or the one after a tier's last. Any level there is dropped."""
    _check_place(layout, spot)
    layout, (tier, number) = drop(layout, [spot]), spot
    places = list(layout.tiers[tier])
    replaces = places[number - 1].replaces if number <= len(places) else None
    places[number - 1 : number] = [
        Place(level.at(tier, NO_NUMBER if is_sorted_later else number), replaces=replaces)
    ]
    return replace(layout, tiers={**layout.tiers, tier: places})


def move(layout: Layout, moves: Mapping[Spot, Spot | None]) -> Layout:
    """Give places other numbers, or take them away. The others shift, and the tiers close up.

    Places that leave their tier close up last, so that every number means the tier as it was.
    """
    tiers: dict[str, list[Place | None]] = {tier: [] for tier in layout.tiers}
    for spot, place in layout.places():
        if spot not in moves:
            tiers[spot[0]].append(place)
        elif not (target := moves[spot]) or target[0] != spot[0]:
            tiers[spot[0]].append(None)
    for (tier, number), source in sorted((to, spot) for spot, to in moves.items() if to):
        _check_place(layout, (tier, number))
        tiers[tier].insert(number - 1, layout.tiers[source[0]][source[1] - 1])
    return replace(layout, tiers={x: list(filter(None, places)) for x, places in tiers.items()})


def arrange(layout: Layout, tiers_by_id: Mapping[str, str]) -> Layout:
    """Put levels in these tiers, in this order. A dropped level's open place goes by its id."""
    by_id = {x.id: place for _, place in layout.places() if (x := place.replaces)}
    by_id |= {place.level.id: place for _, place in layout.places() if place.level}
    # A level that this edit removes has no place left, though an older list may still name it.
    tiers_by_id = {name: tier for name, tier in tiers_by_id.items() if name in by_id}
    moving = {by_id[name] for name in tiers_by_id}
    tiers = {tier: [x for x in own if x not in moving] for tier, own in layout.tiers.items()}
    for tier in dict.fromkeys(tiers_by_id.values()):
        _check_place(layout, (tier, 1))
        if left_out := [place.level.id_and_place for place in tiers[tier] if place.level]:
            fix = "list each tier whole, or name with --drop what is to go"
            raise InputError(f"the list leaves out {listed(left_out, _MOST_NAMED)}", fix)
        order = [by_id[name] for name, own in tiers_by_id.items() if own == tier]
        # Levels that arrive from other tiers use up the places that the config has opened.
        room = min(tiers[tier].count(OPEN), layout.count(tier) - len(order))
        tiers[tier] = order + [OPEN] * room
    return replace(layout, tiers=tiers)


def include(layout: Layout, level: PackedRecord, tiers: Sequence[Tier]) -> Layout:
    """Put a level in the first open place of these tiers that suits it, or else at the end."""
    by_name = {tier.name: tier for tier in tiers}

    def preference(option: tuple[Spot, Place]) -> tuple[float, ...]:
        """A dropped level's place comes first. Then places keep the order of the levels' file."""
        (tier, number), place = option
        if place.replaces:
            return 0, abs(place.replaces.draft.grade - level.draft.grade)
        return 1, tiers.index(by_name[tier]), number < last_included.get(tier, 0), number

    last_included = {x: at for (x, at), y in layout.places() if y.level and y.level.included}
    options = [
        ((name, number), place)
        for (name, number), place in layout.places()
        if place.is_open and (tier := by_name.get(name))
        if not tier.pattern or tier.quota_at(number).admits(level.draft)
    ]
    ends = [((x.name, len(layout.tiers[x.name]) + 1), OPEN) for x in tiers]
    options += [end for end, tier in zip(ends, tiers, strict=True) if not tier.pattern]
    # A level that suits no place of a pattern still counts towards its tier.
    spare = [x for x in layout.places() if x[0][0] == tiers[0].name and x[1] == OPEN]
    (tier_name, number), place = min(options, key=preference, default=(spare + ends)[0])
    is_sorted_later = not (place.replaces or by_name[tier_name].pattern)
    return put(layout, (tier_name, number), level, is_sorted_later)


def _check_place(layout: Layout, spot: Spot) -> None:
    tier, number = spot
    if tier not in layout.tiers:
        fix = printable(f"use one of {', '.join(layout.tiers)}, or add it to the config")
        raise InputError(f"there is no tier {quoted(tier)} for such a level", fix)
    last = len(layout.tiers[tier]) + 1
    if not 1 <= number <= last:
        raise InputError(f"there is no place {tier}:{number}", f"give a number from 1 to {last}")
