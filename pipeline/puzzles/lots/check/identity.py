"""What an audit knows a lot by, to find its duplicates.

A lot and its upside-down image must get the same identity, family and state space, so each is
taken from the lot with its exit in the upper half. With a central exit, the lower value counts.
"""

import hashlib
from functools import lru_cache

from pipeline.contract.verdict import SolverOptions, Space, StateSpaceKey
from pipeline.core.errors import Where
from pipeline.puzzles.lots.check import solver_choice
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.model import MAX_SIDE, VEHICLE_CACHE, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry


def identify(entry: LotEntry, verdict: LotVerdict, space: int | None) -> None:
    """Set the verdict's identity and family. `space` numbers the lot's state space as drawn."""
    ways = _ways_up(entry)
    verdict.identity, verdict.upside_down = min(
        (way.level.id if upside_down or not verdict.id else verdict.id, upside_down)
        for upside_down, way in ways.items()
    )
    key = min(_roster_key(way.level) for way in ways.values())
    if space is None or True in ways:
        verdict.family = StateSpaceKey(key, _packed(entry), None)
    else:
        verdict.family = StateSpaceKey(key, "", space)


def space_of(packed: str, solver_options: SolverOptions) -> Space | None:
    """Identify a lot's state space among those of its family, or return None if it is too large."""
    red, *rows = packed.split("/")
    ways = _ways_up(lot_entry(Where(""), [row.split() for row in rows], red))
    family = min(_roster_key(way.level) for way in ways.values())
    spaces = []
    for upside_down, way in ways.items():
        if _roster_key(way.level) == family:
            if (number := solver_choice.space_of(way, solver_options)) is None:
                return None
            spaces.append(Space(number, upside_down))
    return min(spaces)


def _ways_up(entry: LotEntry) -> dict[bool, LotEntry]:
    """The forms of a lot whose exit is not in the lower half, by whether each is upside down."""
    red = entry.level.red
    rows_below = entry.level.height - 1 - red.row
    ways = {False: entry} if red.row <= rows_below else {}
    if red.row >= rows_below:
        ways[True] = lot_entry(entry.where, entry.grid[::-1], red.label)
    return ways


def _roster_key(lot: Lot) -> bytes:
    in_lanes = sorted(lot.vehicles, key=_lane_order)
    roster = " ".join(map(_roster_item, in_lanes))
    content = f"{lot.width}x{lot.height} {roster} {in_lanes.index(lot.red)} {sorted(lot.walls)}"
    return hashlib.sha256(content.encode()).digest()[:16]


@lru_cache(maxsize=VEHICLE_CACHE)
def _lane_order(vehicle: Vehicle) -> int:
    return (vehicle.horizontal * MAX_SIDE + vehicle.lane) * MAX_SIDE + vehicle.start


@lru_cache(maxsize=VEHICLE_CACHE)
def _roster_item(vehicle: Vehicle) -> str:
    return f"{'vh'[vehicle.horizontal]},{vehicle.lane},{vehicle.length}"


def _packed(entry: LotEntry) -> str:
    return "/".join([entry.level.red.label, *map(" ".join, entry.grid)])
