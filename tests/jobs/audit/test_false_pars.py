"""A false par never passes, wherever a file states it."""

import pytest
from auditing import judged, passes, statuses_of
from helpers import PAR_2, PAR_15, rows_of
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import HABITS

BOARDS = {2: PAR_2, 15: PAR_15, 7: "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo"}


def grid(board):
    return "\n".join(rows_of(board))


def jam(board):
    labels = ["A", *sorted(set(board) - set("Ao"))]
    places = [
        (*divmod(board.index(x), 6)[::-1], "vh"[x * 2 in board], board.count(x)) for x in labels
    ]
    return "6\n" + "".join(" ".join(map(str, place)) + "\n" for place in places) + "."


LAYOUTS = {
    "lines": ("", "{par} {board}\n"),
    "named lines": ("", "Level {at} {board} {par}\n"),
    "par in a name": ("", "Level {at} (par {par}) {board}\n"),
    "grids": ("", "Level {at}\npar {par}\n{grid}\n\n"),
    "par beneath": ("", "{grid}\n{par} moves\n\n"),
    "jams": ("", "Jam {at} (par {par})\n{jam}\n"),
    "sheet": ("name,board,par\n", "#{at},{board},{par}\n"),
    "quotes": ("name,board,par,notes\n", '{at},{board},{par},"{at}\n'),
    "other headings": ("Layout,Min. moves,Player moves\n", "{board},{par},99\n"),
    "two columns": ("board,par,optimal\n", "{board},{true},{par}\n"),
    "jsonl": ("", '{{"board": "{board}", "minMoves": {par}}}\n'),
}
UNREADABLE_LAYOUTS = {
    "numbered rows": ("", "optimal: {par}\n{numbered}\n\n"),
    "two keys": ("", '{{"board": "{board}", "par": {par}, "par": {true}}}\n'),
}
"""These are refused whatever par they claim."""


def pack_text(layout, pars, false_at, error):
    """A lot for each of `pars`. The par claimed for the one at `false_at` is off by `error`."""
    text, each = (LAYOUTS | UNREADABLE_LAYOUTS)[layout]
    for at, true in enumerate(pars):
        board, par = BOARDS[true], true + error * (at == false_at)
        numbered = "\n".join(f"{n} {row}" for n, row in enumerate(rows_of(board), 1))
        drawn = {
            "grid": grid(board),
            "jam": jam(board),
            "numbered": numbered if at == false_at else grid(board),
        }
        text += each.format(at=at + 1, board=board, par=par, true=true, **drawn)
    return text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("false_at", range(3))
def test_true_pars_pass_and_only_the_false_one_fails(layout, false_at):
    assert statuses_of(text=pack_text(layout, BOARDS, false_at, 0)) == ["ok"] * 3
    found = statuses_of(text=pack_text(layout, BOARDS, false_at, 1))
    assert [status != "ok" for status in found] == [at == false_at for at in range(3)]


@pytest.mark.parametrize(
    ("layout", "cause"), [("numbered rows", "was not read"), ("two keys", "is given twice")]
)
@pytest.mark.parametrize("false_at", range(3))
@pytest.mark.parametrize("error", [0, 1])
def test_a_par_that_cannot_be_read_is_refused_for_that_reason(layout, cause, false_at, error):
    found = judged(text=pack_text(layout, BOARDS, false_at, error))
    assert any(cause in each["message"] for each in found if each["status"] != "ok"), found


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(LAYOUTS | UNREADABLE_LAYOUTS)),
    st.permutations(sorted(BOARDS)),
    st.integers(0, 2),
    st.sampled_from([-1, 1, 30]),
    st.lists(st.sampled_from(sorted(HABITS)), max_size=3, unique=True),
)
def test_a_false_par_anywhere_never_passes(layout, pars, false_at, error, habits):
    text = pack_text(layout, pars, false_at, error)
    for habit in habits:
        text = HABITS[habit](text)
    assert not passes(text=text), text
