"""Tiers in the shape that a designer asks for, and searches that cannot fill them."""

import pytest
from helpers import ONLY_LOTS, build, built, levels, manifest, run, write

SMALL_BOARD = "lots.width = 5\nlots.height = 5\n"
QUICK = "lots.search.max_steps = 200_000\n"


def test_vehicles_tags_and_overlapping_bands(tmp_path):
    text = """
    [lots.tiers]
    few = { count = 4, min_par = 6, max_par = 9, max_vehicles = 6, without_tags = ["red_reverses"] }
    many = { count = 4, min_par = 8, max_par = 11, min_vehicles = 11 }
    cars = { count = 3, min_par = 8, max_par = 10, tags = ["cars_only", "red_makes_room"] }
    """
    lots, _ = built(tmp_path, ONLY_LOTS + text)
    few, many, cars = ([x for x in lots if x["tier"] == name] for name in ("few", "many", "cars"))
    assert [[lot["par"] for lot in tier] for tier in (few, many, cars)] == [
        [6, 7, 8, 9],
        [8, 9, 10, 11],
        [8, 9, 10],
    ]
    assert all(len(x["vehicles"]) <= 6 and "red_reverses" not in x["tags"] for x in few)
    assert all(len(lot["vehicles"]) >= 11 for lot in many)
    assert {each["length"] for lot in cars for each in lot["vehicles"]} == {2}
    assert all(sum(move[0] == "A" for move in lot["solution"]) > 1 for lot in cars)
    assert run("audit", tmp_path / "out").exit_code == 0


def test_rising_and_shuffled_hold_the_same_lots(tmp_path):
    text = ONLY_LOTS + "[lots.tiers.medium]\ncount = 20\nmax_par = 18\n"
    rising, _ = built(tmp_path, text)
    shuffled, _ = built(tmp_path, text + 'order = "shuffled"')
    rank = [(lot["par"], len(lot["vehicles"])) for lot in rising]
    assert rank == sorted(rank)
    assert [lot["par"] for lot in shuffled] != [lot["par"] for lot in rising]
    assert {lot["id"] for lot in shuffled} == {lot["id"] for lot in rising}
    assert [lot["number"] for lot in shuffled] == [*range(1, 21)]


def test_four_by_four(tmp_path):
    text = "lots = { width = 4, height = 4, tiers.tiny = { count = 2, min_par = 3, max_par = 4 } }"
    lots, _ = built(tmp_path, ONLY_LOTS + text)
    assert [(len(lot["board"]), lot["par"]) for lot in lots] == [(16, 3), (16, 4)]


def test_the_hardest_tier_finds_the_top_without_being_told(tmp_path):
    text = "lots.min_vehicles = 4\nlots.tiers.top = { count = 3, hardest = true }"
    lots, _ = built(tmp_path, ONLY_LOTS + SMALL_BOARD + QUICK + text)
    assert (len(lots), lots[-1]["par"], lots[0]["par"] >= 14) == (3, 20, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            SMALL_BOARD + "lots.tiers.medium = { count = 6, max_par = 20 }",
            ["par 17 and par 19 do not exist"],
        ),
        ("lots.min_vehicles = 17", ["over 16 vehicles", "set min_vehicles = 1"]),
        (
            "[lots]\nwalls = 1\nmin_vehicles = 1\ntiers.t = {count = 1, min_par = 1, max_par = 1}",
            ["a wall would be idle"],
        ),
        (
            "lots.tiers.t = { count = 30, min_par = 3, max_par = 5, max_vehicles = 7 }\n" + QUICK,
            ["of the 10 lots of par 3", "in [lots.tiers.t], set min_distance = 1"],
        ),
    ],
)
def test_a_hopeless_search_names_what_binds_before_its_budget_is_spent(tmp_path, text, words):
    result = build(tmp_path, config=write(tmp_path / "c.toml", ONLY_LOTS + text))
    assert result.exit_code == 1
    assert [each for each in words if each not in result.stderr] == []
    assert "has spent" not in result.stderr


@pytest.mark.parametrize(
    ("tier", "keys"),
    [
        ("count = 1000, min_par = 30", ["set min_distance = 1", "lower lots.tiers.t.count"]),
        ("count = 1, min_par = 4, max_par = 4, min_vehicles = 12", ["set minimal = false"]),
    ],
)
def test_a_spent_budget_names_the_keys_to_lower(tmp_path, tier, keys):
    text = f"{ONLY_LOTS}lots.search.max_steps = 60_000\nlots.tiers.t = {{ {tier} }}"
    said = build(tmp_path, config=write(tmp_path / "c.toml", text)).stderr
    assert [key for key in keys if key not in said] == []


def test_a_spent_budget_gives_the_best_found_and_the_shape_that_binds(tmp_path):
    text = "lots.search.max_steps = 20_000\nlots.tiers.t = {count=1, min_par=40, max_vehicles=8}"
    said = build(tmp_path, config=write(tmp_path / "c.toml", ONLY_LOTS + text)).stderr
    assert "the best that it found is par " in said
    assert "raise lots.tiers.t.max_vehicles" in said


@pytest.mark.slow
def test_partial_publishes_what_was_found_and_reuses_the_failed_run(tmp_path):
    text = (
        "lots.min_vehicles = 4\nlots.tiers = { easy.count = 5, top = { count = 4, min_par = 18 } }"
    )
    config = write(tmp_path / "c.toml", ONLY_LOTS + SMALL_BOARD + QUICK + text)
    assert build(tmp_path, config=config).exit_code == 1
    result = build(tmp_path, "--partial", config=config)
    assert result.exit_code == 0
    assert "published with short tiers: lots.tiers.top\n" in result.stderr
    assert "(resumed after" in result.stderr
    pars = [lot["par"] for lot in levels(tmp_path / "out")["lots"]]
    assert (pars[:5], 0 < len(pars[5:]) < 4, min(pars[5:]) >= 18) == ([6, 7, 8, 9, 10], True, True)
    assert manifest(tmp_path / "out")["short"]["lots"] == ["top"]
    assert run("audit", tmp_path / "out").exit_code == 0
    assert build(tmp_path, config=config).exit_code == 1
