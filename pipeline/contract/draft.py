"""A level in the making."""

from typing import Any, NamedTuple

from pipeline.core.values import Size


class Frame(NamedTuple):
    """What no climb changes about a level."""

    size: Size
    variant: tuple[int, ...] = ()
    """Whatever else the puzzle fixes beforehand, such as a lot's exit row."""


class Draft(NamedTuple):
    board: str
    """The level as text, in the puzzle's own notation."""
    size: Size
    grade: int = 0
    effort: int = 0
    solution: str = ""
    """The solution as text, once it is known, for a puzzle that finds twins by their solutions."""
    variant: int = 0
    """A setting that the board does not show, such as a set's number of symbols."""
    outline: Any = None
    """What an index compares. A worker works it out for a finished level, to spare the parent."""
