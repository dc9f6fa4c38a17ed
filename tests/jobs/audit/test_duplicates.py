"""The same level, given more than once."""

import pytest
from auditing import export_of, judged, reported
from helpers import LEVELS, PAR_51

LOT, OTHER_LOT = LEVELS["lots"][12:14]
SET = next(each for each in LEVELS["tetravex"] if each["width"] == 3)
SOLVERS = pytest.mark.parametrize("solver", ["referee", "sweep"])


def test_duplicates_in_an_export():
    renamed = {"tiles": [[9 - symbol for symbol in tile] for tile in SET["tiles"]]}
    text = export_of(lots=[LOT, OTHER_LOT, LOT], tetravex=[SET, SET | renamed])
    found = judged(text=text)
    assert [each["status"] for each in found] == ["ok", "ok", "duplicate", "ok", "duplicate"]
    assert reported(text=text).exit_status == 1


@SOLVERS
def test_the_same_lot_and_the_same_state_space(solver):
    above, below = "BooooooooooooooAAooooooooooooooooooo", "oooooooooooooooAAoooooooBoooooBooooo"
    walled = [board[:18] + "x" + board[19:] for board in (above[:6] + "B" + above[7:], below)]
    moved = PAR_51.replace("EEJFFo", "EEJoFF")
    boards = [PAR_51, PAR_51.replace("G", "Z").replace("A", "X"), moved, *walled]
    found = judged(text="\n".join(boards), solver=solver)
    assert [each.get("duplicate_of") for each in found] == [
        None,
        "<stdin>:1",
        "<stdin>:1",
        None,
        None,
    ]
    assert "same level" in found[1]["message"]
    assert "same state space" in found[2]["message"]
