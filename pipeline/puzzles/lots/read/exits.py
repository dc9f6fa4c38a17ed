"""Where a file has its exit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.contract.columns import match_keys
from pipeline.core.errors import AmbiguousError, InputError
from pipeline.core.text import quoted
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import Vehicle
from pipeline.puzzles.lots.read.synonyms import EXIT_KEYS, SIDES


class Exit(NamedTuple):
    """What a file says of its exit. If it says nothing, the exit is on the right."""

    side: str | None = None
    lanes: tuple[int, ...] = ()
    """The lanes that the file may mean, if it names one beside the side."""
    cells: tuple[tuple[int, int], ...] = ()
    """The rows and columns that the file may mean, on the rim or just beyond it."""

    @property
    def names_lane(self) -> bool:
        return bool(self.lanes or self.cells)

    def sides_for(self, vehicle: Vehicle, size: Size) -> set[str]:
        """The sides by which this vehicle could be meant to leave."""
        near, far = ("left", "right") if vehicle.horizontal else ("top", "bottom")
        if not self.cells:
            is_in_lane = not self.lanes or vehicle.lane in self.lanes
            return {self.side or "right"} & {near, far} if is_in_lane else set()
        room = size.width if vehicle.horizontal else size.height
        along = [cell if vehicle.horizontal else cell[::-1] for cell in self.cells]
        spots = {spot for lane, spot in along if lane == vehicle.lane}
        ends = {near: (-1, 0), far: range(room - vehicle.length, room + 1)}
        return {side for side, end in ends.items() if not spots.isdisjoint(end)}


def is_exit(value: object) -> bool:
    """Whether the value of a key such as `goal` is an exit, and not a score or a label."""
    if isinstance(value, dict):
        return bool(_fields_of(value))
    if isinstance(value, list):
        return len(value) == 1 and is_exit(value[0])
    return isinstance(value, str) and len(value) > 1 and value.lower() in SIDES


def read_exit(value: object, origins: Sequence[int], size: Size) -> Exit:
    """From a side, a cell's number, a pair in either order, or an object with any of those."""
    if value is None or isinstance(value, Exit):
        return value or Exit()
    if isinstance(value, list) and len(value) == 1:
        return read_exit(value[0], origins, size)
    fields = _fields_of(value) if isinstance(value, dict) else {"side": value}
    numbers = [] if isinstance(value, dict) else _numbers(value)
    side = SIDES.get(str(fields.pop("side", "")).lower())
    spot = {name: found[0] for name, each in fields.items() if (found := _numbers(each))}
    if side or spot.keys() == {"row"}:
        lane = spot.get("col" if side in ("top", "bottom") else "row", spot.get("lane"))
        return Exit(side, () if lane is None else tuple(lane - x for x in origins))
    if {"row", "col"} <= spot.keys():
        cells = [(spot["row"] - origin, spot["col"] - origin) for origin in origins]
    elif len(numbers) == 2:
        cells = [(numbers[0] - origin, numbers[1] - origin) for origin in origins]
        cells += [(col, row) for row, col in cells]
    elif len(numbers) == 1 and numbers[0] >= size.width:
        cells = [divmod(numbers[0] - origin, size.width) for origin in origins]
    else:
        raise AmbiguousError(f"the exit is given as {quoted(value)}", "name its side with --exit")
    if not any(-1 <= row <= size.height and -1 <= col <= size.width for row, col in cells):
        cause = f"the exit, {quoted(value)}, is far off the board"
        raise InputError(cause, "fix it, or name its side with --exit")
    return Exit(cells=tuple(cells))


def _fields_of(exit: dict[str, object]) -> dict[str, object]:
    """An exit's side and spot, even if they are nested, as in {"position": {"x": 5, "y": 2}}."""
    flat: dict[str, object] = {}
    for key, value in exit.items():
        flat |= value if isinstance(value, dict) else {key: value}
    return {name: flat[keys[0]] for name, keys in match_keys(flat, EXIT_KEYS).fields.items()}


def _numbers(value: object) -> list[int]:
    return [int(number) for number in re.findall("-?[0-9]{1,4}", str(value))]
