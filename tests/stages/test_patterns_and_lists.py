"""Patterns, gaps between twins, and a designer's list."""

import shutil
from collections import Counter

import pytest
from auditing import passes
from helpers import ONLY_LOTS, built, contents, levels, manifest, run, write
from twins import twin_pairs

from pipeline import InputError
from pipeline.config import load_config

PACED = """
lots.search.placements = 100
lots.tiers.week = { count = 8, pattern = ["6-7", 9, "6-7", "14-"] }
lots.tiers.spare = { count = 3, min_par = 6, max_par = 8, distinct_pars = 3 }
tetravex.search.placements = 50
tetravex.tiers.sets = { count = 3, pattern = ["3x3 medium", "easy 2×2"] }
"""
PAR_7 = "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo"


@pytest.fixture(scope="module")
def paced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paced")
    built(folder, PACED)
    return folder / "out"


@pytest.fixture
def pack(paced, tmp_path):
    return shutil.copytree(paced, tmp_path / "pack")


def edit(pack, *arguments):
    places = "--extend", pack, "--out", pack, "--work", pack.parent / "work"
    return run("build", "--workers", 1, *places, *arguments)


def tier(pack, name, field="id"):
    return [lot[field] for lot in levels(pack)["lots"] if lot["tier"] == name]


def plan(pack, **tiers):
    rows = [f"{name},a note,{own}" for own, names in tiers.items() for name in names]
    return "--arrange", write(pack.parent / "plan.csv", "\n".join(["ID,note,Tier", *rows]))


def test_each_place_has_its_band_and_a_band_shares_its_pars(paced):
    pars = tier(paced, "week", "par")
    assert (Counter(pars[::2]), pars[1::4], min(pars[3::4]) >= 14) == ({6: 2, 7: 2}, [9, 9], True)
    sets = [(each["width"], each["grade"]) for each in levels(paced)["tetravex"]]
    assert sets == [(3, "medium"), (2, "easy"), (3, "medium")]
    assert passes(paced)


def test_a_replacement_fits_its_place_and_growth_carries_the_pattern_on(pack, tmp_path):
    before = tier(pack, "week")
    assert edit(pack, *plan(pack, week=before[::-1])).exit_code == 0
    config = write(tmp_path / "more.toml", PACED.replace("count = 8", "count = 10"))
    assert edit(pack, "--config", config, "--drop", "week:2", "--drop", "sets:2").exit_code == 0
    after, pars = tier(pack, "week"), tier(pack, "week", "par")
    assert [name in before for name in after] == [True, False, *[True] * 6, False, False]
    assert (pars[1], pars[8] in (6, 7), pars[9]) == (9, True, 9)
    assert levels(pack)["tetravex"][1]["width"] == 2


@pytest.mark.parametrize(
    ("place", "expected"),
    [("week:3", ("week", 3)), ("spare:1", ("spare", 1)), ("week:2", ("week", 2))],
)
def test_my_level_takes_a_dropped_place_if_the_tiers_band_holds_it(pack, place, expected):
    assert edit(pack, "--drop", place, "--include", PAR_7).exit_code == 0
    (mine,) = (lot for lot in levels(pack)["lots"] if lot["included"])
    assert (mine["tier"], mine["number"]) == expected
    assert len(levels(pack)["lots"]) == 11


def test_a_level_moves_to_another_tier_and_no_later_edit_refills_its_place(pack):
    week, spare = tier(pack, "week"), tier(pack, "spare")
    result = edit(pack, *plan(pack, week=[*week, spare[0]]))
    assert (result.exit_code, "3 levels moved" in result.stderr) == (0, True)
    assert edit(pack, "--drop", "sets:1").exit_code == 0
    assert (tier(pack, "week"), tier(pack, "spare")) == ([*week, spare[0]], spare[1:])
    assert (tier(pack, "spare", "number"), passes(pack)) == ([1, 2], True)


def test_a_level_that_is_left_out_and_dropped_has_no_replacement(pack):
    gone, *rest = tier(pack, "week")
    assert edit(pack, *plan(pack, week=rest), "--drop", gone).exit_code == 0
    assert (tier(pack, "week"), manifest(pack)["dropped"]["lots"][0]["id"]) == (rest, gone)
    assert (tier(pack, "week", "number"), passes(pack)) == (list(range(1, 8)), True)


@pytest.mark.parametrize(
    ("tiers", "cause"),
    [
        (lambda week, _: {"week": week[1:]}, "leaves out {0} (week:1)"),
        (lambda week, _: {"week": [*week, week[0]]}, "{0} is listed twice"),
        (lambda week, _: {"weak": week}, "no tier 'weak'"),
        (lambda week, _: {"week": [*week, "lot-0"]}, "no level 'lot-0'"),
        (lambda week, spare: {"spare": [*spare, week[1]]}, "{1} is par 9"),
        (lambda week, _: {"": week}, "has no tier"),
    ],
)
def test_a_faulty_list_is_refused_by_name_and_changes_nothing(pack, paced, tiers, cause):
    week = tier(pack, "week")
    result = edit(pack, *plan(pack, **tiers(week, tier(pack, "spare"))))
    assert (result.exit_code, cause.format(*week) in result.stderr) == (2, True), result.stderr
    assert contents(pack) == contents(paced)


@pytest.mark.parametrize(
    ("kind", "own", "cause"),
    [
        ("lots", {"pattern": []}, "pattern is"),
        ("lots", {"pattern": ["9-6"]}, "has '9-6'"),
        ("lots", {"pattern": ["6-8", "52-"]}, "par 52, which is over 51"),
        ("lots", {"pattern": ["6-8"], "min_par": 6}, "no meaning"),
        ("tetravex", {"pattern": ["3x3"]}, "has '3x3'"),
    ],
)
def test_a_faulty_pattern_is_refused(kind, own, cause):
    with pytest.raises(InputError, match=cause):
        load_config({kind: {"tiers": {"own": {"count": 2} | own}}})


@pytest.mark.parametrize(("gap", "is_kept"), [(8, True), (39, False)])
def test_a_gap_that_was_asked_for_is_kept_or_the_build_says_so(tmp_path, gap, is_kept):
    text = f'{ONLY_LOTS}lots.twins = "allow"\nlots.twin_gap = {gap}\n'
    lots, said = built(tmp_path, text + 'lots.tiers.t = { count = 40, pattern = ["6-7", "8-9"] }')
    distances = [b - a for a, b in twin_pairs(lots)]
    assert (min(distances) > gap, "twin_gap could not" not in said) == (is_kept, is_kept)
