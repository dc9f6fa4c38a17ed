"""The rules that every generated lot keeps. Each test fails if its rule is switched off."""

import pytest
from helpers import PAR_2, PAR_60, rows_of

from pipeline.contract.draft import Draft
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.constraints import LotConstraints
from pipeline.puzzles.lots.generate.finishing import finish
from pipeline.puzzles.lots.generate.likeness import LotIndex
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.sweep import roster, solver

ANY = LotConstraints(1, 99)


def test_a_lot_with_an_idle_wall_is_dropped():
    assert [draft.grade for draft in finish(parse_board(PAR_60), ANY, False).drafts] == [60]
    idle = finish(parse_board(PAR_2[:-1] + "x"), ANY, False)
    assert (idle.drafts, idle.dropped) == ([], {"an idle wall": 1})


@pytest.mark.parametrize(("below", "repeats"), [([], True), (["ooooo"], False)])
def test_a_lot_is_its_own_upside_down_image_only_if_the_exit_is_central(below, repeats):
    rows = ["BBBoo", "CCoDo", "AAoDo", "ooooo", "ooooo"]
    size = Size(5, len(rows + below))
    index = LotIndex(min_distance=1)
    index.add(Draft("".join(rows + below), size))
    assert bool(index.look_alikes(Draft("".join(rows[::-1] + below), size))) == repeats


def every_parking(lot, parked=()):
    """By brute force, with each vehicle anywhere in its lane."""
    if len(parked) == len(lot.vehicles):
        yield lot.with_vehicles(parked)
        return
    vehicle = lot.vehicles[len(parked)]
    taken = {cell for each in parked for cell in each.cells(lot.width)}
    for start in range(lot.width - vehicle.length + 1):
        moved = vehicle._replace(**{"col" if vehicle.horizontal else "row": start})
        if taken.isdisjoint(moved.cells(lot.width)):
            yield from every_parking(lot, (*parked, moved))


@pytest.mark.slow
def test_the_hardest_position_is_sought_in_all_of_a_rosters_state_spaces():
    rng, beyond_its_own_space = Rng("all spaces"), 0
    for lot in (random_lot(Board(Size(6, 6)), rng) for _ in range(2000)):
        lanes, codes = roster.roster_of(lot)
        (hardest,), _ = solver.hardest(lanes, [codes], (), 400, 400)
        own = hardest > 0 and solver.farthest(lot, 10**6)
        in_lanes = {
            (x.horizontal, x.row if x.horizontal else x.col, x.length) for x in lot.vehicles
        }
        has_one_order = len(in_lanes) == len({each[:2] for each in in_lanes})
        if own and own.par != hardest and has_one_order and beyond_its_own_space < 2:
            boards = (rows_of(each.board) for each in every_parking(lot))
            assert max(len(referee.solve(rows, "A", 10**5) or []) for rows in boards) == hardest
            beyond_its_own_space += own.par < hardest
    assert beyond_its_own_space == 2
