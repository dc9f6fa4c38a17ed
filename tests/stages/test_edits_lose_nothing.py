"""An edit keeps out what the pack kept out, and loses only what it was asked to drop."""

import json
import shutil

import pytest
from editing import EASY, OWN_LOTS, build_into, dropping, edit, ids
from helpers import ONLY_LOTS, PAR_51, ROOT, SMALL, build, contents, levels, manifest, run, write

import pipeline


@pytest.fixture(scope="module")
def built_seasons(tmp_path_factory):
    root = tmp_path_factory.mktemp("seasons")
    config = write(root / "easy.toml", EASY)
    assert build(root / "one", config=config).exit_code == 0
    assert build(root / "two", "--exclude", root / "one" / "out", config=config).exit_code == 0
    return root


@pytest.fixture
def seasons(built_seasons, tmp_path):
    """A pack, and a second that keeps it out, moved together to a new place."""
    root = shutil.copytree(built_seasons, tmp_path / "studio")
    return root / "one" / "out", root / "two" / "out"


@pytest.fixture
def pack(seasons):
    return seasons[0]


def test_every_edit_keeps_out_what_the_pack_kept_out(seasons):
    first, second = seasons
    copy = second.parent / "deeper" / "copy"
    assert edit(second, *dropping(ids(second)[:3]), out=copy).exit_code == 0
    assert edit(copy, *dropping(ids(copy)[:3])).exit_code == 0
    assert run("audit", "--workers", 1, first, copy).exit_code == 0
    assert levels(first)["lots"][0]["board"] not in (copy / "manifest.json").read_text()


def test_a_source_that_is_gone_stops_the_edit_until_it_is_named_again(seasons):
    first, second = seasons
    moved, before = first.rename(first.with_name("moved")), contents(second)
    refused = edit(second, "--drop", ids(second)[0])
    assert (refused.exit_code, f"{first}, which is gone" in refused.stderr) == (2, True)
    assert contents(second) == before
    other = write(first.parent / "other.txt", OWN_LOTS[7])
    assert edit(second, "--drop", ids(second)[0], "--exclude", other).exit_code == 2
    assert edit(second, "--drop", ids(second)[0], "--exclude", moved).exit_code == 0
    assert edit(second, "--drop", ids(second)[0]).exit_code == 0


def test_a_source_may_grow_but_not_shrink(pack):
    deck = write(pack.parent / "deck.txt", OWN_LOTS[7] + "\n")
    assert edit(pack, "--exclude", deck).exit_code == 0
    write(deck, f"{OWN_LOTS[6]}\n{OWN_LOTS[7]}\n")
    assert edit(pack).exit_code == 0
    write(deck, OWN_LOTS[7])
    assert (edit(pack).exit_code, edit(pack, "--force").exit_code, edit(pack).exit_code) == (
        2,
        0,
        0,
    )


def test_standard_input_must_be_given_again(pack):
    assert edit(pack, "--exclude", "-", input=OWN_LOTS[7]).exit_code == 0
    assert "cannot be read from here" in edit(pack, "--drop", "easy:1").stderr
    assert edit(pack, "--drop", "easy:1", "--exclude", "-", input=OWN_LOTS[7]).exit_code == 0


@pytest.mark.parametrize("form", ["json", "flat", "jsonl", "csv", "parquet"])
def test_an_export_knows_that_its_pack_keeps_levels_out(seasons, form):
    first, second = seasons
    export = shutil.copy(second / "lots.parquet", first.parent / "export")
    if form != "parquet":
        write(export, pipeline.export(second, format=form))
    options = "--config", first.parents[1] / "easy.toml", "--extend", export
    assert "keeps out levels" in build_into(first.parent / "new", *options).stderr
    assert build_into(first.parent / "new", *options, "--exclude", first).exit_code == 0


def test_an_excluded_level_that_the_pack_holds_is_named(pack):
    deck = write(pack.parent / "deck.txt", levels(pack)["lots"][2]["board"])
    refused = edit(pack, "--exclude", deck)
    assert (refused.exit_code, f"(easy:3, {ids(pack)[2]}) is excluded" in refused.stderr) == (
        2,
        True,
    )
    assert edit(pack, "--exclude", deck, "--drop", "easy:3").exit_code == 0
    assert len(ids(pack)) == 5


