"""Which vehicle is the red car. One rule serves every layout, and docs/formats.md states it.

If the file does not say, each convention that applies names its candidates, and they must agree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.core.errors import AmbiguousError, InputError
from pipeline.puzzles.lots.model import LABELS, RED_ROW, Lot, Vehicle
from pipeline.puzzles.lots.read import synonyms
from pipeline.puzzles.lots.read.exits import Exit

_LETTERS_BEFORE = {"X": "W", "R": "Q", "P": "NO", "A": "9"}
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


class Clues(NamedTuple):
    """What may point to the red car, apart from the lot itself."""

    first: Vehicle | None
    """The first vehicle of a list that has no letters."""
    singled_out: Sequence[str]
    """The labels of vehicles whose type or colour differs from that of all the others."""
    files_label: str | None
    """The red car's label in most of the file's lots, or "" if they show that it has none."""
    is_our_line: bool
    """Whether the lot is a line of `par board states`, as our own export has them."""


def conventional_red(lot: Lot, exit: Exit, clues: Clues) -> Vehicle:
    """The vehicle on which the conventions agree. `lot` has its vehicles in the file's order."""
    facing = {each for each in lot.vehicles if exit.sides_for(each, lot.size)}
    in_lane = {x for x in facing if exit.names_lane or _is_in_usual_lane(x, lot, exit)}
    by_lane = {each for each in in_lane if exit.names_lane or each.length == 2}
    by_letter = set() if clues.first else _by_letter(lot, facing, by_lane, exit, clues.files_label)
    by_mark = {each for each in lot.vehicles if each.label in clues.singled_out}
    by_order = {clues.first} if clues.first else _by_number(lot, facing)
    is_a = [each.label for each in by_letter & facing] == ["A"]
    is_ours = _is_lettered_as_ours(lot) or (clues.is_our_line and is_a and clues.files_label != "")
    if is_ours and not (exit.names_lane or clues.first):  # Our own lots have their exit in any row.
        by_lane = set()
    if not (applying := [each for each in (by_letter, by_mark, by_order, by_lane) if each]):
        cause = "there is no red car, as no car faces the exit in its usual lane"
        raise InputError(cause, "name the red car with --red, and the exit's side with --exit")
    red = _only(set.intersection(*applying) or set.union(*applying))
    if red in facing - in_lane and not (by_letter or by_mark):
        cause = f"{red.label} comes first, as a red car does, but is not in the exit's usual lane"
        raise AmbiguousError(cause, f"give --red {red.label}, or add the red car if it is missing")
    return red


def label_shown(lot: Lot, red: Vehicle) -> str | None:
    """The label that this lot shows the file's red cars to have: "" for none, None for no sign."""
    labels = sorted(each.label for each in lot.vehicles)
    is_in_turn = labels.index(red.label) == sorted(lot.vehicles).index(red)
    if red.label.upper() == "A" and is_in_turn:
        return None
    return "" if is_in_turn and red.label.upper() not in _red_letters(lot) else red.label.upper()


def is_red_by_letter(lot: Lot, red: Vehicle) -> bool:
    return red.label.upper() in _red_letters(lot)


def _red_letters(lot: Lot) -> set[str]:
    letters = {vehicle.label.upper() for vehicle in lot.vehicles}
    return {x for x, before in _LETTERS_BEFORE.items() if letters.isdisjoint(before)}


def _by_letter(
    lot: Lot, facing: set[Vehicle], by_lane: set[Vehicle], exit: Exit, files_label: str | None
) -> set[Vehicle]:
    """The red car has the file's label. Otherwise it is X, R or P, or in a lot without those, A."""
    labelled = {each for each in lot.vehicles if each.label.upper() == files_label}
    if files_label in _LETTERS_BEFORE and not labelled:
        cause = f"there is no red car {files_label}, as the file's other lots have"
        raise InputError(cause, "add it, or give this lot a file of its own")
    if files_label in _LETTERS_BEFORE or labelled & by_lane:
        return labelled
    letters, cars = _red_letters(lot), [each for each in facing if each.length == 2]
    marked = {each for each in cars if each.label.upper() in letters - {"A"}}
    if not exit.names_lane:  # An A out of turn is meant as red, even if it faces another way.
        cars += [each for each in lot.vehicles if each.length == 2 and each != min(lot.vehicles)]
    return marked or {each for each in cars if each.label.upper() in letters & {"A"}}


def _by_number(lot: Lot, facing: set[Vehicle]) -> set[Vehicle]:
    """Among numbered vehicles, the red car has the lowest number. Letters may follow on from 9."""
    labels = [each.label for each in lot.vehicles]
    if "9" not in labels and not all(map(str.isdecimal, labels)):
        return set()
    return facing & {min(lot.vehicles, key=lambda each: (len(each.label), each.label))}


def _is_in_usual_lane(vehicle: Vehicle, lot: Lot, exit: Exit) -> bool:
    lanes = lot.height if vehicle.horizontal else lot.width
    mirrored = lanes - 1 - vehicle.lane if exit.side not in (None, "right") else None
    return not usual_lanes(lanes).isdisjoint((vehicle.lane, mirrored))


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
