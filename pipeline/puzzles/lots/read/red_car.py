"""Which vehicle is the red car. One rule serves every layout, and docs/formats.md states it.

If the file does not say, each convention that applies names its candidates, and they must agree.
"""

from pipeline.core.errors import AmbiguousError, InputError
from pipeline.puzzles.lots.model import LABELS, RED_ROW, Lot, Vehicle
from pipeline.puzzles.lots.read import synonyms
from pipeline.puzzles.lots.read.exits import Exit

_LETTERS_BEFORE = {"X": "W", "R": "Q", "P": "NO"}
"""Red cars' letters. Each means nothing where the alphabet has simply come to it."""


def usual_lanes(lanes: int) -> set[int]:
    """Six rows have their exit in the third. Other sizes have no fixed rule, only a custom."""
    return {RED_ROW} if lanes == 6 else {RED_ROW, (lanes - 1) // 2, lanes // 2}


def stated_red(lot: Lot, named: list[str]) -> Vehicle | None:
    """The vehicle that an option or the file names, or that has a label such as `red`."""
    vehicles = {vehicle.label: vehicle for vehicle in lot.vehicles}
    named = named or [label for label in vehicles if synonyms.RED.fullmatch(label)]
    for label in set(named) - vehicles.keys():
        raise InputError(f"the red car {label} is not on the board", "name the red car with --red")
    return _only({vehicles[label] for label in named}) if named else None


def conventional_red(
    lot: Lot, exit: Exit, first: Vehicle | None, files_letter: str | None
) -> tuple[Vehicle, str | None]:
    """Return the red car, and its letter if that is what marks it.

    `first` is the first vehicle of a list that has no letters. `lot` has the file's own order.
    """
    facing = {each for each in lot.vehicles if exit.sides_for(each, lot.size)}
    by_letter = set() if first else _by_letter(lot, facing, exit, files_letter)
    answers = [
        by_letter,
        {first} if first else _by_number(lot, facing),
        _by_lane(lot, facing, exit),
    ]
    if not (applying := [answer for answer in answers if answer]):
        cause = "there is no red car, as no car faces the exit in its usual lane"
        raise InputError(cause, "name the red car with --red, and the exit's side with --exit")
    red = _only(set.intersection(*applying) or set.union(*applying))
    return red, red.label.upper() if by_letter else None


def _by_letter(
    lot: Lot, facing: set[Vehicle], exit: Exit, files_letter: str | None
) -> set[Vehicle]:
    """The red car is X, R or P, or in a lot without those, A."""
    if files_letter:
        if found := {each for each in lot.vehicles if each.label.upper() == files_letter}:
            return found
        cause = f"there is no red car {files_letter}, as the file's other lots have"
        raise InputError(cause, "add it, or give this lot a file of its own")
    letters = {vehicle.label.upper() for vehicle in lot.vehicles}
    red_letters = {x for x, before in _LETTERS_BEFORE.items() if letters.isdisjoint(before)}
    cars = [each for each in facing if each.length == 2]
    marked = {each for each in cars if each.label.upper() in red_letters}
    if not exit.names_lane:  # An A out of turn is meant as red, even if it faces another way.
        cars += [each for each in lot.vehicles if each.length == 2 and each != min(lot.vehicles)]
    return marked or {each for each in cars if each.label.upper() == "A"}


def _by_number(lot: Lot, facing: set[Vehicle]) -> set[Vehicle]:
    """Among vehicles that are numbered, the red car has the lowest number."""
    if not all(each.label.isdecimal() for each in lot.vehicles):
        return set()
    return facing & {min(lot.vehicles, key=lambda each: (len(each.label), each.label))}


def _by_lane(lot: Lot, facing: set[Vehicle], exit: Exit) -> set[Vehicle]:
    """The red car is in the exit's lane. Our own lots have their exit in any row."""

    def is_in_usual_lane(car: Vehicle) -> bool:
        lanes = lot.height if car.horizontal else lot.width
        mirrored = lanes - 1 - car.lane if exit.side not in (None, "right") else None
        return car.length == 2 and not usual_lanes(lanes).isdisjoint((car.lane, mirrored))

    if exit.names_lane:
        return facing
    return set() if _is_lettered_as_ours(lot) else set(filter(is_in_usual_lane, facing))


def _is_lettered_as_ours(lot: Lot) -> bool:
    """Whether the letters run in reading order, except for a flat car A that is out of turn."""
    red, *others = sorted(lot.vehicles, key=lambda each: (each.label != "A", each))
    in_order = [each.label for each in (red, *others)] == list(LABELS[: len(lot.vehicles)])
    return in_order and red.horizontal and red.length == 2 and red != min(lot.vehicles)


def _only(candidates: set[Vehicle]) -> Vehicle:
    if len(labels := sorted(vehicle.label for vehicle in candidates)) > 1:
        options = " or ".join(f"--red {label}" for label in labels)
        raise AmbiguousError(
            f"the red car could be {' or '.join(labels)}",
            f"give {options}, or add it if it is missing",
        )
    return next(iter(candidates))
