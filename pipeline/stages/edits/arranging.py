"""Putting a pack's levels where a designer's list says, for --arrange."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path

from pipeline.config import Config, load_config
from pipeline.contract.packed import PackedRecord
from pipeline.core.errors import InputError, Where, located
from pipeline.core.text import listed, quoted
from pipeline.importing.plan import PlanRow, read_plan
from pipeline.pack.model import Pack
from pipeline.pack.places import id_named
from pipeline.stages.job import AnyGenerator, GivenLevels

_MOST_NAMED = 20


def arrange(
    given: Mapping[str, GivenLevels],
    generators: Mapping[str, AnyGenerator],
    pack: Pack,
    path: Path,
) -> None:
    """Give the kept and the replaced levels their new tiers and numbers."""
    kinds = {x.id: kind for kind, own in given.items() for x in (*own.kept, *own.replaced)}
    rows: dict[str, PlanRow] = {}
    for row in read_plan(path):
        with located(row.where):
            name = row.id.lower() if row.id.lower() in kinds else id_named(pack, row.id)
        if name not in kinds:
            raise InputError(f"the pack has no level {quoted(row.id)}", "check the id", row.where)
        if name in rows:
            cause = f"{name} is listed on line {rows[name].where.line} too"
            raise InputError(cause, "remove one of the two", row.where)
        rows[name] = row
    for kind, own in given.items():
        own_rows = {name: row for name, row in rows.items() if kinds[name] == kind}
        _arrange_one_puzzle(own, generators[kind], own_rows, path)


def _arrange_one_puzzle(
    own: GivenLevels, generator: AnyGenerator, rows: Mapping[str, PlanRow], path: Path
) -> None:
    records = {each.id: each for each in (*own.kept, *own.replaced)}
    kept, orders = {each.id for each in own.kept}, defaultdict[str, list[PackedRecord]](list)
    for name, row in rows.items():
        orders[_tier_for(records[name], row, generator)].append(records[name])
    named, losing = set(orders), {records[name].tier for name in rows}
    unlisted = [each for each in records.values() if each.id not in rows]
    _check_listed_whole([x for x in unlisted if x.tier in named and x.id in kept], path)
    placed = [each for each in unlisted if each.tier not in named | losing]
    for record in sorted(unlisted, key=lambda each: each.number):
        if record.tier in losing - named:  # The tier closes up behind the levels that left it.
            orders[record.tier].append(record)
    for tier, order in orders.items():
        placed += [each.at(tier, at) for at, each in enumerate(order, 1)]
    old, new = (Counter(each.tier for each in levels) for levels in (records.values(), placed))
    own.counts = {
        tier.name: new[tier.name] + max(0, tier.count - old[tier.name])
        for tier in generator.tiers
        if new[tier.name] != old[tier.name]
    }
    own.kept = [each for each in placed if each.id in kept]
    own.replaced = [each for each in placed if each.id not in kept]


def _tier_for(record: PackedRecord, row: PlanRow, generator: AnyGenerator) -> str:
    tiers = {tier.name: tier for tier in generator.tiers}
    if row.tier not in tiers:
        fix = f"use one of {', '.join(tiers)}, or add it to the config"
        raise InputError(f"there is no tier {quoted(row.tier)} for {record.id}", fix, row.where)
    if not tiers[row.tier].band.holds(record.draft.grade):
        what = generator.describe_draft(record.draft)
        cause = f"{record.id} is {what}, which is outside the band of the tier {row.tier}"
        raise InputError(cause, "leave it in its own tier, or widen that one", row.where)
    return row.tier


def _check_listed_whole(left_out: Sequence[PackedRecord], path: Path) -> None:
    if left_out:
        names = listed([each.id_and_place for each in left_out], _MOST_NAMED)
        fix = "list each tier whole, or name with --drop what is to go"
        raise InputError(f"the list leaves out {names}", fix, Where(str(path)))


def with_new_counts(config: Config, given: Mapping[str, GivenLevels]) -> Config:
    """The config with the counts that the list leaves, so that no edit refills a tier."""
    if not any(own.counts for own in given.values()):
        return config
    settings = deepcopy(config.settings)
    for kind, own in given.items():
        for name, count in own.counts.items():
            tier = settings[kind]["tiers"][name]
            tier["count"] = count
            try:
                load_config(settings)
            except InputError:  # The tier has become too small for its quotas.
                tier.pop("at_least", None)
                tier.pop("distinct_pars", None)
    return load_config(settings)
