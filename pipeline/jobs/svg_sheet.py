"""Levels as SVG: one alone, or many on a sheet as wide as A4, light enough to print."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, indent, tostring

from pipeline.core.drawing import CARD_WIDTH, FAINT, INK, add
from pipeline.jobs.show import Card

MARGIN = 24
HEADING = 40
COLUMNS = 4
SHEET_MILLIMETRES = 210
PAGE_RATIO = 297 / 210


def draw(cards: Sequence[Card], pictures: Mapping[str, str]) -> str:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    add(root, "title", cards[0].title if len(cards) == 1 else f"{len(cards)} levels")
    add(root, "rect", width="100%", height="100%", fill="white")
    definitions = add(root, "defs")
    images = {name: f"picture{number}" for number, name in enumerate(pictures)}
    for name, address in pictures.items():
        add(definitions, "image", id=images[name], x=-14, y=-14, width=28, height=28, href=address)
    columns = 1 if len(cards) == 1 else COLUMNS
    width, top = MARGIN + columns * (CARD_WIDTH + MARGIN), float(MARGIN)
    page = width * PAGE_RATIO
    for start in range(0, len(cards), columns):
        row = [(add(root, "g"), card) for card in cards[start : start + columns]]
        height = max(_draw_card(group, card, images) for group, card in row) + MARGIN
        if columns > 1 and top % page + height > page:  # No card straddles two printed pages.
            top += page - top % page + MARGIN
        for column, (group, _) in enumerate(row):
            left = MARGIN + column * (CARD_WIDTH + MARGIN)
            group.set("transform", f"translate({left} {top:.0f})")
        top += height
    scale, unit = (1.5, "") if columns == 1 else (SHEET_MILLIMETRES / width, "mm")
    root.set("viewBox", f"0 0 {width} {top:.0f}")
    root.set("width", f"{width * scale:.0f}{unit}")
    root.set("height", f"{top * scale:.0f}{unit}")
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _draw_card(group: Element, card: Card, images: Mapping[str, str]) -> float:
    """Draw one level, and return its height."""
    size = min(15.0, 1.7 * CARD_WIDTH / len(card.title))
    add(group, "text", card.title, y=12, font_size=size, font_weight="bold", fill=INK)
    add(group, "text", card.remark, y=28, font_size=10, fill=FAINT)
    body = add(group, "g", transform=f"translate(0 {HEADING})")
    return HEADING + card.picture.as_svg(body, images)
