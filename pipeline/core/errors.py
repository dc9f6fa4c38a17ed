"""The failures that a user can fix. Each carries its location, its cause and its fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from typing import NamedTuple


class Where(NamedTuple):
    file: str
    line: int | None = None
    """The line number or, in a Parquet file, the row number."""
    name: str = ""
    place: str = ""
    """The level's tier and number, if it is from a pack."""

    def __str__(self) -> str:
        location = self.file if self.line is None else f"{self.file}:{self.line}"
        names = ", ".join(filter(None, (self.place, self.name)))
        return f"{location} ({names})" if names else location


class LevelsmithError(Exception):
    """The base of every expected failure."""

    exit_status = 1

    def __init__(
        self, cause: str = "", fix: str = "", where: Where | str | PathLike[str] | None = None
    ) -> None:
        super().__init__(cause)
        self.cause, self.fix = cause, fix
        self.where = where if where is None or isinstance(where, Where) else Where(fspath(where))

    @property
    def message(self) -> str:
        """The cause and the fix, for a report that gives the location by itself."""
        return f"{self.cause}; {self.fix}" if self.fix else self.cause

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class InputError(LevelsmithError):
    """A file, option or folder cannot be used."""

    exit_status = 2


@contextmanager
def located(where: Where | None) -> Iterator[None]:
    """Give any InputError of the block this location."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.fix, where or error.where) from None


class BuildError(LevelsmithError):
    """A job ran and could not finish, for example because its workers kept dying."""


class AmbiguousError(InputError):
    """The input can be read in two ways, and an option must choose."""


class TooLargeError(LevelsmithError):
    """A search reached its limit before it had an answer."""
