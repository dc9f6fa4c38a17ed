"""Scoring an order of tiles."""

import pytest

import pipeline
from pipeline.contract.verdict import Attempt, Verdict
from pipeline.core.errors import Where
from pipeline.puzzles.tetravex.check.attempts import score
from pipeline.puzzles.tetravex.model import TileSet

TILES = (0, 1, 2, 3), (4, 5, 6, 1), (2, 7, 8, 9), (6, 10, 11, 7)


@pytest.mark.parametrize(
    ("order", "status", "attempt", "words"),
    [
        ("0 1 2 3", "ok", Attempt("optimal", 4, 4, True), "solved"),
        ("1 2 3 4", "ok", Attempt("optimal", 4, 4, True), "solved"),
        ("0 1", "unfinished", Attempt("unfinished", 2, 2), "2 tiles of 4"),
        ("", "unfinished", Attempt("empty", 0, 0), "0 tiles of 4"),
        ("0 2 1 3", "illegal_move", Attempt("illegal", 4, 1, illegal_slide=2), "to its left"),
        ("0 1 3 2", "illegal_move", Attempt("illegal", 4, 2, illegal_slide=3), "above"),
        ("0 1 2 3 3", "illegal_move", Attempt("illegal", 5, 4, illegal_slide=5), "already"),
        ("0 1 2 4", "illegal_move", Attempt("illegal", 4, 3, illegal_slide=4), "from 0 to 3"),
        ("0 then 1", "illegal_move", Attempt("malformed", 2, 1, illegal_slide=2), "such as"),
    ],
)
def test_an_attempt(order, status, attempt, words):
    verdict = Verdict(Where("test"))
    assert score(TileSet(2, 2, TILES), order, verdict) == attempt
    assert verdict.status == status
    assert words in verdict.as_json()["message"]


def test_a_fixed_tile_must_stay():
    assert score(TileSet(2, 2, TILES, (0,)), "2 0", Verdict(Where("test"))).outcome == "illegal"


def test_solve_takes_an_order_of_tiles():
    level = {"width": 2, "height": 2, "tiles": TILES}
    assert pipeline.solve(level, moves=[0, 1, 2, 3])["outcome"] == "optimal"


def test_a_foreign_sets_solution_is_checked():
    level = {"width": 2, "height": 2, "tiles": TILES, "solution": [1, 0, 2, 3]}
    assert [each["status"] for each in pipeline.audit(level)] == ["wrong_solution"]
