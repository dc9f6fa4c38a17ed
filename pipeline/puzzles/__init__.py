"""The registry of puzzles. Each folder here is a puzzle, whose `puzzle.py` defines PUZZLE."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pipeline.core.errors import InputError

if TYPE_CHECKING:
    from pipeline.contract.puzzle import AnyPuzzle

REGISTERED: dict[str, "AnyPuzzle"] = {}
"""Puzzles that are defined outside this folder, by kind."""


def kinds() -> list[str]:
    """List the kinds of puzzle without importing any of them."""
    return [*_folders(), *REGISTERED]


def puzzle_of(kind: str) -> "AnyPuzzle":
    if kind not in kinds():
        raise InputError(f"there is no kind {kind!r}", f"use {' or '.join(kinds())}")
    return REGISTERED.get(kind) or _load(kind)


@cache
def _folders() -> list[str]:
    return [folder.name for folder in pkgutil.iter_modules(__path__)]


@cache
def _load(kind: str) -> Any:
    return import_module(f"{__name__}.{kind}.puzzle").PUZZLE


def all_puzzles() -> list["AnyPuzzle"]:
    return [puzzle_of(kind) for kind in kinds()]


def is_whole_id(value: object) -> bool:
    return any(puzzle.is_id(value) for puzzle in all_puzzles())


def puzzle_of_word(text: str) -> "AnyPuzzle | None":
    """Find the puzzle of which this word, such as a one-line board, spells a whole level."""
    word = "".join(text.split())
    return next(
        (p for p in all_puzzles() if p.reading.spells_level and p.reading.spells_level(word)), None
    )
