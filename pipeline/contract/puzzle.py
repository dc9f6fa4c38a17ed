"""All that the rest of levelsmith knows about a puzzle: one table of types and functions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pipeline.contract.census import Census
from pipeline.contract.drawing import Picture
from pipeline.contract.entry import Entry, Reader, ReadOptions
from pipeline.contract.generator import Generator
from pipeline.contract.record import Json, Record, TierRecord
from pipeline.contract.theme import Theme
from pipeline.contract.verdict import Method, Verdict
from pipeline.core.config_table import Table
from pipeline.core.errors import Where
from pipeline.core.values import Band, Size

R = TypeVar("R", bound=Record)
E = TypeVar("E", bound=Entry)
V = TypeVar("V", bound=Verdict)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Puzzle(Generic[R, E, V]):
    """It travels to workers with their tasks, so its functions must be importable by name."""

    kind: str
    """Its name in configs, exports, file names and --kind."""
    plural: str
    """What people call its levels."""
    id_prefix: str

    # Records.
    record: type[R]
    tier: type[TierRecord]
    standard_bands: Mapping[str, Band]
    tags: tuple[str, ...] = ()

    # Making levels.
    configure: Callable[[Table], Generator[R]]
    census: Callable[[Size, int, int], Census] | None = None
    """For a size, a number of walls, and a most of vehicles."""

    # Reading.
    level_fields: tuple[str, ...]
    """The fields that are the level itself. A record with the first is of this puzzle."""
    read_fields: Callable[[Where, Json, ReadOptions], E]
    """The level that those fields spell, however loosely. The caller adds the claims."""
    fields_of: Callable[[E], Json]
    """Those fields as we spell them, and any that follow from them and a table leaves out."""
    readers: tuple[Reader, ...] = ()
    headings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For fields of other people's tables, patterns of their headings, the likeliest first."""
    find_level: Callable[[Json, ReadOptions], Json | None] | None = None
    """If someone else's object holds one level, whatever its keys: the same object, with that
    level in the first level field."""
    survey: Callable[[Iterable[Json], ReadOptions], ReadOptions] | None = None
    """The options, with what the levels of one file show about how it counts."""
    setting_fields: tuple[str, ...] = ()
    """Those that a file may give once for all of its levels."""
    spells_level: Callable[[str], bool] | None = None
    """Whether one word is meant as a whole level, and could stand in the first level field."""

    # Judging.
    judge: Callable[[E, Method], V]
    judge_all: Callable[[Sequence[E], Method], list[V]] | None = None
    """As `judge` for each, if many levels at once take less time."""
    takes_attempts: bool = False
    space_of: Callable[[str, Method], int | None] | None = None
    """For a packed level, a number that it shares with all of its family that moves can reach."""

    # Writing and drawing.
    writers: Mapping[str, Callable[[Sequence[R]], str]] = field(default_factory=dict)
    apply_theme: Callable[[Sequence[R], Theme], tuple[list[R], Theme]] | None = None
    """The records with the theme's faces, and as much of the theme as they use."""
    draw_record: Callable[[R, bool], Picture]
    """With its solution, or without."""
    draw_entry: Callable[[E, V | None, Theme | None], Picture]
    """With the verdict's solution, if there is a verdict."""
    stats: Callable[[Sequence[R]], Iterable[tuple[str, str]]]
    """Titles, each with its text."""

    def __repr__(self) -> str:
        """The same in every run, since a task's arguments name it in the journal."""
        return f"Puzzle({self.kind!r})"


AnyPuzzle = Puzzle[Any, Any, Any]
