"""Each tag, with lots that have it and lots that do not."""

import pytest
from helpers import PAR_1, PAR_51

from pipeline.puzzles.lots.generate.tags import tags_of
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import TAGS
from pipeline.puzzles.lots.sweep import solver

LIMIT = 1_000_000


@pytest.mark.parametrize(
    ("board", "tags"),
    [
        (PAR_1, {"cars_only"}),
        ("ooooBoooooBoAAooBooooooooooooooooooo", {"truck_blocks_exit"}),
        ("BoooooBoooooBAAooooooooooooooooooooo", set()),
        ("oBoooCoBoooCAAoooCoDoooooDEEEooooooo", {"truck_blocks_exit"}),
        (PAR_51, set(TAGS) - {"cars_only"}),
    ],
)
def test_tags_for_and_against(board, tags):
    lot = parse_board(board)
    assert set(tags_of(lot, solver.explore(lot, LIMIT).solution)) == tags
