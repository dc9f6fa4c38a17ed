"""What a file leaves open follows from conventions that agree, or the lot is refused."""

import re

import pytest
from auditing import judged, reported
from helpers import PAR_2, ROOT, rows_of
from samples import CROWDED

LAYOUTS = ROOT / "tests" / "layouts"
GRID = "\n".join(rows_of(PAR_2))


def pars(*paths, **options):
    found = judged(*paths, **options)
    assert {each["status"] for each in found} == {"ok"}, found
    return [each["par"] for each in found]


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("star-red.txt", {"red": "*"}, [8]),
        ("grid-blanks.txt", {}, [4]),
        ("level-per-line.txt", {"columns": "col,row,length,upright"}, [5, 5, 5]),
        ("direction-omitted.xml", {}, [6]),
        ("ends.csv", {"columns": "label,row,col,last_row,last_col"}, [4]),
        ("facts.pl", {"columns": "_,label,direction,length,col,row,_"}, [5]),
    ],
)
def test_files_that_read(name, options, expected):
    assert pars(LAYOUTS / name, **options) == expected


@pytest.mark.parametrize("name", ["header.txt", "length-word.txt"])
def test_the_suggested_columns_give_the_right_par(name):
    (refused,) = judged(LAYOUTS / name)
    (columns,) = re.findall(r"--columns (\S+)", refused["message"])
    assert pars(LAYOUTS / name, columns=columns) == [4]


@pytest.mark.parametrize("name", ["called-tiles.txt", "lowest-cell.txt", "ends.csv"])
def test_a_list_that_no_option_reads_is_shown_the_board_to_convert_to(name):
    (refused,) = judged(LAYOUTS / name)
    assert "list of vehicles" in refused["message"]
    assert ("--" in refused["message"], PAR_2 in refused["message"]) == (False, True)


def test_the_board_does_not_grow_until_a_wrong_reading_fits():
    lowest = judged(LAYOUTS / "lowest-cell.txt", columns="row,col,length,direction")
    by_column = judged(LAYOUTS / "cells-by-column.json")
    assert {each["status"] for each in lowest + by_column} <= {"ambiguous", "invalid"}
    assert "--size" in by_column[0]["message"]


def test_a_state_count_of_minus_one_is_no_claim_and_makes_no_column_par():
    path = LAYOUTS / "states-minus-one.txt"
    assert "--columns board,states" in judged(path)[0]["message"]
    found = [(each["status"], each.get("par")) for each in judged(path, columns="board,states")]
    assert found == [("ok", 5), ("ok", 4), ("ok", 4), ("unsolvable", None)]


def test_a_broken_first_level_is_no_title():
    found = judged(LAYOUTS / "broken-first-line.txt")
    assert [each["status"] for each in found] == ["invalid", "ok"]


def test_a_name_as_long_as_a_row_is_no_row():
    found = judged(text=f"opener\n{GRID}\n\nrookie\n{GRID.replace('B', 'C')}\n")
    assert [(each["name"], each["par"]) for each in found] == [("opener", 2), ("rookie", 2)]


def test_the_red_car_is_the_same_with_the_default_exit_stated():
    board = "EHoFooEHoFooAACFooGoCXXoGoooooBBIIoo"
    (plain,) = judged(text=board)
    assert (plain["status"], "--red X" in plain["message"]) == ("ambiguous", True)
    assert judged(text=board, exit="right") == [plain]


@pytest.mark.parametrize("key", ["maxMoves", "playerMoves"])
def test_other_counts_of_moves_are_not_par(key):
    report = reported(text=f'{{"board": "{PAR_2}", "{key}": 9}}')
    assert (report.exit_status, key in report.text) == (0, True)


@pytest.mark.parametrize("symbols", [("·", "🚗", "🚚"), ("empty", "taxi", "bus"), ("~", "@", "%")])
def test_a_grid_of_any_symbols_or_words(symbols):
    spelling = dict(zip("oAB", symbols, strict=True))
    text = "\n".join(" ".join(spelling[cell] for cell in row) for row in rows_of(PAR_2))
    (verdict,) = judged(text=text, red=symbols[1])
    assert (verdict["par"], verdict["solution"][-1]) == (2, f"{symbols[1]}+4")


def test_blank_cells_of_a_spreadsheet_are_empty():
    text = "\n".join(map(",".join, rows_of(PAR_2))).replace("o", "")
    assert pars(text=text) == [2]


@pytest.mark.parametrize("title", ["Lots of par 6 to 10", "Par 30+", "Easy (par 1-5)"])
def test_a_range_of_pars_in_a_title_claims_nothing(title):
    assert pars(text=f"{title}\n{PAR_2}\n") == [2]


def test_a_spreadsheets_error_is_no_comment():
    text = (LAYOUTS / "level-per-line.txt").read_text().replace("0", "#REF!", 1)
    found = judged(text=text, columns="col,row,length,upright")
    assert [each["status"] for each in found] == ["invalid", "ok", "ok"]


def test_our_own_boards_keep_their_red_car_in_any_row():
    assert pars(text="oooBooAAoBooCCoooooooooooooooooooooo") == [2]
    assert pars(text=CROWDED) == [20]
