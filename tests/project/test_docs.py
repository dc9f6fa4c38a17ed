"""The examples in the docs are run as they stand."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CATALOGUE, CONFIGS, LEVELS, ROOT, levels, program, require, write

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
    examples = blocks("catalogue.md", "python")
    assert len(examples) == 2
    for example in examples:
        assert HARDEST["id"] in subprocess.check_output(
            [sys.executable, "-c", example], cwd=ROOT, text=True
        )


def test_the_api_example(tmp_path):
    shutil.copytree(CONFIGS, tmp_path / "configs")
    shutil.copytree(CATALOGUE, tmp_path / "catalogue")
    (example,) = blocks("api.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed.splitlines() == re.findall("  # (.*)", example)


@pytest.mark.slow
def test_the_life_of_a_pack(tmp_path):
    shutil.copytree(CONFIGS, tmp_path / "configs")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "".join(blocks("packs.md", "sh"))
    subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    pack = levels(tmp_path / "pack")
    assert (len(pack["lots"]), len(pack["dropped"]["lots"])) == (22, 1)
    assert sum(lot["included"] for lot in pack["lots"]) == 1
    assert len(list((tmp_path / "unity").iterdir())) == 6


def test_every_config_example_loads(tmp_path):
    examples = [block for page in PAGES[1:] for block in blocks(page.name, "toml")]
    assert examples
    for example in examples:
        assert load_config(write(tmp_path / "example.toml", example)).generators


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
