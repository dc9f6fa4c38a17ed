"""Levels made ready to draw, whether they come from a catalogue, a file or a bare board."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.auditing.judge import judge
from pipeline.auditing.solving import entries_named
from pipeline.auditing.verdict import Method
from pipeline.catalogue.reader import load_catalogue
from pipeline.errors import InputError
from pipeline.formats import records
from pipeline.formats.entries import NO_CLAIMS, Broken, LotEntry, ReadOptions, Where
from pipeline.formats.theme import Theme
from pipeline.lots.model import Lot
from pipeline.puzzle import Row
from pipeline.tetravex.model import TileSet

RED = "#e5383b"
PAINTS = ("#4d8fe0", "#3fae8c", "#e9b23c", "#9a7bdb", "#4db6cf", "#8db54b", "#cf9468", "#8296b5")
"""None is near red, which must stand out."""


class DrawnLot(NamedTuple):
    title: str
    remark: str
    lot: Lot
    solution: list[str] | None
    """None unless it is to be shown."""


class DrawnSet(NamedTuple):
    title: str
    remark: str
    width: int
    faces: list[list[str]]
    """What each side of each tile shows."""
    solution: list[int] | None


Drawn = DrawnLot | DrawnSet


def paints(lot: Lot) -> dict[str, str]:
    others = {each.label: PAINTS[at % len(PAINTS)] for at, each in enumerate(lot.vehicles[1:])}
    return {lot.red.label: RED, **others}


def is_colour(face: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", face))


def from_catalogue(
    path: Path,
    kind: str | None,
    tiers: Sequence[str],
    ids: Sequence[str],
    theme: Theme | None,
    solved: bool,
) -> Iterator[Drawn]:
    for rows in load_catalogue(path).select(kind, tiers, ids).rows.values():
        for row in rows:
            entry = records.read_row(Where(str(path)), row, ReadOptions())
            assert not isinstance(entry, Broken)
            title = f"{row['tier']} {row['number']} · {_rating(row)}"
            yield _drawn(title, row["id"], entry.level, row["solution"] if solved else None, theme)


def from_text(
    text: str, options: ReadOptions, theme: Theme | None, solved: bool
) -> Iterator[Drawn]:
    """Solving can be slow, so it is done only if the solution is wanted."""
    for entry in entries_named(text, options):
        if isinstance(entry, Broken):
            raise InputError(f"{entry.where}: {entry.cause}")
        title = entry.where.name or entry.level.size.replace("x", " × ")
        remark, solution = entry.level.id if isinstance(entry, LotEntry) else "", None
        if solved:
            verdict = judge(entry._replace(claims=NO_CLAIMS), Method())
            title += f" · {verdict.faults[0][1] if verdict.faults else _rating(verdict.facts)}"
            solution = verdict.facts.get("solution")
        yield _drawn(title, remark, entry.level, solution, theme)


def _rating(facts: Row) -> str:
    if "par" in facts:
        return f"par {facts['par']}"
    return f"effort {facts['effort']}" if "effort" in facts else facts.get("grade") or "unique"


def _drawn(
    title: str, remark: str, level: Lot | TileSet, solution: list[Any] | None, theme: Theme | None
) -> Drawn:
    if isinstance(level, Lot):
        return DrawnLot(title, remark, level, solution)
    if theme:
        theme.check_covers(max(map(max, level.tiles)) + 1)
        faces = theme.faces(level.tiles)
    else:
        faces = [list(map(str, tile)) for tile in level.tiles]
    return DrawnSet(title, remark, level.width, faces, solution)
