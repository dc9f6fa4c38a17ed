"""A catalogue as the text of one export format."""

from dataclasses import replace

from pipeline.catalogue.model import Catalogue
from pipeline.core.errors import InputError
from pipeline.formats import json_export, jsonl, sheet
from pipeline.formats.theme import load_theme, with_pictures
from pipeline.puzzles import all_puzzles

_FOR_EVERY_PUZZLE = ("json", "jsonl", "csv")


def format_names() -> list[str]:
    return [*_FOR_EVERY_PUZZLE, *(name for puzzle in all_puzzles() for name in puzzle.writers)]


def themed(catalogue: Catalogue, theme: str | None, embed_pictures: bool = False) -> Catalogue:
    if theme is None:
        return catalogue
    catalogue = catalogue.themed(load_theme(theme))
    if embed_pictures and catalogue.theme:
        return replace(catalogue, theme=with_pictures(catalogue.theme, theme))
    return catalogue


def export_text(
    catalogue: Catalogue, form: str, theme: str | None = None, embed_pictures: bool = False
) -> str:
    if form not in format_names():
        raise InputError(f"there is no format {form!r}", f"use one of {', '.join(format_names())}")
    if theme and form not in _FOR_EVERY_PUZZLE:
        raise InputError(f"the {form} format has no room for a theme", "leave out --theme")
    catalogue = themed(catalogue, theme, embed_pictures)
    sections = list(catalogue.sections.values())
    if form == "json":
        return json_export.write(sections, catalogue.theme)
    if form == "jsonl":
        return jsonl.write(sections)
    if form == "csv":
        return sheet.write(sections)
    puzzle = next(each for each in all_puzzles() if form in each.writers)
    section = catalogue.sections.get(puzzle.kind)
    return puzzle.writers[form](section.records if section else [])
