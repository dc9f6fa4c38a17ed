"""Finding the levels in anyone's JSON or XML, at any depth, by their shape."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pipeline.contract.attempts import ATTEMPT, key_in, with_attempts
from pipeline.contract.columns import plain
from pipeline.contract.entry import HOW_TO_CONVERT, NOT_READ, ReadOptions
from pipeline.contract.record import Json
from pipeline.core.errors import InputError, Where
from pipeline.core.json_text import line_of
from pipeline.core.text import quoted
from pipeline.importing.keys import keys_of, renamed
from pipeline.importing.rows import holds_level, name_of, puzzle_of_row
from pipeline.puzzles import all_puzzles

log = logging.getLogger(__name__)

_MOST_SHOWN = 12
_IDS = ("id", "uuid", "guid", "hash")
"""The keys of identifiers, whose digits can look like a board."""
_BOARD_KEYS = ("grid", "board")
_ABOUT_ANYTHING = ("id", "name", "width", "height")
_PACK_KEY = re.compile("(level|puzzle|challenge|stage|pack|variant)s")


class _Level(NamedTuple):
    fields: Any
    """The level's object, or whatever else stands where a level should."""
    line: int | None
    name: str = ""


def levels_in(value: object, where: Where, options: ReadOptions) -> list[tuple[Where, Any]]:
    """Each level of a file as an object, with whatever the objects around it say about it."""
    return list(with_attempts(levels_in_part(value, where, options)))


def levels_in_part(value: object, where: Where, options: ReadOptions) -> list[tuple[Where, Any]]:
    """The levels in a part of a file, which cannot tell whether the file holds attempts."""
    levels = levels_if_any(value, where, options)
    if not levels and value != []:
        raise InputError(
            f"{NOT_READ}: no level was found among {_outline(value)}", HOW_TO_CONVERT, where
        )
    return levels


def levels_if_any(value: object, where: Where, options: ReadOptions) -> list[tuple[Where, Any]]:
    walk = _Walk(options)
    levels = walk.levels(value, where.line)
    if walk.passed_over:
        keys = ", ".join(list(walk.passed_over)[:_MOST_SHOWN])
        log.info("%s: not part of any level, and not checked: %s", where, keys)
    # Where a line does not tell levels apart, as in minified JSON, their order does.
    on_line = Counter(level.line for level in levels)
    names = (
        name_of(fields) or name or (f"level {number}" if on_line[line] > 1 else "")
        for number, (fields, line, name) in enumerate(levels, 1)
    )
    return [
        (Where(where.file, x.line, name), x.fields) for x, name in zip(levels, names, strict=True)
    ]


