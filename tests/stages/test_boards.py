"""Several boards in one pack, decoys, and tiers that no search could fill."""

import json
import shutil
from collections import Counter

import pytest
from auditing import judged, passes
from helpers import ONLY_LOTS, build, built, levels, manifest, run, write
from refereeing import highest_par_in_space, idle_parts

from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.sweep import solver

MIXED = f"""{ONLY_LOTS}
[lots]
search.placements = 60
tiers.small = {{ count = 2, min_par = 4, max_par = 5, width = 4, height = 5, exit_row = 2 }}
tiers.decoys = {{ count = 3, min_par = 2, max_par = 4, minimal = false, min_vehicles = 11 }}
tiers.rows = {{ count = 6, min_par = 8, max_par = 9, exit_row = [1, 4, 6] }}
tiers.walled = {{ count = 2, min_par = 10, max_par = 11, walls = 1 }}
[lots.tiers.large]
count = 2
min_par = 20
width = 8
height = 8
exit_row = 8
walls = 2
minimal = false
"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    built(folder, MIXED)
    return folder / "out"


def lots_in(pack, tier):
    return [lot for lot in levels(pack)["lots"] if lot["tier"] == tier]


def board_of(lot):
    return lot["width"], lot["height"], lot["vehicles"][0]["row"] + 1, lot["board"].count("x")


def is_minimal(lot):
    level = parse_board(lot["board"], lot["width"])
    return solver.without_idle(level, lot["par"], 10**6, 1) == level


def test_the_referee_finds_each_lot_at_its_farthest_and_minimal_unless_it_has_decoys(mixed):
    for lot in levels(mixed)["lots"]:
        assert highest_par_in_space(lot) == lot["par"]
        assert lot["tier"] in ("decoys", "large") or not idle_parts(lot)


def test_each_tier_has_its_own_board(mixed):
    assert Counter((lot["tier"], *board_of(lot)) for lot in levels(mixed)["lots"]) == {
        ("small", 4, 5, 2, 0): 2,
        ("decoys", 6, 6, 3, 0): 3,
        **{("rows", 6, 6, row, 0): 2 for row in (1, 4, 6)},
        ("walled", 6, 6, 3, 1): 2,
        ("large", 8, 8, 8, 2): 2,
    }
    assert passes(mixed)


def test_only_lots_with_decoys_keep_idle_vehicles_and_each_is_the_farthest(mixed):
    assert all(map(is_minimal, lots_in(mixed, "rows") + lots_in(mixed, "small")))
    for lot in lots_in(mixed, "decoys"):
        assert (len(lot["vehicles"]) >= 11, is_minimal(lot)) == (True, False)
        assert solver.farthest(parse_board(lot["board"]), 10**6).par == lot["par"]


def test_a_dropped_lot_is_replaced_on_its_own_board(mixed, tmp_path):
    gone = lots_in(mixed, "large")[0]
    places = "--out", tmp_path / "out", "--work", tmp_path / "work", "--workers", 1
    assert run("build", "--extend", mixed, "--drop", gone["id"], *places).exit_code == 0
    new = lots_in(tmp_path / "out", "large")[0]
    assert (new["id"] != gone["id"], board_of(new)) == (True, board_of(gone))


@pytest.mark.parametrize("form", ["json", "jsonl", "csv", "lines"])
def test_every_export_of_a_mixed_pack_passes(mixed, form):
    found = judged(text=run("export", mixed, "--format", form).stdout)
    expected = [("ok", lot["par"]) for lot in levels(mixed)["lots"]]
    assert [(each["status"], each.get("par")) for each in found] == expected


@pytest.mark.parametrize(
    "change",
    [
        lambda config: config["lots"].update(width=7),
        lambda config: config["lots"].update(walls=1),
        lambda config: config["lots"].update(exit_row=2),
        lambda config: config["lots"]["tiers"]["easy"].update(tags=["cars_only"]),
        lambda config: config["tetravex"].update(symbols=12),
    ],
)
def test_a_config_that_could_not_have_made_the_levels_fails_the_audit(small, tmp_path, change):
    pack, edited = shutil.copytree(small, tmp_path / "pack"), manifest(small)
    change(edited["config"])
    write(pack / "manifest.json", json.dumps(edited))
    assert "could not have made" in judged(pack)[-1]["message"]


def test_a_pack_that_was_extended_under_another_config_passes(mixed, tmp_path):
    built(tmp_path, MIXED.replace("walls = 1", "walls = 0"), "--extend", mixed)
    assert manifest(tmp_path / "out")["unlike_config"]["lots"] == 2
    assert passes(tmp_path / "out")


@pytest.mark.parametrize(
    ("tier", "cause", "fix"),
    [
        ("count = 870, min_par = 3, max_par = 3", "only 128 exist", "minimal = false"),
        ("count = 1, min_par = 12, max_vehicles = 5", "par over 11", "max_vehicles"),
        ("count = 10, min_par = 2, max_par = 6, max_vehicles = 7", "look-alikes", "distance = 1"),
        ("count = 2, min_par = 3, max_par = 3", "over 4 vehicles", "minimal = false"),
        ('count = 1, min_par = 9, tags = ["cars_only", "truck_goes_up"]', "exclude", "t.tags"),
        (
            'count = 1, min_par = 9, tags = ["red_reverses"], without_tags = ["red_makes_room"]',
            "every lot with red_reverses",
            "ask for less",
        ),
    ],
)
def test_a_hopeless_tier_is_refused_before_any_work(tmp_path, tier, cause, fix):
    config = write(tmp_path / "c.toml", f"{ONLY_LOTS}lots.tiers.t = {{ {tier} }}")
    result = build(tmp_path, config=config)
    assert (result.exit_code, cause in result.stderr, fix in result.stderr) == (1, True, True)
    assert not list((tmp_path / "work").glob("*.parquet"))
