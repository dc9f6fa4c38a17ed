"""`levelsmith edit` does exactly what it says, or refuses and gives the way out."""

import json
import shutil

import pytest
from auditing import passes
from editing import OWN_LOTS, build_into, edit
from helpers import CATALOGUE, ONLY_LOTS, PAR_15, contents, levels, manifest, run, write

import pipeline
from pipeline.core import opening

WORLDS = f"""{ONLY_LOTS}lots.search.placements = 60
lots.tiers.a = {{ count = 4, pattern = ["6-7", "8-9"] }}
lots.tiers.b = {{ count = 3, min_par = 6, max_par = 20, distinct_pars = 3 }}
"""
LEDGER = ".levelsmith-ledger.json"


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    assert build_into(folder / "pack", "--config", write(folder / "c.toml", WORLDS)).exit_code == 0
    return folder


@pytest.fixture
def pack(worlds, tmp_path):
    return shutil.copytree(worlds, tmp_path / "studio") / "pack"


def spelt(pack, before):
    """Each tier's levels by where they were, with * for an own level and + for a new one."""
    was, tiers = {x["id"]: f"{x['tier']}{x['number']}" for x in before}, {}
    for lot in levels(pack)["lots"]:
        tiers.setdefault(lot["tier"], []).append(was.get(lot["id"], "+*"[lot.get("included", 0)]))
        assert lot["number"] == len(tiers[lot["tier"]])
    return " | ".join(f"{tier}: {' '.join(names)}" for tier, names in tiers.items())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (f"--put a:2 {OWN_LOTS[7]}", "a: a1 * a3 a4 | b: b1 b2 b3"),
        (f"--put b:4 {OWN_LOTS[7]}", "a: a1 a2 a3 a4 | b: b1 b2 b3 *"),
        ("--remove a:2", "a: a1 a3 a4 | b: b1 b2 b3"),
        ("--move a:1 a:3", "a: a2 a3 a1 a4 | b: b1 b2 b3"),
        ("--move a:4 b:1", "a: a1 a2 a3 | b: a4 b1 b2 b3"),
        ("--move a:1 a:3 --move a:3 a:1", "a: a3 a2 a1 a4 | b: b1 b2 b3"),
        ("--remove a:1 --move a:4 a:3 --drop a:2", "a: + a4 a3 | b: b1 b2 b3"),
        (f"--remove a:1 --put a:3 {OWN_LOTS[7]}", "a: a2 * a4 | b: b1 b2 b3"),
        ("--rename a first --drop a:1 --move a:2 a:4", "first: + a3 a4 a2 | b: b1 b2 b3"),
        ("--rename a b --rename b a", "b: a1 a2 a3 a4 | a: b1 b2 b3"),
    ],
)
def test_an_edit_does_what_it_says_and_the_next_changes_nothing(pack, options, expected):
    before = levels(pack)["lots"]
    result = edit(pack, *options.split())
    assert (result.exit_code, " kept; dropped" in result.stderr) == (0, False), result.stderr
    assert (spelt(pack, before), passes(pack)) == (expected, True)
    assert "no level was added, dropped or moved" in edit(pack).stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (f"--drop a:1 --include {PAR_15}", "outside the band of lots.tiers.a"),
        (f"--put a:1 {PAR_15}", "outside the band of lots.tiers.a"),
        (f"--put a:6 {OWN_LOTS[7]}", "give a number from 1 to 5"),
        (f"--put c:1 {OWN_LOTS[7]}", "no tier 'c'"),
        (f"--put first {OWN_LOTS[7]}", "is no place"),
        (f"--put a:1 {OWN_LOTS[7]} --put a:1 {OWN_LOTS[6]}", "two levels are put"),
        (f"--put a:1 {CATALOGUE}", "this has 320 levels"),
        ("--move a:1 a:0", "give a number from 1 to 5"),
        ("--move a:1 a:3 --move a:2 a:3", "two levels are moved"),
        ("--move a:1 a:3 --drop a:1", "two options name"),
        ("--remove a:9", "run from 1 to 4"),
        ("--rename a b", "choose another name"),
        ("--rename c d", "no tier 'c'"),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused_and_changes_nothing(pack, options, words):
    before, result = contents(pack), edit(pack, *options.split())
    assert (result.exit_code, words in result.stderr, contents(pack)) == (2, True, before), (
        result.stderr
    )


