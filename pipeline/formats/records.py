"""A level as a record of named fields, whether it came from JSON, Parquet or a table."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pipeline.errors import InputError
from pipeline.formats.entries import Band, Claims, Entry, ReadOptions, SetEntry, Where, lot_entry
from pipeline.formats.text import quoted
from pipeline.lots.grid import split_board
from pipeline.lots.model import STANDARD_BANDS
from pipeline.puzzle import UNBOUNDED, Row
from pipeline.tetravex.model import Grade, TileSet
from pipeline.version import FORMAT_VERSION

T = TypeVar("T")
Bands = Mapping[str, Band]

STANDARD: dict[str, Bands] = {
    "lots": STANDARD_BANDS,
    "tetravex": {grade.word: (grade, grade) for grade in Grade},
}
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list"}


def check_version(version: object, source: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{source}: the format version is {quoted(version)}; it should be 1")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{source}: this has format version {version}, which is newer than this levelsmith "
            f"knows ({FORMAT_VERSION}); upgrade levelsmith"
        )


def name_of(row: object) -> str:
    name = row.get("name", row.get("id")) if isinstance(row, dict) else None
    return str(name)[:80] if isinstance(name, str | int) else ""


def read_row(where: Where, row: object, options: ReadOptions, bands: Bands | None = None) -> Entry:
    """Only the board or the tiles are needed. `bands` are the file's tiers, if it lists them."""
    if not isinstance(row, dict):
        raise InputError(f"{quoted(row)} is no level; a level is an object with a board or tiles")
    row = {str(name).lower(): value for name, value in row.items()}
    kind = "tetravex" if row.get("tiles") is not None else "lots"
    is_export = {"tier", "number", "solution"} <= row.keys()
    # Other people's ids and tiers follow rules of their own, which are not ours to judge.
    ours = bands is not None or is_export or str(row.get("id")).startswith(("lot-", "tet-"))
    claims = Claims(solution=_field(row, "solution", list))
    if ours:
        tier = _field(row, "tier", str)
        band = None if tier is None else _band(row, tier, kind, bands)
        claims = claims._replace(id=_field(row, "id", str), tier=tier, band=band)
    width, height = _field(row, "width", int), _field(row, "height", int)
    if kind == "tetravex":
        return _read_set(
            where, row, width, height, claims._replace(grade=_field(row, "grade", str))
        )
    if not (board := _field(row, "board", str)):
        raise InputError("the level has no board; fill it in, or remove the level")
    rows = split_board(board, *((width, height) if width or height else options.size or ()))
    par_field = "moves" if "par" not in row and type(row.get("moves")) is int else "par"
    claims = claims._replace(
        par=_field(row, par_field, int),
        states=_field(row, "states", int),
        vehicles=_field(row, "vehicles", list),
    )
    return lot_entry(where, rows, "A" if ours and "A" in board else options.red, claims)


def _read_set(
    where: Where, row: Row, width: int | None, height: int | None, claims: Claims
) -> Entry:
    tiles, symbols = _field(row, "tiles", list) or [], _field(row, "symbols", int)
    if width is None or height is None:
        raise InputError("the set has no width or no height; add them")
    for tile in tiles:
        if not (isinstance(tile, list) and len(tile) == 4 and all(type(n) is int for n in tile)):
            raise InputError(f"{quoted(tile)} is no tile; write four whole numbers")
        if min(tile) < 0 or (symbols is not None and max(tile) >= symbols):
            raise InputError(f"the tile {quoted(tile)} has a symbol out of range; count from 0")
    return SetEntry(where, TileSet(width, height, tuple(map(tuple, tiles))), claims)


def _field(row: Row, name: str, kind: type[T]) -> T | None:
    value: Any = row.get(name)
    if value is not None and (type(value) is not kind or (isinstance(value, int) and value < 0)):
        raise InputError(f"{name} is {quoted(value)}; it must be {_TYPE_NAMES[kind]}")
    return value


def _band(row: Row, tier: str, kind: str, bands: Bands | None) -> Band | None:
    if bands is not None:
        return bands.get(tier, (0, -1))  # No grade lies in a tier that the file does not list.
    if (text := _field(row, "band", str)) is None:
        return STANDARD[kind].get(tier)
    if not (match := re.fullmatch("([0-9]{1,5})(?: to ([0-9]{1,5})| or more)", text)):
        raise InputError(f"band is {quoted(text)}; write it as `6 to 10` or `30 or more`")
    return int(match[1]), int(match[2] or UNBOUNDED)


def standalone(kind: str, row: Row, bands: Bands) -> Row:
    """A row for a format with no header, which must itself say its kind and any unusual band."""
    low, high = band = bands[row["tier"]]
    if kind == "tetravex" or band == STANDARD[kind].get(row["tier"]):
        return {"kind": kind, **row}
    return {
        "kind": kind,
        **row,
        "band": f"{low} or more" if high == UNBOUNDED else f"{low} to {high}",
    }


def tiers_to_json(kind: str, bands: Bands) -> list[Row]:
    if kind == "tetravex":
        return [{"name": name, "grade": Grade(low).word} for name, (low, _) in bands.items()]
    return [
        {"name": name, "min_par": low, "max_par": None if high == UNBOUNDED else high}
        for name, (low, high) in bands.items()
    ]


def tiers_from_json(kind: str, tiers: Any, source: object) -> dict[str, Band]:
    try:
        if kind == "tetravex":
            return {str(tier["name"]): STANDARD[kind][tier["grade"]] for tier in tiers}
        return {
            str(tier["name"]): (int(tier["min_par"]), int(tier.get("max_par") or UNBOUNDED))
            for tier in tiers
        }
    except (TypeError, KeyError, ValueError, OverflowError):
        raise InputError(
            f"{source}: the list of tiers is damaged; export the levels again"
        ) from None