class _Walk:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.passed_over: dict[str, None] = {}

    def levels(self, value: object, line: int | None) -> list[_Level]:
        if isinstance(value, dict):
            return self._in_object(renamed(value, self._options.columns), line_of(value) or line)
        if isinstance(value, list | str) and holds_level({"": value}, self._options):
            return [_Level({"": value}, line_of(value[0]) or line)]
        if not isinstance(value, list):
            return []
        found = [self.levels(item, line) for item in value]
        if not any(found):
            return []
        # An item that stands among levels counts as a broken level.
        return [
            level
            for item, levels in zip(value, found, strict=True)
            if item != []
            for level in levels or [_Level(item, line_of(item) or line)]
        ]

    def _in_object(self, fields: Json, line: int | None) -> list[_Level]:
        if not self._is_pack(fields) and holds_level(fields, self._options):
            return [_Level(_with_nested_fields(fields), line)]
        found = {key: self.levels(x, line) for key, x in fields.items() if plain(key) not in _IDS}
        holders = [key for key, levels in found.items() if levels]
        if not holders:
            is_named = puzzle_of_row(fields) and not all(map(_is_nested, fields.values()))
            return [_Level(fields, line)] if is_named else []
        others = {key: value for key, value in fields.items() if key not in holders}
        for key, value in list(others.items()):
            beside = [fields[holder] for holder in holders if isinstance(fields[holder], dict)]
            if isinstance(value, dict) and any(_is_like(value, level) for level in beside):
                found[key] = [_Level(others.pop(key), line_of(value) or line)]
                holders.append(key)
        if len(holders) == 1 and len(only := found[holders[0]]) == 1:
            (level,) = only
            if not isinstance(fields[holders[0]], list) and isinstance(level.fields, dict):
                # An object around a single level, as in {"par": 5, "start": {"cars": […]}}.
                inner = _with_nested_fields(others) | level.fields
                clashes = {f"{k} ": v for k, v in others.items() if inner.get(k, v) != v}
                return [_Level(inner | clashes, line, level.name or holders[0])]
        return list(self._in_pack(found, others))

    def _is_pack(self, fields: Json) -> bool:
        """Whether an object lists levels, which none of its other fields may then hide."""
        return any(
            _PACK_KEY.fullmatch(plain(key)) and _is_nested(value) and self._has_level(value)
            for key, value in fields.items()
        )

    def _has_level(self, value: Json | list[object]) -> bool:
        items = value.values() if isinstance(value, dict) else value
        return any(isinstance(item, dict) and holds_level(item, self._options) for item in items)

    def _in_pack(self, found: dict[str, list[_Level]], others: Json) -> Iterator[_Level]:
        settings = _settings_in(others)
        used = {key for each in settings.values() for key in each}
        self.passed_over |= dict.fromkeys(key for key in others if key not in used)
        for key, levels in found.items():
            for fields, line, name in levels:
                own = _inherited(settings, fields) | fields if isinstance(fields, dict) else fields
                yield _Level(own, line, name or (key if len(levels) == 1 else ""))


def _is_like(fields: Json, level: Json) -> bool:
    """Whether an object has most of a level's keys, so that it counts as a broken level."""
    return 2 * len(fields.keys() & level.keys()) > len(level)


def _is_nested(value: object) -> bool:
    return any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))


def _settings_in(fields: Json) -> dict[str, Json]:
    """For each setting, such as the size or the exit, the keys that give it and their values."""
    fields = _with_nested_fields(fields)
    settings = {}
    for puzzle in all_puzzles():
        for name, keys in keys_of(tuple(fields), puzzle).fields.items():
            if name in puzzle.reading.setting_fields:
                settings[name] = {key: fields[key] for key in keys}
    return settings


def _inherited(settings: dict[str, Json], level: Json) -> Json:
    """Those of a pack's settings that a level does not give for itself, under whatever key."""
    own = {name for puzzle in all_puzzles() for name in keys_of(tuple(level), puzzle).fields}
    if "size" in own:
        own |= {"width", "height"}
    return {key: x for name in settings if name not in own for key, x in settings[name].items()}


def _with_nested_fields(fields: Json) -> Json:
    """Par or a size may stand in an object of its own, as in {"meta": {"par": 5}}."""
    lifted = dict(fields)
    for key, inner in fields.items():
        if not isinstance(inner, dict) or _means_something(key, inner):
            continue
        about_itself = ("id", "name") if key.lower() in _BOARD_KEYS else _ABOUT_ANYTHING
        for name, value in inner.items():
            is_free = name not in lifted and name.lower() not in about_itself
            if is_free and _means_something(name, value):
                lifted[name] = value
                lifted[key] = {k: v for k, v in lifted[key].items() if k != name} or None
    return lifted


def _means_something(key: str, value: object) -> bool:
    for puzzle in all_puzzles():
        for field in keys_of((key,), puzzle).fields:
            is_container = field in (puzzle.reading.level_fields[0], "solution") and isinstance(
                value, dict
            )
            if not is_container:
                return True
    return key_in([key], ATTEMPT) is not None


def _outline(value: object) -> str:
    """The keys of the first object, and of the first object in each of its lists."""
    keys: list[str] = []
    waiting = [value]
    while waiting and len(keys) < _MOST_SHOWN:
        item = waiting.pop(0)
        if isinstance(item, dict):
            keys += item
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item[:1]
    return f"the keys {', '.join(map(quoted, keys[:_MOST_SHOWN]))}" if keys else quoted(value)
