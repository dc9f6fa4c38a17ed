"""The compiled referee against the plain search, on seeded random lots of every size."""

import random

import plain_search
import pytest
from helpers import LEVELS, rows_of

from pipeline.puzzles.lots.referee import search
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError, Solver
from pipeline.puzzles.lots.referee.game import Game, bodies_on


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    """Small lots then outgrow their arrays, and have rings that take several calls."""
    monkeypatch.setattr(search, "_FIRST_CAPACITY", 2)
    monkeypatch.setattr(search, "_POSITIONS_PER_CALL", 7)


def random_lot(rng):
    width, height = rng.randint(4, 12), rng.randint(3, 12)
    rows = [["o"] * width for _ in range(height)]
    red_row, red_col = rng.randrange(height), rng.randrange(max(0, width - 6), width - 2)
    rows[red_row][red_col : red_col + 2] = "AA"
    for number in range(rng.choice([1, 2, 8]) * width * height):
        r, c, length = rng.randrange(height), rng.randrange(width), rng.choice([2, 2, 2, 2, 3, 4])
        upright = r == red_row or rng.random() < 0.5
        cells = [(r + at, c) if upright else (r, c + at) for at in range(length)]
        if all(r < height and c < width and rows[r][c] == "o" for r, c in cells):
            label = "x" if rng.random() < 0.03 else f"v{number}"
            for r, c in cells:
                rows[r][c] = label
    return rows


def compare(rows, limit, longest_slide=99):
    """Assert that both searches agree, and say how they ended."""
    plain, solver = (
        plain_search.Solver(rows, "A", longest_slide),
        Solver(rows, "A", limit, longest_slide),
    )
    try:
        solution = plain.solve(limit)
    except plain_search.GaveUpError:
        with pytest.raises(GaveUpError):
            solver.solve()
        assert solver.depth() == plain.depth()
        return "gave up"
    assert solver.solve() == solution
    if solution and longest_slide == 99:
        assert solver.tags() == plain_search.tags_of(rows, plain)
    try:
        states = len(plain_search.state_space(rows, limit))
    except plain_search.GaveUpError:
        with pytest.raises(GaveUpError):
            solver.count_states()
    else:
        assert solver.count_states() == states
    return "solved" if solution else "unsolvable"


def test_random_lots_get_the_same_answers():
    rng, seen = random.Random(1), set()
    for _ in range(500):
        rows = random_lot(rng)
        ending = compare(rows, rng.choice([3, 40, 600]), rng.choice([1, 2, 99, 99]))
        seen.add((ending, (len(bodies_on(rows)) + 15) // 16))
    assert {("unsolvable", 1), ("unsolvable", 2)} <= seen
    assert {(ending, words) for ending in ("solved", "gave up") for words in (1, 2, 3)} <= seen


@pytest.mark.parametrize("parked_rows", [0, 2, 4, 6])
def test_published_lots_get_the_same_answers_whichever_words_hold_their_vehicles(parked_rows):
    """Cars that cannot move come first in a position, and push the others into later words."""
    parked = [[f"{r}.{c // 2}" for c in range(12)] for r in range(parked_rows)]
    for lot in sorted(LEVELS["lots"], key=lambda lot: lot["states"])[:60:2]:
        rows = parked + [[*"xxxxxx", *row] for row in rows_of(lot["board"])]
        assert compare(rows, 10_000) == "solved"


def test_a_state_space_has_one_number_from_each_of_its_positions():
    rows = ["AAoBo", "oooBo", "CCooo", "ooooo"]
    game = Game(rows, "A")
    game.slide("B", 2)
    game.slide("A", 1)
    assert Solver(game.rows, "A", 999).space_number() == Solver(rows, "A", 999).space_number()
    # B cannot leave the red car's row, so the red car cannot pass it.
    left, right = (["ooBoo", row, "ooBoo"] for row in ("AABoo", "ooBAA"))
    assert Solver(left, "A", 9).space_number() != Solver(right, "A", 9).space_number()
