"""A level in the making."""

from typing import Any, NamedTuple

from pipeline.core.values import Size


class Frame(NamedTuple):
    """What no climb changes about a level."""

    size: Size
    variant: tuple[int, ...] = ()
    """Whatever else the puzzle fixes beforehand: a lot's walls and exit row, a set's symbols."""


class Draft(NamedTuple):
    board: str
    """The level as text, in the puzzle's own notation."""
    size: Size
    grade: int = 0
    effort: int = 0
    solution: str = ""
    """The solution as text, once the draft is finished."""
    variant: tuple[int, ...] = ()
    id: str = ""
    """The id that the level's record will have, once the draft is finished."""
    states: int = 0
    """How many positions a finished level has, if its record says."""
    outline: Any = None
    """What an index compares. A worker works it out for a finished draft, to spare the parent."""

    @property
    def frame(self) -> Frame:
        return Frame(self.size, self.variant)
