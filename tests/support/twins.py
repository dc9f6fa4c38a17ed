"""Twins, found by their definition and with none of the product's code."""

from collections import Counter
from itertools import combinations, product


def covered(lot):
    cells = set()
    for each in lot["vehicles"]:
        down, right = (0, 1) if each["orientation"] == "horizontal" else (1, 0)
        for step in range(each["length"]):
            cells.add((each["row"] + down * step, each["col"] + right * step, down))
    return cells


def slides(lot):
    places, made = (
        {each["label"]: [each["row"], each["col"]] for each in lot["vehicles"]},
        Counter(),
    )
    for move in lot["solution"]:
        vehicle = next(each for each in lot["vehicles"] if each["label"] == move[0])
        before = tuple(places[move[0]])
        places[move[0]][vehicle["orientation"] == "horizontal"] += int(move[1:])
        made[before, tuple(places[move[0]])] += 1
    return made


def upside_down(lot):
    vehicles, vertical = [], set()
    for each in lot["vehicles"]:
        if each["orientation"] == "vertical":
            vertical.add(each["label"])
        rows = each["length"] if each["label"] in vertical else 1
        vehicles.append(each | {"row": lot["height"] - rows - each["row"]})
    moves = [f"{m[0]}{-int(m[1:]):+}" if m[0] in vertical else m for m in lot["solution"]]
    width = lot["width"]
    rows = [lot["board"][at : at + width] for at in range(0, len(lot["board"]), width)]
    return lot | {"vehicles": vehicles, "solution": moves, "board": "".join(reversed(rows))}


def ways_up(lot):
    """The lot with its exit in the upper half, or both ways up if the exit is central."""
    both = lot, upside_down(lot)
    return [each for each in both if 2 * (each["board"].index("A") // lot["width"]) < lot["height"]]


def twin_pairs(lots):
    traits = [[(covered(each), slides(each)) for each in ways_up(lot)] for lot in lots]
    sizes = [(lot["width"], lot["height"]) for lot in lots]
    return [
        (first, second)
        for first, second in combinations(range(len(lots)), 2)
        if sizes[first] == sizes[second]
        and any(
            3 * len(cells & others) >= 2 * max(len(cells), len(others))
            or 2 * (moves & theirs).total() >= max(moves.total(), theirs.total())
            for (cells, moves), (others, theirs) in product(traits[first], traits[second])
        )
    ]
