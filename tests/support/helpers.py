"""Paths, boards and small tools that the tests share."""

import json
import os
import shutil
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from pipeline.cli import main
from pipeline.pack.model import table_of

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT / "catalogue"
CONFIGS = ROOT / "configs"
SMALL = CONFIGS / "small.toml"
STORED = ROOT / "tests" / "stored" / "v1"
ONLY_SETS = "lots.tiers = {}\n"
ONLY_LOTS = "tetravex.tiers = {}\n"
DATA = ROOT.parent / "shared" / "data"
LEVELS = json.loads((CATALOGUE / "levels.json").read_text())
COMMAND = [sys.executable, "-m", "pipeline"]

needs_data = pytest.mark.skipif(not DATA.exists(), reason="the reference files are not here")

PAR_1 = "ooooooooooooAAoooooooooooooooooooooo"
PAR_2 = "oooooooooBooAAoBoooooooooooooooooooo"
PAR_15 = "GBBCCCGIDDEEHIAAMNHJKoMNoJKLMOFFKLoO"
PAR_51 = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"
PAR_60 = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
UNSOLVABLE = "ooooooooooooAAoBBooooooooooooooooooo"


def run(*arguments, input=None):
    """A command, in this process. Any exception that would be a traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def verdicts(*arguments, input=None):
    result = run(*arguments, "--json", "--workers", 1, input=input)
    return [json.loads(line) for line in result.stdout.splitlines()]


def build(folder, *arguments, config=SMALL, command="build", workers=1):
    places = "--out", folder / "out", "--work", folder / "work"
    return run(command, "--config", config, "--workers", workers, *places, *arguments)


def manifest(catalogue):
    return json.loads((catalogue / "manifest.json").read_text())


def levels(catalogue):
    return json.loads((catalogue / "levels.json").read_text())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def rows_of(board, width=6):
    return [board[start : start + width] for start in range(0, len(board), width)]


def roster(lot):
    return Counter(
        (
            each["orientation"],
            each["row" if each["orientation"][0] == "h" else "col"],
            each["length"],
        )
        for each in lot["vehicles"]
    )


def roster_distance(a, b):
    return max((roster(a) - roster(b)).total(), (roster(b) - roster(a)).total())


def require(found, what):
    """CI installs everything, so there a missing program is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def program(name):
    return require(shutil.which(name) or shutil.which(name, path="/usr/games"), name)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return value


def built(tmp_path, text, *arguments):
    result = build(tmp_path, *arguments, config=write(tmp_path / "c.toml", text))
    assert result.exit_code == 0, result.stderr
    return levels(tmp_path / "out")["lots"], result.stderr


def freeze_at(process, folder, name):
    """Stop the parent once a work file has content, so that it cannot finish under our hands."""
    stem, path = name.rpartition(".")[0], folder / "work" / name

    def is_there():
        try:
            return path.stat().st_size
        except FileNotFoundError:
            return (folder / "work" / f"{stem}.parquet").exists()

    wait_until(is_there)
    process.suspend()


def with_records(section, records, **changes):
    """A pack's section with other levels."""
    table = table_of(section.puzzle, (record.as_text() for record in records))
    return replace(section, table=table, **changes)
