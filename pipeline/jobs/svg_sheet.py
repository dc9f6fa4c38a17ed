"""Levels as SVG: one alone, or many on pages, with the solutions in an answer key."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from pipeline.contract.drawing import CARD_WIDTH, FAINT, INK, Worksheet, add, text_width
from pipeline.jobs.show import Card, joined

MARGIN = 20
HEADING = 40
PER_PAGE = 20
KEYS_PER_PAGE = 6
"""Solved grids on a page of the key to worksheets, which keeps their words readable."""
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


class Layout(NamedTuple):
    per_page: int | None = None
    """The number of cards to a page, with lines to cut along. None gives a contact sheet."""
    title: str = ""
    """The heading of each card."""
    bare: bool = False
    """Whether to leave out the captions."""


class _Drawn(NamedTuple):
    group: Element
    width: float
    height: float


def draw(cards: Sequence[Card], pictures: Mapping[str, str], layout: Layout) -> str:
    """Draw the cards as one SVG, in which the pages stand below one another."""
    if len(cards) == 1 and layout.per_page is None:
        return draw_alone(cards[0], pictures, layout.bare)
    root = _new_svg(_title(cards, layout))
    add(root, "style", _A4_CSS)
    pages = list(_pages(cards, _image_ids(pictures), layout))
    for number, page in enumerate(pages):
        add(root, "g", transform=f"translate(0 {number * PAGE_HEIGHT})").append(page)
    # The SVG ends just short of its last page, or a browser would print an empty page after it.
    width, height = PAGE_WIDTH, PAGE_HEIGHT * len(pages) - 10
    root.attrib |= {"width": f"{width / 5:g}mm", "height": f"{height / 5:g}mm"}
    return _finish_svg(root, width, height, pictures)


def draw_alone(card: Card, pictures: Mapping[str, str], bare: bool) -> str:
    """Draw one level as an SVG of its own size."""
    layout = Layout(bare=bare)
    root = _new_svg(_title([card], layout))
    drawn = _draw_card(card, _image_ids(pictures), layout, solved=True)
    add(root, "g", transform=f"translate({MARGIN} {MARGIN})").append(drawn.group)
    width, height = CARD_WIDTH + 2 * MARGIN, round(drawn.height) + 2 * MARGIN
    root.attrib |= {"width": f"{1.5 * width:.0f}", "height": f"{1.5 * height:.0f}"}
    return _finish_svg(root, width, height, pictures)


def draw_pages(cards: Sequence[Card], pictures: Mapping[str, str], layout: Layout) -> Iterator[str]:
    """Draw the cards as an SVG for each page."""
    for page in _pages(cards, _image_ids(pictures), layout):
        (root := _new_svg(_title(cards, layout))).append(page)
        yield _finish_svg(root, PAGE_WIDTH, PAGE_HEIGHT, pictures)


def draw_html(cards: Sequence[Card], pictures: Mapping[str, str], layout: Layout) -> str:
    """Draw the cards as HTML with an SVG for each page, which a browser fits to any paper."""
    root = Element("html", {"lang": "en"})
    head, body = add(root, "head"), add(root, "body")
    add(head, "meta", charset="utf-8")
    add(head, "title", _title(cards, layout))
    add(head, "style").text = _ANY_PAPER_CSS
    definitions = add(add(body, "svg", width=0, height=0, style="position: absolute"), "defs")
    for page in _pages(cards, _image_ids(pictures), layout):
        box = f"0 0 {PAGE_WIDTH} {PAGE_HEIGHT}"
        add(body, "svg", None, **{"class": "page"}, viewBox=box, font_family="sans-serif").append(
            page
        )
    _embed_pictures(definitions, pictures, body)
    return "<!doctype html>\n" + tostring(root, encoding="unicode", method="html") + "\n"


def _new_svg(title: str) -> Element:
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    add(root, "title", title)
    add(root, "rect", width="100%", height="100%", fill="white")
    return root


def _finish_svg(root: Element, width: int, height: int, pictures: Mapping[str, str]) -> str:
    root.set("viewBox", f"0 0 {width} {height}")
    _embed_pictures(add(root, "defs"), pictures, root)
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _title(cards: Sequence[Card], layout: Layout) -> str:
    """Return the document's title, which a browser may print, or show as a tooltip."""
    if layout.title:
        return layout.title
    if len(cards) > 1:
        return f"{len(cards)} levels"
    return "A level" if layout.bare or layout.per_page else cards[0].title


def _image_ids(pictures: Mapping[str, str]) -> dict[str, str]:
    """Give an id to each embedded picture. Any other address would be opened by the renderer."""
    embedded = [name for name, address in pictures.items() if address.startswith("data:image/")]
    return {name: f"picture{number}" for number, name in enumerate(embedded)}


def _embed_pictures(definitions: Element, pictures: Mapping[str, str], drawing: Element) -> None:
    """Embed once each picture that the drawing uses."""
    used = {each.get("href") for each in drawing.iter("use")}
    for name, image in _image_ids(pictures).items():
        if f"#{image}" in used:
            box = {"x": -14, "y": -14, "width": 28, "height": 28}
            add(definitions, "image", None, id=image, **box, href=pictures[name])


