"""Headers and orders of sides in files of tiles."""

from pathlib import Path

import pytest
from auditing import judged, statuses_of

from pipeline.contract.entry import ReadOptions
from pipeline.core.text import lines_of
from pipeline.puzzles.tetravex.read.tiles import is_surely_a_set, recognise

LAYOUTS = Path(__file__).parents[3] / "layouts"
NO_TWO_MATCH = [f"{n} {n + 1} {n + 2} {n + 3}\n" for n in range(0, 16, 4)]


def test_a_header_may_give_rows_columns_and_symbols():
    (verdict,) = judged(LAYOUTS / "tiles-header.txt")
    assert (verdict["status"], verdict["solutions"], verdict["sides"]) == ("ok", 1, "WNES")
    (verdict,) = judged(text="1 2 9\n1 2 3 4\n3 5 6 7\n")
    assert (verdict["status"], verdict["width"], verdict["height"]) == ("ok", 2, 1)


@pytest.mark.parametrize(
    ("sides", "status"), [(None, "ambiguous"), ("NWES", "ok"), ("NESW", "unsolvable")]
)
def test_only_a_stated_order_makes_a_set_unsolvable_that_another_order_solves(sides, status):
    assert statuses_of(LAYOUTS / "side-order.txt", sides=sides) == [status]


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [
        ((LAYOUTS / "side-order.txt").read_text(), True),
        ((LAYOUTS / "nine-vehicles.txt").read_text(), False),
        ("".join(["2 2\n", *NO_TWO_MATCH]), True),
        ("".join(["4 1\n", *NO_TWO_MATCH]), False),
        ("".join(["6 6\n", *NO_TWO_MATCH]), False),
        ("".join(NO_TWO_MATCH), False),
    ],
)
def test_a_solution_or_a_square_header_tells_tiles_from_vehicles(text, is_sure):
    assert is_surely_a_set(list(lines_of(text)), ReadOptions()) == is_sure


def test_a_long_line_of_numbers_is_not_taken_for_tiles():
    assert not recognise(list(lines_of("0,2,2,0 2,5,2,0 0,0,3,0")), ReadOptions())
