"""What a picture of a level must offer, and the tools to draw one."""

from collections.abc import Mapping
from typing import Protocol
from xml.etree.ElementTree import Element, SubElement

import click

from pipeline.core.text import printable

CARD_WIDTH = 240
INK, FAINT, GROUND = "#1f2630", "#6b7685", "#eef1f5"


class Worksheet(Protocol):
    """A level that can be solved on paper. Each part is drawn as `Picture.as_svg` draws."""

    @property
    def rules(self) -> str:
        """What to do, in one sentence."""

    @property
    def has_key(self) -> bool: ...

    def draw_blank(self, parent: Element, images: Mapping[str, str]) -> float:
        """Draw the space for the player's answer."""

    def draw_key(self, parent: Element, images: Mapping[str, str]) -> float: ...


class Picture(Protocol):
    @property
    def rating(self) -> str:
        """How hard the level is, such as `par 12`, if that is known."""

    @property
    def answer(self) -> str:
        """The solution in brief, for an answer key, or an empty string if there is none."""

    @property
    def worksheet(self) -> Worksheet | None: ...

    def as_text(self, colour: bool) -> list[str]: ...

    def as_svg(self, parent: Element, images: Mapping[str, str], solved: bool) -> float:
        """Draw the level CARD_WIDTH wide, and return its height.

        `images` maps each of a theme's pictures to its id in the SVG document.
        """


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    """Add a child element.

    ElementTree escapes its text and attributes, so a user's text is safe.
    """
    named = {
        name.replace("_", "-"): f"{value:.5g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, named)
    element.text = text and printable(text)
    return element


def add_label(parent: Element, text: str, x: float, y: float, size: float, fill: str) -> None:
    """Add bold text, centred on a point. A player needs it, so a PNG must be able to show it."""
    position = {"x": x, "y": y + 0.36 * size, "text_anchor": "middle", "class": "label"}
    add(parent, "text", text, **position, font_size=size, font_weight="bold", fill=fill)


def text_width(text: str) -> float:
    """Estimate the width of bold text at size 1. The viewer chooses the font, so this errs wide."""
    import wcwidth

    def width_of(letter: str) -> float:
        if letter in "fijlrtI.,:;!'()/- ":
            return 0.42
        if letter in "mwMW" or wcwidth.width(letter) > 1:
            return 1.05
        return (0.78 if letter.isupper() else 0.7) * wcwidth.width(letter)

    return sum(map(width_of, text))


def _rgb(paint: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(paint[1:])
    return red, green, blue


def ink_on(paint: str) -> str:
    """Black or white, whichever stands out against a colour such as `#e5383b`."""
    red, green, blue = ((part / 255) ** 2.2 for part in _rgb(paint))
    return "#000000" if 0.21 * red + 0.72 * green + 0.07 * blue > 0.18 else "#ffffff"


def painted(text: str, paint: str) -> str:
    """Style text for the terminal, on a background of this colour."""
    return click.style(text, fg=_rgb(ink_on(paint)), bg=_rgb(paint), bold=True)
