"""The examples in the docs are run as they stand."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from auditing import judged
from helpers import CATALOGUE, CONFIGS, LEVELS, ROOT, levels, program, require, run, write

from pipeline.config import load_config

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
HARDEST = LEVELS["lots"][-1]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_javascript_example_reads_the_same_values_as_the_json():
    require((ROOT / "node_modules" / "hyparquet").exists(), "hyparquet (npm ci)")
    (example,) = blocks("catalogue.md", "js")
    script = example + "console.log(JSON.stringify({ lots, tetravex }));"
    command = [program("node"), "--input-type=module", "--eval", script]
    first, second = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert HARDEST["board"] in first
    assert json.loads(second) == {kind: LEVELS[kind] for kind in ("lots", "tetravex")}


def test_the_pandas_and_duckdb_examples():
    *examples, _ = blocks("catalogue.md", "python")
    assert len(examples) == 2
    for example in examples:
        assert HARDEST["id"] in subprocess.check_output(
            [sys.executable, "-c", example], cwd=ROOT, text=True
        )


def test_the_split_of_a_dataset_keeps_a_state_space_on_one_side(tmp_path, monkeypatch):
    shutil.copytree(CATALOGUE, tmp_path / "dataset")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("catalogue.md", "python")[-1], names)
    assert (len(names["train"]) + len(names["test"]), 5 < len(names["test"]) < 30) == (160, True)
    slid = [each | {"col": 0} if each["label"] == "A" else each for each in HARDEST["vehicles"]]
    assert names["roster"](slid[::-1]) == names["roster"](HARDEST["vehicles"])
    assert len({names["roster"](lot["vehicles"]) for lot in LEVELS["lots"]}) == 160


@pytest.mark.slow
def test_the_scoring_of_two_models(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    monkeypatch.chdir(tmp_path)
    (commands,) = (each for each in blocks("scoring.md", "sh") if "quiz" in each)
    for command in commands.splitlines():
        assert run(*command.split()[1:]).exit_code == 0
    names = {}
    exec(blocks("scoring.md", "python")[-1], names)
    assert (set(names["table"]["careful"]), set(names["table"]["hasty"])) == ({1}, {0})
    assert len(list((tmp_path / "pictures").glob("*.png"))) == len(names["lots"]) == 11


def test_the_conversion_example_prints_what_it_says():
    (example,) = blocks("formats.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", example], text=True)
    assert printed.split() == re.findall("  # (.*)", example)


@pytest.mark.parametrize("solver", ["referee", "sweep"])
def test_the_hardest_lots_have_the_pars_and_states_that_the_manual_gives(solver):
    text = (ROOT / "docs" / "puzzles.md").read_text()
    rows = re.findall(r"\| (\d+) \| ([\d,]+) \| `(\w+)` \|", text)
    lines = "".join(f"{par} {board} {states.replace(',', '')}\n" for par, states, board in rows)
    found = judged(text=lines, solver=solver)
    assert [(each["status"], each.get("unchecked")) for each in found] == [("ok", None)] * 4


@pytest.mark.parametrize("page", ["catalogue.md", "viewing.md"])
def test_the_examples_on_the_shipped_catalogue_print_what_they_show(page):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert blocks(page, "console")
    for example in blocks(page, "console"):
        command, shown = example.removeprefix("$ ").split("\n", 1)
        printed = subprocess.check_output(
            command, shell=True, cwd=ROOT, env=os.environ | {"PATH": path}, text=True
        )
        assert printed == shown


def test_the_small_build_prints_what_the_manual_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("build", "--config", CONFIGS / "small.toml", "--out", "pack", "--workers", 1)
    _, *shown = blocks("building.md", "console")[0].splitlines()
    assert [line for line in shown if line not in result.output] == []


def test_every_shipped_config_loads():
    assert all(load_config(path).generators for path in CONFIGS.glob("*.toml"))


def test_the_api_example(tmp_path):
    shutil.copytree(CONFIGS, tmp_path / "configs")
    shutil.copytree(CATALOGUE, tmp_path / "catalogue")
    (example,) = blocks("api.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed.splitlines() == re.findall("  # (.*)", example)


@pytest.mark.slow
def test_the_life_of_a_pack(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    said = {}
    for script in blocks("packs.md", "sh"):
        if "--arrange" in script:
            swap_rows_as_excel_would(tmp_path / "plan.csv", 3, 6)
        said[script] = subprocess.check_output(
            ["bash", "-ec", script],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            text=True,
            stderr=subprocess.STDOUT,
        )
    arranged, since = (
        next(said[x] for x in said if word in x) for word in ("--arrange", "--since")
    )
    pack, shipped = levels(tmp_path / "pack"), json.loads((tmp_path / "shipped.json").read_text())
    lots, swapped = pack["lots"], {shipped["lots"][at]["id"] for at in (2, 5)}
    lots, world2 = lots[:12], lots[12:]
    assert (len(world2), len(pack["dropped"]["lots"])) == (8, 3)
    assert [(x["number"], 10 <= x["par"] <= 12) for x in world2 if x["included"]] == [(7, True)]
    assert [lot["included"] for lot in lots] == [True] + [False] * 11
    bands = [range(6, 8), range(8, 10), range(6, 8), range(12, 15)] * 3
    assert {lot["id"] for lot, x in zip(lots, bands, strict=True) if lot["par"] not in x} == swapped
    assert "2 levels moved" in arranged
    assert set(re.findall("lot-[0-9a-f]{12}", since)) == swapped
    assert (since.count(": moved"), "Players will notice." in since) == (2, True)
    assert len(list((tmp_path / "unity").iterdir())) == 3


def swap_rows_as_excel_would(path, one, other):
    rows = [line.replace(",", ";") for line in path.read_text().splitlines()]
    rows[one], rows[other] = rows[other], rows[one]
    write(path, "\r\n".join([*rows, ";" * rows[0].count(";"), ""]), "utf-8-sig")


def test_every_config_example_loads(tmp_path):
    examples = [block for page in PAGES[1:] for block in blocks(page.name, "toml")]
    assert examples
    for example in examples:
        assert load_config(write(tmp_path / "example.toml", example)).generators


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_no_install_takes_a_numba_that_is_later_than_the_tested_one():
    (minor,) = re.findall(
        r"^numba==0\.(\d+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE
    )[:1]
    assert f'"numba>=0.62,<0.{int(minor) + 1}"' in (ROOT / "pyproject.toml").read_text()


@pytest.mark.slow
def test_a_games_level_file_becomes_a_sorted_export_and_a_page(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    (script,) = blocks("formats.md", "sh")
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    lots = json.loads((tmp_path / "unity.json").read_text())["lots"]
    assert [(x["number"], x["par"]) for x in lots] == [(1, 2), (2, 7), (3, 15)]
    assert all(lot["id"] in (tmp_path / "play.html").read_text() for lot in lots)
