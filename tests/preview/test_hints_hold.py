"""Every hint and reason is true of the board in front of the player. Node runs the page's help."""

import json
import subprocess
from pathlib import Path

from helpers import LEVELS, ROOT, program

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


def test_in_sets_with_equal_tiles_and_without_chains():
    old = json.loads((ROOT / "tests" / "stored" / "v1-page" / "levels.json").read_text())
    assert sentences_checked(tetravex=old["tetravex"])["dead end"] > 0
