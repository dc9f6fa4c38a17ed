"""Which vehicle is the red car. One rule serves every layout, and docs/formats.md states it."""

from collections.abc import Callable

from pipeline.core.errors import AmbiguousError, InputError
from pipeline.puzzles.lots.model import LABELS, RED_ROW, Lot, Vehicle
from pipeline.puzzles.lots.read import synonyms
from pipeline.puzzles.lots.read.exits import Exit

_RED_LETTERS = ("A", "X", "R", "P")
_LETTERS_BEFORE = {"X": "W", "R": "Q", "P": "NO"}
_RIVALS_OF_A = frozenset("XRPxrp#*")


def usual_lanes(lanes: int) -> set[int]:
    """Six rows have their exit in the third. Other sizes have no fixed rule, only a custom."""
    return {RED_ROW} if lanes == 6 else {RED_ROW, (lanes - 1) // 2, lanes // 2}


def choose_red(lot: Lot, exit: Exit, named: list[str], is_list: bool) -> tuple[Vehicle, list[str]]:
    """Returns the red car, and a note if it was a guess. `lot` has the file's own order."""
    vehicles = {vehicle.label: vehicle for vehicle in lot.vehicles}
    if not named and _is_plainly_a(vehicles, exit):
        return vehicles["A"], []
    named = named or [label for label in vehicles if synonyms.RED.fullmatch(label)][:1]
    for label in set(named) - vehicles.keys():
        raise InputError(f"the red car {label} is not on the board", "name the red car with --red")
    if named:
        return _only([vehicles[label] for label in named]), []
    if exit in (Exit(), Exit("right")) and "A" in vehicles and _is_labelled_as_ours(lot):
        is_usual = vehicles["A"].row in usual_lanes(lot.height)
        return vehicles["A"], [] if is_usual else ["A is taken to be red (--red)"]
    return _likeliest(lot, exit, is_list)


def _is_plainly_a(vehicles: dict[str, Vehicle], exit: Exit) -> bool:
    """A shortcut for the commonest case, in which `_likeliest` would give the same."""
    car = vehicles.get("A")
    if not car or (car.row, car.length, car.horizontal) != (RED_ROW, 2, True) or exit != Exit():
        return False
    return _RIVALS_OF_A.isdisjoint(vehicles) and len("".join(vehicles)) == len(vehicles)


def _is_labelled_as_ours(lot: Lot) -> bool:
    """Whether A is a car with a row to itself, and the other letters run in reading order.

    Our own lots have their exit in any row, and so many vehicles that P and R mean nothing.
    """
    red, *others = sorted(lot.vehicles, key=lambda each: (each.label != "A", each))
    shares_row = any(each.horizontal and each.row == red.row for each in others)
    in_order = [each.label for each in (red, *others)] == list(LABELS[: len(lot.vehicles)])
    return in_order and red.horizontal and red.length == 2 and not shares_row


def _likeliest(lot: Lot, exit: Exit, is_list: bool) -> tuple[Vehicle, list[str]]:
    letters = {vehicle.label.upper() for vehicle in lot.vehicles}

    def stands_out(vehicle: Vehicle) -> bool:
        """Whether it has a red car's letter, and not just because the alphabet had come to it."""
        letter = vehicle.label.upper()
        if letter == "A":
            return vehicle != lot.vehicles[0] or not (is_list or lot.height == 6)
        return letter in _LETTERS_BEFORE and letters.isdisjoint(_LETTERS_BEFORE[letter])

    def is_in_exit_lane(vehicle: Vehicle) -> bool:
        lanes = lot.height if vehicle.horizontal else lot.width
        mirrored = lanes - 1 - vehicle.lane if exit.side not in (None, "right") else None
        return exit.names_lane or not usual_lanes(lanes).isdisjoint((vehicle.lane, mirrored))

    facing = [each for each in lot.vehicles if exit.sides_for(each, lot.size)]
    in_lane = list(filter(is_in_exit_lane, facing))
    cars = [each for each in in_lane if each.length == 2]
    lettered = [each for each in facing if each.label.upper() in _RED_LETTERS]
    marked = [each for each in lot.vehicles if stands_out(each)]
    numbers = sorted((x for x in letters if x.isdecimal()), key=lambda x: (len(x), x))
    listed_first = [each for each in facing if is_list and each == lot.vehicles[0]]
    first = listed_first + [each for each in facing if [each.label] == numbers[:1]]
    surest = _narrowed(
        [each for each in cars if each in lettered],
        lambda each: each.label.upper() == "A" or each in marked,
        lambda each: each.label.upper() != "P",
        lambda each: each.label.isupper(),
        lambda each: is_list and each.label.upper() == "X",
    )
    red = _only(
        surest
        or [each for each in marked if each.label.upper() == "X"]
        or [each for each in cars if each in first]
        or [each for each in marked if each in facing and each.length == 2]
        or cars + listed_first + [x for x in lettered if x.label == "A" and x.length == 2]
        or in_lane
        or lettered + first
    )
    rivals = [x.label for x in marked if x != red and x.length == 2 and x.label.upper() in "XR"]
    if rivals:
        return red, [
            f"{red.label} is taken to be red; {rivals[0]} could be too (--red {rivals[0]})"
        ]
    return red, [] if surest else [f"{red.label} is taken to be red (--red)"]


def _narrowed(vehicles: list[Vehicle], *preferences: Callable[[Vehicle], bool]) -> list[Vehicle]:
    for is_preferred in preferences:
        vehicles = list(filter(is_preferred, vehicles)) or vehicles
    return vehicles


def _only(candidates: list[Vehicle]) -> Vehicle:
    labels = sorted({vehicle.label for vehicle in candidates})
    if not labels:
        cause = "there is no red car, as no vehicle faces the exit in its usual lane"
        raise InputError(cause, "name the red car with --red, and the exit's side with --exit")
    if len(labels) > 1:
        options = " or ".join(f"--red {label}" for label in labels)
        raise AmbiguousError(f"the red car could be {' or '.join(labels)}", f"give {options}")
    return candidates[0]
