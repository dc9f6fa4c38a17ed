"""What every reader gives: levels, each with its location in the file and the file's claims."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from pipeline.contract.columns import Columns
from pipeline.contract.record import Fault, Json, Level, Record
from pipeline.contract.text_file import TextFile
from pipeline.contract.theme import Theme
from pipeline.core.errors import AmbiguousError, InputError, Where
from pipeline.core.text import Line, quoted
from pipeline.core.values import Band, Size

NOT_READ = "this layout is not read"
HOW_TO_CONVERT = (
    "convert each level to one line, such as oooooooooBooAAoBoooooooooooooooooooo: row by row, "
    "with A for the red car and o for an empty cell (docs/formats.md shows how)"
)
"""The advice for a file whose layout no option would make readable."""


class Conventions(NamedTuple):
    """What a level shows of its file's habits, or what most levels of the file show."""

    origin: int | None = None
    """The number of the first row and column."""
    columns: str | None = None
    """The --columns option for keys that could be read in two ways."""
    red: str | None = None
    """The red car's label."""
    omits_zeros: bool | None = None
    choices: tuple[str, ...] = ()
    """For fields without names, the --columns options that fit the most levels."""


@dataclass(frozen=True)
class ReadOptions:
    """The options with which a user says what a file leaves unsaid."""

    format: str | None = None
    red: str | None = None
    sides: str | None = None
    size: Size | None = None
    columns: Columns = Columns()  # noqa: RUF009 (a tuple)
    origin: int | None = None
    exit: str | None = None
    catalogue: Path | None = None
    """The pack that holds the levels, for a file that has only their ids and attempts."""
    conventions: Conventions = Conventions()  # noqa: RUF009 (a tuple)
    """This field comes from a survey of the file, not from an option."""

    def __post_init__(self) -> None:
        if self.origin not in (None, 0, 1):
            raise InputError(f"the origin is {quoted(self.origin)}", "give 0 or 1")
        if self.exit not in (None, "right", "left", "top", "bottom"):
            raise InputError(f"the exit is {quoted(self.exit)}", "give right, left, top or bottom")
        if self.sides is not None and sorted(str(self.sides)) != sorted("NESW"):
            fix = "give the letters N, E, S and W once each, such as NWES"
            raise InputError(f"the sides are {quoted(self.sides)}", fix)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A level as a file gives it. Each puzzle has a subclass."""

    kind: ClassVar[str]
    where: Where
    level: Level
    claims: Record
    band: Band | None = None
    """The grades that the level's tier allows, if they are known."""
    attempt: str | None = None
    """A player's answer, as it was written."""
    columns: Json | None = None
    """What else a row says about an attempt, such as whose it is. It is returned with the score."""
    faults: tuple[Fault, ...] = ()
    """Claims that are too malformed to be true."""
    notes: tuple[str, ...] = ()
    """The assumptions that the reader had to make."""
    unchecked: tuple[str, ...] = ()
    """Keys, columns and numbers that the file gives, and that nothing will check."""
    shown: Conventions = Conventions()  # noqa: RUF009 (a tuple)
    revision: int = 1
    theme: Theme | None = None


class Broken(NamedTuple):
    """A part of a file that should be a level but cannot be read."""

    where: Where
    error: InputError
    status: str = "invalid"
    columns: Json | None = None
    choices: tuple[str, ...] = ()

    def raised(self) -> InputError:
        """The error to raise in a job that cannot go on without the level."""
        return InputError(self.error.cause, self.error.fix, self.where)


class Deferred(NamedTuple):
    """A level that has been found but not parsed, so that a worker can do that.

    Its lines are accounted for already, since it becomes either an `Entry` or a `Broken`.
    """

    where: Where
    read: Callable[..., Entry]
    """The parser that `entry_or_broken` calls. It must be importable by name, and must not log."""
    arguments: tuple[object, ...]
    """For someone else's file, the last of these is the `ReadOptions`."""


Item = Entry | Broken | Deferred
"""What a reader gives for one level."""


class Reader(NamedTuple):
    """The reader of one layout of text file."""

    formats: tuple[str, ...]
    """The layout's names, for --format."""
    rank: int
    """Readers try to recognise a file in order of rank, so the most specific ranks first."""
    recognise: Callable[[list[Line], ReadOptions], bool]
    read: Callable[[TextFile, ReadOptions], Iterator[Item]]


class LineError(InputError):
    """A fault at one line of a level that spans several lines."""

    def __init__(self, line: int | None, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.line = line


class ChoiceError(AmbiguousError):
    """A level that any of these options would make readable."""

    def __init__(self, choices: tuple[str, ...], cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.choices = choices


E = TypeVar("E", bound=Entry)


def entry_or_broken(where: Where, read: Callable[..., E], *arguments: object) -> E | Broken:
    """Call `read(where, *arguments)`. One broken level must not stop the others."""
    try:
        return read(where, *arguments)
    except InputError as error:
        if isinstance(error, LineError) and error.line:
            where = where._replace(line=error.line)
        status = "ambiguous" if isinstance(error, AmbiguousError) else "invalid"
        choices = error.choices if isinstance(error, ChoiceError) else ()
        return Broken(where, InputError(error.cause, error.fix), status, choices=choices)


def with_claims(entry: E, record: type[Record], values: Json, **others: Any) -> E:
    """Give an entry the claims among a row's values, and a fault for each impossible one."""
    claims, faults = record.claims({x: values[x] for x in record.model_fields if x in values})
    return replace(entry, claims=claims, faults=(*entry.faults, *faults), **others)


def parsed(item: Item) -> Entry | Broken:
    return (
        entry_or_broken(item.where, item.read, *item.arguments)
        if isinstance(item, Deferred)
        else item
    )
