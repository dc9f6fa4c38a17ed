"""A lot and its variants in the designer's own labels and directions, and in words."""

from collections.abc import Sequence
from itertools import product

from pipeline.contract.record import Json
from pipeline.contract.varying import Described
from pipeline.core.text import plural
from pipeline.puzzles.lots.art import LotPicture, as_in_file
from pipeline.puzzles.lots.model import LABELS, WALL, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry

Idle = Sequence[Vehicle | int]


def describe_original(
    entry: LotEntry, par: int | None, hardest: int | None, idle: Idle
) -> Described:
    names = _names_of(entry, entry.level, idle)
    text = "unsolvable"
    if par is not None:
        text = f"par {par}; {_idle_text(names)}; its hardest position has par {hardest}"
    return _described(entry, entry.level, text, par, changes=0, idle=names, hardest_par=hardest)


def describe_variant(entry: LotEntry, lot: Lot, par: int, changes: int, idle: Idle) -> Described:
    lot = _with_own_labels(entry.level, lot)
    before, after = (
        {x.label: x for x in as_in_file(y, entry.exit).vehicles} for y in (entry.level, lot)
    )
    words = [f"{label} is gone" for label in before if label not in after]
    for label, new in after.items():
        if label not in before:
            kind, lane = ("car", "truck")[new.length - 2], ("column", "row")[new.horizontal]
            words.append(f"{label} is a new {kind} in {lane} {new.lane + 1}")
    if moved := [label for label in before if after.get(label, before[label]) != before[label]]:
        words.append(f"{', '.join(moved)} {'are' if moved[1:] else 'is'} parked elsewhere")
    names, change = _names_of(entry, lot, idle), "; ".join(words)
    text = f"par {par}, {plural(changes, 'change')}: {change}; {_idle_text(names)}"
    return _described(entry, lot, text, par, changes=changes, idle=names, description=change)


def advice(entry: LotEntry, barring: Sequence[int]) -> str:
    """What to do if no variant is solvable. `barring` are the walls before the exit."""
    if not barring:
        return "allow more --changes"
    walls = " and ".join(_names_of(entry, entry.level, barring))
    return f"the red car cannot pass {walls}, and no change moves a wall; redraw the lot"


def _described(entry: LotEntry, lot: Lot, text: str, par: int | None, **facts: object) -> Described:
    drawn = as_in_file(lot, entry.exit)
    rows = drawn.rows
    if not any(label.isupper() for label in drawn.cells):  # Here x would be taken for a vehicle.
        rows = [["#" if label == WALL else label for label in row] for row in rows]
    board = ("" if drawn.width == drawn.height else "/").join(map("".join, rows))
    has_long_labels = any(len(each.label) > 1 for each in lot.vehicles)
    level: Json = {"board": rows if has_long_labels else board, "red": lot.red.label, "par": par}
    level |= {} if entry.exit == "right" else {"exit": entry.exit}
    return Described(
        text, LotPicture(drawn, exit=entry.exit, names=entry.file_labels), level, facts
    )


def _with_own_labels(original: Lot, variant: Lot) -> Lot:
    """Give each vehicle the label of the original's nearest one of its lane and length."""
    pairs = [
        (abs(old.start - new.start), old, new)
        for old, new in product(original.vehicles[1:], variant.vehicles[1:])
        if (old.horizontal, old.lane, old.length) == (new.horizontal, new.lane, new.length)
    ]
    labels = {variant.red: original.red.label}
    for _, old, new in sorted(pairs):
        if new not in labels and old.label not in labels.values():
            labels[new] = old.label
    used = {each.label.upper() for each in original.vehicles}
    unused = (label for label in LABELS + LABELS.lower() if label not in used)
    return variant.with_vehicles(
        x._replace(label=labels.get(x) or next(unused)) for x in variant.vehicles
    )


def _names_of(entry: LotEntry, lot: Lot, idle: Idle) -> list[str]:
    names = [each.label for each in lot.vehicles if each._replace(label="") in idle]
    for wall in (each for each in idle if isinstance(each, int)):
        alone = as_in_file(Lot(*lot.size, lot.vehicles, frozenset([wall])), entry.exit)
        row, col = divmod(min(alone.walls), alone.width)
        names.append(f"the wall in row {row + 1}, column {col + 1}")
    return names


def _idle_text(names: Sequence[str]) -> str:
    return f"idle: {', '.join(names)}" if names else "nothing is idle"
