"""Pictures of lots, for the terminal and as SVG. In SVG a cell is 100 units wide."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pipeline.contract.drawing import CARD_WIDTH, GROUND, INK, add, add_label, painted
from pipeline.contract.theme import Theme
from pipeline.core.text import printable
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.grid import to_grid, vehicles_in
from pipeline.puzzles.lots.model import EMPTY, WALL, Lot, Move
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.turning import turned_rows
from pipeline.puzzles.lots.record import LotRecord

RED = "#e5383b"
PAINTS = (
    *("#4d8fe0", "#3fae8c", "#e9b23c", "#9a7bdb", "#4db6cf", "#8db54b", "#cf9468", "#8296b5"),
    *("#f2e27a", "#b9d7fa", "#d9a6e8", "#9fe3c3", "#b8a04a", "#d5d9e0", "#6f7ff0", "#5fd068"),
    *("#f3d3ae", "#2f9aa6", "#c06fd0", "#cbe87a", "#a39a8e", "#7fe6f0", "#6f9a62"),
)
"""A colour for each of the other vehicles. None is near red, so that the red car stands out."""
LINE_HEIGHT = 13
ARROWS = {"right": "→", "top": "↑", "left": "←", "bottom": "↓"}


class LotPicture(NamedTuple):
    lot: Lot
    rating: str = ""
    solution: Sequence[Move] = ()
    exit: str = "right"
    names: Mapping[str, str] = {}
    """The text to show for a label, where it differs from the label."""

    def _paints(self) -> dict[str, str]:
        red, *others = self.lot.vehicles
        paints = {each.label: PAINTS[at % len(PAINTS)] for at, each in enumerate(others)}
        return {red.label: RED, **paints}

    @property
    def answer(self) -> str:
        return printable(" ".join(map(str, self.solution)))

    @property
    def worksheet(self) -> None:
        """A lot cannot be played on paper."""

    def _solution_lines(self, width: int) -> list[str]:
        return textwrap.wrap(self.answer, width, break_on_hyphens=False)

    def as_text(self, colour: bool) -> list[str]:
        lot, paints = self.lot, self._paints()
        texts = {x.label: printable(self.names.get(x.label, x.label)) for x in lot.vehicles}
        texts |= {EMPTY: "·", WALL: "#"}
        room = max(map(len, texts.values()))
        cells = []
        for label in lot.cells:
            text = f" {texts[label]:{room}} "
            cells.append(painted(text, paints[label]) if colour and label in paints else text)

        def fence(side: str, lane: int, plain: str) -> str:
            return ARROWS[side] if (side, lane) == (self.exit, lot.red.lane) else plain

        def rule(side: str) -> str:
            return "".join(f"─{fence(side, col, '─')}{'─' * room}" for col in range(lot.width))

        lines = [f"┌{rule('top')}┐"]
        for row in range(lot.height):
            inside = "".join(cells[row * lot.width : (row + 1) * lot.width])
            lines.append(fence("left", row, "│") + inside + fence("right", row, "│"))
        return [*lines, f"└{rule('bottom')}┘", *self._solution_lines(79)]

    def as_svg(self, parent: Element, images: Mapping[str, str], solved: bool) -> float:
        scale = CARD_WIDTH / max(self.lot.size) / 100  # So that a tall lot makes no card taller.
        left = (CARD_WIDTH - 100 * self.lot.width * scale) / 2
        board = add(parent, "g", transform=f"translate({left:.0f} 0) scale({scale:.4g})")
        self._draw_ground(board)
        self._draw_vehicles(board)
        bottom = 100 * self.lot.height * scale
        if not (solved and self.solution):
            return bottom
        bottom += 6
        for line in self._solution_lines(40):
            bottom += LINE_HEIGHT
            add(parent, "text", line, y=bottom, font_size=10, font_family="monospace", fill=INK)
        return bottom

    def _draw_ground(self, board: Element) -> None:
        lot = self.lot
        right, bottom, way_out = 100 * lot.width, 100 * lot.height, 100 * lot.red.lane
        add(board, "rect", width=right, height=bottom, fill=GROUND)
        for cell in range(lot.size.cells):
            x, y = 100 * (cell % lot.width), 100 * (cell // lot.width)
            if cell in lot.walls:
                add(board, "rect", x=x + 4, y=y + 4, width=92, height=92, rx=4, fill=INK)
            else:
                add(board, "circle", cx=x + 50, cy=y + 50, r=5, fill="#c5ccd6")
        if self.exit != "right":  # The fence is drawn with its gap on the right, and mirrored.
            flips = {"left": f"-1 0 0 1 {right} 0", "bottom": "0 1 1 0 0 0"}
            matrix = flips.get(self.exit, f"0 -1 1 0 0 {bottom}")
            board = add(board, "g", transform=f"matrix({matrix})")
            right, bottom = (right, bottom) if self.exit == "left" else (bottom, right)
        fence = f"M{right} {way_out}V0H0V{bottom}H{right}V{way_out + 100}"
        add(
            board, "path", d=fence, fill="none", stroke=INK, stroke_width=6, stroke_linejoin="round"
        )
        add(board, "path", d=f"M{right + 6} {way_out + 28}l26 22l-26 22z", fill=RED)

    def _draw_vehicles(self, board: Element) -> None:
        paints = self._paints()
        for row, col, length, flat, label in self.lot.vehicles:
            x, y = 100 * col, 100 * row
            across, down = (100 * length, 100) if flat else (100, 100 * length)
            # The outline marks the red car in black and white too.
            edge = {"stroke": INK, "stroke_width": 6} if label == self.lot.red.label else {}
            box = {"x": x + 9, "y": y + 9, "width": across - 18, "height": down - 18}
            add(board, "rect", None, **box, rx=22, fill=paints[label], **edge)
            text, ink = self.names.get(label, label), "white" if edge else INK
            size = min(40, 1.4 * (across - 18) / len(text))
            add_label(board, text, x + across / 2, y + down / 2, size, ink)


def of_record(record: LotRecord, solved: bool) -> LotPicture:
    return LotPicture(record.level, f"par {record.par}", record.solution if solved else ())


def as_in_file(lot: Lot, exit: str) -> Lot:
    """Turn a lot back, so that its exit is on the side where its file has it."""
    rows = turned_rows(lot.rows, exit, back=True)
    vehicles, walls = vehicles_in(to_grid(rows))
    return Lot(len(rows[0]), len(rows), (vehicles.pop(lot.red.label), *vehicles.values()), walls)


def of_entry(entry: LotEntry, verdict: LotVerdict | None, theme: Theme | None) -> LotPicture:
    """Draw a lot as its file has it: with its own labels, and the exit on its own side."""
    lot = as_in_file(entry.level, entry.exit)
    picture = LotPicture(lot, exit=entry.exit, names=entry.file_labels)
    if verdict is None or verdict.solution is None:
        return picture
    rating = "" if verdict.par is None else f"par {verdict.par}"
    return picture._replace(rating=rating, solution=verdict.solution)
