"""Varying a lot."""

import json

import pytest
from auditing import judged, passes
from helpers import CATALOGUE, LEVELS, UNSOLVABLE, run, write
from refereeing import highest_par_in_space, idle_parts

import pipeline

SKETCH = "oKKoxoooooMoAAooMoQooTTTQoooooooZZoo"
PARKED_BADLY = "BCCCDEBFFFDEoAAooEGGGoHIoJooHIoJKKHo"
LARGE = "BBBCDDEoFGGCHHEoFIIJJKKKFLMoNNPPQLMoRAASQTTTRUUSVVooRooWYYYZZoxW"


def lanes(board, width=6):
    """Each vehicle's direction, lane and length, by label."""
    found = {}
    for label in set(board) - set("ox"):
        first = board.index(label)
        is_flat = board[first + 1] == label
        found[label] = is_flat, divmod(first, width)[not is_flat], board.count(label)
    return found


def check(original, variants, width=6):
    before = lanes(original["board"], width)
    for variant in variants:
        after = lanes(variant["board"], width)
        assert all(after[label] == before[label] for label in after.keys() & before.keys())
        assert variant["changes"] == max(
            len(after.keys() - before.keys()), len(before.keys() - after.keys())
        )
        assert [x == "x" for x in variant["board"]] == [x == "x" for x in original["board"]]
        assert all(label in variant["description"] for label in after.keys() ^ before.keys())
    assert passes(
        text=json.dumps([{x: each[x] for x in ("board", "red", "par")} for each in variants])
    )


def test_a_sketch_is_described_and_then_made_harder_change_by_change():
    original, *variants = pipeline.vary(SKETCH)
    lot = original | {"width": 6}
    assert (original["par"], original["hardest_par"]) == (3, highest_par_in_space(lot))
    names = [x if isinstance(x, str) else "the wall in row 1, column 5" for x in idle_parts(lot)]
    assert sorted(original["idle"]) == names
    assert [each["changes"] for each in variants] == [1, 2]
    assert original["par"] < variants[0]["par"] < variants[1]["par"]
    check(original, variants)
    assert pipeline.vary(SKETCH) == [original, *variants]


@pytest.mark.parametrize("band", [(8, 10), (19, 20)])
def test_a_band_gives_easier_or_harder_lots_with_the_fewest_changes_first(band):
    original, *variants = pipeline.vary(
        "lots:medium:1", par="{}-{}".format(*band), catalogue=CATALOGUE
    )
    assert (original["par"], len(variants)) == (15, 10)
    assert all(band[0] <= each["par"] <= band[1] for each in variants)
    assert sorted(changes := [each["changes"] for each in variants]) == changes
    check(original, variants)


def test_a_band_out_of_reach_names_the_nearest_and_writes_no_file(tmp_path):
    result = run("vary", SKETCH, "--par", "50-", "--changes", 1, "-o", tmp_path / "v.json")
    assert (result.exit_code, "the nearest: par" in result.stdout) == (1, True)
    assert not (tmp_path / "v.json").exists()


@pytest.mark.parametrize(
    ("board", "changes"),
    [(UNSOLVABLE, 1), ("oooBoooooBooAAoBoooooxoooooooooooooo", 1), (PARKED_BADLY, 0)],
)
def test_an_unsolvable_sketch_gets_the_smallest_changes_that_mend_it(board, changes):
    original, *variants = pipeline.vary(board)
    assert (original["par"], {each["changes"] for each in variants}) == (None, {changes})
    check(original, variants)


def test_the_file_keeps_the_exit_and_long_labels(tmp_path):
    cars = [("red", 2, 4, "v"), ("van", 1, 2, "h"), ("cab", 0, 0, "v"), ("bus", 3, 1, "v")]
    rows = [{"id": name, "x": x, "y": y, "len": 2, "dir": way} for name, x, y, way in cars]
    sketch = write(tmp_path / "s.json", json.dumps({"exit": "top", "cars": rows}))
    assert run("vary", sketch, "--changes", 1, "-o", tmp_path / "v.json").exit_code == 0
    for verdict in judged(tmp_path / "v.json"):
        assert (verdict["status"], verdict["solution"][-1][:4]) == ("ok", "red-")


def test_a_large_board():
    original, *variants = pipeline.vary(LARGE, changes=1)
    assert variants[-1]["par"] > original["par"]
    check(original, variants, width=8)


def test_a_terminal_shows_each_variant_beside_the_original(monkeypatch):
    monkeypatch.setattr("pipeline.cli.building.on_terminal", lambda: True)
    assert run("vary", SKETCH, "--changes", 0).stdout.count("─┐    ┌─") == 1


def test_a_wrong_par_never_leaves_the_search(monkeypatch):
    monkeypatch.setattr("pipeline.puzzles.lots.referee.breadth_first.solve", lambda *_: [])
    with pytest.raises(pipeline.BuildError, match="the referee rejects"):
        pipeline.vary(SKETCH, changes=0)


def test_only_lots_can_be_varied():
    result = run("vary", LEVELS["tetravex"][0]["id"], "--catalogue", CATALOGUE)
    assert (result.exit_code, "only lots can be varied" in result.stderr) == (2, True)


def test_a_contact_sheet_has_a_png_for_each_page(tmp_path):
    options = "--catalogue", CATALOGUE, "--kind", "lots", "--tier", "hard", "--png", 200
    assert run("show", *options, "-o", tmp_path / "hard.png").exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hard-1.png", "hard-2.png"]


def test_variants_of_an_unsolvable_sketch_add_no_idle_vehicle():
    _, *variants = pipeline.vary("oooBoooooBooAAoCoooooCoooooDoooooDoo")
    assert len(variants) > 2
    assert not [each for each in variants if set(each["idle"]) - set("BCD")]


def test_a_wall_before_the_exit_is_named_as_the_cause():
    result = run("vary", "ooooooooooooAAoxoooooooooooooooooooo")
    assert (result.exit_code, "--changes" in result.stdout) == (1, False)
    assert "cannot pass the wall in row 3, column 4" in result.stdout


def test_a_number_of_changes_that_gains_nothing_is_left_out():
    original, *variants = pipeline.vary("GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", changes=1)
    assert (variants, original["nearest"]["par"] <= 51) == ([], True)
