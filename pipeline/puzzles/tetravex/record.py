"""The fields of a published Tetravex set."""

from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from pipeline.contract.record import EACH_ONCE, Count, Index, Model, Record, Side, TierRecord
from pipeline.core.errors import InputError
from pipeline.core.values import Band
from pipeline.puzzles.tetravex.model import MAX_SYMBOLS, Grade, TileSet

STANDARD_BANDS = {grade.word: Band(grade, grade) for grade in Grade}

T = TypeVar("T")
BySide = Annotated[tuple[T, ...], Field(min_length=4, max_length=4)]
GradeWord = Literal["easy", "medium", "hard"]


class HintRecord(Model):
    rule: Literal["border", "only_tile", "only_cell", "eliminate", "trial"]
    tiles: Annotated[tuple[Index, ...], Field(min_length=1), EACH_ONCE]
    cell: Index | None
    side: Literal["north", "east", "south", "west"] | None


class ChainRecord(Model):
    """What follows once a trial's first tile is laid in its cell."""

    hint: Index
    """The trial's index in `hints`."""
    steps: tuple[HintRecord, ...]
    stuck_cell: Index | None
    """A cell that no tile then fits."""
    stuck_tile: Index | None
    """Or else a tile that has no cell left."""


class SetRecord(Record):
    """A Tetravex set."""

    id: Annotated[str, Field(pattern="^tet-[0-9a-f]{12}$")]
    grade: GradeWord
    effort: Index
    width: Side
    height: Side
    symbols: Annotated[Count, Field(json_schema_extra={"minimum": 2, "maximum": MAX_SYMBOLS})]
    tiles: Annotated[tuple[BySide[Index], ...], Field(min_length=1)]
    """Shuffled. Each is north, east, south, west."""
    solution: Annotated[tuple[Index, ...], EACH_ONCE]
    """The tile's index for each cell, row by row."""
    hints: Annotated[tuple[HintRecord, ...], EACH_ONCE]
    chains: tuple[ChainRecord, ...] = ()
    """One for each trial among the hints."""
    faces: tuple[BySide[str], ...] = ()
    """With a theme: what each side of each tile shows."""
    pairs: tuple[Annotated[tuple[str, ...], Field(min_length=2, max_length=2)], ...] = ()
    """With a theme: the pair that stands for each symbol in this set."""

    @cached_property
    def level(self) -> TileSet:
        return TileSet.of(self.width, self.height, self.tiles)

    @property
    def tier_grade(self) -> int:
        return int(Grade[self.grade.upper()])

    def without_theme(self) -> Self:
        return self.parse(self.model_dump(exclude={"faces", "pairs"}, exclude_unset=True))

    @classmethod
    def status_for(cls, field: str) -> str:
        return super().status_for({"grade": "tier", "chains": "hints"}.get(field, field))

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        """Check that the set can be drawn. Whether its claims are true is left to the audit."""
        try:
            cells = range(self.level.size.cells)
        except InputError as error:
            raise ValueError(error.cause) from None
        if not max(map(max, self.tiles)) < self.symbols <= MAX_SYMBOLS:
            raise ValueError(f"symbols must be above every tile's, and at most {MAX_SYMBOLS}")
        if sorted(self.solution) != list(cells):
            raise ValueError("the solution does not use each tile once")
        hints = [*self.hints, *(step for chain in self.chains for step in chain.steps)]
        named = [index for hint in hints for index in (*hint.tiles, hint.cell)]
        named += [index for chain in self.chains for index in (chain.stuck_cell, chain.stuck_tile)]
        if any(index is not None and index not in cells for index in named):
            raise ValueError("a hint names a tile or a cell that is not there")
        if len(self.faces) not in (0, len(cells)):
            raise ValueError("there are not as many faces as tiles")
        return self


class SetTier(TierRecord):
    grade: GradeWord
    max_grade: GradeWord | None = None
    """Only in a tier whose pattern mixes grades. Then `grade` is the lowest."""

    @property
    def band(self) -> Band:
        highest = STANDARD_BANDS[self.max_grade or self.grade]
        return Band(STANDARD_BANDS[self.grade].low, highest.high)

    @classmethod
    def of(cls, name: str, band: Band) -> Self:
        mixed = {"max_grade": Grade(band.high).word} if band.high > band.low else {}
        return cls.parse({"name": name, "grade": Grade(band.low).word, **mixed})
