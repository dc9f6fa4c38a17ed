"""Pictures of Tetravex sets, for the terminal and as SVG. In SVG a tile is 100 units wide."""

from collections.abc import Mapping, Sequence
from itertools import chain, cycle
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pipeline.contract.drawing import (
    CARD_WIDTH,
    FAINT,
    GROUND,
    INK,
    add,
    add_label,
    ink_on,
    painted,
)
from pipeline.contract.theme import Theme, is_colour
from pipeline.core.text import printable
from pipeline.puzzles.tetravex.check.verdict import SetVerdict
from pipeline.puzzles.tetravex.faces import Faces, faces_of
from pipeline.puzzles.tetravex.lettering import RIM, lettering
from pipeline.puzzles.tetravex.model import SOUTH, TileSet
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.record import SetRecord

_TRIANGLES = ("0,0 100,0", "100,0 100,100", "100,100 0,100", "0,100 0,0")
_CENTRES = ((50, 19), (81, 50), (50, 81), (19, 50))
_GAP = 8
"""The space between loose tiles."""
_LINE = "#b4bdc9"


class SetPicture(NamedTuple):
    """A set's picture, which is also its worksheet."""

    level: TileSet
    faces: Faces
    rating: str = ""
    solution: Sequence[int] = ()

    @property
    def width(self) -> int:
        return self.level.width

    @property
    def answer(self) -> str:
        """A set has no answer in words: its key is the solved grid."""
        return ""

    @property
    def worksheet(self) -> "SetPicture":
        return self

    @property
    def rules(self) -> str:
        symbols = list(chain(*self.level.tiles))
        has_partners = len(set(zip(symbols, chain(*self.faces), strict=True))) > len(set(symbols))
        goal = "belong together" if has_partners else "are the same"
        return f"Put the tiles in the grid, without turning them, so that sides that touch {goal}."

    @property
    def has_key(self) -> bool:
        return bool(self.solution)

    @property
    def letters(self) -> dict[str, str]:
        """A letter for each colour, for players and printers that cannot tell colours apart."""
        colours = sorted(set(filter(is_colour, chain(*self.faces))))
        return dict(zip(colours, cycle(ascii_uppercase + ascii_lowercase)))

    def as_text(self, colour: bool) -> list[str]:
        lines = self._text_grid(range(len(self.faces)), colour)
        if self.solution:
            lines += ["solved:", *self._text_grid(self.solution, colour)]
        return lines

    def _text_grid(self, order: Sequence[int], colour: bool) -> list[str]:
        import wcwidth

        letters = self.letters if colour else {}

        def shown(face: str) -> str:
            return painted(f"{letters[face]} ", face) if face in letters else printable(face)

        faces = [list(map(shown, tile)) for tile in self.faces]
        room = 2 * max(wcwidth.width(face) for tile in faces for face in tile) + 5

        def box(north: str, east: str, south: str, west: str) -> tuple[str, str, str]:
            middle = " " + wcwidth.ljust(west, room - 2 - wcwidth.width(east)) + east + " "
            return wcwidth.center(north, room), middle, wcwidth.center(south, room)

        def rule(numbers: Sequence[str], left: str, middle: str, right: str) -> str:
            return left + middle.join(number.ljust(room, "─") for number in numbers) + right

        lines = []
        for start in range(0, len(order), self.width):
            row = order[start : start + self.width]
            boxes = [box(*faces[tile]) for tile in row]
            lines.append(rule([f"#{tile + 1}" for tile in row], *("├┼┤" if start else "┌┬┐")))
            lines += ["│" + "│".join(parts) + "│" for parts in zip(*boxes, strict=True)]
        return [*lines, rule([""] * self.width, *"└┴┘")]

    def as_svg(self, parent: Element, images: Mapping[str, str], solved: bool) -> float:
        bottom = self._svg_grid(parent, range(len(self.faces)), _GAP, images)
        if solved and self.solution:
            add(parent, "text", "solved", y=bottom + 20, font_size=10, fill=FAINT)
            below = add(parent, "g", transform=f"translate(0 {bottom + 28:.0f})")
            bottom += 28 + self.draw_key(below, images)
        return bottom

    def draw_blank(self, parent: Element, images: Mapping[str, str]) -> float:
        given = [cell if cell in self.level.fixed else None for cell in range(len(self.faces))]
        return self._svg_grid(parent, given, 0, images)

    def draw_key(self, parent: Element, images: Mapping[str, str]) -> float:
        return self._svg_grid(parent, self.solution, 0, images)

    def _svg_grid(
        self, parent: Element, order: Sequence[int | None], gap: int, images: Mapping[str, str]
    ) -> float:
        """Draw tiles and empty cells. The gap leaves their size alone, so cut-out tiles fit."""
        scale = CARD_WIDTH / ((100 + _GAP) * max(self.level.size) - _GAP)
        pitch = 100 + gap
        left = (CARD_WIDTH - (pitch * self.width - gap) * scale) / 2
        board = add(parent, "g", transform=f"translate({left:.0f} 0) scale({scale:.4g})")
        for cell, index in enumerate(order):
            row, col = divmod(cell, self.width)
            tile = add(board, "g", transform=f"translate({pitch * col} {pitch * row})")
            if index is not None:
                _draw_tile(tile, index + 1, self.faces[index], images, self.letters)
            add(tile, "rect", width=100, height=100, fill="none", stroke=INK, stroke_width=2)
        return (pitch * self.level.height - gap) * scale


def _draw_tile(
    tile: Element,
    number: int,
    faces: Sequence[str],
    images: Mapping[str, str],
    letters: Mapping[str, str],
) -> None:
    """Draw one tile. The triangles are drawn first, so that none covers the end of a word."""
    add(tile, "rect", width=100, height=100, fill=GROUND)
    for side, face in enumerate(faces):
        if is_colour(face):
            add(tile, "polygon", points=f"{_TRIANGLES[side]} 50,50", fill=face)
    add(tile, "path", d="M0 0L100 100M100 0L0 100", fill="none", stroke=_LINE)
    add(tile, "circle", cx=50, cy=50, r=10, fill="white", stroke=_LINE)
    add_label(tile, str(number), 50, 50, 11, FAINT)
    for side, face in enumerate(faces):
        if face in images:
            add(tile, "use", href=f"#{images[face]}", x=_CENTRES[side][0], y=_CENTRES[side][1])
        elif face in letters:
            add_label(tile, letters[face], *_CENTRES[side], 18, ink_on(face))
        else:
            _draw_text(tile, face, side)


def _draw_text(tile: Element, face: str, side: int) -> None:
    lines, size, upright = lettering(face)
    height = len(lines) * size
    if upright:
        x, top = _CENTRES[side][0], _CENTRES[side][1] - height / 2
    else:  # A word runs along its side, near the edge, where there is most room.
        tile = add(tile, "g", transform=f"rotate({(0, 90, 0, -90)[side]} 50 50)")
        x, top = 50, 100 - RIM - height if side == SOUTH else RIM
    for number, line in enumerate(lines):
        add_label(tile, line, x, top + (number + 0.5) * size, size, INK)


def of_record(record: SetRecord, solved: bool) -> SetPicture:
    faces = record.faces or faces_of(record.level, None)
    solution = record.solution if solved else ()
    return SetPicture(record.level, faces, f"effort {record.effort}", solution)


def of_entry(entry: SetEntry, verdict: SetVerdict | None, theme: Theme | None) -> SetPicture:
    picture = SetPicture(entry.level, faces_of(entry.level, theme))
    if verdict is None:
        return picture
    return picture._replace(rating=verdict.grade or "unique", solution=verdict.solution or ())
