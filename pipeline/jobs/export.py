"""The `export` job: writing a pack as text in one of the export formats."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipeline.contract.theme import Theme
from pipeline.core.errors import InputError
from pipeline.importing.theme import lacks_pictures, load_theme, with_pictures
from pipeline.pack.model import Pack
from pipeline.pack.select import by_tier
from pipeline.pack.write import exports
from pipeline.puzzles import all_puzzles

log = logging.getLogger(__name__)

_WRITERS = {
    "json": exports.as_json,
    "jsonl": exports.as_json_lines,
    "csv": exports.as_csv,
    "flat": exports.as_flat_json,
    "tasks": exports.as_tasks,
}
"""The formats that can hold every puzzle."""
_SUFFIXES = {"json": ".json", "jsonl": ".jsonl", "csv": ".csv", "flat": ".json", "tasks": ".jsonl"}


def format_names() -> list[str]:
    return [*_WRITERS, *(name for puzzle in all_puzzles() for name in puzzle.output.writers)]


def with_theme_pictures(pack: Pack, theme: str | None) -> Pack:
    """Give a pack the theme of that name, with its pictures embedded, for drawing."""
    if theme is None:
        if pack.theme and lacks_pictures(pack.theme):
            log.warning("an export holds no pictures, so their names show; give --theme again")
        return pack
    pack = pack.themed(load_theme(theme))
    return replace(pack, theme=pack.theme and with_pictures(pack.theme, theme))


def export_text(pack: Pack, form: str, theme: str | None = None) -> str:
    return "".join(export_pieces(pack, form, theme))


def export_pieces(pack: Pack, form: str, theme: str | None = None) -> Iterable[str]:
    """Return an export's text in pieces. Any InputError is raised before the first is taken."""
    return _pieces(pack, form, _theme_for(form, theme))


def export_by_tier(pack: Pack, form: str, theme: str | None) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield a file name and its text, in pieces, for each tier that the format can hold."""
    taken, pairs = set(), _theme_for(form, theme)
    for kind, tier, part in by_tier(pack):
        if form in _WRITERS or form in pack.sections[kind].puzzle.output.writers:
            name = f"{kind}-" + re.sub(r"[^\w-]", "_", tier)
            while name.casefold() in taken:  # Many file systems ignore case in names.
                name += "_"
            taken.add(name.casefold())
            yield name + _SUFFIXES.get(form, ".txt"), _pieces(part, form, pairs)
    if not taken:
        raise InputError(f"the {form} format holds none of the selected levels", "choose another")


def _theme_for(form: str, theme: str | None) -> Theme | None:
    if form not in format_names():
        raise InputError(f"there is no format {form!r}", f"use one of {', '.join(format_names())}")
    if theme and (form not in _WRITERS or form == "tasks"):
        raise InputError(f"the {form} format has no room for a theme", "leave out --theme")
    return load_theme(theme) if theme else None


def _pieces(pack: Pack, form: str, theme: Theme | None) -> Iterable[str]:
    if form in _WRITERS:
        return _WRITERS[form](pack.themed(theme) if theme else pack)
    puzzle = next(each for each in all_puzzles() if form in each.output.writers)
    section = pack.sections.get(puzzle.kind)
    return [puzzle.output.writers[form](section.records() if section else [])]
