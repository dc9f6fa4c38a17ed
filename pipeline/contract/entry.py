"""What every reader gives: levels, each with its place in the file and the file's claims."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeVar

from pipeline.contract.columns import Columns
from pipeline.contract.record import Fault, Level, Record
from pipeline.contract.text_file import TextFile
from pipeline.contract.theme import Theme
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import Line, words
from pipeline.core.values import Band, Size


class FileConventions(NamedTuple):
    """How most levels of a file count, for one that could be read in several ways."""

    origin: int | None = None
    side: int | None = None


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say that a file does not."""

    format: str | None = None
    red: str | None = None
    sides: str | None = None
    size: Size | None = None
    columns: Columns = Columns()  # noqa: RUF009 (a tuple)
    origin: int | None = None
    exit: str | None = None
    conventions: FileConventions = FileConventions()  # noqa: RUF009 (a tuple)
    """No option sets this: it comes from a survey of the file."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A level as a file gives it. Each puzzle has a subclass."""

    kind: ClassVar[str]
    where: Where
    level: Level
    claims: Record
    band: Band | None = None
    """The grades that its tier allows, where that is known."""
    attempt: tuple[str, ...] | None = None
    """A player's moves, as they were typed."""
    faults: tuple[Fault, ...] = ()
    """Claims that are too malformed to be true."""
    notes: tuple[str, ...] = ()
    """Anything that had to be assumed."""
    unchecked: tuple[str, ...] = ()
    """Keys, columns and numbers that the file gives, and that nothing will check."""
    revision: int = 1
    theme: Theme | None = None


class Broken(NamedTuple):
    """What stands where a level should."""

    where: Where
    error: InputError
    status: str = "invalid"

    def raised(self) -> InputError:
        """For a job that cannot go on without the level."""
        return InputError(self.error.cause, self.error.fix, self.where)


class Deferred(NamedTuple):
    """A level that has been found but not parsed, so that a worker can do that.

    Its lines are accounted for already, since it becomes either an `Entry` or a `Broken`.
    """

    where: Where
    read: Callable[..., Entry]
    """For `entry_or_broken`. It must be importable by name, and must not log."""
    arguments: tuple[object, ...]


Item = Entry | Broken | Deferred
"""What a reader gives for one level."""


class Reader(NamedTuple):
    """One layout of a text file."""

    formats: tuple[str, ...]
    """Its names, for --format."""
    rank: int
    """Readers are asked in this order whether they recognise a file: the most particular first."""
    recognise: Callable[[list[Line], ReadOptions], bool]
    read: Callable[[TextFile, ReadOptions], Iterator[Item]]


class LineError(InputError):
    """A fault at one line of a level that takes several."""

    def __init__(self, line: int | None, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.line = line


E = TypeVar("E", bound=Entry)


def entry_or_broken(where: Where, read: Callable[..., E], *arguments: object) -> E | Broken:
    """Call `read(where, *arguments)`. One broken level must not stop the others."""
    try:
        return read(where, *arguments)
    except InputError as error:
        if isinstance(error, LineError) and error.line:
            where = where._replace(line=error.line)
        status = "ambiguous" if isinstance(error, AmbiguousError) else "invalid"
        return Broken(where, InputError(error.cause, error.fix), status)


def parsed(item: Item) -> Entry | Broken:
    return (
        entry_or_broken(item.where, item.read, *item.arguments)
        if isinstance(item, Deferred)
        else item
    )


def moves_in(text: str) -> list[str]:
    """Moves as people type them, with a hyphen for any kind of minus."""
    return words(text.replace("−", "-").replace("–", "-"))
