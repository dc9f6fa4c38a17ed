"""Turning SVG into PNG, with the libraries of the `png` extra."""

from importlib.util import find_spec

from pipeline.core.errors import InputError

_FONT = "Source Sans Pro"


def check_installed() -> None:
    if not (find_spec("resvg_py") and find_spec("font_source_sans_pro")):
        raise InputError(
            "--png needs the png extra, which is not installed",
            "run `pip install '.[png]'` in the clone, or leave out --png to write SVG",
        )


def to_png(svg: bytes, width: int) -> bytes:
    """Render with the extra's own font. The system's fonts supply any letters it lacks."""
    import font_source_sans_pro as font
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg.decode(),
        width=width,
        font_files=[font.SourceSansPro, font.SourceSansProBold],
        sans_serif_family=_FONT,
        monospace_family=_FONT,
    )