def test_an_older_pack_that_cannot_name_its_sources_needs_force(seasons):
    first, second = seasons
    (second / ".levelsmith-ledger.json").unlink()
    assert edit(second, "--drop", "easy:1").exit_code == 2
    older = {key: value for key, value in manifest(second).items() if key != "kept_out"}
    write(second / "manifest.json", json.dumps(older))
    assert edit(second, "--drop", "easy:1").exit_code == 2
    assert edit(second, "--drop", "easy:1", "--exclude", first, "--force").exit_code == 0
    assert edit(second, "--drop", "easy:1").exit_code == 0


@pytest.mark.parametrize("sample", sorted(ROOT.glob("tests/stored/*/catalogue")), ids=str)
def test_every_stored_pack_can_be_edited(sample, tmp_path):
    pack = shutil.copytree(sample.parent, tmp_path / "sample") / "catalogue"
    before = ids(pack)
    assert edit(pack, "--drop", before[0]).exit_code == 0
    assert (ids(pack)[1:], ids(pack)[0] in before) == (before[1:], False)
    assert run("audit", pack, "--workers", 1).exit_code == 0


def test_a_plain_build_stops_before_it_searches_and_says_what_would_go(pack):
    config = "--config", pack.parents[1] / "easy.toml"
    assert build_into(pack, *config, "--seed", 3).exit_code == 0
    dropped = ids(pack)[1]
    assert edit(pack, "--drop", "easy:2", "--include", OWN_LOTS[7]).exit_code == 0
    before, refused = contents(pack), build_into(pack, *config)
    assert (refused.exit_code, "place lots" in refused.stderr, contents(pack)) == (2, False, before)
    for words in ("1 included level", "4 generated levels", f"1 dropped level: {dropped}"):
        assert words in refused.stderr
    assert build_into(pack, *config, "--force").exit_code == 0
    assert build_into(pack, *config, "--seed", 3).exit_code == 0


def test_the_same_build_or_edit_may_be_run_again(seasons):
    first, second = seasons
    config = "--config", first.parents[1] / "easy.toml"
    assert build_into(second, *config).exit_code == 2
    assert build_into(second, *config, "--exclude", first, "--seed", 4).exit_code == 0
    for _ in range(2):
        assert edit(first, "--drop", "easy:1", out=first.with_name("next")).exit_code == 0


def test_a_stale_copy_cannot_undo_an_order_and_a_later_copy_can_change_it(pack):
    stale = shutil.copytree(pack, pack.with_name("stale"))
    plan = write(
        pack.parent / "plan.csv", "id,tier\n" + "".join(f"{x},easy\n" for x in ids(pack)[::-1])
    )
    assert "4 levels moved" in edit(pack, "--arrange", plan).stderr
    assert "4 new places" in edit(pack, extend=stale).stderr
    write(plan, "id,tier\n" + "".join(f"{x},easy\n" for x in sorted(ids(pack))))
    assert edit(pack, "--arrange", plan, out=pack.with_name("later")).exit_code == 0
    assert edit(pack, extend=pack.with_name("later")).exit_code == 0


def test_every_edit_says_what_it_changed(pack):
    old = ids(pack)[1]
    said = edit(pack, "--drop", "easy:2").stderr
    assert f"1 level dropped: easy:2 {old}\n1 level added: easy:2 {ids(pack)[1]}\n" in said


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("easy:1 too easy\neasy:3\n", [1, 3]),
        ("{0} # much like {1}\n", [1]),
        ("why,ID\nmuch like {1},{0}\n", [1]),
        ("{0} is much like {1}\n", None),
        ("To drop\n{0}\n", None),
    ],
)
def test_a_line_of_a_drop_list_names_one_level_or_is_refused(pack, text, numbers):
    before = ids(pack)
    result = edit(pack, "--drop", write(pack.parent / "list.txt", text.format(*before)))
    assert result.exit_code == (0 if numbers else 2)
    assert [at for at, x in enumerate(before, 1) if x not in ids(pack)] == (numbers or [])


