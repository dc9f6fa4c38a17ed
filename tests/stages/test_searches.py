"""Each quota has its own budget, and each tier its own settings."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from editing import build_into, edit, ids
from helpers import (
    ONLY_LOTS,
    ONLY_SETS,
    build,
    built,
    levels,
    manifest,
    roster,
    roster_distance,
    run,
    write,
)
from twins import twin_pairs

from pipeline.stages.climb.finding import find

TUTORIAL = "lots.tiers.first = { count = 4, min_par = 2, max_par = 3, max_vehicles = 3 }\n"


def test_a_hopeless_tier_starves_no_other_and_every_short_one_is_named(tmp_path):
    text = """
    lots.search = { max_steps = 500, placements = 50 }
    lots.tiers.top = { count = 2, min_par = 45 }
    [tetravex]
    symbols = 3
    search = { max_steps = 500, placements = 20 }
    tiers.big = { count = 2, grade = "easy", sizes = { 4x4 = 1 } }
    tiers.wide = { count = 2, grade = "easy", sizes = { 5x4 = 1 } }
    tiers.small = { count = 2, grade = "easy", sizes = { 2x2 = 1 } }
    """
    result = build(tmp_path, config=write(tmp_path / "c.toml", text))
    short = [
        line.split(" is short")[0].split()[-1]
        for line in result.stderr.splitlines()
        if "is short" in line
    ]
    assert sorted(short) == ["lots.tiers.top", "tetravex.tiers.big", "tetravex.tiers.wide"]
    assert "set tetravex.tiers.big.symbols = " in result.stderr


def test_the_symbols_that_a_short_tier_is_told_to_use_fill_it(tmp_path):
    text = ONLY_SETS + "tetravex.symbols = 5\ntetravex.search.max_steps = 1000\n"
    text += "tetravex.tiers.medium = { count = 2, sizes = { 3x3 = 1 } }\n"
    text += "[tetravex.tiers.easy]\ncount = 30\nsizes = { 4x4 = 1 }\n"
    said = build(tmp_path, config=write(tmp_path / "c.toml", text)).stderr
    symbols = int(said.split("tetravex.tiers.easy.symbols = ")[1][:2])
    built(tmp_path, f"{text}symbols = {symbols}\n")
    found = Counter(
        (each["tier"], each["symbols"]) for each in levels(tmp_path / "out")["tetravex"]
    )
    assert found == {("easy", symbols): 30, ("medium", 5): 2}


def test_a_tutorial_is_told_its_setting_and_has_it_alone(tmp_path):
    text = ONLY_LOTS + TUTORIAL + "lots.tiers.easy.count = 10\n"
    refused = build(tmp_path, config=write(tmp_path / "c.toml", text))
    assert "in [lots.tiers.first], set min_distance = 1" in refused.stderr
    lots, _ = built(tmp_path, text.replace("= 3 }", '= 3, min_distance = 1, twins = "allow" }'))
    first, easy = lots[:4], lots[4:]
    assert 0 < min(roster_distance(a, b) for a, b in combinations(first, 2)) < 3
    assert min(roster_distance(a, b) for a, b in combinations(easy, 2)) >= 3
    assert twin_pairs(easy) == []


def test_a_stored_config_with_lookahead_opens_and_the_key_means_nothing(tmp_path):
    built(tmp_path, "lookahead = 3\n" + ONLY_LOTS + "lots.tiers.easy.count = 1")
    assert "lookahead" not in manifest(tmp_path / "out")["config"]


def test_bulk_work_shares_its_pars_evenly(tmp_path):
    text = ONLY_LOTS + "[lots]\nminimal = false\nmin_distance = 1\ntwins = 'allow'\ntwin_gap = 0\n"
    lots, _ = built(tmp_path, text + "tiers.all = { count = 900, min_par = 4, max_par = 6 }")
    assert Counter(lot["par"] for lot in lots) == {4: 300, 5: 300, 6: 300}
    assert len({frozenset(roster(lot).items()) for lot in lots}) == 900


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_a_tiny_budget_ends_though_two_exit_rows_share_it(tmp_path, budget):
    text = f"{ONLY_LOTS}lots.search = {{ max_steps = {budget}, placements = 9 }}\n"
    text += "lots.exit_row = [2, 3]\nlots.tiers.top = { count = 2, min_par = 44 }"
    result = build(tmp_path, config=write(tmp_path / "c.toml", text))
    assert (result.exit_code, f"has spent its {budget} steps" in result.stderr) == (1, True)


def test_finds_that_are_nearly_all_refused_end_the_search_early(tmp_path):
    text = ONLY_LOTS + 'lots.tiers.t = { count = 8, pattern = ["3-4"] }\nlots.tiers.easy.count = 1'
    _, said = built(tmp_path, text, "--partial")
    assert "(too few vehicles that matter)" in said
    assert manifest(tmp_path / "out")["stages"]["lots"]["climb"]["steps"] < 500_000


def test_the_manifest_counts_what_was_not_needed(tmp_path, monkeypatch):
    def three_times_as_many(generator, order, stream):
        order = order._replace(quota=replace(order.quota, count=3 * order.quota.count))
        return find(generator, order, stream)

    monkeypatch.setattr("pipeline.stages.climb.stage.find", three_times_as_many)
    built(tmp_path, ONLY_SETS + "tetravex.tiers.easy = { count = 4, sizes = { 3x3 = 1 } }")
    climbed = manifest(tmp_path / "out")["stages"]["tetravex"]["climb"]
    assert (climbed["taken"], climbed["kept"], climbed["dropped"]) == (12, 4, {"not needed": 8})


def test_two_branches_that_drop_different_lots_of_one_par_get_different_ones(tmp_path):
    lots, _ = built(tmp_path, ONLY_LOTS + "lots.tiers.t = { count = 2, min_par = 9, max_par = 9 }")
    for at, lot in enumerate(lots):
        assert edit(tmp_path / "out", "--drop", lot["id"], out=tmp_path / str(at)).exit_code == 0
    assert len({*ids(tmp_path / "0"), *ids(tmp_path / "1")}) == 4


def test_a_fix_to_the_first_season_makes_no_level_of_the_second(tmp_path):
    text = "lots.tiers.t = { count = 8, min_par = 9, max_par = 9 }\n"
    built(tmp_path, text + "tetravex.tiers.easy = { count = 30, sizes = { 3x3 = 1 } }")
    first, second = tmp_path / "out", tmp_path / "second"
    assert build_into(second, "--config", tmp_path / "c.toml", "--exclude", first).exit_code == 0
    assert edit(first, "--drop", "t:1", "--drop", "easy:1").exit_code == 0
    assert run("audit", first, second).exit_code == 0
