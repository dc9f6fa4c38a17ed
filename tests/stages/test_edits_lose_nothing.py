"""An edit keeps out what the pack kept out, and loses only what it was asked to drop."""

import json
import shutil

import pytest
from helpers import ONLY_LOTS, SMALL, build, contents, levels, manifest, run, write

EASY = ONLY_LOTS + "lots.search.placements = 100\nlots.tiers.easy.count = 5\n"


def ids(folder):
    return [lot["id"] for lot in levels(folder)["lots"]]


def edit(pack, *arguments, out=None, extend=None):
    places = "--extend", extend or pack, "--out", out or pack, "--work", pack.parent / "work"
    return run("build", "--workers", 1, *places, *arguments)


def dropping(names):
    return [word for name in names for word in ("--drop", name)]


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
    assert (refused.exit_code, f"{first}: this is gone" in refused.stderr) == (2, True)
    assert contents(second) == before
    assert edit(second, "--drop", ids(second)[0], "--exclude", moved).exit_code == 0
    assert manifest(second)["exclude"] == [{"path": "../../one/moved"}]


def test_an_older_pack_says_on_every_edit_that_it_kept_something_out(seasons):
    _, second = seasons
    older = {key: value for key, value in manifest(second).items() if key != "exclude"}
    write(second / "manifest.json", json.dumps(older))
    for _ in range(2):
        result = edit(second, "--drop", ids(second)[0])
        assert (result.exit_code, "give --exclude again" in result.stderr) == (0, True)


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
        assert (result.exit_code, f"--extend {pack}" in result.stderr) == (2, True)
        assert contents(pack) == contents(small)


def test_a_missed_quota_leaves_its_places_empty(tmp_path):
    tier = "lots.tiers.t = { count = 4, min_par = 15, max_par = 18 }\n"
    text = f"{ONLY_LOTS}lots.width = 5\nlots.height = 5\nlots.search.max_steps = 50_000\n{tier}"
    assert build(tmp_path, "--partial", config=write(tmp_path / "c.toml", text)).exit_code == 0
    pars = [lot["par"] for lot in levels(tmp_path / "out")["lots"]]
    assert len(pars) == len(set(pars)) < 4  # No lot of par 17 exists on this board.
    assert manifest(tmp_path / "out")["short"]["lots"] == ["t"]
