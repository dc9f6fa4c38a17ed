"""The fields of a published lot."""

from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema, model_validator

from pipeline.contract.record import EACH_ONCE, Count, Index, Model, Record, Side, TierRecord
from pipeline.core.errors import InputError
from pipeline.core.values import UNBOUNDED, Band
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import VEHICLE_CACHE, Lot, Move, Vehicle

STANDARD_BANDS = {"easy": Band(6, 10), "medium": Band(15, 24), "hard": Band(30)}


_parse_move = lru_cache(maxsize=1024)(Move.parse)
"""Parsing is cached, because a pack spells the same few hundred moves over and over."""


def _move(value: object) -> Move:
    return value if isinstance(value, Move) else _parse_move(str(value))


MoveText = Annotated[
    Move,
    PlainValidator(_move),
    PlainSerializer(Move.__str__),
    WithJsonSchema({"type": "string", "pattern": "^[A-Z][+-][1-9]$"}),
]


class VehicleRecord(Model):
    label: str = Field(json_schema_extra={"pattern": "^[A-NP-WYZ]$"})
    row: Index
    col: Index
    length: Literal[2, 3, 4]
    orientation: Literal["horizontal", "vertical"]

    @classmethod
    @lru_cache(maxsize=VEHICLE_CACHE)
    def of(cls, vehicle: Vehicle) -> Self:
        orientation = "horizontal" if vehicle.horizontal else "vertical"
        return cls.parse(vehicle._asdict() | {"orientation": orientation})

    @property
    def vehicle(self) -> Vehicle:
        horizontal = self.orientation == "horizontal"
        return Vehicle(self.row, self.col, self.length, horizontal, self.label)


class LotRecord(Record):
    """A parking lot."""

    id: Annotated[str, Field(pattern="^lot-[0-9a-f]{12}$")]
    par: Annotated[Index, Field(json_schema_extra={"minimum": 1})]
    states: Count
    width: Side
    height: Side
    board: Annotated[str, Field(pattern="^[A-NP-WYZox]+$")]
    """Row by row: o is empty, x is a wall, A is the red car."""
    solution: Annotated[tuple[MoveText, ...], Field(json_schema_extra={"minItems": 1})]
    """A label and a signed distance for each move. Plus is right or down."""
    tags: Annotated[tuple[str, ...], Field(json_schema_extra={"uniqueItems": True})]
    vehicles: Annotated[tuple[VehicleRecord, ...], EACH_ONCE]

    @cached_property
    def level(self) -> Lot:
        return parse_board(self.board, self.width)

    @property
    def tier_grade(self) -> int:
        return self.par

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        """Check that the board parses. Whether the claims are true is left to the audit."""
        try:
            height = self.level.height
        except InputError as error:
            raise ValueError(error.cause) from None
        if height != self.height:
            raise ValueError(f"the board has {height} rows, and height is {self.height}")
        return self


class LotTier(TierRecord):
    min_par: Index
    max_par: Index | None = None

    @property
    def band(self) -> Band:
        return Band(self.min_par, self.max_par or UNBOUNDED)

    @classmethod
    def of(cls, name: str, band: Band) -> Self:
        top = None if band.high == UNBOUNDED else band.high
        return cls(name=name, min_par=band.low, max_par=top)
