"""Pictures of Tetravex sets, for the terminal and as SVG. In SVG a tile is 100 units wide."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pipeline.contract.drawing import CARD_WIDTH, FAINT, GROUND, INK, add, add_label, painted
from pipeline.contract.theme import Theme, is_colour
from pipeline.core.text import printable
from pipeline.puzzles.tetravex.check.verdict import SetVerdict
from pipeline.puzzles.tetravex.faces import Faces, faces_of
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.record import SetRecord

_TRIANGLES = ("0,0 100,0", "100,0 100,100", "100,100 0,100", "0,100 0,0")
_CENTRES = ((50, 18), (82, 50), (50, 82), (18, 50))


class SetPicture(NamedTuple):
    width: int
    faces: Faces
    rating: str = ""
    solution: Sequence[int] = ()

    @property
    def answer(self) -> str:
        numbers = [str(tile + 1) for tile in self.solution]
        rows = (numbers[at : at + self.width] for at in range(0, len(numbers), self.width))
        return " / ".join(map(" ".join, rows))

    def as_text(self, colour: bool) -> list[str]:
        lines = self._text_grid(range(len(self.faces)), colour)
        if self.solution:
            lines += ["solved:", *self._text_grid(self.solution, colour)]
        return lines

    def _text_grid(self, order: Sequence[int], colour: bool) -> list[str]:
        import wcwidth

        def shown(face: str) -> str:
            return painted("  ", face) if colour and is_colour(face) else printable(face)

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
        bottom = self._svg_grid(parent, range(len(self.faces)), 0, 8, images)
        if solved and self.solution:
            add(parent, "text", "solved", y=bottom + 20, font_size=10, fill=FAINT)
            bottom += 28 + self._svg_grid(parent, self.solution, bottom + 28, 0, images)
        return bottom

    def _svg_grid(
        self, parent: Element, order: Sequence[int], top: float, gap: int, images: Mapping[str, str]
    ) -> float:
        pitch = 100 + gap
        scale = CARD_WIDTH / (pitch * self.width - gap)
        board = add(parent, "g", transform=f"translate(0 {top:.0f}) scale({scale:.4g})")
        for cell, index in enumerate(order):
            row, col = divmod(cell, self.width)
            tile = add(board, "g", transform=f"translate({pitch * col} {pitch * row})")
            _draw_tile(tile, index + 1, self.faces[index], images)
        return (pitch * (len(order) // self.width) - gap) * scale


def _draw_tile(tile: Element, number: int, faces: Sequence[str], images: Mapping[str, str]) -> None:
    """Draw one tile. The triangles are drawn first, so that none covers the end of a word."""
    for side, face in enumerate(faces):
        fill = face if is_colour(face) else GROUND
        add(tile, "polygon", points=f"{_TRIANGLES[side]} 50,50", fill=fill, stroke="#b4bdc9")
    add(tile, "circle", cx=50, cy=50, r=10, fill="white", stroke="#b4bdc9")
    add_label(tile, str(number), 50, 50, 11, FAINT)
    for side, face in enumerate(faces):
        x, y = _CENTRES[side]
        if face in images:
            add(tile, "use", href=f"#{images[face]}", x=x, y=y)
        elif len(face) <= 2:
            add_label(tile, face, x, y, 22, INK)
        elif not is_colour(face):
            # A word runs along its side, near the edge, where there is most room.
            turned = add(tile, "g", transform=f"rotate({(0, 90, 0, -90)[side]} 50 50)")
            add_label(turned, face, 50, 89 if side == 2 else 11, min(13, 105 / len(face)), INK)
    add(tile, "rect", width=100, height=100, fill="none", stroke=INK, stroke_width=2)


def of_record(record: SetRecord, solved: bool) -> SetPicture:
    faces = record.faces or faces_of(record.level, None)
    solution = record.solution if solved else ()
    return SetPicture(record.width, faces, f"effort {record.effort}", solution)


def of_entry(entry: SetEntry, verdict: SetVerdict | None, theme: Theme | None) -> SetPicture:
    picture = SetPicture(entry.level.width, faces_of(entry.level, theme))
    if verdict is None:
        return picture
    return picture._replace(rating=verdict.grade or "unique", solution=verdict.solution or ())
