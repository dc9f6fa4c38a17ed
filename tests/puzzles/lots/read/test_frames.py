"""A frame of `#`, in which every row begins as a comment does."""

import pytest
from auditing import judged

FRAME = ["########", "#......#", "#...B..#", "#AA.B..", *["#......#"] * 3, "########"]
CROWDED_EXIT_ROW = ["########", "# B  CD#", "# B  CD#", "# EAAFG", "# E  FG#", *["#      #"] * 2]
NOTES = ["# note", "# a note", "#note", "# hi", "# TODO", "# two moves are enough", "// note"]


def verdicts(lines):
    found = judged(text="\n".join(lines))
    return [(each["status"], each.get("par"), each.get("id")) for each in found]


def like(board, par):
    """The verdict on the same lot, written as one line."""
    return [("ok", par, judged(text=board)[0]["id"])]


@pytest.mark.parametrize("symbol", "#@")
@pytest.mark.parametrize("at", [1, 4, 7])
@pytest.mark.parametrize("note", NOTES)
def test_a_comment_inside_a_frame_is_skipped(note, at, symbol):
    frame = [row.replace("#", symbol) for row in FRAME]
    expected = like("oooooooooBooAAoBoooooooooooooooooooo", par=2)
    assert verdicts([*frame[:at], note, *frame[at:]]) == expected


@pytest.mark.parametrize("between", [[], [""], ["# note"]])
def test_an_exit_row_with_blanks_is_no_comment(between):
    lines = [line for row in [*CROWDED_EXIT_ROW, "########"] for line in (row, *between)]
    assert verdicts(lines) == like("oBooCDoBooCDoEAAFGoEooFGoooooooooooo", par=3)


@pytest.mark.parametrize("row", ["#.......#", "#.....#", "#......", "#..CC...#", "#       #"])
def test_a_row_of_the_wrong_length_is_not_dropped_as_a_comment(row):
    found = verdicts([*FRAME[:5], row, *FRAME[6:]])
    assert found
    assert "ok" not in [status for status, _, _ in found]
