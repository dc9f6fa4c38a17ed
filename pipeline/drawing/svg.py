"""Levels as SVG: one alone, or many on a sheet as wide as A4, light enough to print."""

import textwrap
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pipeline.drawing.subjects import RED, Drawn, DrawnLot, DrawnSet, is_colour, paints
from pipeline.formats.text import printable

BOARD = 240
MARGIN = 24
HEADING = 40
LINE = 13
COLUMNS = 4
SHEET_MILLIMETRES = 210
PAGE_RATIO = 297 / 210
INK, FAINT, GROUND = "#1f2630", "#6b7685", "#eef1f5"

_TRIANGLES = ("0,0 100,0", "100,0 100,100", "100,100 0,100", "0,100 0,0")
_CENTRES = ((50, 18), (82, 50), (50, 82), (18, 50))


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    """ElementTree escapes all text and attributes, so a user's words stay words."""
    named = {
        name.replace("_", "-"): f"{value:.5g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, named)
    element.text = text and printable(text)
    return element


def draw(levels: Sequence[Drawn], pictures: Mapping[str, str]) -> str:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    _add(root, "title", levels[0].title if len(levels) == 1 else f"{len(levels)} levels")
    _add(root, "rect", width="100%", height="100%", fill="white")
    definitions = _add(root, "defs")
    symbols = {name: f"picture{number}" for number, name in enumerate(pictures)}
    for name, address in pictures.items():
        _add(
            definitions, "image", id=symbols[name], x=-14, y=-14, width=28, height=28, href=address
        )
    columns = 1 if len(levels) == 1 else COLUMNS
    width, top = MARGIN + columns * (BOARD + MARGIN), float(MARGIN)
    page = width * PAGE_RATIO
    for start in range(0, len(levels), columns):
        cards = [(_add(root, "g"), level) for level in levels[start : start + columns]]
        height = max(_card(card, level, symbols) for card, level in cards) + MARGIN
        if columns > 1 and top % page + height > page:  # No card straddles two printed pages.
            top += page - top % page + MARGIN
        for column, (card, _) in enumerate(cards):
            card.set("transform", f"translate({MARGIN + column * (BOARD + MARGIN)} {top:.0f})")
        top += height
    scale, unit = (1.5, "") if columns == 1 else (SHEET_MILLIMETRES / width, "mm")
    root.set("viewBox", f"0 0 {width} {top:.0f}")
    root.set("width", f"{width * scale:.0f}{unit}")
    root.set("height", f"{top * scale:.0f}{unit}")
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _card(card: Element, level: Drawn, symbols: Mapping[str, str]) -> float:
    """Draw one level, and return its height."""
    size = min(15.0, 1.7 * BOARD / len(level.title))
    _add(card, "text", level.title, y=12, font_size=size, font_weight="bold", fill=INK)
    _add(card, "text", level.remark, y=28, font_size=10, fill=FAINT)
    if isinstance(level, DrawnLot):
        bottom = HEADING + _lot(card, level)
        moves = textwrap.wrap(" ".join(level.solution or []), 40, break_on_hyphens=False)
        for line in moves:
            bottom += LINE
            _add(card, "text", line, y=bottom + 6, font_size=10, font_family="monospace", fill=INK)
        return bottom + 6 * bool(moves)
    bottom = HEADING + _tiles(card, level, range(len(level.faces)), HEADING, 8, symbols)
    if level.solution:
        _add(card, "text", "solved", y=bottom + 20, font_size=10, fill=FAINT)
        bottom += 28 + _tiles(card, level, level.solution, bottom + 28, 0, symbols)
    return bottom


def _lot(card: Element, level: DrawnLot) -> float:
    lot = level.lot
    scale, right, way_out = BOARD / lot.width / 100, 100 * lot.width, 100 * lot.red.row
    board = _add(card, "g", transform=f"translate(0 {HEADING}) scale({scale:.4g})")
    _add(board, "rect", width=right, height=100 * lot.height, fill=GROUND)
    for cell in range(lot.width * lot.height):
        x, y = 100 * (cell % lot.width), 100 * (cell // lot.width)
        if cell in lot.walls:
            _add(board, "rect", x=x + 4, y=y + 4, width=92, height=92, rx=4, fill=INK)
        else:
            _add(board, "circle", cx=x + 50, cy=y + 50, r=5, fill="#c5ccd6")
    fence = f"M{right} {way_out}V0H0V{100 * lot.height}H{right}V{way_out + 100}"
    _add(board, "path", d=fence, fill="none", stroke=INK, stroke_width=6, stroke_linejoin="round")
    _add(board, "path", d=f"M{right + 6} {way_out + 28}l26 22l-26 22z", fill=RED)
    for (row, col, length, flat, label), paint in zip(
        lot.vehicles, paints(lot).values(), strict=True
    ):
        x, y = 100 * col, 100 * row
        across, down = (100 * length, 100) if flat else (100, 100 * length)
        # The outline marks the red car in black and white too.
        edge = {"stroke": INK, "stroke_width": 6} if label == lot.red.label else {}
        box = {"x": x + 9, "y": y + 9, "width": across - 18, "height": down - 18}
        _add(board, "rect", None, **box, rx=22, fill=paint, **edge)
        _label(board, label, x + across / 2, y + down / 2, 40, "white" if edge else INK)
    return 100 * lot.height * scale


def _tiles(
    card: Element,
    level: DrawnSet,
    order: Sequence[int],
    top: float,
    gap: int,
    symbols: Mapping[str, str],
) -> float:
    pitch = 100 + gap
    scale = BOARD / (pitch * level.width - gap)
    board = _add(card, "g", transform=f"translate(0 {top:.0f}) scale({scale:.4g})")
    for cell, index in enumerate(order):
        row, col = divmod(cell, level.width)
        tile = _add(board, "g", transform=f"translate({pitch * col} {pitch * row})")
        for side, face in enumerate(level.faces[index]):
            fill, (x, y) = face if is_colour(face) else GROUND, _CENTRES[side]
            _add(tile, "polygon", points=f"{_TRIANGLES[side]} 50,50", fill=fill, stroke="#b4bdc9")
            if face in symbols:
                _add(tile, "use", href=f"#{symbols[face]}", x=x, y=y)
            elif len(face) <= 2:
                _label(tile, face, x, y, 22, INK)
            elif not is_colour(face):
                # A word runs along its side, near the edge, where there is most room.
                turned = _add(tile, "g", transform=f"rotate({(0, 90, 0, -90)[side]} 50 50)")
                _label(turned, face, 50, 89 if side == 2 else 11, min(13, 105 / len(face)), INK)
        _add(tile, "rect", width=100, height=100, fill="none", stroke=INK, stroke_width=2)
    return (pitch * (len(order) // level.width) - gap) * scale


def _label(parent: Element, text: str, x: float, y: float, size: float, fill: str) -> None:
    position = {"x": x, "y": y + 0.36 * size, "text_anchor": "middle"}
    _add(parent, "text", text, **position, font_size=size, font_weight="bold", fill=fill)
