"""Planning a build: from the pack and the options to a config, and a layout for each puzzle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.config import Config, load_config, with_counts, with_tiers_renamed
from pipeline.contract.packed import PackedRecord
from pipeline.contract.record import Json
from pipeline.contract.tiers import MAX_COUNT
from pipeline.core.errors import InputError, Where
from pipeline.core.version import REVISION
from pipeline.pack.ledger import Excluded, Ledger, OpenPack
from pipeline.pack.model import Pack
from pipeline.stages.edits import changes
from pipeline.stages.edits.exclusions import with_exclusions
from pipeline.stages.edits.naming import Changes, Edits, read_changes
from pipeline.stages.job import AnyGenerator
from pipeline.stages.layout import GAP, Layout, Place


class Plan(NamedTuple):
    """All that is known of a pack before the search."""

    config: Config
    layouts: dict[str, Layout]
    excluded: Sequence[Excluded]
    sources: Mapping[str, Where]
    """By id, where each level that this edit brings in was read."""

    def ledger(self, levels: Mapping[str, Sequence[PackedRecord]]) -> Ledger:
        """The ledger for these finished levels, which tell what has replaced each dropped one."""
        dropped = {}
        for kind, layout in self.layouts.items():
            ids = {(x.tier, x.number): x.id for x in levels.get(kind, ())}
            rows = dict(layout.dropped)
            for spot, place in layout.places():
                if place.replaces and (name := place.replaces.id) in rows:
                    rows[name] = rows[name] | {"replaced_by": ids.get(spot)}
            dropped[kind] = tuple(rows.values())
        return Ledger(config=self.config.settings, excluded=tuple(self.excluded), dropped=dropped)


def plan(
    source: Path | Json | None, seed: int | None, base: OpenPack | None, edits: Edits, out: Path
) -> Plan:
    if not base and (edits.drop or edits.arrange):
        option = "--drop" if edits.drop else "--arrange"
        raise InputError(f"{option} needs a pack to edit", "name it with --extend")
    config, pack = _config_for(source, seed, base), base.pack if base else Pack({})
    for kind in (x for x, own in pack.sections.items() if own and x not in config.generators):
        raise InputError(f"the config has no {kind}, and the pack has", "add its tiers")
    asked = read_changes(edits, pack, config.generators)
    config = with_tiers_renamed(config, {kind: own.names for kind, own in asked.items()})
    layouts = {}
    sources = {x: where for own in asked.values() for x, where in own.sources.items()}
    for kind, generator in config.generators.items():
        # A merge generates nothing, whatever counts its two configs had.
        grows = source is not None or not (base and base.branches)
        counts = {tier.name: tier.count if grows else 0 for tier in generator.tiers}
        layout = _layout_of(base, kind, generator) if base and kind in pack.sections else Layout()
        layouts[kind] = _changed(layout, asked[kind], counts, kind, generator)
    remembered = base.ledger.excluded if base else ()
    layouts, excluded = with_exclusions(layouts, config.generators, edits, remembered, out)
    sizes = {(kind, x): own.count(x) for kind, own in layouts.items() for x in own.tiers}
    return Plan(with_counts(config, sizes), layouts, excluded, sources)


def _config_for(source: Path | Json | None, seed: int | None, base: OpenPack | None) -> Config:
    """Load the config that is named, or else that of the extended pack, or else the default."""
    config = load_config(base.ledger.config if source is None and base else source, seed)
    if source is None and base and base.ledger.config is None:
        sections, generators = base.pack.sections.items(), config.generators.items()
        held = Counter((kind, tier) for kind, own in sections for tier in own.column("tier"))
        if held != {
            (kind, tier.name): tier.count for kind, own in generators for tier in own.tiers
        }:
            cause = "an export holds no config, and its tiers are not those of the default one"
            raise InputError(cause, "give --config, or extend the pack's folder")
    return config


def _layout_of(base: OpenPack, kind: str, generator: AnyGenerator) -> Layout:
    section = base.pack.sections[kind].in_order()
    tiers: dict[str, list[Place]] = {tier: [] for tier in section.bands}
    for record in (each.without_theme() for each in section.records()):
        places = tiers[record.tier]
        level = PackedRecord.of(record, generator.draft_of(record))
        if not len(places) < record.number <= 2 * MAX_COUNT:
            cause = f"{level.id_and_place} shares its place, or has too high a number"
            raise InputError(cause, "give it another number", base.path)
        places += [GAP] * (record.number - len(places) - 1) + [Place(level)]
    revision = section.revision if section else REVISION
    return Layout(tiers, base.ledger.dropped_by_id(kind), revision=revision)


def _changed(
    layout: Layout, asked: Changes, counts: Mapping[str, int], kind: str, generator: AnyGenerator
) -> Layout:
    """Apply the edits. Those that shift places come after those that name one."""
    layout = changes.grow(changes.rename(layout, asked.names), counts)
    layout = changes.drop(layout, [*asked.dropped, *(x for x, to in asked.moves.items() if not to)])
    for spot, level in sorted(asked.put.items()):
        layout = changes.put(layout, spot, level)
    layout = changes.arrange(changes.move(layout, asked.moves), asked.order)
    vacated = [spot for spot, place in layout.places() if place.is_open and place.replaces]
    for record in asked.included:
        level = PackedRecord.of(record, generator.draft_of(record))
        tiers = [
            tier
            for tier in sorted(generator.tiers, key=lambda tier: tier.hardest)
            if tier.band.holds(record.tier_grade) and not tier.constraints.refusal(record)
        ]
        if len(vacated) == len(asked.included) == 1:  # One for one is a --put.
            layout = changes.put(layout, vacated[0], level)
        elif tiers:
            layout = changes.include(layout, level, tiers)
        else:
            what = generator.describe_draft(level.draft)
            cause = f"cannot be included: it is {what}, which fits no tier"
            raise InputError(cause, f"widen or add one in {kind}.tiers", asked.sources[record.id])
    live = {level.id for level in layout.levels()}
    # A tier that the config no longer has gets no replacements. The gate refuses a level in one.
    tiers_left = {
        x: own for x, own in layout.tiers.items() if x in counts or any(y.level for y in own)
    }
    dropped = {name: row for name, row in layout.dropped.items() if name not in live}
    return replace(layout, tiers=tiers_left, dropped=dropped)
