"""A tier's pars in order of play, as figures and as bars."""

from types import SimpleNamespace

from pipeline.contract.pacing import pacing, pacing_text
from pipeline.contract.stats import Counted, Group

WEEK = [6, 7, 8, 7, 10, 11, 13]


def tier_of(pars):
    group = Group("pack", "daily", "daily")
    return [
        Counted(group, str(number), None, SimpleNamespace(number=number, par=par))
        for number, par in enumerate(pars, 1)
    ]


def lines_for(pars):
    return pacing_text({"daily": pacing(tier_of(pars), "par")}, "par").splitlines()


def test_a_short_tier_has_its_pars_under_the_bars():
    assert lines_for(WEEK) == [
        "daily: par 6 to 13",
        "    1 ▁▁ ▂▂ ▃▃ ▂▂ ▅▅ ▆▆ ██",
        "       6  7  8  7 10 11 13",
    ]


def test_the_weeks_of_a_year_stand_below_one_another():
    _, *lines = lines_for((WEEK * 53)[:365])
    assert lines[:2] == ["    1 " + "▁▂▃▂▅▆█" * 10, "   71 " + "▁▂▃▂▅▆█" * 10]
    assert lines[5:] == ["  351 " + "▁▂▃▂▅▆█" * 2 + "▁"]


def test_a_huge_tier_is_summed_up_in_stretches():
    pars = [6, 8] * 25_000 + [11, 13] * 25_000
    figures = pacing(tier_of(pars), "par")
    assert (figures["step"], len(figures["mean"])) == (1429, 70)
    assert [figures[name][0] for name in ("min", "mean", "max")] == [6, 7, 8]
    heading, *lines = lines_for(pars)
    assert heading == "daily: par 6 to 13, 1,429 levels to a bar"
    assert [line[:7] + line[-1] for line in lines] == ["  max ▃█", " mean ▂▇", "  min ▁▆"]


def test_the_order_of_play_is_that_of_the_numbers_and_not_of_the_file():
    assert pacing(tier_of(WEEK)[::-1], "par")["max"] == WEEK


def test_an_unknown_par_leaves_a_gap():
    assert lines_for([4, None, 4]) == ["daily: par 4", "    1 ▁ – ▁", "      4 – 4"]
    assert pacing(tier_of([None]), "par") is None
