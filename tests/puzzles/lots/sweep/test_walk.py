"""The walk over rosters, against the referee."""

import pytest
from helpers import rows_of

from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.sweep.kernels.walk import Aim
from pipeline.puzzles.lots.sweep.walking import walk


@pytest.mark.parametrize("is_minimal", [False, True])
@pytest.mark.parametrize(
    "board",
    [
        Board(Size(5, 4), 0, 0),
        Board(Size(6, 6), 2, 2),
        Board(Size(7, 6), 1, 5),
        Board(Size(4, 8), 0, 3),
        Board(Size(8, 5), 0, 1),
        Board(Size(8, 8), 2, 3),
    ],
    ids=str,
)
def test_every_lot_found_is_sound_and_has_the_par_that_the_walk_gives(board, is_minimal):
    limits = {"max_states": 8000, "max_exits": 400, "steps": 20_000}
    wanted = {"fewest_vehicles": 3, "most_vehicles": 24, "is_minimal": is_minimal}
    aim = Aim(*board.size, floor=4, low=4, high=12, enough=30, has_trucks=True, **wanted, **limits)
    rng = Rng("walks")
    found = [stop for seed in range(6) for stop in walk(random_lot(board, rng), aim, seed).found]
    assert len(found) >= 30
    for lot, par, _ in found:
        text = lot.labelled().board
        assert len(parse_board(text, lot.width).vehicles) == len(lot.vehicles) >= 3
        assert (text.count("x"), lot.red.row) == board[1:]
        assert not any(wall // lot.width == lot.red.row for wall in lot.walls)
        assert 4 <= par == len(referee.solve(rows_of(text, lot.width), "A", 10**6)) <= 12
    assert not board.walls or len({stop.lot.walls for stop in found}) > 6
