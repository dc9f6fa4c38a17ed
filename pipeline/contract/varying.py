"""What `levelsmith vary` asks of a puzzle, and what it gets back."""

from typing import NamedTuple

from pipeline.contract.drawing import Picture
from pipeline.contract.record import Json
from pipeline.core.values import Band

MOST_CHANGES = 5


class Wishes(NamedTuple):
    band: Band | None
    """The grades that are wanted, or None for the hardest."""
    changes: int
    most: int


class Described(NamedTuple):
    """The original level, or a variant of it."""

    text: str
    picture: Picture
    level: Json
    """The level with its grade, in fields that every reader takes."""
    facts: Json


class Variations(NamedTuple):
    original: Described
    variants: list[Described]
    nearest: Described | None
    """If there is no variant as wished, the one that came nearest."""
    advice: str
    """What to do if not even that was found."""
