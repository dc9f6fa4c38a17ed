"""The failures that a user can fix. Each carries its place, its cause and its fix."""

from os import PathLike, fspath
from typing import NamedTuple


class Where(NamedTuple):
    file: str
    line: int | None = None
    """The line number or, in a Parquet file, the row number."""
    name: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place} ({self.name})" if self.name else place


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
    def mend(self) -> str:
        """The name that the first releases gave to `fix`. Programs may still read it."""
        return self.fix

    @property
    def message(self) -> str:
        """The cause and the fix, for a report that gives the place by itself."""
        return f"{self.cause}; {self.fix}" if self.fix else self.cause

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class InputError(LevelsmithError):
    """A file, option or folder cannot be used."""

    exit_status = 2


class BuildError(LevelsmithError):
    """A job ran and could not finish, for example because its workers kept dying."""


class AmbiguousError(InputError):
    """The input can be read in two ways, and an option must choose."""


class TooLargeError(LevelsmithError):
    """A search reached its limit before it had an answer."""
