"""Reading a table of a TOML config, with errors that name the file and the key."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from pipeline.core.errors import InputError


class Table:
    def __init__(
        self, file: str, path: str, values: object, defaults: Mapping[str, Any] | None = None
    ) -> None:
        self.file, self.path = file, path
        if not isinstance(values, dict) or not all(isinstance(key, str) for key in values):
            raise InputError(f"{path} must be a table, not {values!r}", f"write [{path}]", file)
        self.given: dict[str, Any] = dict(values)
        self.defaults = defaults or {}
        self.settings: dict[str, Any] = {}
        """Every value that has been read, defaults included."""

    def error(self, key: str, complaint: str, fix: str) -> InputError:
        return InputError(f"{self._full(key)} {complaint}", fix, self.file)

    def allow(self, *keys: str) -> "Table":
        """Refuse any other key. Capitals in a key do not matter."""
        folded: dict[str, Any] = {}
        for key, value in self.given.items():
            if key.lower() not in keys:
                close = get_close_matches(key.lower(), keys, n=1)
                fix = f"did you mean {close[0]}?" if close else f"use {', '.join(keys)}"
                raise self.error(key, "is not a known key", fix)
            if key.lower() in folded:
                raise self.error(key, "is given twice", "remove one")
            folded[key.lower()] = value
        self.given = folded
        return self

    def __contains__(self, key: str) -> bool:
        return key in self.given or key in self.defaults

    def raw(self, key: str) -> Any:
        if key not in self:
            raise self.error(key, "is missing", "add it")
        return self.given.get(key, self.defaults.get(key))

    def number(self, key: str, low: int, high: int, why: str = "") -> int:
        value = self.raw(key)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise self.error(key, f"is {value!r}", "write a whole number, without quotes")
        if not low <= value <= high:
            raise self.error(key, f"is {value}", f"it must be from {low:,} to {high:,}{why}")
        self.settings[key] = value
        return value

    def numbers(self, key: str, low: int, high: int, why: str = "") -> tuple[int, ...]:
        """Read one number or a list of them, without repeats."""
        given = self.raw(key)
        items = given if isinstance(given, list) and given else [given]
        values = [Table(self.file, self.path, {key: x}).number(key, low, high, why) for x in items]
        self.settings[key] = values if isinstance(given, list) else values[0]
        return tuple(dict.fromkeys(values))

    def word(self, key: str, options: Collection[str]) -> str:
        value = self.raw(key)
        if not isinstance(value, str) or value.lower() not in options:
            raise self.error(key, f"is {value!r}", f"it must be one of {', '.join(options)}")
        self.settings[key] = value.lower()
        return value.lower()

    def flag(self, key: str) -> bool:
        """Read a boolean. A missing key means false."""
        if key not in self:
            return False
        if not isinstance(value := self.raw(key), bool):
            raise self.error(key, f"is {value!r}", "write true or false, without quotes")
        self.settings[key] = value
        return value

    def words(self, key: str, options: Collection[str]) -> tuple[str, ...]:
        """Read a list of words from `options`, sorted. A missing key means an empty list."""
        if key not in self:
            return ()
        values = self.raw(key)
        if not isinstance(values, list):
            raise self.error(key, f"is {values!r}", "write a list, in square brackets")
        for value in values:
            if not isinstance(value, str) or value.lower() not in options:
                raise self.error(key, f"has {value!r}", f"choose among {', '.join(options)}")
        self.settings[key] = sorted({value.lower() for value in values})
        return tuple(self.settings[key])

    def table(self, key: str, defaults: Mapping[str, Any] | None = None) -> "Table":
        """Read a nested table. It inherits this table's defaults, unless `defaults` is given."""
        if defaults is None:
            values, defaults = self.given.get(key, {}), self.defaults.get(key)
        else:
            values = self.raw(key)
        inner = Table(self.file, self._full(key), values, defaults)
        self.settings[key] = inner.settings
        return inner

    def tables(self, key: str) -> list["Table"]:
        values = self.raw(key) if key in self else []
        if not isinstance(values, list):
            raise self.error(key, "must be a list of tables", "put it in square brackets")
        inner = [
            Table(self.file, f"{self._full(key)}[{at}]", each) for at, each in enumerate(values)
        ]
        if inner:
            self.settings[key] = [table.settings for table in inner]
        return inner

    def _full(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key
