"""The referee's rules, search and tags, each called directly."""

import pytest
from helpers import LEVELS, PAR_2, PAR_15, UNSOLVABLE, rows_of

from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, Solver, solve
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

LIMIT = 10_000


def tags(rows):
    solver = Solver(rows, "A", LIMIT)
    assert solver.solve()
    return solver.tags()


@pytest.mark.parametrize(("board", "par"), [(PAR_2, 2), (PAR_15, 15)])
def test_the_lower_bound_reaches_par_and_never_passes_it(board, par):
    bounds = set()
    for limit in range(1, 228, 2):
        solver = Solver(rows_of(board), "A", limit)
        try:
            solution = solver.solve()
            break
        except GaveUpError:
            bounds.add(solver.depth())
    assert (min(bounds), max(bounds), len(solution)) == (2, par, par)


def test_a_limit_allows_exactly_that_many_positions():
    assert Solver(rows_of(PAR_15), "A", 227).count_states() == 227
    with pytest.raises(GaveUpError):
        Solver(rows_of(PAR_15), "A", 226).count_states()


@pytest.mark.parametrize(
    ("rows", "solution"),
    [
        (["ooAA"], []),
        (["BBAAo"], [("A", 1)]),
        (["AAxo"], None),
        (["AAoB", "oooB", "ooox"], None),
        (rows_of(UNSOLVABLE), None),
        (["AAoB", "oooB", "xxoo"], [("B", 1), ("A", 2)]),
    ],
)
def test_the_shortest_solution(rows, solution):
    assert solve(rows, "A", LIMIT) == solution


def test_slides_can_be_held_to_one_cell():
    assert solve(["AAooo"], "A", LIMIT, longest_slide=1) == [("A", 1)] * 3


@pytest.mark.parametrize(
    ("label", "distance", "cause"),
    [
        ("A", -1, "leave the board"),
        ("B", -1, "leave the board"),
        ("B", 3, "leave the board"),
        ("C", 1, "leave the board"),
        ("A", 3, "run into B"),
        ("C", -2, "run into a wall"),
        ("Z", 1, "no vehicle"),
        ("x", 1, "no vehicle"),
        ("o", 1, "no vehicle"),
    ],
)
def test_an_illegal_slide_changes_nothing(label, distance, cause):
    rows = ["ooBooo", "AABooo", "oooooo", "oooxCC"]
    game = Game(rows, "A")
    with pytest.raises(IllegalSlideError, match=cause):
        game.slide(label, distance)
    assert (list(map("".join, game.rows)), game.moves) == (rows, [])


def test_slides_of_one_vehicle_are_one_move():
    game = Game(["oooB", "AAoB", "oooo", "oooo"], "A")
    for slide in [("B", 1), ("A", 1), ("A", -1), ("B", -1), ("B", 2), ("A", 1), ("A", 1)]:
        game.slide(*slide)
    assert (game.moves, game.solved) == ([("B", 2), ("A", 2)], True)
    with pytest.raises(IllegalSlideError, match="already"):
        game.slide("A", -1)


@pytest.mark.parametrize(
    ("board", "earned"),
    [
        (PAR_2, {"cars_only"}),
        ("BBBo/AAoo", set()),
        ("Booo/BAAo/Booo", set()),
        ("oooB/oooB/AAoB/oooo/oooo/oooo", {"truck_blocks_exit"}),
        ("oooo/oooB/oooB/AAoB", {"truck_blocks_exit", "truck_goes_up"}),
        ("oooo/oooB/oooB/AAoB/oooo/oooo/oooo", {"truck_blocks_exit"}),
    ],
)
def test_a_tag_must_hold_for_every_optimal_solution(board, earned):
    assert tags(board.split("/") if "/" in board else rows_of(board)) == earned


def test_the_referee_finds_the_tags_that_the_generator_published():
    lots = sorted(LEVELS["lots"], key=lambda lot: lot["states"])[:25]
    for lot in lots:
        assert tags(rows_of(lot["board"])) == set(lot["tags"])
    assert {"red_reverses", "red_makes_room", "vehicle_returns"} <= {
        tag for lot in lots for tag in lot["tags"]
    }


def test_a_board_of_one_row_can_be_played():
    game = Game(["AAo"], "A")
    game.slide("A", 1)
    assert game.solved


@pytest.mark.parametrize("row", ["AAAAAo", "AAooooooooooo"])
def test_a_lot_that_the_kernels_cannot_hold_is_refused(row):
    with pytest.raises(ValueError, match="up to"):
        solve([row], "A", LIMIT)
