"""Where a file has its exit, and which vehicle is to leave by it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.contract.columns import match_keys
from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import AmbiguousError, InputError
from pipeline.core.text import quoted
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import usual_rows
from pipeline.puzzles.lots.model import Vehicle

RED_WORDS = re.compile(r"(red|target|player|hero|main|primary|goal)[ _-]?(car|block)?|[#*]", re.I)
_CUSTOMARY = ("A", "X", "R", "P")
_SIDES = {
    "right": "right|east|r|e",
    "left": "left|west|l|w",
    "top": "top|up|north|t|u|n",
    "bottom": "bottom|down|south|b|d|s",
}
EXIT_IN_TEXT = re.compile(
    r"\bexit\W+(?:(?:side|is|on|at|to|the)\W+)*(right|left|top|bottom|east|west|north|south)\b",
    re.IGNORECASE,
)
_KEYS = {
    "side": (".*(side|edge|dir|direction|wall)",),
    "row": (".*row|(exit|gate|goal|target)?y",),
    "col": (".*(col|column)|(exit|gate|goal|target)?x",),
    "lane": (".*(index|lane|offset|pos|position)",),
}


class Exit(NamedTuple):
    side: str | None = None
    lanes: tuple[int, ...] = ()
    """With a side: the lanes that the file may mean, if it names one."""
    cells: tuple[tuple[int, int], ...] = ()
    """With no side: the rows and columns that the file may mean, on the rim or just beyond."""

    def sides_for(self, vehicle: Vehicle, size: Size) -> set[str]:
        """The sides by which this vehicle could be meant to leave."""
        near, far = ("left", "right") if vehicle.horizontal else ("top", "bottom")
        if not self.cells:
            is_in_lane = not self.lanes or vehicle.lane in self.lanes
            return {self.side or "right"} & {near, far} if is_in_lane else set()
        last_start = (size.width if vehicle.horizontal else size.height) - vehicle.length
        along = [cell if vehicle.horizontal else cell[::-1] for cell in self.cells]
        places = [place for lane, place in along if lane == vehicle.lane]
        return {near for at in places if at <= 0} | {far for at in places if at >= last_start}


UNSTATED = Exit()


def with_exit_in(labels: Iterable[str], options: ReadOptions) -> ReadOptions:
    """With the side that the lines above a lot name, as in `exit: left`."""
    sides = [_side(word) for label in labels for word in EXIT_IN_TEXT.findall(label)]
    return replace(options, exit=sides[-1]) if sides and not options.exit else options


def is_exit(value: object) -> bool:
    """A `goal` may as well be a score or a label."""
    if isinstance(value, dict):
        return bool(match_keys(_unwrapped(value), _KEYS).fields)
    if isinstance(value, list):
        return len(value) == 1 and is_exit(value[0])
    return isinstance(value, str) and len(value) > 1 and _side(value) is not None


def _unwrapped(fields: dict[str, object]) -> dict[str, object]:
    """As in {"position": {"x": 5, "y": 2}}."""
    flat: dict[str, object] = {}
    for key, value in fields.items():
        flat |= value if isinstance(value, dict) else {key: value}
    return flat


def read_exit(value: object, origins: Sequence[int], size: Size) -> Exit:
    """From a side, a cell's number, a pair in either order, or an object with any of those."""
    if value is None:
        return UNSTATED
    if isinstance(value, str) and (side := _side(value)):
        return Exit(side)
    if isinstance(value, list) and len(value) == 1:
        return read_exit(value[0], origins, size)
    fields, numbers = {}, []
    if isinstance(value, dict):
        parts = _unwrapped(value)
        fields = {name: parts[keys[0]] for name, keys in match_keys(parts, _KEYS).fields.items()}
    else:
        numbers = _numbers(value)
    side = _side(str(fields.pop("side", "")))
    place = {name: found[0] for name, each in fields.items() if (found := _numbers(each))}
    if side:
        lane = place.get("row" if side in ("left", "right") else "col", place.get("lane"))
        return Exit(side, () if lane is None else tuple(lane - origin for origin in origins))
    if place.keys() == {"row"}:
        return Exit("right", tuple(place["row"] - origin for origin in origins))
    if {"row", "col"} <= place.keys():
        return Exit(cells=tuple((place["row"] - each, place["col"] - each) for each in origins))
    if len(numbers) == 2:
        cells = [(numbers[0] - origin, numbers[1] - origin) for origin in origins]
        return Exit(cells=(*cells, *((col, row) for row, col in cells)))
    if len(numbers) == 1 and numbers[0] >= size.width:
        return Exit(cells=tuple(divmod(numbers[0] - origin, size.width) for origin in origins))
    raise AmbiguousError(f"the exit is given as {quoted(value)}", "name its side with --exit")


