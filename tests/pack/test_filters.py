"""Choosing levels by their place: `--first`, and `tier:number` for an id."""

import json

import pytest
from helpers import CATALOGUE, LEVELS, PAR_2, run, write

import pipeline
from pipeline.core.errors import InputError

HARD_LOT, HARD_SET = (
    next(each for each in LEVELS[kind] if (each["tier"], each["number"]) == ("hard", 3))
    for kind in ("lots", "tetravex")
)


def exported(**filters):
    export = json.loads(pipeline.export(CATALOGUE, **filters))
    return export["lots"] + export["tetravex"]


def test_first_keeps_the_start_of_each_tier_of_each_puzzle():
    every = LEVELS["lots"] + LEVELS["tetravex"]
    assert exported(first=2) == [level for level in every if level["number"] <= 2]


def test_first_counts_after_the_other_filters():
    assert exported(first=2, par=8) == [lot for lot in LEVELS["lots"] if lot["par"] == 8][:2]


@pytest.mark.parametrize("first", [0, -1, 2.5, "3", 10**30])
def test_first_must_be_a_count(first):
    with pytest.raises(InputError, match="first is"):
        exported(first=first)


@pytest.mark.parametrize("command", [["export"], ["preview"], ["show", "--catalogue"]])
def test_each_command_takes_first(command):
    text = run(*command, CATALOGUE, "--first", 3).stdout
    assert (HARD_LOT["id"] in text, LEVELS["lots"][3]["id"] in text) == (True, False)


def test_a_place_serves_as_an_id():
    assert exported(id=["hard:3", "tetravex:hard:3"]) == [HARD_LOT, HARD_SET]
    assert exported(id="hard:3", kind="tetravex") == [HARD_SET]
    assert pipeline.solve("hard:3", catalogue=CATALOGUE)["par"] == HARD_LOT["par"]
    assert HARD_SET["id"] in pipeline.show("tetravex:hard:3", catalogue=CATALOGUE)


def test_a_choice_of_puzzle_is_said_on_standard_error():
    result = run("show", "hard:3", "--catalogue", CATALOGUE)
    assert HARD_LOT["id"] in result.stdout
    assert result.stderr.count("tetravex:hard:3") == 1


def test_a_file_wins_over_a_place_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "hard:3", PAR_2)
    assert pipeline.solve("hard:3", catalogue=CATALOGUE)["par"] == 2
