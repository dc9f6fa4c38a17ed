"""Levels as SVG: one alone, or many on pages, with the solutions in an answer key."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from xml.etree.ElementTree import Element, indent, tostring

from pipeline.contract.drawing import CARD_WIDTH, FAINT, INK, add
from pipeline.jobs.show import Card

MARGIN = 20
HEADING = 40
PER_PAGE = 20
PAGE_WIDTH, PAGE_HEIGHT = 1050, 1485
"""The size of an A4 page, in fifths of a millimetre."""
PAGE_MARGIN = 50

_KEY_COLUMNS, _KEY_LINE, _KEY_CHARACTERS = 3, 16, 40
_A4_CSS = "@page { size: A4; margin: 0 }"
_ANY_PAPER_CSS = """
body { margin: 0; background: #6b7685 }
.page { display: block; max-width: 210mm; margin: 8mm auto; background: white }
@media print {
  body { background: none }
  .page { width: 100%; max-width: none; height: 99vh; margin: 0; break-inside: avoid }
  .page + .page { break-before: page }
}
"""


def draw(cards: Sequence[Card], pictures: Mapping[str, str], per_page: int | None = None) -> str:
    """Draw the cards as one SVG, in which the pages stand below one another."""
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    add(root, "title", _title(cards))
    add(root, "rect", width="100%", height="100%", fill="white")
    images = _embed_pictures(root, pictures)
    if len(cards) == 1 and per_page is None:
        card = add(root, "g", transform=f"translate({MARGIN} {MARGIN})")
        width = CARD_WIDTH + 2 * MARGIN
        height = round(_draw_card(card, cards[0], images, solved=True)) + 2 * MARGIN
        root.attrib |= {"width": f"{1.5 * width:.0f}", "height": f"{1.5 * height:.0f}"}
    else:
        add(root, "style", _A4_CSS)
        pages = list(_pages(cards, images, per_page))
        for number, page in enumerate(pages):
            add(root, "g", transform=f"translate(0 {number * PAGE_HEIGHT})").append(page)
        # The SVG ends just short of its last page, or a browser would print an empty page after it.
        width, height = PAGE_WIDTH, PAGE_HEIGHT * len(pages) - 10
        root.attrib |= {"width": f"{width / 5:g}mm", "height": f"{height / 5:g}mm"}
    root.set("viewBox", f"0 0 {width} {height}")
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def draw_html(cards: Sequence[Card], pictures: Mapping[str, str], per_page: int | None) -> str:
    """Draw the cards as HTML with an SVG for each page, which a browser fits to any paper."""
    root = Element("html", {"lang": "en"})
    head, body = add(root, "head"), add(root, "body")
    add(head, "meta", charset="utf-8")
    add(head, "title", _title(cards))
    add(head, "style").text = _ANY_PAPER_CSS
    images = _embed_pictures(
        add(body, "svg", width=0, height=0, style="position: absolute"), pictures
    )
    for page in _pages(cards, images, per_page):
        box = f"0 0 {PAGE_WIDTH} {PAGE_HEIGHT}"
        add(body, "svg", None, **{"class": "page"}, viewBox=box, font_family="sans-serif").append(
            page
        )
    return "<!doctype html>\n" + tostring(root, encoding="unicode", method="html") + "\n"


def _title(cards: Sequence[Card]) -> str:
    return cards[0].title if len(cards) == 1 else f"{len(cards)} levels"


def _embed_pictures(parent: Element, pictures: Mapping[str, str]) -> dict[str, str]:
    """Embed each picture once, and return the element id for each picture's name."""
    definitions = add(parent, "defs")
    images = {name: f"picture{number}" for number, name in enumerate(pictures)}
    for name, address in pictures.items():
        add(definitions, "image", id=images[name], x=-14, y=-14, width=28, height=28, href=address)
    return images


def _pages(
    cards: Sequence[Card], images: Mapping[str, str], per_page: int | None
) -> Iterator[Element]:
    """Yield pages of cards at one scale, then the answer key. `per_page` adds cutting lines."""
    drawn = [Element("g") for _ in cards]
    heights = [_draw_card(*each, images, solved=False) for each in zip(drawn, cards, strict=True)]
    width, height = CARD_WIDTH + 2 * MARGIN, max(heights) + 2 * MARGIN
    count = per_page or PER_PAGE

    def scale_for(columns: int) -> float:
        across = (PAGE_WIDTH - 2 * PAGE_MARGIN) / (columns * width)
        return min(across, (PAGE_HEIGHT - 2 * PAGE_MARGIN) / (ceil(count / columns) * height))

    columns = max(range(1, count + 1), key=scale_for)
    scale = scale_for(columns)
    place = f"translate({(PAGE_WIDTH - scale * columns * width) / 2:.1f} {PAGE_MARGIN})"
    for start in range(0, len(cards), count):
        page = Element("g", {"transform": f"{place} scale({scale:.4f})"})
        for at, card in enumerate(drawn[start : start + count]):
            x, y = at % columns * width, at // columns * height
            if per_page:
                line = {"fill": "none", "stroke": "#b4bdc9", "stroke_width": 1 / scale}
                add(page, "rect", None, x=x, y=y, width=width, height=height, **line)
            card.set("transform", f"translate({x + MARGIN} {y + MARGIN:.1f})")
            page.append(card)
        yield page
    yield from _answer_key([card for card in cards if card.picture.answer])


def _answer_key(cards: Sequence[Card]) -> Iterator[Element]:
    top, bottom = PAGE_MARGIN + 3 * _KEY_LINE, PAGE_HEIGHT - PAGE_MARGIN
    column_width = (PAGE_WIDTH - 2 * PAGE_MARGIN) // _KEY_COLUMNS
    pages: list[Element] = []
    column, y = -1, bottom
    for card in cards:
        lines = textwrap.wrap(card.picture.answer, _KEY_CHARACTERS, break_on_hyphens=False)
        if y + (1 + len(lines)) * _KEY_LINE > bottom:
            column, y = (column + 1) % _KEY_COLUMNS, top
            if column == 0:
                pages.append(Element("g", {"fill": INK, "font-size": "12"}))
                add(pages[-1], "text", "Answers", x=PAGE_MARGIN, y=top - 24, font_size=24)
        x, size = PAGE_MARGIN + column * column_width, min(13, 1.6 * column_width / len(card.title))
        add(pages[-1], "text", card.title, x=x, y=y + _KEY_LINE, font_size=size, font_weight="bold")
        for number, line in enumerate(lines, 2):
            add(pages[-1], "text", line, x=x, y=y + number * _KEY_LINE, font_family="monospace")
        y += (1 + len(lines)) * _KEY_LINE + _KEY_LINE // 2
    return iter(pages)


def _draw_card(group: Element, card: Card, images: Mapping[str, str], solved: bool) -> float:
    """Draw one level, and return its height."""
    size = min(15.0, 1.7 * CARD_WIDTH / len(card.title))
    add(group, "text", card.title, y=12, font_size=size, font_weight="bold", fill=INK)
    add(group, "text", card.remark, y=28, font_size=10, fill=FAINT)
    body = add(group, "g", transform=f"translate(0 {HEADING})")
    return HEADING + card.picture.as_svg(body, images, solved)
