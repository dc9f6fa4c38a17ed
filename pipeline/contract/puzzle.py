"""All that the rest of levelsmith knows about a puzzle: its types, and its functions by job."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pipeline.contract.census import Census
from pipeline.contract.draft import Draft
from pipeline.contract.drawing import Picture
from pipeline.contract.entry import Entry, Reader, ReadOptions
from pipeline.contract.generator import Generator, LevelIndex
from pipeline.contract.record import Json, Record, TierRecord
from pipeline.contract.stats import Counted, Figures
from pipeline.contract.theme import Theme
from pipeline.contract.varying import Variations, Wishes
from pipeline.contract.verdict import SolverOptions, Space, Verdict
from pipeline.core.config_table import Table
from pipeline.core.errors import Where
from pipeline.core.values import Band, Size

R = TypeVar("R", bound=Record)
E = TypeVar("E", bound=Entry)
V = TypeVar("V", bound=Verdict)


def _with_count(tier: Json, count: int) -> Json:
    return tier | {"count": count}


@dataclass(frozen=True, kw_only=True)
class Making(Generic[R]):
    """How a puzzle's levels are made."""

    configure: Callable[[Table], Generator[R]]
    """Reads the puzzle's table of a config, and returns its generator."""
    shrink_tier: Callable[[Json, int], Json] = _with_count
    """Gives a tier's settings a lower count, and lowers any others that would not fit in it."""
    census: Callable[[Size, int, int], Census] | None = None
    """Plans a census, given the size, the number of walls and the largest number of vehicles."""
    vary: Callable[[Any, Wishes], Variations] | None = None
    """Finds variants of an entry's level."""


@dataclass(frozen=True, kw_only=True)
class Reading(Generic[E]):
    """How a puzzle's levels are found in files."""

    level_fields: tuple[str, ...]
    """The fields that make up the level itself. A row with the first one is of this puzzle."""
    read_published: Callable[[Where, Json], E]
    """Reads the level in a row of a pack, exactly as we spell it. The caller adds the claims."""
    read_fields: Callable[[Where, Json, ReadOptions], E] | None = None
    """Does the same for other people's rows, if they may spell the level more loosely."""
    fields_of: Callable[[E], Json]
    """Spells a level's fields as we publish them, with those that a CSV export leaves out."""
    readers: tuple[Reader, ...] = ()
    """One reader for each layout of text file that is particular to this puzzle."""
    headings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each field, patterns of the headings that other people give it, the likeliest first."""
    find_level: Callable[[Json, ReadOptions], Json | None] | None = None
    """If a foreign object holds one level, returns it with that level in the first level field."""
    setting_fields: tuple[str, ...] = ()
    """The fields that a file may give once for all of its levels."""
    spells_level: Callable[[str], bool] | None = None
    """Tells whether one word is meant as a whole level, as a one-line board is."""


@dataclass(frozen=True, kw_only=True)
class Twins(Generic[E, V]):
    """How twins are found among the levels of any file."""

    draft_of: Callable[[E, V], Draft]
    new_index: Callable[[], LevelIndex]


@dataclass(frozen=True, kw_only=True)
class Judging(Generic[E, V]):
    """How a puzzle's levels are solved and compared with their claims."""

    judge: Callable[[E, SolverOptions], V]
    judge_all: Callable[[Sequence[E], SolverOptions], list[V]] | None = None
    """Does what `judge` does for each level, for a puzzle that is quicker with many at once."""
    warm_up: Callable[[], None] | None = None
    """Compiles the referee's kernels, if it has any."""
    takes_attempts: bool = False
    """Whether `judge` can score a player's attempt."""
    space_of: Callable[[str, SolverOptions], Space | None] | None = None
    """Identifies a packed level's state space: see `StateSpaceKey`."""
    twins: Twins[E, V] | None = None
    """This is None for a puzzle whose levels have no twins."""


@dataclass(frozen=True, kw_only=True)
class Output(Generic[R, E, V]):
    """How a puzzle's levels are exported, drawn and summed up."""

    draw_record: Callable[[R, bool], Picture]
    """Draws a published level, with its solution if the flag is set."""
    draw_entry: Callable[[E, V | None, Theme | None], Picture]
    """Draws a level from any file, with the verdict's solution if there is a verdict."""
    stats: Callable[[Sequence[Counted]], Figures]
    """Gives the puzzle's part of `levelsmith stats`."""
    shrink_for_stats: Callable[[Counted], Counted] | None = None
    """Keeps just what `stats` needs of a level, so that a large pack fits in memory."""
    writers: Mapping[str, Callable[[Iterable[R]], str]] = field(default_factory=dict)
    """The export formats that only this puzzle has, by name."""
    task_of: Callable[[R], tuple[str, str]] | None = None
    """Puts a level as a question, and gives an answer to it that scores as optimal."""
    apply_theme: Callable[[Sequence[R], Theme], tuple[list[R], Theme]] | None = None
    """Returns the records with a theme's faces, and the part of the theme that they use."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Puzzle(Generic[R, E, V]):
    """One kind of puzzle.

    It is pickled with the workers' tasks, so its functions must be importable by name.
    """

    kind: str
    """The puzzle's name in configs, exports, file names and --kind."""
    plural: str
    """What people call the puzzle's levels, such as `Tetravex sets`."""
    id_prefix: str
    record: type[R]
    tier: type[TierRecord]
    standard_bands: Mapping[str, Band]
    """The band of each tier name that needs no definition, such as `easy`."""
    tags: tuple[str, ...] = ()
    making: Making[R]
    reading: Reading[E]
    judging: Judging[E, V]
    output: Output[R, E, V]

    def is_id(self, value: object) -> bool:
        """Whether the value is a whole id of one of this puzzle's levels."""
        return isinstance(value, str) and bool(
            re.fullmatch(f"{self.id_prefix}[0-9a-f]{{12}}", value)
        )

    def __repr__(self) -> str:
        """Give the same text in every run, since the journal knows a task by its arguments."""
        return f"Puzzle({self.kind!r})"


AnyPuzzle = Puzzle[Any, Any, Any]
