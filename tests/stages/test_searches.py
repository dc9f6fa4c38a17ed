"""Each quota has its own budget, and each tier its own settings."""

from collections import Counter
from itertools import combinations

from helpers import ONLY_LOTS, ONLY_SETS, build, built, levels, manifest, roster_distance, write
from twins import twin_pairs

from pipeline.config import load_config
from pipeline.stages.climb import stage
from pipeline.stages.climb.cutting import cut
from pipeline.stages.climb.wants import wants_of
from pipeline.stages.job import GivenLevels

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
    assert "set lots.tiers.first.min_distance = 1" in refused.stderr
    lots, _ = built(tmp_path, text.replace("= 3 }", '= 3, min_distance = 1, twins = "allow" }'))
    first, easy = lots[:4], lots[4:]
    assert 0 < min(roster_distance(a, b) for a, b in combinations(first, 2)) < 3
    assert min(roster_distance(a, b) for a, b in combinations(easy, 2)) >= 3
    assert twin_pairs(easy) == []


def test_bulk_work_is_cut_by_its_size_into_searches_that_share_every_quota():
    tiers = {"all": {"count": 16_000, "min_par": 4, "max_par": 19}}
    lots = {"minimal": False, "min_distance": 1, "twins": "allow", "tiers": tiers}
    generator = load_config({"lots": lots}).generators["lots"]
    wants = wants_of(generator.tiers[0], GivenLevels(), seed=1)
    parts = cut(generator, wants, Counter())
    assert (len(parts), {len(counts) for _, counts in parts}) == (41, {16})
    assert 16_000 <= sum(counts.total() for _, counts in parts) <= 17_000


def test_a_stored_config_with_lookahead_opens_and_the_key_means_nothing(tmp_path):
    built(tmp_path, "lookahead = 3\n" + ONLY_LOTS + "lots.tiers.easy.count = 1")
    assert "lookahead" not in manifest(tmp_path / "out")["config"]


def test_searches_that_are_told_of_no_taken_level_still_fill_a_tier(tmp_path, monkeypatch):
    monkeypatch.setattr(stage, "MOST_TAKEN_TOLD", -1)
    text = ONLY_LOTS + "[lots]\nminimal = false\nmin_distance = 1\ntwins = 'allow'\ntwin_gap = 0\n"
    lots, _ = built(tmp_path, text + "tiers.all = { count = 1300, min_par = 4, max_par = 6 }")
    assert len({lot["id"] for lot in lots}) == 1300