def test_a_puzzle_with_no_tiers_goes_when_its_levels_are_dropped(small, tmp_path):
    pack = shutil.copytree(small, tmp_path / "pack")
    sets = write(tmp_path / "sets.csv", pipeline.export(pack, kind="tetravex", format="csv"))
    config = write(tmp_path / "c.toml", ONLY_LOTS + SMALL.read_text().split("[tetravex")[0])
    assert edit(pack, "--config", config, "--drop", sets).exit_code == 0
    assert manifest(pack)["counts"] == {"lots": 11, "tetravex": 0}
    assert run("audit", pack, "--workers", 1).exit_code == 0


def test_a_pack_passes_its_audit_after_its_only_odd_level_is_dropped(tmp_path):
    text = 'lots.tiers = {}\ntetravex.tiers.t = { count = 1, pattern = ["2x2 easy"] }\n'
    own = {"tiles": levels(ROOT / "tests/stored/v1/catalogue")["tetravex"][0]["tiles"]}
    own = write(tmp_path / "own.json", json.dumps(own | {"width": 3, "height": 2}))
    pack = tmp_path / "pack"
    assert (
        build_into(pack, "--config", write(tmp_path / "c.toml", text), "--include", own).exit_code
        == 0
    )
    (odd,) = (x["id"] for x in levels(pack)["tetravex"] if x["included"])
    assert edit(pack, "--drop", odd).exit_code == 0
    assert run("audit", pack, "--workers", 1).exit_code == 0


def test_tiers_keep_the_configs_order_and_included_levels_their_files(tmp_path):
    tiers = (
        "lots.tiers.w1 = { count = 1, min_par = 12 }\nlots.tiers.w2 = { count = 3, min_par = 6 }\n"
    )
    own = write(tmp_path / "own.txt", "\n".join(OWN_LOTS[par] for par in (9, 6, 7)))
    config = write(tmp_path / "c.toml", ONLY_LOTS + tiers)
    assert build_into(tmp_path / "pack", "--config", config, "--include", own).exit_code == 0
    lots = levels(tmp_path / "pack")["lots"]
    assert ([x["tier"] for x in lots], [x["par"] for x in lots[1:]]) == (
        ["w1", *["w2"] * 3],
        [9, 6, 7],
    )


def test_a_card_of_the_boxed_game_needs_its_key(tmp_path):
    config = write(tmp_path / "c.toml", ONLY_LOTS + "lots.tiers.t = { count = 1, min_par = 51 }\n")
    for options in ([], ["--include", PAR_51]):
        result = build_into(tmp_path / "pack", "--config", config, *options)
        assert (result.exit_code > 0, "lots.allow_cards = true" in result.stderr) == (True, True)
    write(config, config.read_text() + "lots.allow_cards = true\n")
    assert build_into(tmp_path / "pack", "--config", config, "--include", PAR_51).exit_code == 0


def test_the_options_that_read_a_source_are_remembered(seasons):
    first, second = seasons
    deck = write(first.parent / "deck.txt", "0 2 2 h\n3 1 2 v\n")
    options = "--exclude", deck, "--columns", "col,row,length,direction", "--size", "6x6"
    assert edit(second, "--drop", ids(second)[0], *options).exit_code == 0
    assert edit(second, "--drop", ids(second)[1]).exit_code == 0
    assert manifest(second)["excluded"]["lots"] == 6


def test_a_part_of_a_pack_cannot_replace_the_whole(small, tmp_path):
    pack = shutil.copytree(small, tmp_path / "pack")
    assert run("export", pack, "--tier", "easy", "-o", tmp_path / "easy.json").exit_code == 0
    for part in (pack / "lots.parquet", tmp_path / "easy.json"):
        result = edit(pack, "--config", SMALL, "--seed", 3, extend=part)
        assert (result.exit_code, f"levelsmith edit {pack}" in result.stderr) == (2, True)
        assert contents(pack) == contents(small)


def test_a_missed_quota_leaves_its_places_empty(tmp_path):
    tier = "lots.tiers.t = { count = 4, min_par = 15, max_par = 18 }\n"
    text = f"{ONLY_LOTS}lots.width = 5\nlots.height = 5\nlots.search.max_steps = 50_000\n{tier}"
    assert build(tmp_path, "--partial", config=write(tmp_path / "c.toml", text)).exit_code == 0
    pars = [lot["par"] for lot in levels(tmp_path / "out")["lots"]]
    assert len(pars) == len(set(pars)) < 4  # No lot of par 17 exists on this board.
    assert manifest(tmp_path / "out")["short"]["lots"] == ["t"]
