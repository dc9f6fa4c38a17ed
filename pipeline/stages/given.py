"""Reading --extend and --exclude."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from pipeline.catalogue.reader import load_catalogue
from pipeline.core.entries import Broken, ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.record import Record
from pipeline.core.search import Tier
from pipeline.jobs.sources import read_source
from pipeline.stages.job import AnyGenerator, Given

log = logging.getLogger(__name__)


def read_given(
    generators: Mapping[str, AnyGenerator],
    extend: Path | None,
    exclude: Sequence[Path],
    options: ReadOptions,
) -> dict[str, Given]:
    given = {kind: Given([], []) for kind in generators}
    for kind, section in load_catalogue(extend).sections.items() if extend else []:
        tiers = generators[kind].tiers if kind in generators else ()
        _check_kept(kind, tiers, section.records, extend)
        if section.records:
            given[kind].kept.extend(record.without_theme() for record in section.records)
    for path in exclude:
        read = relevant = 0
        for entry in read_source(str(path), options):
            if isinstance(entry, Broken):
                mend = f"{entry.error.mend}. A level that cannot be read cannot be kept out"
                raise InputError(entry.error.cause, mend, entry.where)
            read += 1
            generator = generators.get(entry.kind)
            if generator and (draft := generator.draft_like(entry)):
                given[entry.kind].excluded.append(draft)
                relevant += 1
        log.info("%s: keeping out %s levels and their look-alikes", path, f"{relevant:,}")
        if read > relevant:
            cause = "lots of another size, or sets without one solution, can match nothing here"
            log.warning("%s: %s levels are not kept out: %s", path, f"{read - relevant:,}", cause)
    return given


def _check_kept(kind: str, tiers: Sequence[Tier], kept: list[Record], source: Path | None) -> None:
    bands = {tier.name: tier.band for tier in tiers}
    seen: set[object] = set()
    for record in kept:
        key = f"{kind}.tiers.{record.tier}"
        if record.tier not in bands:
            raise InputError(f"{record.id} is in {key}", "add that tier to the config", source)
        if not bands[record.tier].holds(record.tier_grade):
            raise InputError(
                f"{record.id} is outside the config's {key}", "widen that tier", source
            )
        if not seen.isdisjoint(names := {record.id, (record.tier, record.number)}):
            raise InputError(f"the id or number of {record.id} occurs twice", "remove one", source)
        seen |= names
