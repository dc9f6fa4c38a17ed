"""The Tetravex solvers against brute force, and the two graders against each other."""

from itertools import permutations

import pytest

from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.hints.grading import grade_of
from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.model import Grade, TileSet, set_id
from pipeline.puzzles.tetravex.referee import backtracking as referee
from pipeline.puzzles.tetravex.referee.hints import fault_in_hints
from pipeline.puzzles.tetravex.sweep import solver

LIMIT = 10**7


def brute_force(tile_set):
    width, cells = tile_set.width, range(len(tile_set.tiles))
    return {
        grid
        for grid in set(permutations(tile_set.tiles))
        if all(grid[cell] == tile_set.tiles[cell] for cell in tile_set.fixed)
        and all(grid[cell - 1][1] == grid[cell][3] for cell in cells if cell % width)
        and all(grid[cell - width][2] == grid[cell][0] for cell in cells if cell >= width)
    }


def shuffled(tile_set, rng):
    return tile_set.arranged(rng.shuffled(range(len(tile_set.tiles))))


def disguised(solved, rng):
    """Turned a quarter, perhaps mirrored, with its symbols renamed."""
    name, width, height = rng.shuffled(range(26)), solved.width, solved.height
    cells = [row * width + col for col in range(width) for row in reversed(range(height))]
    tiles = [(name[w], name[n], name[e], name[s]) for n, e, s, w in solved.arranged(cells).tiles]
    if rng.below(2):
        rows = [tiles[start : start + height] for start in range(0, len(tiles), height)]
        tiles = [(s, e, n, w) for row in reversed(rows) for n, e, s, w in row]
    return TileSet(height, width, tuple(tiles))


@pytest.mark.parametrize("size", [Size(2, 2), Size(3, 2), Size(2, 3), Size(1, 5), Size(4, 2)])
def test_both_solvers_agree_with_brute_force(size):
    rng, counts = Rng(str(size)), set()
    for number in range(12 if size == Size(4, 2) else 150):
        tile_set = drafts.plant(size, 2 + number % 2, rng)
        tiles, fixed = list(tile_set.tiles), ()
        if number % 3 == 0:
            tiles[0] = rng.pick(tiles)
        if number % 5 == 0:
            fixed = (rng.below(len(tiles)),)
        else:
            tiles = rng.shuffled(tiles)
        tile_set = TileSet(tile_set.width, tile_set.height, tuple(tiles), fixed)
        expected, pins = sorted(brute_force(tile_set)), {cell: cell for cell in fixed}
        for orders in (
            list(solver.solutions(tile_set, LIMIT)),
            list(referee.solutions(tile_set.width, tile_set.height, tiles, pins, LIMIT)),
        ):
            assert sorted(tile_set.arranged(order).tiles for order in orders) == expected
            assert all(sorted(order) == list(range(len(tiles))) for order in orders)
        counts.add(min(len(expected), 2))
    assert counts >= {1, 2}
    assert 0 in counts or size == Size(4, 2)


def test_equal_tiles_cost_nothing():
    alike = TileSet(4, 4, ((1, 1, 1, 1),) * 16)
    assert len(list(solver.solutions(alike, 100))) == 1
    assert len(list(referee.solutions(4, 4, alike.tiles, {}, 100))) == 1


@pytest.mark.parametrize(
    ("size", "symbols"), [(Size(2, 2), 3), (Size(3, 3), 6), (Size(3, 3), 10), (Size(4, 3), 7)]
)
def test_grades_agree_and_ignore_order_names_and_turns(size, symbols):
    rng, grades = Rng(f"grades {size}"), set()
    for _ in range(150):
        solved = drafts.plant(size, symbols, rng)
        grade, effort, _ = solver.rate(solved, LIMIT)
        if grade is None:
            continue
        twin = disguised(solved, rng)
        assert set_id(twin) == set_id(solved)
        assert solver.rate(shuffled(twin, rng), LIMIT)[:2] == (grade, effort)
        puzzle = shuffled(solved, rng)
        (solution,) = solver.solutions(puzzle, LIMIT)
        assert grade_of(puzzle, solution) == grade
        explanation = explain(puzzle, solution)
        fault = fault_in_hints(*size, puzzle.tiles, *explanation)
        assert fault is None or (grade == Grade.BEYOND and "unlaid" in fault)
        for hint in explanation.hints:
            if hint.cell is not None:
                belongs = solved.tiles[hint.cell] in [puzzle.tiles[tile] for tile in hint.tiles]
                assert belongs == hint.rule.startswith("only_")
        grades.add(grade)
    assert grades >= {Grade.EASY, Grade.MEDIUM, Grade.HARD}


def test_different_sets_have_different_ids_and_ids_never_change():
    rng = Rng("ids")
    assert len({set_id(drafts.plant(Size(3, 3), 10, rng)) for _ in range(200)}) == 200
    solved = TileSet(2, 2, ((0, 1, 2, 3), (4, 5, 6, 1), (2, 7, 8, 9), (6, 0, 4, 7)))
    assert set_id(solved) == "tet-56453b1eca5d"


def test_a_change_touches_one_edge_and_keeps_the_grid_solved():
    rng = Rng("edges")
    solved = drafts.plant(Size(4, 3), 10, rng)
    for _ in range(100):
        changed = drafts.change_one_edge(solved, 10, rng)
        assert referee.is_solution(4, 3, changed.tiles, range(12))
        before, after = sum(solved.tiles, ()), sum(changed.tiles, ())
        assert sum(a != b for a, b in zip(before, after, strict=True)) in (1, 2)