def _side(word: str) -> str | None:
    return next((side for side, words in _SIDES.items() if word.lower() in words.split("|")), None)


def _numbers(value: object) -> list[int]:
    return [int(number) for number in re.findall("-?[0-9]{1,4}", str(value))]


def choose_red(
    vehicles: Sequence[Vehicle], size: Size, exit: Exit, named: str | None, first_is_red: bool
) -> tuple[Vehicle, str, list[str]]:
    """The red car, the exit's side, and a note if the choice was a guess."""
    by_label, notes = {vehicle.label: vehicle for vehicle in vehicles}, []
    if named and named not in by_label:
        raise InputError(f"the red car {named} is not on the board", "name the red car with --red")
    marked = [label for label in by_label if RED_WORDS.fullmatch(label)]
    if {"W", "w"}.isdisjoint(by_label):  # Out of its turn, X is no ordinary letter.
        marked += [label for label in "Xx" if label in by_label]
    if named or marked:
        red = by_label[named or marked[0]]
    else:
        red = _likeliest_red(vehicles, size, exit, first_is_red)
        if red.label.upper() not in _CUSTOMARY:
            notes.append(f"{red.label} is taken to be red (--red)")
    sides = sorted(exit.sides_for(red, size))
    if len(sides) == 1:
        return red, sides[0], notes
    options = "--exit left or --exit right" if red.horizontal else "--exit top or --exit bottom"
    if sides:
        raise AmbiguousError("the exit could be at either end", f"choose with {options}")
    if exit == UNSTATED:
        raise AmbiguousError(f"the red car {red.label} stands upright", f"give {options}")
    raise InputError(f"the exit is not in the lane of the red car {red.label}", f"give {options}")


def _likeliest_red(
    vehicles: Sequence[Vehicle], size: Size, exit: Exit, first_is_red: bool
) -> Vehicle:
    def is_in_usual_lane(vehicle: Vehicle) -> bool:
        if exit.lanes or exit.cells:
            return True
        lanes = size.height if vehicle.horizontal else size.width
        may_be_mirrored = exit.side not in (None, "right")
        usual = usual_rows(lanes)
        return vehicle.lane in usual or (may_be_mirrored and lanes - 1 - vehicle.lane in usual)

    numbers = [vehicle.label for vehicle in vehicles if vehicle.label.isdecimal()]
    labels = {*_CUSTOMARY, min(numbers, key=lambda label: (len(label), label), default="")}
    fitting = [vehicle for vehicle in vehicles if exit.sides_for(vehicle, size)]
    first = [vehicle for vehicle in fitting if first_is_red and vehicle == vehicles[0]]
    customary = [vehicle for vehicle in fitting if vehicle.label.upper() in labels]
    usual = [vehicle for vehicle in fitting if is_in_usual_lane(vehicle)]
    cars = [vehicle for vehicle in usual if vehicle.length == 2]
    for candidates in (
        [vehicle for vehicle in cars if vehicle in first + customary],
        cars + first,
        usual or customary,
    ):
        labelled = sorted({vehicle.label for vehicle in candidates})
        if len(labelled) > 1:
            options = " or ".join(f"--red {label}" for label in labelled)
            raise AmbiguousError(f"the red car could be {' or '.join(labelled)}", f"give {options}")
        if candidates:
            return candidates[0]
    raise InputError("no vehicle faces the exit", "name the red car with --red, and give --exit")
