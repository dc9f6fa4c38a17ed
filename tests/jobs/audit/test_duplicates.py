"""The same level, given more than once."""

from itertools import permutations

import pytest
from auditing import export_of, judged, reported, statuses_of
from helpers import LEVELS, PAR_51, rows_of, write
from twins import upside_down

from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.referee.breadth_first import Solver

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
    boards = [PAR_51, PAR_51.replace("G", "Z"), moved, *walled]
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


def image_of(board):
    return "/".join(reversed(board.split("/")))


@pytest.mark.parametrize("solver", [None, "referee", "sweep"])
@pytest.mark.parametrize(
    ("board", "moved"),
    [
        ("ooooo/oooBo/AAoBo/ooooo/ooooo/CCooo", "ooooo/oooBo/AAoBo/ooooo/ooooo/oCCoo"),
        ("CCoox/oooBo/AAoBo/ooooo/ooooo", "oCCox/oooBo/AAoBo/ooooo/ooooo"),
        ("oooBo/oooBo/AAooo/ooooo/ooooo", "ooooo/oooBo/AAoBo/ooooo/ooooo"),
        ("Boooo/Boooo/xAAoo/ooooo/ooooo", "Boooo/Boooo/xoAAo/ooooo/ooooo"),
    ],
)
def test_an_upside_down_image_is_a_duplicate(board, moved, solver):
    for first, second in permutations([board, image_of(board), image_of(moved)], 2):
        assert statuses_of(text=f"{first}\n{second}", solver=solver) == ["ok", "duplicate"]


def test_an_image_is_known_without_walking_its_states():
    board = "/".join(rows_of(PAR_51))
    found = judged(text=f"{board}\n{image_of(board)}", limit=1)
    assert "the mirror image of <stdin>:1" in found[1]["message"]


def test_only_a_pack_of_an_earlier_revision_may_hold_an_image(tmp_path):
    image = upside_down(LOT) | {"number": 99}
    image["id"] = parse_board(image["board"]).id
    image["tags"] = sorted(tags_of_board(image["board"]))

    def pack(revision, *lots):
        return export_of(lots=lots, revision=revision)

    assert statuses_of(text=pack(2, LOT, image)) == ["ok", "ok"]
    assert statuses_of(text=pack(3, LOT, image)) == ["ok", "duplicate"]
    assert statuses_of(text=pack(2, LOT, image, image)) == ["ok", "ok", "duplicate"]
    other = write(tmp_path / "other.json", pack(2, image))
    assert statuses_of("-", other, text=pack(2, LOT)) == ["ok", "duplicate"]


def tags_of_board(board):
    solver = Solver(rows_of(board), "A", 10**6)
    solver.solve()
    return solver.tags()
