"""Naming a level by its place in a pack, such as `hard:3`, wherever an id is taken."""

import logging
import os
import re

from pipeline.core.errors import InputError
from pipeline.core.text import printable, quoted
from pipeline.pack.model import Pack, Section
from pipeline.puzzles import kinds, puzzle_of

log = logging.getLogger(__name__)

PLACE = re.compile(r"(?P<tier>.+):(?P<number>[0-9]{1,10})")


def is_place(text: str) -> bool:
    """Whether the text has the form `tier:number`, and is not the name of a file."""
    return bool(PLACE.fullmatch(text)) and not os.path.lexists(text)


def id_named(pack: Pack, name: str, kind: str | None = None) -> str:
    """Return the id of the level at a place, or any other name as it is."""
    return level_at(pack, name, kind)[1] if PLACE.fullmatch(name) else name


def level_at(pack: Pack, name: str, kind: str | None = None) -> tuple[tuple[str, int], str]:
    """Return the tier and number, and the id, that `tier:number` or `kind:tier:number` names.

    Where several puzzles have that place and no kind is given, the first puzzle's level is taken.
    """
    text, _, digits = name.rpartition(":")
    sections, tier = _sections_with_tier(pack, text, kind)
    for section in sections:
        if (place := (tier, int(digits))) in (places := section.places()):
            _mention_choice(f"{tier}:{digits}", section, sections)
            return place, section.column("id")[places.index(place)]
    held = "; ".join(_numbers_held(section, tier) for section in sections)
    raise InputError(f"the catalogue has no level {quoted(name)}", held)


def tier_named(pack: Pack, name: str) -> tuple[str, str]:
    """Return the kind and the tier that `tier` or `kind:tier` names."""
    sections, tier = _sections_with_tier(pack, name, None)
    _mention_choice(tier, sections[0], sections)
    return sections[0].puzzle.kind, tier


def _sections_with_tier(pack: Pack, text: str, kind: str | None) -> tuple[list[Section], str]:
    """Find the puzzles that have the tier which `text` names, and that tier's bare name.

    A tier's name may itself hold a colon, so a prefix counts only if its puzzle has the rest.
    """
    prefix, _, rest = text.partition(":")
    if prefix in pack.sections and rest in pack.sections[prefix].bands:
        return [pack.sections[prefix]], rest
    wanted = [puzzle_of(kind).kind] if kind else kinds()
    sections = [pack.sections[each] for each in wanted if each in pack.sections]
    if found := [section for section in sections if text in section.bands]:
        return found, text
    tiers = [f"{each.puzzle.kind}:{tier}" for each in sections for tier in each.bands]
    fix = printable(f"the tiers are {', '.join(tiers)}") if tiers else "leave out --kind"
    raise InputError(f"there is no tier {quoted(text)}", fix)


def _mention_choice(place: str, taken: Section, sections: list[Section]) -> None:
    others = [each.puzzle for each in sections if each is not taken]
    for other in others:
        note = f"{place} is taken from the {taken.puzzle.plural}; for the {other.plural}, "
        log.warning(printable(f"{note}write {other.kind}:{place}"))


def _numbers_held(section: Section, tier: str) -> str:
    numbers = [number for own, number in section.places() if own == tier]
    held = f"run from {min(numbers)} to {max(numbers)}" if numbers else "are none"
    return f"the {section.puzzle.plural} of that tier {held}"
