"""Every hint and reason is true of the board in front of the player. Node runs the page's help."""

import json
import random
import subprocess
from itertools import islice
from pathlib import Path

from helpers import LEVELS, ROOT, program

import pipeline
from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.model import TileSet

CHECKER = Path(__file__).with_name("check_hints.js")


def sentences_checked(**export):
    command = [program("node"), CHECKER]
    return json.loads(subprocess.check_output(command, input=json.dumps(export), text=True))


def test_in_random_positions_of_every_shipped_lot():
    seen = sentences_checked(lots=LEVELS["lots"])
    assert seen["moves to go"] >= len(LEVELS["lots"])
    assert seen["part way"] > 10


def test_in_random_positions_of_every_shipped_set():
    seen = sentences_checked(tetravex=LEVELS["tetravex"])
    for words in ("Suppose", "no tile fits", "has no cell left", "would match", "misplaced"):
        assert seen[words] > 10


def sets_with_equal_tiles(rng):
    """Yield 3 × 3 sets of four symbols that have equal tiles, and hints to the end."""
    cells = list(range(9))
    while True:
        above, left = ([rng.randrange(4) for _ in range(12)] for _ in range(2))
        tiles = [(above[x], left[x + x // 3 + 1], above[x + 3], left[x + x // 3]) for x in cells]
        if len(set(tiles)) == 9:
            continue
        explanation = explain(TileSet(3, 3, tuple(tiles)), cells)
        if sum(hint.rule.startswith("only") for hint in explanation.hints) == 9:
            level = {"id": str(tiles), "width": 3, "height": 3, "tiles": tiles, "solution": cells}
            yield level | explanation.as_json()


def test_in_sets_with_equal_tiles():
    seen = sentences_checked(tetravex=list(islice(sets_with_equal_tiles(random.Random(1)), 25)))
    assert {"too few cells", "no cell to spare"} <= set(seen)


def test_in_an_export_without_chains():
    old = json.loads((ROOT / "tests" / "stored" / "v1-page" / "levels.json").read_text())
    assert sentences_checked(tetravex=old["tetravex"])["dead end"] > 0


def test_solve_says_no_other_candidate_where_a_tile_would_match_itself():
    others = set()
    for level in LEVELS["tetravex"][-10:]:
        for hint in pipeline.solve(level)["hints"]:
            if hint["rule"] == "eliminate":
                side = ["north", "east", "south", "west"].index(hint["side"])
                tiles = [level["tiles"][tile] for tile in hint["tiles"]]
                others.add(says_other := "no other candidate" in hint["text"])
                assert says_other == any(tile[side] == tile[side ^ 2] for tile in tiles)
    assert others == {True, False}