def test_the_api_has_the_same_edits(pack):
    before = levels(pack)["lots"]
    changes = {"put": {"a:1": OWN_LOTS[7]}, "remove": "a:2", "move": {"b:3": "b:1"}}
    made = pipeline.edit(pack, rename={"b": "last"}, work=pack.parent / "work", **changes)
    assert (made, spelt(pack, before)) == (manifest(pack), "a: * a3 a4 | last: b3 b1 b2")
    with pytest.raises(pipeline.InputError, match="give a dict"):
        pipeline.edit(pack, move=["a:1", "a:2"])


def test_a_tier_renamed_in_the_config_and_in_the_list_keeps_its_count(pack):
    before = levels(pack)["lots"]
    config = write(pack.parent / "c.toml", WORLDS.replace("tiers.b", "tiers.c"))
    rows = "".join(f"{lot['id']},c\n" for lot in before[4:])
    plan = write(pack.parent / "plan.csv", "id,tier\n" + rows)
    assert edit(pack, "--config", config, "--arrange", plan).exit_code == 0
    assert spelt(pack, before) == "a: a1 a2 a3 a4 | c: b1 b2 b3"


def test_a_quota_that_no_longer_fits_its_tier_is_lowered_in_the_open(pack):
    assert "lots.tiers.b.distinct_pars is lowered to 2" in edit(pack, "--remove", "b:1").stderr
    assert manifest(pack)["config"]["lots"]["tiers"]["b"]["distinct_pars"] == 2


def test_a_changed_pattern_names_the_levels_that_no_longer_fit(pack):
    config = write(pack.parent / "c.toml", WORLDS.replace('"8-9"', '"8-9", "8-9", "6-7"'))
    assert "does not fit the levels at a:3, a:4;" in edit(pack, "--config", config).stderr
    assert "does not fit" not in edit(pack, "--drop", "b:1").stderr


