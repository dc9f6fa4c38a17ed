"""Reading a config. Whatever a file leaves out comes from the default one."""

import logging
import re
import tomllib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pipeline.contract.generator import Generator
from pipeline.contract.record import Json
from pipeline.core.config_table import Table
from pipeline.core.errors import InputError, Where
from pipeline.core.json_text import compact
from pipeline.core.text import check_letters, lines_of, plural, read_text
from pipeline.puzzles import kinds, puzzle_of

log = logging.getLogger(__name__)

MAX_SEED = 2**53 - 1
"""The largest integer that JavaScript reads exactly from a manifest."""

_MAX_BYTES = 1 << 21

# tomllib needs a kilobyte for each part of a dotted key, and more with the square of their number.
_MAX_KEY_PARTS = 16
_MAX_DOTS = 50_000
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_COMMENT = re.compile(r"""("(?:[^"\\]++|\\.)*+"?|'[^']*+'?)|#.*""")
"""A comment, or else as group 1 a string, in which # begins none."""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{_MAX_KEY_PARTS}}}")


@dataclass(frozen=True)
class Config:
    seed: int
    generators: dict[str, Generator[Any]]
    """The generator of each kind of puzzle that has a table in the file or the default config."""
    settings: Json
    """Every value in force, in the shape of the file."""


def load_config(source: Path | Json | None = None, seed: int | None = None) -> Config:
    """Read a config from a TOML file, or from a dict of the tables that such a file would hold."""
    defaults = tomllib.loads(_default_path().read_text(encoding="utf-8"))
    if isinstance(source, Path):
        table = Table(str(source), "", _parse(source), defaults)
    else:
        table = Table("the config", "", source or {}, defaults)
    table.given.pop("lookahead", None)  # Configs of revision 3 and earlier may have this key.
    table.allow("seed", *kinds())
    if seed is not None:
        table.given["seed"] = seed
    config = Config(
        table.number("seed", 0, MAX_SEED),
        {
            kind: puzzle_of(kind).making.configure(table.table(kind))
            for kind in kinds()
            if kind in table
        },
        table.settings,
    )
    if not any(tier.count for each in config.generators.values() for tier in each.tiers):
        keys = " and ".join(f"{kind}.tiers" for kind in config.generators)
        raise table.error(keys, "ask for no level", "give a tier a count")
    return config


def with_tiers_renamed(config: Config, names: Mapping[str, Mapping[str, str]]) -> Config:
    """Rename tiers, by kind. The config may have a tier under its new name already."""
    if not any(names.values()):
        return config
    settings = deepcopy(config.settings)
    for kind, own in names.items():
        tiers = settings[kind]["tiers"]
        settings[kind]["tiers"] = {own.get(name, name): tier for name, tier in tiers.items()}
    renamed = load_config(settings)
    for kind, own in names.items():
        expected = [replace(x, name=own.get(x.name, x.name)) for x in config.generators[kind].tiers]
        if expected != list(renamed.generators[kind].tiers):
            cause = f"in {kind}.tiers, a new name is taken, or would bring defaults of its own"
            raise InputError(cause, "choose another name")
    return renamed


def with_counts(config: Config, counts: Mapping[tuple[str, str], int]) -> Config:
    """Lower each tier's count to its number of places, so that no later edit refills it."""
    settings = deepcopy(config.settings)
    for (kind, name), count in counts.items():
        if count < (old := settings[kind]["tiers"].get(name, {})).get("count", 0):
            new = settings[kind]["tiers"][name] = puzzle_of(kind).making.shrink_tier(old, count)
            for key in (key for key in new if key != "count" and new[key] != old[key]):
                told = f"{kind}.tiers.{name}.{key} is lowered to {compact(new[key])}"
                log.warning("%s, since the tier now has %s", told, plural(count, "level"))
    return config if settings == config.settings else load_config(settings)


def _default_path() -> Path:
    """Find the default config, which is beside this module in a wheel, or else in configs/."""
    here = Path(__file__).parent
    packaged = here / "default.toml"
    return packaged if packaged.exists() else here.parent / "configs" / "default.toml"


def _parse(path: Path) -> Json:
    text = read_text(path, _MAX_BYTES).replace("\N{NO-BREAK SPACE}", " ")
    for each in lines_of(text):
        check_letters(_COMMENT.sub(r"\1", each.text), Where(str(path), each.number))
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.start()) + 1
        raise InputError(
            f"line {line} has a key of more than {_MAX_KEY_PARTS} parts",
            "write keys such as lots.tiers.easy.count",
            path,
        )
    if text.count(".") > _MAX_DOTS:
        raise InputError(
            f"this has more than {_MAX_DOTS:,} dots, which is too many for a config",
            "give only the keys that differ from the default config",
            path,
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(
            f"this is not TOML: {cause}",
            'each line is a [table] or a key = value, text takes plain "quotes", '
            "and a title or note needs # before it",
            path,
        ) from None
