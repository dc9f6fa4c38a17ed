"""The 40 cards of the boxed game, which no pack may hold unless its config allows them.

Hard lots are so few that a search finds some of these by itself. They are known here only by
one-way digests of their rosters.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.contract.draft import Draft
from pipeline.core.fingerprint import digest
from pipeline.puzzles.lots.generate.outline import outlines_of

CARD = "a card of the boxed game"
ALLOW_CARDS = "set lots.allow_cards = true"


def fingerprint(draft: Draft) -> str:
    return digest([draft.size, min(roster for roster, _, _ in outlines_of(draft))])[:12]


def is_card(draft: Draft) -> bool:
    return draft.size == (6, 6) and fingerprint(draft) in _cards()["fingerprints"]


def minimal_pars() -> list[int]:
    """The par of each card that is a minimal lot, once it is slid to its farthest position."""
    return list(_cards()["minimal_pars"])


@cache
def _cards() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
