"""A theme: for each symbol, a pair of things that belong together."""

import re

from pipeline.contract.record import Model


class Theme(Model):
    name: str
    pairs: tuple[tuple[str, str], ...]
    """By symbol. The first half shows east and south, the second west and north."""
    pictures: dict[str, str] = {}  # noqa: RUF012
    """Data addresses of the halves that name a picture."""


def is_colour(half: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", half))
