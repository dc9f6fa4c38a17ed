"""`show`: levels made ready to draw, whether from a catalogue, a file or a bare board."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.catalogue.model import Catalogue
from pipeline.core.drawing import Picture
from pipeline.core.entries import Broken, ReadOptions
from pipeline.core.text import printable
from pipeline.core.theme import Theme
from pipeline.core.verdict import Method
from pipeline.jobs.audit import judge
from pipeline.jobs.solve import without_claims
from pipeline.jobs.sources import read_argument
from pipeline.puzzles import all_puzzles, puzzle_of


class Card(NamedTuple):
    title: str
    remark: str
    picture: Picture

    def as_text(self, colour: bool) -> str:
        heading = printable(_joined(self.title, self.remark))
        return "\n".join([heading, *self.picture.as_text(colour)]) + "\n"


def is_id(text: str) -> bool:
    prefixes = tuple(puzzle.id_prefix for puzzle in all_puzzles())
    return text.startswith(prefixes) and not Path(text).exists()


def cards_of_catalogue(catalogue: Catalogue, solved: bool) -> Iterator[Card]:
    for puzzle, records, _ in catalogue.sections.values():
        for record in records:
            picture = puzzle.draw_record(record, solved)
            yield Card(
                _joined(f"{record.tier} {record.number}", picture.rating), record.id, picture
            )


def cards_of_argument(
    text: str, options: ReadOptions, theme: Theme | None, solved: bool
) -> Iterator[Card]:
    """Solving can be slow, so it is done only if the solution is wanted."""
    for entry in read_argument(text, options):
        if isinstance(entry, Broken):
            raise entry.raised()
        puzzle, (width, height) = puzzle_of(entry.kind), entry.level.size
        verdict = judge(without_claims(entry), [puzzle], Method()) if solved else None
        picture = puzzle.draw_entry(entry, verdict, theme)
        rating = verdict.faults[0].message if verdict and verdict.faults else picture.rating
        title = _joined(entry.where.name or f"{width} × {height}", rating)
        yield Card(title, getattr(entry.level, "id", ""), picture)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
