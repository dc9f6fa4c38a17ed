"""The `show` job: preparing levels to be drawn, from a catalogue, a file or a bare board."""

import logging
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.contract.drawing import Picture
from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.contract.theme import Theme
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import InputError
from pipeline.core.opening import Source
from pipeline.core.text import printable
from pipeline.importing.theme import load_theme, with_pictures
from pipeline.jobs.adopt import adopted
from pipeline.jobs.audit.judging import judge
from pipeline.jobs.export import with_theme_pictures
from pipeline.jobs.solve import without_claims
from pipeline.pack.model import Pack
from pipeline.pack.places import id_named
from pipeline.pack.select import Filters, select
from pipeline.puzzles import puzzle_of
from pipeline.sources import names_level, open_pack, pack_or_entries

log = logging.getLogger(__name__)


class Card(NamedTuple):
    """One level as it is drawn: a picture under a caption."""

    name: str
    """What a player calls the level, such as `easy 3`."""
    rating: str
    id: str
    """The id that levelsmith gives the level, or an empty string if only solving would tell."""
    picture: Picture

    @property
    def title(self) -> str:
        return joined(self.name, self.rating)

    def as_text(self, colour: bool, bare: bool) -> str:
        caption = [] if bare else [printable(joined(self.title, self.id))]
        return "\n".join([*caption, *self.picture.as_text(colour)]) + "\n"


class Cards(NamedTuple):
    cards: list[Card]
    pictures: dict[str, str]
    """The address of each picture in the theme, by its name."""
    dropped_ids: Collection[str] = ()
    """The levels that the cards' pack has dropped."""


def cards_of(
    level: Source | None,
    catalogue: Path,
    filters: Filters,
    options: ReadOptions,
    theme: str | None,
    solved: bool,
) -> Cards:
    """Make the cards for `level`: an id, a place, a board, a file, or None for all levels."""
    if level is None:
        pack = open_pack(catalogue)
    elif isinstance(level, str) and names_level(level):
        pack, filters = open_pack(catalogue), filters._replace(ids=(*filters.ids, level))
    elif isinstance(found := pack_or_entries(level, options), Pack):
        pack = found
    elif any(filters._replace(kind=None, size=None)):  # These need solved levels, with places.
        pack, filters = adopted(found, filters, force=False, workers=None), Filters()
    else:
        faces = with_pictures(load_theme(theme), theme) if theme else None
        cards = list(_cards_of_entries(found, filters.kind, faces, solved))
        return Cards(cards, faces.pictures if faces else {})
    ids = tuple(id_named(pack, name, filters.kind) for name in filters.ids)
    dropped_ids = pack.dropped_ids()
    pack = with_theme_pictures(select(pack, filters._replace(ids=ids)), theme)
    cards = list(_cards_of_pack(pack, solved))
    # A pack lists one puzzle after the other, but the ids may mix them.
    if ids and not filters.sort:
        cards.sort(key=lambda card: ids.index(card.id))
    return Cards(cards, pack.theme.pictures if pack.theme else {}, dropped_ids)


def _cards_of_pack(pack: Pack, solved: bool) -> Iterator[Card]:
    for section in pack.sections.values():
        for record in section.records():
            picture = section.puzzle.output.draw_record(record, solved)
            yield Card(f"{record.tier} {record.number}", picture.rating, record.id, picture)


def _cards_of_entries(
    entries: Iterable[Entry | Broken], kind: str | None, theme: Theme | None, solved: bool
) -> Iterable[Card]:
    """Make cards for levels outside any pack. Solving can be slow, so it needs `solved`."""
    cards = []
    for entry in entries:
        if isinstance(entry, Broken):
            raise entry.raised()
        if kind in (None, entry.kind):
            puzzle, (width, height) = puzzle_of(entry.kind), entry.level.size
            verdict = (
                judge(without_claims(entry), [puzzle], SolverOptions(accepts_solved=True))
                if solved
                else None
            )
            picture = puzzle.output.draw_entry(entry, verdict, theme)
            rating = verdict.faults[0].message if verdict and verdict.faults else picture.rating
            name = entry.where.name or f"{width} × {height}"
            if verdict and verdict.faults:  # A worksheet or a bare picture has no rating.
                log.warning("%s: %s", entry.where, rating)
            cards.append(Card(name, rating, getattr(entry.level, "id", ""), picture))
    if not cards:
        raise InputError("no level matches", "change --kind")
    return cards


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