def _pages(cards: Sequence[Card], images: Mapping[str, str], layout: Layout) -> Iterator[Element]:
    """Yield the pages of cards, then those of the answer key."""
    drawn = [_draw_printed(card, images, layout) for card in cards]
    # Worksheets are wider than other cards, which would shrink if they shared a page.
    for _, alike in groupby(drawn, key=lambda each: each.width):
        yield from _grid_pages(list(alike), layout.per_page or PER_PAGE, bool(layout.per_page))
    yield from _answer_key([card for card in cards if card.picture.answer])
    keys = [
        _draw_key(card, sheet, images)
        for card in cards
        if (sheet := card.picture.worksheet) and sheet.has_key
    ]
    if keys:
        yield from _grid_pages(keys, KEYS_PER_PAGE if layout.per_page else PER_PAGE, False)


def _grid_pages(drawn: Sequence[_Drawn], count: int, cutting_lines: bool) -> Iterator[Element]:
    """Yield pages of `count` equally wide drawings, all at one scale."""
    width, height = drawn[0].width + 2 * MARGIN, max(each.height for each in drawn) + 2 * MARGIN

    def scale_for(columns: int) -> float:
        across = (PAGE_WIDTH - 2 * PAGE_MARGIN) / (columns * width)
        return min(across, (PAGE_HEIGHT - 2 * PAGE_MARGIN) / (ceil(count / columns) * height))

    columns = max(range(1, count + 1), key=scale_for)
    scale = scale_for(columns)
    shift = f"translate({(PAGE_WIDTH - scale * columns * width) / 2:.1f} {PAGE_MARGIN})"
    for start in range(0, len(drawn), count):
        page = Element("g", {"transform": f"{shift} scale({scale:.4f})"})
        for at, each in enumerate(drawn[start : start + count]):
            x, y = at % columns * width, at // columns * height
            if cutting_lines:
                line = {"fill": "none", "stroke": "#b4bdc9", "stroke_width": 1 / scale}
                add(page, "rect", None, x=x, y=y, width=width, height=height, **line)
            each.group.set("transform", f"translate({x + MARGIN} {y + MARGIN:.1f})")
            page.append(each.group)
        yield page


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


def _draw_printed(card: Card, images: Mapping[str, str], layout: Layout) -> _Drawn:
    if layout.per_page and not layout.bare and (sheet := card.picture.worksheet):
        return _draw_worksheet(card, sheet, images, layout)
    return _draw_card(card, images, layout, solved=False)


def _draw_card(card: Card, images: Mapping[str, str], layout: Layout, solved: bool) -> _Drawn:
    group, top = Element("g"), 0 if layout.bare else HEADING
    if layout.title:
        _add_heading(group, layout.title, joined(card.title, card.id), CARD_WIDTH)
    elif not layout.bare:
        _add_heading(group, card.title, card.id, CARD_WIDTH)
    return _Drawn(group, CARD_WIDTH, top + card.picture.as_svg(_at(group, 0, top), images, solved))


def _draw_worksheet(
    card: Card, sheet: Worksheet, images: Mapping[str, str], layout: Layout
) -> _Drawn:
    """Draw the blank beside the level; or below it, if they have an upright page to themselves."""
    group, beside = Element("g"), layout.per_page != 1
    width = 2 * CARD_WIDTH + MARGIN if beside else CARD_WIDTH
    _add_heading(group, layout.title or card.name, card.name if layout.title else "", width)
    add(group, "text", "Name:", x=width - 160, y=38, font_size=10, text_anchor="end", fill=INK)
    add(group, "path", d=f"M{width - 156} 39H{width}", stroke=INK, stroke_width=0.6)
    top = HEADING + 6
    for line in textwrap.wrap(sheet.rules, width // 5):
        top += 12
        add(group, "text", line, y=top, font_size=9, fill=INK)
    top += 12
    bottom = top + card.picture.as_svg(_at(group, 0, top), images, solved=False)
    x, y = (CARD_WIDTH + MARGIN, top) if beside else (0, bottom + MARGIN)
    return _Drawn(group, width, max(bottom, y + sheet.draw_blank(_at(group, x, y), images)))


def _draw_key(card: Card, sheet: Worksheet, images: Mapping[str, str]) -> _Drawn:
    group = Element("g")
    _add_heading(group, f"Answer to {card.name}", joined(card.rating, card.id), CARD_WIDTH)
    return _Drawn(group, CARD_WIDTH, HEADING + sheet.draw_key(_at(group, 0, HEADING), images))


def _add_heading(group: Element, title: str, remark: str, width: float) -> None:
    size = min(15.0, width / max(1, text_width(title)))
    add(group, "text", title, y=12, font_size=size, font_weight="bold", fill=INK)
    add(group, "text", remark, y=26, font_size=10, fill=FAINT)


def _at(parent: Element, x: float, y: float) -> Element:
    return add(parent, "g", transform=f"translate({x:.0f} {y:.0f})")
