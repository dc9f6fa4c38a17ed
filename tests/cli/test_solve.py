import pytest
from helpers import PAR_1, PAR_2, PAR_60, UNSOLVABLE, run, verdicts, write

import pipeline

TILES = "0 1 2 3\n4 5 6 1\n2 7 8 9\n6 0 4 7\n"


def test_par_and_moves():
    result = run("solve", PAR_2)
    assert (result.exit_code, result.stdout) == (0, "par 2\nB-1 A+4\n")
    assert run("solve", UNSOLVABLE).exit_code == 1
    assert run("solve", PAR_1[1:]).exit_code == 2
    assert run("solve", "no-such-file.txt").exit_code == 2


def test_a_solution_uses_the_users_labels():
    board = PAR_60.replace("A", "R").replace("I", "q").replace("o", "-").replace("x", "#")
    solution = pipeline.solve(board)["solution"]
    assert (len(solution), solution[-1][0]) == (60, "R")
    assert pipeline.solve(board, moves=" ".join(solution))["solved"]


@pytest.mark.parametrize("empty", "o.-_")
def test_any_spelling_of_empty(empty):
    assert verdicts("solve", PAR_2.replace("o", empty))[0]["par"] == 2


def test_the_red_car_is_the_one_that_fits():
    assert pipeline.solve("AA" + PAR_2[2:].replace("A", "X"))["solution"][-1] == "X+4"
    both = "oooooooooooooAAooooXXooooooooooooooo"
    verdict = pipeline.solve(both)
    assert (verdict["status"], "--red A or --red X" in verdict["message"]) == ("ambiguous", True)
    assert verdicts("solve", both, "--red", "X")[0]["par"] == 1
    assert verdicts("solve", both, "--red", "A")[0]["solution"] == ["A+3"]
    assert "Q is taken to be red" in pipeline.solve(PAR_1.replace("A", "Q"))["message"]
    assert "there is no red car" in pipeline.solve("QQ" + "o" * 34)["message"]


def test_the_largest_board():
    rows = ["o" * 12] * 5 + ["AA" + "o" * 10] + ["o" * 12] * 6
    assert pipeline.solve("".join(rows), solver="sweep")["solution"] == ["A+10"]
    assert "3 to 12" in pipeline.solve("AA" + "o" * 167)["message"]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("B+1 B+1 A+4", {"status": "ok", "moves": 2, "par": 2}),
        ("A+1 A-1 B+2 A+1 A+3", {"status": "ok", "moves": 2}),
        ("a+1, b-1, a+3", {"status": "ok", "moves": 3, "solved": True}),
        ("B+1 A+1 A-1 B-1", {"status": "unfinished", "moves": 0, "remaining": 2}),
        ("B-1", {"status": "unfinished", "moves": 1, "next_move": "A+4"}),
        ("B+1 A+4", {"status": "illegal_move", "illegal_slide": 2}),
        ("B-2", {"status": "illegal_move", "illegal_slide": 1}),
        ("B-1 A+5", {"status": "illegal_move", "illegal_slide": 2}),
        ("Q+1", {"status": "illegal_move", "illegal_slide": 1}),
        ("B-1 A+4 B+1", {"status": "illegal_move", "illegal_slide": 3}),
        ("up", {"status": "illegal_move", "illegal_slide": 1}),
    ],
)
def test_attempts(moves, expected):
    assert expected.items() <= pipeline.solve(PAR_2, moves=moves).items()
    assert run("solve", PAR_2, "--moves", moves).exit_code == int(expected["status"] != "ok")


def test_a_set_is_explained_in_words(tmp_path):
    text = run("solve", write(tmp_path / "set.txt", TILES)).stdout
    assert "one solution, grade easy, effort 2; 2x2, sides read as NESW" in text
    assert "no other tile has 0 at the bottom, so tile 1 is in the top row" in text
    assert text.endswith("  1   2\n  3   4\n")


def test_another_order_of_sides_is_suggested(tmp_path):
    path = write(tmp_path / "set.txt", TILES)
    (verdict,) = verdicts("solve", path, "--sides", "NSEW")
    assert (verdict["status"], verdict["solvable_sides"]) == ("unsolvable", "NESW")


def test_a_fixed_tile_stays_where_it_is():
    free = "1 2 3 4\n5 6 7 2\n3 8 1 9\n7 0 5 8\n"
    assert verdicts("solve", "-", input=free)[0]["solutions"] == 2
    assert verdicts("solve", "-", input=free.replace("4\n", "4 @\n"))[0]["solution"] == [0, 1, 2, 3]
