"""`export` and `preview` on other people's levels, and the orders that filters give."""

import json
import re

import pytest
from auditing import judged, passes
from editing import OWN_LOTS, edit, ids
from helpers import CATALOGUE, DATA, LEVELS, PAR_2, PAR_15, ROOT, UNSOLVABLE, needs_data, run, write

import pipeline

LAYOUTS = ROOT / "tests" / "layouts"
FAULTY = f"board,par\n{PAR_15},15\n{PAR_2},3\n{UNSOLVABLE},4\nAAB,1\n{PAR_15},15\n"


def exported(*arguments):
    result = run("export", *arguments, "--workers", 1)
    assert (result.exit_code, passes(text=result.stdout)) == (0, True), result.stderr
    return json.loads(result.stdout)


def places(levels):
    return [(each["tier"], each["number"], each["par"]) for each in levels["lots"]]


def test_each_file_is_a_tier_in_its_own_order(tmp_path):
    (tmp_path / "more").mkdir()
    write(tmp_path / "easy.txt", f"{PAR_15}\n{PAR_2}")
    write(tmp_path / "more" / "easy.txt", OWN_LOTS[7])
    assert places(exported(tmp_path)) == [("easy", 1, 15), ("easy", 2, 2), ("easy-2", 1, 7)]
    assert places(exported(tmp_path / "easy.txt", "--sort")) == [("easy", 1, 2), ("easy", 2, 15)]
    assert passes(text=pipeline.export(tmp_path, format="csv"))


def test_a_faulty_file_is_refused_with_all_its_faults(tmp_path):
    path, out = write(tmp_path / "game.csv", FAULTY), tmp_path / "out.json"
    for command in ("export", "preview"):
        result = run(command, path, "-o", out)
        found = re.findall(r"game.csv:(\d): (\w+)", result.stderr)
        assert (result.exit_code, out.exists()) == (2, False)
        assert dict(found) == {
            "3": "wrong_par",
            "4": "unsolvable",
            "5": "invalid",
            "6": "duplicate",
        }


def test_force_corrects_pars_and_names_what_it_leaves_out(tmp_path):
    path = write(tmp_path / "game.csv", FAULTY + "AA" + "o" * 79 + ",1")
    assert places(exported(path, "--force")) == [("game", 1, 15), ("game", 2, 2)]
    said = run("export", path, "--force").stderr
    assert re.findall(r"csv:(\d): .*; left out", said) == ["4", "5", "6", "7"]


def test_the_options_of_audit_apply():
    path, columns = LAYOUTS / "five-numbers.txt", "label,row,col,length,flat"
    levels = exported(path, "--columns", columns, "--input-format", "vehicles")
    assert places(levels) == [("five-numbers", 1, 5)]
    assert json.loads(pipeline.export(path, columns=columns)) == levels
    with pytest.raises(pipeline.InputError, match="give 0 or 1"):
        pipeline.export(path, origin=2)


def test_an_outside_set_has_the_same_effort_everywhere():
    path = LAYOUTS / "size-then-tiles.txt"
    (record,), (verdict,) = exported(path)["tetravex"], judged(path)
    figures = json.loads(run("stats", path, "--json").stdout)["tetravex"]["tiers"][0]
    assert record["effort"] == verdict["effort"] == figures["effort"]["median"] > 0


def test_the_output_never_replaces_the_level_file(tmp_path):
    path = write(tmp_path / "game.txt", PAR_2)
    assert (run("export", path, "-o", path).exit_code, path.read_text()) == (2, PAR_2)


def test_ids_come_in_the_order_given_and_keep_their_places(tmp_path):
    named = ["lots:easy:5", "lots:hard:1", "lots:easy:2"]
    options = [word for name in named for word in ("--id", name)]
    levels = exported(CATALOGUE, *options)
    assert [f"lots:{x['tier']}:{x['number']}" for x in levels["lots"]] == named
    assert json.loads(pipeline.export(levels)) == levels
    shown = run("show", "--catalogue", CATALOGUE, "--id", "tetravex:hard:2", *options).stdout
    assert re.findall(r"^(\w+ \d) ·", shown, re.M) == ["hard 2", "easy 5", "hard 1", "easy 2"]
    run("export", CATALOGUE, *options, "--split", "-o", tmp_path)
    assert [x["number"] for x in exported(tmp_path / "lots-easy.json")["lots"]] == [5, 2]


def test_sort_orders_each_tier_by_par_or_effort():
    backwards = {kind: LEVELS[kind][::-1] for kind in ("lots", "tetravex")}
    levels = json.loads(pipeline.export(LEVELS | backwards | {"reordered": True}, sort=True))
    for kind, key in (("lots", "par"), ("tetravex", "effort")):
        tiers = [tier["name"] for tier in LEVELS["tiers"][kind]]
        order = [(tiers.index(each["tier"]), each[key]) for each in levels[kind]]
        assert (order, len(order)) == (sorted(order), 160)


def test_a_reordered_export_can_be_extended_and_arranged(here):
    before = ids(here / "pack")
    options = [word for name in before[::-1] for word in ("--id", name)]
    run("export", "pack", *options, "-o", "back.json")
    config = ["--config", ROOT / "tests" / "stored" / "v1" / "config.toml"]
    assert edit(here / "new", *config, extend=here / "back.json").exit_code == 0
    assert ids(here / "new") == before


def test_show_filters_other_peoples_levels(tmp_path):
    path = write(tmp_path / "game.txt", f"{PAR_15}\n{PAR_2}")
    assert re.findall(r"par (\d+)", run("show", path, "--sort").stdout) == ["2", "15"]


@needs_data
@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        *("database-1000.txt", "benchmark.txt", "jams.txt"),
        *("Rushhour6x6_1.csv", "Rushhour6x6_2.csv"),
    ],
)
def test_a_public_file_keeps_its_pars(name):
    before = judged(DATA / "lots" / name, solver="sweep")
    after = judged(text=pipeline.export(DATA / "lots" / name), solver="sweep")
    assert [(x["status"], x["par"]) for x in after] == [("ok", x["par"]) for x in before]