def test_a_pure_reorder_of_the_shipped_catalogue_starts_no_search(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.stages.climb.stage.find", lambda *_: pytest.fail("a search"))
    pack = shutil.copytree(CATALOGUE, tmp_path / "pack")
    assert "2 levels moved" in edit(pack, "--move", "lots:hard:1", "hard:2").stderr
    stages = manifest(pack)["stages"].values()
    assert {(x["place"]["taken"], x["climb"]["steps"]) for x in stages} == {(0, 0)}


def test_a_pack_cannot_exclude_the_folder_that_it_replaces(pack):
    for source in (pack, pack / "levels.json"):
        result = build_into(pack, "--config", pack.parent / "c.toml", "--exclude", source)
        assert (result.exit_code, "exclude a copy" in result.stderr) == (2, True)


def copy_visible(source, target):
    target.mkdir(exist_ok=True)
    for path in source.glob("[!.]*"):
        shutil.copy(path, target)
    return target


@pytest.mark.parametrize("ledger", ["missing", "older", "newer", "damaged"])
def test_a_copy_with_the_wrong_ledger_is_refused_by_that_name_until_forced(pack, ledger):
    copy, config = pack.with_name("copy"), ("--config", pack.parent / "c.toml")
    older = shutil.copytree(pack, pack.with_name("older"))
    assert edit(pack, "--drop", "a:1").exit_code == 0
    if ledger != "missing":
        shutil.copytree(older if ledger == "older" else pack, copy)
    copy_visible(older if ledger == "newer" else pack, copy)
    if ledger == "damaged":
        write(copy / LEDGER, "{")
    before = contents(copy)
    for result in (build_into(copy, *config), edit(copy), edit(copy, extend=copy / "levels.json")):
        assert (result.exit_code, LEDGER in result.stderr, contents(copy)) == (2, True, before)
    assert edit(copy, "--force").exit_code == edit(copy).exit_code == 0
    assert levels(copy).get("dropped") == json.loads(before["levels.json"]).get("dropped")


def test_a_reordered_pack_without_its_ledger_is_still_not_built_over(pack):
    assert edit(pack, "--move", "a:1", "a:2").exit_code == 0
    copy = copy_visible(pack, pack.with_name("copy"))
    assert build_into(copy, "--config", pack.parent / "c.toml").exit_code == 2


def test_an_edit_that_is_run_again_cannot_undo_a_later_exclusion(pack):
    out, first = pack.with_name("next"), ("--drop", "a:1")
    assert edit(pack, *first, out=out).exit_code == 0
    assert edit(out, "--exclude", write(pack.parent / "deck.txt", PAR_15)).exit_code == 0
    assert "its ban on 1 excluded source" in edit(pack, *first, out=out).stderr


def test_another_edit_of_the_same_source_is_stopped_by_the_finished_pack(pack):
    out = pack.with_name("next")
    assert edit(pack, "--drop", "a:1", out=out).exit_code == 0
    assert "1 generated level" in edit(pack, "--drop", "a:1", "--seed", 2, out=out).stderr


@pytest.mark.parametrize("source", ["pack", "pack/levels.json", "export.json"])
def test_excluding_a_pack_excludes_its_rejects(pack, source):
    reject = levels(pack)["lots"][0]["board"]
    assert edit(pack, "--drop", "a:1").exit_code == 0
    write(pack.parent / "export.json", pipeline.export(pack))
    options = "--config", pack.parent / "c.toml", "--exclude", pack.parent / source
    assert "is excluded" in build_into(pack.with_name("two"), *options, "--include", reject).stderr


def test_a_second_season_can_be_edited_after_the_first_has_dropped_a_level(pack):
    second = pack.with_name("two")
    assert build_into(second, "--config", pack.parent / "c.toml", "--exclude", pack).exit_code == 0
    assert edit(pack, "--drop", "a:1").exit_code == edit(second, "--drop", "a:1").exit_code == 0


def test_a_pack_of_another_generator_is_built_over_only_by_force(pack):
    write(pack / "manifest.json", json.dumps(manifest(pack) | {"generator": "1.3.0"}))
    config = "--config", pack.parent / "c.toml", "--seed", 3
    assert "7 generated levels" in build_into(pack, *config).stderr
    assert build_into(pack, *config, "--force").exit_code == 0


def test_show_removes_the_picture_of_a_dropped_level_and_no_other(pack):
    thumbs, gone = pack.parent / "thumbs", levels(pack)["lots"][0]["id"]
    assert run("show", "--catalogue", pack, "--each", thumbs).stderr == ""
    write(thumbs / f"{gone}.png", "an earlier picture")
    others = [write(thumbs / name, "") for name in (f"{gone}.txt", "lot-000000000000.svg")]
    edit(pack, "--drop", "a:1")
    said = run("show", "--catalogue", pack, "--each", thumbs).stderr
    live = {thumbs / f"{lot['id']}.svg" for lot in levels(pack)["lots"]}
    assert set(thumbs.iterdir()) == {*live, *others}
    assert f"removed {thumbs / gone}.svg" in said
    assert "also holds lot-000000000000.svg" in said


def test_an_edit_keeps_its_files_permissions(pack):
    modes = dict(zip(sorted(pack.iterdir()), (0o600, 0o640, 0o664) * 2, strict=True))
    for path, mode in modes.items():
        path.chmod(mode)
    assert edit(pack, "--remove", "a:1").exit_code == 0
    assert {path: path.stat().st_mode & 0o777 for path in modes} == modes


@pytest.mark.parametrize("form", ["json", "jsonl", "csv", "flat"])
def test_no_limit_on_length_keeps_our_own_files_from_an_audit(pack, monkeypatch, form):
    export = write(pack.parent / "export", pipeline.export(pack, format=form))
    theirs = write(pack.parent / "theirs", pipeline.export(pack, format="lines"))
    monkeypatch.setattr(opening, "MAX_BYTES", 100)
    assert (passes(pack), passes(export), passes(theirs)) == (True, True, False)
