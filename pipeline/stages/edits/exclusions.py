"""Reading the sources that a pack keeps out: those of --exclude, and those in its ledger."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.opening import Source, name_of
from pipeline.core.text import STDIN
from pipeline.jobs.audit.run import audited_entries
from pipeline.pack.ledger import Excluded, mark_of
from pipeline.stages.job import AnyGenerator, GivenLevels

log = logging.getLogger(__name__)

_OPTIONS = TypeAdapter(ReadOptions)


def read_exclusions(
    given: Mapping[str, GivenLevels],
    generators: Mapping[str, AnyGenerator],
    named: Sequence[Source],
    options: ReadOptions,
    remembered: Sequence[Excluded],
) -> list[Excluded]:
    """Add every source that can be read to the excluded levels, and return those sources."""

    def read(source: Source, options: ReadOptions) -> Excluded:
        fingerprints, others = [], 0
        for entry in audited_entries(source, options, "kept out"):
            generator = generators.get(entry.kind)
            if generator and (draft := generator.draft_like(entry)):
                given[entry.kind].excluded.append(draft)
                fingerprints.append(generator.fingerprint(draft))
            else:
                others += 1
        name = name_of(source)
        log.info("%s: keeping out %s levels and their look-alikes", name, f"{len(fingerprints):,}")
        if others:
            cause = "levels so large can match nothing here"
            log.warning("%s: %s levels are not kept out: %s", name, f"{others:,}", cause)
        return Excluded(
            mark=mark_of(fingerprints),
            fingerprints=" ".join(sorted(set(fingerprints))),
            path=_path_of(source),
            reading=_OPTIONS.dump_python(options, mode="json", exclude_defaults=True),
        )

    found = [read(source, options) for source in named]
    for each in remembered:
        is_read = each.is_within(found) or each.path in (other.path for other in found)
        if each.path and _path_of(each.path) and not is_read:
            try:
                found.append(read(each.path, _OPTIONS.validate_python(each.reading)))
            except (
                InputError,
                ValidationError,
            ) as error:  # `refuse_unread` stops the edit.
                log.warning("%s", error)
    return [each for each in {each.mark: each for each in found}.values() if each.fingerprints]


def _path_of(source: Source) -> str | None:
    """The file or folder that holds the source's levels, if they can be read from it again."""
    is_path = isinstance(source, str) and source != STDIN
    if is_path and (os.path.isfile(name := name_of(source)) or os.path.isdir(name)):  # noqa: PTH112, PTH113
        return str(Path(name).resolve())
    return None
