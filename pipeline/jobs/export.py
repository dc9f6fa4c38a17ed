"""The `export` job: writing a catalogue as text in one of the export formats."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import InputError
from pipeline.importing import json_text
from pipeline.importing.theme import lacks_pictures, load_theme, with_pictures
from pipeline.pack.model import Catalogue
from pipeline.pack.read import catalogue_of
from pipeline.pack.select import Filters, select
from pipeline.pack.write import csv_export, flat, json_export, jsonl_export
from pipeline.pack.write.sections import FORMAT
from pipeline.puzzles import all_puzzles
from pipeline.sources.levels import Source, name_of, read_source
from pipeline.sources.packs import open_pack, pack_of

log = logging.getLogger(__name__)

_SUFFIXES = {"json": ".json", "jsonl": ".jsonl", "csv": ".csv", "flat": ".json"}
"""The file suffix of each format that can hold every puzzle."""


def format_names() -> list[str]:
    return [*_SUFFIXES, *(name for puzzle in all_puzzles() for name in puzzle.output.writers)]


def pack_in(source: Source) -> Catalogue:
    """Open the pack at a path, or make one of levels in memory."""
    if isinstance(source, str):
        return open_pack(Path(source))
    if isinstance(source.value, dict) and source.value.get("format") in (FORMAT, flat.FORMAT):
        # A whole export has more than its levels: its tiers, its theme and its dropped levels.
        text = json.dumps(source.value, default=repr)
        return catalogue_of(json_text.load(name_of(source), text), name_of(source))
    return pack_of(read_source(source, ReadOptions()), name_of(source))


def themed(catalogue: Catalogue, theme: str | None, embed_pictures: bool = False) -> Catalogue:
    if theme is None:
        if embed_pictures and catalogue.theme and lacks_pictures(catalogue.theme):
            log.warning("an export holds no pictures, so their names show; give --theme again")
        return catalogue
    catalogue = catalogue.themed(load_theme(theme))
    if embed_pictures and catalogue.theme:
        return replace(catalogue, theme=with_pictures(catalogue.theme, theme))
    return catalogue


def export_text(
    catalogue: Catalogue, form: str, theme: str | None = None, embed_pictures: bool = False
) -> str:
    return "".join(export_pieces(catalogue, form, theme, embed_pictures))


def export_pieces(
    catalogue: Catalogue, form: str, theme: str | None = None, embed_pictures: bool = False
) -> Iterable[str]:
    """Return an export's text in pieces. Any InputError is raised before the first is taken."""
    if form not in format_names():
        raise InputError(f"there is no format {form!r}", f"use one of {', '.join(format_names())}")
    if theme and form not in _SUFFIXES:
        raise InputError(f"the {form} format has no room for a theme", "leave out --theme")
    catalogue = themed(catalogue, theme, embed_pictures)
    sections = list(catalogue.sections.values())
    if form == "json":
        return json_export.write(sections, catalogue.theme)
    if form == "flat":
        return json_export.write_flat(sections, catalogue.theme)
    if form == "jsonl":
        return jsonl_export.write(sections)
    if form == "csv":
        return csv_export.write(sections)
    puzzle = next(each for each in all_puzzles() if form in each.output.writers)
    section = catalogue.sections.get(puzzle.kind)
    return [puzzle.output.writers[form](section.records if section else [])]


def export_by_tier(
    catalogue: Catalogue, form: str, theme: str | None
) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield a file name and its text, in pieces, for each tier that the format can hold."""
    taken = set()
    for kind, section in catalogue.sections.items():
        if form in _SUFFIXES or form in section.puzzle.output.writers:
            for tier in dict.fromkeys(row["tier"] for row in section.iter_rows()):
                name = f"{kind}-" + re.sub(r"[^\w-]", "_", tier)
                while name.casefold() in taken:  # Many file systems ignore case in names.
                    name += "_"
                taken.add(name.casefold())
                part = select(catalogue, Filters(kind, (tier,)))
                yield name + _SUFFIXES.get(form, ".txt"), export_pieces(part, form, theme)
    if not taken:
        raise InputError(f"the {form} format holds none of the selected levels", "choose another")
