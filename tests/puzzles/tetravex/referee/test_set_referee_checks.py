"""The Tetravex referee finds every solution, and follows no hint that is false."""

from itertools import permutations, product
from random import Random
from types import SimpleNamespace

import pytest
from helpers import LEVELS

from pipeline.puzzles.tetravex.record import HintRecord, SetRecord
from pipeline.puzzles.tetravex.referee.backtracking import GaveUpError, Rims, is_solution, solutions
from pipeline.puzzles.tetravex.referee.hints import Notes, fault_in_hints

SETS = [SetRecord.parse(row) for row in LEVELS["tetravex"]]
HARD = [record for record in SETS if record.grade == "hard"]
ROW = [(0, 1, 0, 9), (0, 2, 0, 1), (0, 8, 0, 2)]
"""These three tiles fit side by side in this order only."""


def hint(rule, tiles, cell=None, side=None):
    return HintRecord.model_construct(rule=rule, tiles=tiles, cell=cell, side=side)


def fault(record, **changes):
    record = record.changed(**changes)
    return fault_in_hints(*record.level.size, record.tiles, record.hints, record.chains)


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 1), (1, 4)])
def test_the_search_agrees_with_trying_every_order(width, height):
    random, cells, counts = Random(0), range(width * height), set()
    for number in range(40):
        tiles = [tuple(random.choices((0, 1), k=4)) for _ in cells]
        fixed = {} if number % 3 else {1: 1}
        expected = set()
        for order in permutations(cells):
            grid = tuple(tiles[tile] for tile in order)
            fits = all(grid[at - 1][1] == grid[at][3] for at in cells if at % width)
            fits &= all(grid[at - width][2] == grid[at][0] for at in cells[width:])
            assert is_solution(width, height, tiles, order) == fits
            if fits and (not fixed or order[1] == 1):
                expected.add(grid)
        found = solutions(width, height, tiles, fixed, 1000)
        assert sorted(tuple(tiles[tile] for tile in order) for order in found) == sorted(expected)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


def test_a_solution_uses_each_tile_once():
    assert not is_solution(2, 1, [(0, 0, 0, 0)] * 2, [0, 0])


def test_a_limit_allows_exactly_that_many_placements():
    equal = [(0, 0, 0, 0)] * 4
    assert list(solutions(2, 2, equal, {}, 4)) == [[0, 1, 2, 3]]
    with pytest.raises(GaveUpError):
        list(solutions(2, 2, equal, {}, 3))


@pytest.mark.parametrize(
    ("step", "follows"),
    [
        (hint("border", [0], side="west"), True),
        (hint("border", [0, 1], side="west"), False),
        (hint("border", [0, 0], side="west"), False),
        (hint("border", [3], side="west"), False),
        (hint("border", [0]), False),
        (hint("border", [0], 1, "west"), False),
        (hint("eliminate", [0], side="west"), False),
        (hint("eliminate", [0], 1, "west"), True),
        (hint("eliminate", [0, 1], 1, "west"), False),
        (hint("eliminate", [0], 0, "west"), False),
        (hint("eliminate", [0], 1), False),
        (hint("trial", [0], 1), True),
        (hint("trial", [0], 1, "west"), False),
        (hint("trial", [0], 3), False),
        (hint("only_tile", [0], 0), False),
        (hint("only_cell", [0], 0), False),
    ],
)
def test_a_first_hint(step, follows):
    assert Notes(3, 1, ROW).follow(step) is follows


def test_no_false_hint_follows_at_any_point_of_a_solution():
    record = HARD[0]
    notes = Notes(*record.level.size, record.tiles)
    for step in record.hints:
        for cell, tile in product(notes.candidates, notes.loose):
            if record.solution[cell] == tile:
                assert not notes.leads_nowhere(tile, cell)
                assert not any(notes.has_no_match(tile, cell, side) for side in range(4))
            else:
                assert not notes.is_only_tile(tile, cell)
                assert tile not in notes.candidates[cell] or notes.spare_cells(tile) > 0
        assert notes.follow(step)


def test_published_hints_follow_with_their_chains_and_without():
    for record in HARD[::4]:
        assert (fault(record), fault(record, chains=None)) == (None, None)


def test_a_fault_names_its_hint():
    record = SETS[0]
    assert "hint 1 (only_tile)" in fault(record, hints=record.hints[-1:])
    assert "leave 1 of the tiles" in fault(record, hints=record.hints[:-1])


def test_a_chain_must_reach_the_dead_end_that_it_names():
    for record in HARD[:10]:
        first, *others = record.chains
        laid = record.hints[first.hint]
        for change in [
            {"steps": (*first.steps, hint("border", laid.tiles[:1], side="north"))},
            {"stuck_cell": laid.cell, "stuck_tile": None},
            {"stuck_cell": None, "stuck_tile": laid.tiles[0]},
            {"stuck_cell": None, "stuck_tile": None},
            {"stuck_cell": first.stuck_cell or 0, "stuck_tile": first.stuck_tile or 0},
        ]:
            chains = [first.model_copy(update=change), *others]
            assert f"hint {first.hint + 1} (trial)" in fault(record, chains=chains)
        assert "one for each trial" in fault(record, chains=others)


@pytest.mark.parametrize("stuck_tile", [0, 1, 2])
def test_a_tile_with_one_cell_left_is_not_stuck(stuck_tile):
    for laid in range(3):
        chain = SimpleNamespace(steps=[], stuck_cell=None, stuck_tile=stuck_tile)
        assert not Notes(3, 1, ROW).is_refuted_by(chain, laid, laid)


def test_a_chain_names_the_tile_that_is_stuck():
    """With the last tile in the middle, the right cell takes nothing and the left takes tile 1."""
    chains = [SimpleNamespace(steps=[], stuck_cell=None, stuck_tile=tile) for tile in range(3)]
    assert [Notes(3, 1, ROW).is_refuted_by(chain, 2, 1) for chain in chains] == [True, False, False]


def test_a_chain_holds_no_trial_of_its_own():
    def is_refuted(steps):
        chain = SimpleNamespace(steps=steps, stuck_cell=2, stuck_tile=None)
        return Notes(3, 1, ROW).is_refuted_by(chain, 2, 1)

    assert is_refuted([])
    assert not is_refuted([hint("trial", [1], 0)])


def test_a_tile_is_laid_only_by_a_hint_of_the_right_form():
    for step, follows in [
        (hint("only_cell", [0], 0), True),
        (hint("only_cell", [0], 0, "west"), False),
        (hint("border", [0], 0), False),
    ]:
        assert Notes(1, 1, ROW[:1]).follow(step) is follows


def test_a_rim_takes_only_as_many_other_symbols_as_it_has_spare():
    """The top rim is owed one 1, and has one cell to spare."""
    owed, other, top = (1, 0, 0, 0), (0, 0, 0, 0), [0]
    rims = Rims(2, 2, [owed, other, other, other])
    for second, fits in [(owed, True), (other, False)] * 2:
        assert rims.lay(other, top)
        assert rims.lay(second, top) is fits
        rims.lift(second, top)
        rims.lift(other, top)


def test_a_trial_uses_every_weaker_rule_to_reach_its_dead_end():
    tiles = [(2, 0, 0, 1), (1, 0, 1, 0), (0, 1, 2, 0), (1, 0, 2, 0), (2, 2, 1, 0)]
    assert not list(solutions(5, 1, tiles, {0: 0}, 1000))
    assert Notes(5, 1, tiles).leads_nowhere(0, 0)
