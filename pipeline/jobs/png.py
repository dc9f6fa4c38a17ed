"""Turning SVG into PNG, with the libraries of the `png` extra."""

import base64
import html
import re
import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

from pipeline.core.errors import InputError
from pipeline.core.text import quoted

_FONT = "Source Sans Pro"
_FAMILIES = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")
_IN_NO_FONT = "\U0010fffd"
_LABEL = re.compile('<text [^>]*class="label"[^>]*>([^<]*)')
_PICTURE = re.compile('<image [^>]*href="(data:[^"]*)"')
_TEXT_IN_PICTURE = re.compile(r"<text\b.{0,5000}?</text>", re.DOTALL)
_OR_SVG = "or leave out --png to write SVG"


def check_installed() -> None:
    if not (find_spec("resvg_py") and find_spec("font_source_sans_pro")):
        raise InputError(
            "--png needs the png extra, which is not installed",
            "run `pip install '.[png]'` in the clone, or leave out --png to write SVG",
        )


def to_png(svg: bytes, width: int) -> bytes:
    """Render a drawing, unless a label or a theme's picture would be lost without a word."""
    text = svg.decode()
    for label in set(_LABEL.findall(text)):
        _check_letters(html.unescape(label))
    for address in _PICTURE.findall(text):
        _check_picture(address)
    return _rendered(text, width)


def _check_letters(text: str) -> None:
    for letter in text:
        is_seen = unicodedata.category(letter)[0] in "LNPS"
        if is_seen and not letter.isascii() and _drawn(letter) == _drawn(_IN_NO_FONT):
            cause = f"no font here can draw {quoted(letter)}, in {quoted(text)}"
            raise InputError(cause, f"install a font that has it, such as Noto Sans, {_OR_SVG}")


@lru_cache(maxsize=4096)
def _drawn(letter: str) -> bytes:
    """A letter by itself. All that no font has come out as the same box."""
    return _sample(f'<text y="26" font-size="28" font-weight="bold">{letter}</text>')


@lru_cache(maxsize=64)
def _check_picture(address: str) -> None:
    kind, _, data = address.partition(";base64,")
    if "svg" in kind:
        for element in _TEXT_IN_PICTURE.findall(base64.b64decode(data).decode(errors="ignore")):
            _check_letters(html.unescape(re.sub("<[^>]*>", "", element)).strip())
    if _sample(f'<image width="32" height="32" href="{address}"/>') == _sample(""):
        kind = kind.removeprefix("data:image/").removesuffix("+xml").upper()
        cause = (
            f"the theme's {kind} picture of {len(base64.b64decode(data)):,} bytes comes out blank"
        )
        raise InputError(cause, f"save that picture again as a PNG, {_OR_SVG}")


def _sample(content: str) -> bytes:
    return _rendered(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{content}</svg>', 32
    )


def _rendered(svg: str, width: int) -> bytes:
    """Render with the extra's own font. The system's fonts supply any letters it lacks."""
    import font_source_sans_pro as font
    import resvg_py

    families: dict[str, Any] = {f"{family}_family": _FONT for family in _FAMILIES}
    fonts = [font.SourceSansPro, font.SourceSansProBold]
    # Without a resolution, whatever is sized in cm, mm, in or pt has no size.
    return resvg_py.svg_to_bytes(svg, width=width, dpi=96, font_files=fonts, **families)
