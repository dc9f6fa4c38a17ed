"""Giving each level of --include its tier, and perhaps its number."""

from collections.abc import Mapping, Sequence

from pipeline.contract.entry import Entry
from pipeline.contract.generator import NO_NUMBER
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Record
from pipeline.core.errors import InputError
from pipeline.stages.job import AnyGenerator, GivenLevels


def include(
    given: Mapping[str, GivenLevels],
    generators: Mapping[str, AnyGenerator],
    entries: Sequence[Entry],
) -> None:
    is_swap = len(entries) == 1 == sum(len(own.replaced) for own in given.values())
    for entry in entries:
        try:
            if entry.kind not in generators:
                raise InputError(f"the config has no {entry.kind}", "add a tier for it")
            own, generator = given[entry.kind], generators[entry.kind]
            record = _in_its_place(
                generator.record_like(entry), generator, own, entry.kind, is_swap
            )
        except InputError as error:
            raise InputError(f"cannot be included: {error.cause}", error.fix, entry.where) from None
        own.included.append(record)
        place = record.tier, record.number
        own.replaced = [each for each in own.replaced if (each.tier, each.number) != place]


def _in_its_place(
    record: Record, generator: AnyGenerator, own: GivenLevels, kind: str, is_swap: bool
) -> PackedRecord:
    """Put a level in the first that fits of a dropped level's place, a free place, and a tier.

    In a swap of one level for one, the band alone decides whether the level fits.
    """
    draft = generator.draft_of(record)
    packed = PackedRecord.of(record.changed(included=True), draft)
    for old in own.replaced if is_swap else ():
        if any(x.name == old.tier and x.band.holds(draft.grade) for x in generator.tiers):
            return packed.at(old.tier, old.number)
    tiers = {
        tier.name: tier
        for tier in sorted(generator.tiers, key=lambda tier: tier.hardest)
        if tier.band.holds(record.tier_grade) and not tier.constraints.refusal(record)
    }
    nearest = sorted(own.replaced, key=lambda each: abs(each.draft.grade - record.tier_grade))
    places = [(tiers[each.tier], each.number) for each in nearest if each.tier in tiers]
    for tier in tiers.values():
        held = [x for x in (*own.kept, *own.included, *own.replaced) if x.tier == tier.name]
        # Places after that of the file's previous level come first, to keep the file's order.
        previous = next((x.number for x in reversed(own.included) if x.tier == tier.name), 0)
        free = tier.open_places(held) if tier.pattern else [NO_NUMBER]
        places += [(tier, x) for x in sorted(free, key=lambda number: number < previous)]
    fitting = [(x, at) for x, at in places if not x.pattern or x.quota_at(at).admits(draft)]
    if choices := fitting or [(tier, NO_NUMBER) for tier in tiers.values()]:
        tier, number = choices[0]
        return packed.at(tier.name, number)
    what = generator.describe_draft(draft)
    raise InputError(f"it is {what}, which fits no tier", f"widen or add one in {kind}.tiers")
