"""Twins, found by their definition and with none of the product's code."""

from collections import Counter
from itertools import combinations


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


def twin_pairs(lots):
    traits = [(covered(lot), slides(lot)) for lot in lots]
    return [
        (first, second)
        for (first, (cells, moves)), (second, (others, theirs)) in combinations(
            enumerate(traits), 2
        )
        if 3 * len(cells & others) >= 2 * max(len(cells), len(others))
        or 2 * (moves & theirs).total() >= max(moves.total(), theirs.total())
    ]
