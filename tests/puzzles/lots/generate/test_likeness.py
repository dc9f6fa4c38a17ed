"""The index of lots, against the definitions, on a mix of sizes, exit rows and walls."""

import random
from collections import Counter
from itertools import combinations

import pytest
from twins import twin_pairs, upside_down, ways_up

from pipeline.puzzles.lots.generate import likeness
from pipeline.puzzles.lots.generate.likeness import LotIndex
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import LABELS, Lot, Move, Vehicle
from pipeline.puzzles.lots.record import VehicleRecord


def random_lot(rng, width, height, start=()):
    """A lot as an export has it. Likeness does not ask whether its moves are legal."""
    vehicles = list(start) or [Vehicle(rng.randrange(height), 0, 2, True, "A")]
    taken = {cell for each in vehicles for cell in each.cells(width)}
    while len(vehicles) < width:
        row, col, length = rng.randrange(height), rng.randrange(width), rng.choice([2, 2, 3])
        new = Vehicle(row, col, length, rng.random() < 0.4, LABELS[len(vehicles)])
        fits = col + length <= width if new.horizontal else row + length <= height
        if fits and taken.isdisjoint(new.cells(width)):
            vehicles.append(new)
            taken.update(new.cells(width))
    walls = frozenset(rng.sample(range(width * height), 2)) - taken
    row = {"width": width, "height": height, "board": Lot(width, height, (*vehicles,), walls).board}
    row["vehicles"] = [VehicleRecord.of(each).as_json() for each in vehicles]
    row["solution"] = [rng.choice("ABCD") + rng.choice(["+1", "-1"]) for _ in range(6)]
    return row, vehicles


def mixed_lots():
    rng, lots = random.Random(1), []
    for size in [(5, 5), (6, 6), (7, 7), (8, 8), (8, 5), (12, 11)] * 3:
        _, vehicles = random_lot(rng, *size)
        for changes in range(6):
            lot, _ = random_lot(rng, *size, vehicles[: max(1, len(vehicles) - changes)])
            lots.append(rng.choice([lot, upside_down(lot)]))
    return rng.sample(lots, len(lots))


def draft(lot):
    return draft_of(parse_board(lot["board"], lot["width"]), list(map(Move.parse, lot["solution"])))


def index_of(lots, min_distance=1):
    index = LotIndex(min_distance)
    for lot in lots:
        index.add(draft(lot))
    return index


def roster(lot):
    lane = {"horizontal": "row", "vertical": "col"}
    return Counter(
        (v["orientation"], v[lane[v["orientation"]]], v["length"]) for v in lot["vehicles"]
    )


def distance(first, second):
    return min(
        max((own - other).total(), (other - own).total())
        for own in map(roster, ways_up(first))
        for other in map(roster, ways_up(second))
    )


LOTS = mixed_lots()


@pytest.mark.parametrize("min_distance", [1, 2, 3, 5])
def test_look_alikes_are_those_of_the_definition(min_distance):
    index = index_of(LOTS, min_distance)
    found = [(a, b) for a, lot in enumerate(LOTS) for b in index.look_alikes(draft(lot)) if a < b]
    assert found == [
        (a, b)
        for (a, first), (b, second) in combinations(enumerate(LOTS), 2)
        if (first["width"], first["height"]) == (second["width"], second["height"])
        and distance(first, second) < min_distance
    ]
    assert found


def test_twins_are_those_of_the_definition_from_either_side():
    index, pairs = index_of(LOTS), twin_pairs(LOTS)
    found = {(a, b) for a, lot in enumerate(LOTS) for b in index.twins(draft(lot)) if a != b}
    assert found == {*pairs, *((b, a) for a, b in pairs)}


def test_the_search_for_one_twin_widens_until_it_has_seen_every_lot(monkeypatch):
    monkeypatch.setattr(likeness, "_FIRST_REACH", 1)
    index, twinned = index_of(LOTS), {at for pair in twin_pairs(LOTS) for at in pair}
    assert {at for at, lot in enumerate(LOTS) if index.has_twin(draft(lot), at)} == twinned
    assert 0 < len(twinned) < len(LOTS)


def test_an_upside_down_image_is_the_same_lot():
    index = index_of(LOTS)
    for at, lot in enumerate(LOTS):
        image = draft(upside_down(lot))
        looks, plays = index.looks_and_plays(image)
        assert (index.distances(image)[at], looks[at], plays[at]) == (0, 1, 1)


def test_a_lot_may_have_more_vehicles_than_we_have_labels():
    cars = [Vehicle(row, col, 2, True, f"{row}.{col}") for row in range(8) for col in (0, 2, 4, 6)]
    full, index = draft_of(Lot(8, 8, tuple(cars)), ()), LotIndex()
    index.add(full)
    assert index.distances(draft_of(Lot(8, 8, tuple(cars[:-3])), ())).tolist() == [3]
