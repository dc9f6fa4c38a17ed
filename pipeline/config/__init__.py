"""Reading a config. Whatever a file leaves out comes from the default one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.config.lots import read_lots
from pipeline.config.table import Table
from pipeline.config.tetravex import read_tetravex
from pipeline.errors import InputError
from pipeline.formats.text import read_text
from pipeline.puzzle import Puzzle

MAX_SEED = 2**53 - 1
"""The largest integer that JavaScript reads exactly from a manifest."""

_MAX_CHARACTERS = 1 << 20


@dataclass(frozen=True)
class Config:
    seed: int
    lookahead: int
    puzzles: tuple[Puzzle, ...]
    settings: dict[str, Any]
    """Every value in force, in the shape of the file."""


def load_config(path: Path | None = None, seed: int | None = None) -> Config:
    defaults = _parse(_default_path())
    table = Table(str(path or "the default config"), "", _parse(path) if path else {}, defaults)
    table.allow("seed", "lookahead", "lots", "tetravex")
    if seed is not None:
        table.given["seed"] = seed
    config = Config(
        table.number("seed", 0, MAX_SEED),
        table.number("lookahead", 1, 4096),
        (read_lots(table.table("lots")), read_tetravex(table.table("tetravex"))),
        table.settings,
    )
    if not any(tier.count for puzzle in config.puzzles for tier in puzzle.tiers):
        raise table.error("lots.tiers", "and tetravex.tiers ask for no level; give a tier a count")
    return config


def _default_path() -> Path:
    """A wheel carries the file beside this one. A checkout has it in configs/."""
    here = Path(__file__).parent
    packaged = here / "default.toml"
    return packaged if packaged.exists() else here.parents[1] / "configs" / "default.toml"


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path, _MAX_CHARACTERS).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(
            f"{path}: this is not TOML: {cause}. Each line is a [table] or a key = value, "
            'text takes plain "quotes", and a title or note needs # before it'
        ) from None
