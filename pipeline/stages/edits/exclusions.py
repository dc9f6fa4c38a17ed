"""Reading the sources that a pack keeps out: those of --exclude, and those in its ledger."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pipeline.contract.draft import Draft
from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import InputError
from pipeline.core.opening import Source, is_on_disk, name_of
from pipeline.core.text import plural
from pipeline.jobs.audit.run import audited_entries
from pipeline.pack.ledger import Excluded, is_whole, mark_of
from pipeline.pack.publish import folder_of
from pipeline.puzzles import puzzle_of
from pipeline.sources import dropped_rows
from pipeline.stages.edits.naming import Edits
from pipeline.stages.job import AnyGenerator
from pipeline.stages.layout import Layout

log = logging.getLogger(__name__)

_OPTIONS = TypeAdapter(ReadOptions)


def with_exclusions(
    layouts: Mapping[str, Layout],
    generators: Mapping[str, AnyGenerator],
    edits: Edits,
    remembered: Sequence[Excluded],
    out: Path,
) -> tuple[dict[str, Layout], list[Excluded]]:
    """Give the layouts the levels of every source that can be read, and return those sources."""
    drafts, ids = defaultdict[str, list[Draft]](list), set[str]()

    def read(source: Source, options: ReadOptions) -> Excluded:
        name, path = name_of(source), _path_of(source)
        if path and out.resolve().is_relative_to(folder_of(Path(path)) or path):
            cause = "this build would replace the levels that it is to keep out"
            raise InputError(cause, "exclude a copy of them, or choose another --out", name)
        entries = [x for x in audited_entries(source, options, "kept out") if x.kind in generators]
        live = [(x.kind, draft) for x in entries if (draft := generators[x.kind].draft_like(x))]
        rejects = [(kind, row) for kind, row in dropped_rows(source) if kind in generators]
        ids.update(str(row.get("id")) for _, row in rejects)
        levels = live + [
            (kind, generators[kind].draft_of(puzzle_of(kind).record.parse(row)))
            for kind, row in rejects
            if is_whole(row)
        ]
        for kind, draft in levels:
            drafts[kind].append(draft)
        log.info("%s: keeping out %s, and any look-alike", name, plural(len(levels), "level"))
        if others := len(entries) - len(live):
            cause = "levels so large can match nothing here"
            log.warning("%s: %s levels are not kept out: %s", name, f"{others:,}", cause)
        fingerprints = [generators[kind].fingerprint(draft) for kind, draft in levels]
        return Excluded(
            mark=mark_of(fingerprints[: len(live)]),
            fingerprints=" ".join(sorted(set(fingerprints))),
            path=path,
            reading=_OPTIONS.dump_python(options, mode="json", exclude_defaults=True),
        )

    found = [read(source, edits.reading) for source in edits.exclude]
    for each in remembered:
        is_read = each.is_within(found) or each.path in (other.path for other in found)
        if each.path and _path_of(each.path) and not is_read:
            try:
                found.append(read(each.path, _OPTIONS.validate_python(each.reading)))
            except (InputError, ValidationError) as error:  # The gate then stops the edit.
                log.warning("%s", error)
    return (
        {
            x: replace(own, excluded=drafts[x], excluded_ids=frozenset(ids))
            for x, own in layouts.items()
        },
        [each for each in {each.mark: each for each in found}.values() if each.fingerprints],
    )


def _path_of(source: Source) -> str | None:
    """The file or folder that holds the source's levels, if they can be read from it again."""
    return str(Path(name_of(source)).resolve()) if is_on_disk(source) else None
