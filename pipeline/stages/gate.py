"""The one gate before publishing, which nothing but --force gets past, and that only for losses.

A new pack must lose nothing of the one that it replaces, hold nothing that it keeps out, and be
what its config asks for. The layout passes the gate too, so that most builds fail before a search.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.generator import Variety
from pipeline.contract.packed import PackedRecord
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import BuildError, InputError, Where
from pipeline.core.text import listed, plural, printable
from pipeline.jobs.audit.judging import verdicts
from pipeline.pack.ledger import LEDGER, OpenPack
from pipeline.pack.model import place_name
from pipeline.pack.rows import Head, entry_of
from pipeline.puzzles import puzzle_of
from pipeline.stages.climb.candidates import fixed_levels
from pipeline.stages.edits.planning import Plan
from pipeline.stages.needs import needs_of

_MOST_NAMED = 20
Levels = Mapping[str, Sequence[PackedRecord]]


class Gate(NamedTuple):
    plan: Plan
    base: OpenPack | None
    """The pack that is edited."""
    old: OpenPack | None
    """The pack that is replaced. With --force there is none."""
    force: bool

    def check_layout(self) -> None:
        for kind in self.plan.layouts:
            self._check_tiers(kind)
            self._check_given_levels(kind)
        if self.base and not self.force:
            self._check_exclusions(self.base)
        self._check_losses(
            {kind: x.levels() for kind, x in self.plan.layouts.items()}, is_final=False
        )

    def check_pack(self, levels: Levels, accepts_short: bool) -> None:
        for kind, own in levels.items():
            for fault in self._faults(kind, own, accepts_short):
                fix = "nothing was published. This is a fault in levelsmith: please report it"
                raise BuildError(printable(f"the finished pack is wrong: {fault}"), fix)
        self._check_losses(levels, is_final=True)

    def _where(self, kind: str, level: PackedRecord) -> Where:
        pack = str(self.base.path) if self.base else ""
        place = place_name(kind, level.tier, level.number)
        return self.plan.sources.get(level.id) or Where(pack, None, level.id, place)

    def _check_tiers(self, kind: str) -> None:
        generator, layout = self.plan.config.generators[kind], self.plan.layouts[kind]
        tiers = {tier.name: tier for tier in generator.tiers}
        for level in layout.levels():
            key, where = f"{kind}.tiers.{level.tier}", self._where(kind, level)
            if level.tier not in tiers:
                fix = "add that tier to the config, --rename it, or --drop its levels"
                raise InputError(f"{level.id} is in {key}", fix, where)
            if not tiers[level.tier].band.holds(level.draft.grade):
                what = generator.describe_draft(level.draft)
                cause = f"{level.id} is {what}, outside the band of {key}"
                raise InputError(
                    cause, "widen that band, or choose a place in another tier with --put", where
                )
        for (tier, number), place in layout.places():
            if place.is_open and not tiers[tier].quotas:
                cause = (
                    f"{kind}.tiers.{tier} has a count of 0, so nothing can replace {tier}:{number}"
                )
                raise InputError(cause, "use --remove or --put, or raise the count")

    def _check_given_levels(self, kind: str) -> None:
        """Refuse levels that are kept out, or are duplicates of one another."""
        generator, layout = self.plan.config.generators[kind], self.plan.layouts[kind]
        levels = sorted(layout.levels(), key=lambda level: level.id in self.plan.sources)
        fingerprints = [generator.fingerprint(level.draft) for level in levels]
        excluded = set(map(generator.fingerprint, layout.excluded))
        times = Counter(fingerprints)
        barred, alike, head = [], [], Head(puzzle_of(kind), None, layout.revision)
        for level, fingerprint in zip(levels, fingerprints, strict=True):
            is_excluded = fingerprint in excluded or level.id in layout.excluded_ids
            if why := "excluded" if is_excluded else generator.why_barred(level.draft):
                barred.append(f"{self._where(kind, level)} is {why}")
            if times[fingerprint] > 1:
                alike.append(entry_of(self._where(kind, level), level.as_json(), head))
        if barred:
            cause = f"the pack would hold what it keeps out: {listed(barred, _MOST_NAMED)}"
            raise InputError(printable(cause), "--drop such levels, or do not include them")
        for verdict in verdicts(alike, SolverOptions("sweep"), True, workers=1):
            for _, cause in (each for each in verdict.faults if each.status == "duplicate"):
                if verdict.where in self.plan.sources.values():
                    raise InputError(
                        f"cannot be included: {cause}",
                        "leave it out, or --move the other",
                        verdict.where,
                    )
                raise InputError(
                    cause, "--drop or --remove one of the two by its place", verdict.where
                )

    def _check_exclusions(self, base: OpenPack) -> None:
        for each in (x for x in base.ledger.excluded if not x.is_within(self.plan.excluded)):
            cause = f"it keeps out the levels of {each.path}, which is gone or has lost some"
            fix = "give the same levels with --exclude"
            if not each.path:
                cause = "it keeps out levels that cannot be read from here"
                fix += f", or edit the pack's own folder with its hidden {LEDGER}"
            elif each.reading and not each.fingerprints:
                fix = "restore it, or give its new path with both --exclude and --force"
            raise InputError(
                cause, f"{fix}. With --force alone, they are no longer kept out", base.path
            )

    def _check_losses(self, levels: Levels, is_final: bool) -> None:
        if self.old and (losses := list(self._losses(self.old, levels, is_final))):
            out = self.old.path
            fix = f"run `levelsmith edit {out}` instead, choose another --out, or give --force"
            if self.old.ledger.marks() and not (out / LEDGER).exists():
                fix = f"the folder lacks its hidden {LEDGER}, so restore that; {fix}"
            raise InputError(printable(f"this build would lose {'; and '.join(losses)}"), fix, out)

    def _losses(self, old: OpenPack, levels: Levels, is_final: bool) -> Iterator[str]:
        def some(what: str, names: Sequence[str]) -> list[str]:
            return [f"{plural(len(names), what)}: {listed(names, 5)}"] if names else []

        base, layouts, places = self.base, self.plan.layouts.values(), old.pack.places()
        new = {
            x.id: place_name(kind, x.tier, x.number) for kind, own in levels.items() for x in own
        }
        dropped = {name for layout in layouts for name in layout.dropped}
        gone = [name for name in places if name not in new and name not in dropped]
        own_levels = old.pack.included_ids()
        yield from some("included level", [f"{x} ({places[x]})" for x in gone if x in own_levels])
        earlier = base.pack.places() if base else {}
        # An edit that is run again may find its levels again, which only the finished pack shows.
        may_return = not is_final and base and base.history[-1] in old.history[:-1]
        if (old.is_unique or not earlier.keys().isdisjoint(places)) and not may_return:
            yield from some(
                "generated level", [f"{x} ({places[x]})" for x in gone if x not in own_levels]
            )
        is_later = base and Counter(old.history) <= Counter(base.history)
        moved = [
            x
            for x, place in places.items()
            if x in earlier and place not in (earlier[x], new.get(x, place))
        ]
        yield from some("new place", [] if is_later else [f"{places[x]} of {x}" for x in moved])
        # A dropped level is back on purpose if this edit brings it in, or a later copy did.
        returning = (
            old.ledger.dropped_ids()
            - dropped
            - self.plan.sources.keys()
            - (new.keys() if is_later else set())
        )
        yield from (f"its list of {x}" for x in some("dropped level", sorted(returning)))
        marks = self.plan.ledger({}).marks()
        unread = [
            x.path or x.mark
            for x in old.ledger.excluded
            if not (x.is_within(self.plan.excluded) or x.mark in marks)
        ]
        yield from (f"its ban on {x}" for x in some("excluded source", unread))

    def _faults(
        self, kind: str, levels: Sequence[PackedRecord], accepts_short: bool
    ) -> Iterator[str]:
        """Compare the levels that this build has made with what the config asks of them."""
        generator, layout = self.plan.config.generators[kind], self.plan.layouts[kind]
        given = {x.id for x in layout.levels()}
        tiers = {x.name: x for x in generator.tiers}
        made = [x for x in levels if x.id not in given]
        held = Counter(x.tier for x in levels)
        if missing := given - {level.id for level in levels}:
            yield f"it lacks {min(missing)}"
        for name in tiers:
            if held[name] > layout.count(name) or (
                held[name] < layout.count(name) and not accepts_short
            ):
                yield f"{kind}.tiers.{name} has {held[name]} levels, not {layout.count(name)}"
        for need in needs_of(generator.tiers, layout, 0) if not accepts_short else ():
            quota = need.quotas[-1]
            is_all_made = not any(x.level or x.replaces for x in layout.tiers[need.tier.name])
            grades = [
                x.draft.grade for x in made if x.tier == need.tier.name and quota.admits(x.draft)
            ]
            met = len(set(grades)) if quota.distinct and is_all_made else len(grades)
            if met < (quota.count if is_all_made else len(need.numbers)):
                yield f"{kind}.tiers.{need.tier.name} has too few {generator.describe(quota)}"
        if made:
            yield from self._misplaced(kind, made)

    def _misplaced(self, kind: str, made: Sequence[PackedRecord]) -> Iterator[str]:
        generator = self.plan.config.generators[kind]
        # Only "never" rules a twin out, so here the other tiers count as allowing them.
        tiers = {
            x.name: x
            if x.variety.twins == "never"
            else replace(x, variety=Variety(x.variety.min_distance))
            for x in generator.tiers
        }
        lenient = replace(generator, tiers=tuple(tiers.values()))
        found = fixed_levels(puzzle_of(kind), lenient, self.plan.layouts[kind])
        for level in made:
            tier, draft = tiers[level.tier], level.draft
            if tier.pattern and not tier.quota_at(level.number).admits(draft):
                yield f"{level.id_and_place} does not fit the pattern"
            is_new = found.add(draft, tier.constraints, tier.variety)
            if not is_new or found.look_alikes[-1] or found.twins[-1]:
                yield f"{level.id_and_place} is too like another level"
