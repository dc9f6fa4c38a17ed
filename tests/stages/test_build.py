import shutil
from itertools import product

import pytest
from helpers import (
    CONFIGS,
    ONLY_LOTS,
    ONLY_SETS,
    SMALL,
    build,
    contents,
    levels,
    manifest,
    roster_distance,
    run,
    write,
)

import pipeline
from pipeline.puzzles.lots.generate import finishing
from pipeline.stages import STAGES


def test_any_number_of_workers_gives_the_same_files(tmp_path, small):
    assert build(tmp_path, workers=3).exit_code == 0
    assert contents(tmp_path / "out") == contents(small)


def test_the_api_builds_and_another_seed_gives_other_levels(tmp_path, small):
    made = pipeline.build(SMALL, seed=7, out=tmp_path / "out", work=tmp_path / "work")
    assert made == manifest(tmp_path / "out")
    assert (made["seed"], made["counts"]) == (7, manifest(small)["counts"])
    assert made["digest"] != manifest(small)["digest"]


def test_the_stages_one_by_one_are_the_build(tmp_path, small):
    for stage in STAGES:
        result = build(tmp_path, command=stage)
        assert result.exit_code == 0
        for kind in ("lots", "tetravex"):
            assert (tmp_path / "work" / f"{kind}.{stage}.parquet").exists()
            assert f"{stage} {kind}: " in result.stderr
        assert " kept; dropped: " in result.stderr
    assert contents(tmp_path / "out") == contents(small)


def test_a_stage_refuses_missing_or_stale_input(tmp_path):
    assert "is missing; run `levelsmith place` first" in build(tmp_path, command="sweep").stderr
    build(tmp_path, command="place")
    stale = build(tmp_path, "--seed", 9, command="sweep")
    assert stale.exit_code == 2
    assert "is from another config, seed" in stale.stderr


def test_a_spent_budget_names_the_tier_and_keeps_the_old_catalogue(tmp_path, small):
    shutil.copytree(small, tmp_path / "out")
    text = ONLY_LOTS + "lots.search.max_steps = 500\nlots.tiers.hard = {count = 5, min_par = 48}"
    result = build(tmp_path, config=write(tmp_path / "short.toml", text))
    assert result.exit_code == 1
    assert "lots.tiers.hard is short" in result.stderr
    assert "raise lots.search.max_steps" in result.stderr
    assert contents(tmp_path / "out") == contents(small)


def test_an_impossible_set_ends_with_a_message(tmp_path):
    text = ONLY_SETS + "[tetravex]\nsymbols = 2\ntiers.hard = {count = 1, sizes = {6x6 = 1}}"
    result = build(tmp_path, config=write(tmp_path / "two.toml", text))
    assert result.exit_code == 1
    assert "0 of the 1 unique hard 6x6 sets with 2 symbols" in result.stderr
    assert not (tmp_path / "out").exists()


def test_solvers_that_disagree_fail_the_build_and_print_the_lot(tmp_path, monkeypatch):
    honest, boards = finishing.record_of, []

    def one_too_few(lot, solution, states):
        boards.append(lot.board)
        return honest(lot, solution, states).changed(par=len(solution) - 1)

    monkeypatch.setattr(finishing, "record_of", one_too_few)
    result = build(
        tmp_path, config=write(tmp_path / "c.toml", ONLY_LOTS + "lots.tiers.hard.count = 1")
    )
    assert result.exit_code == 1
    assert "the referee rejects" in result.stderr
    assert any(board in result.stderr for board in boards)
    assert not (tmp_path / "out").exists()


def test_the_search_goes_on_from_a_single_placement(tmp_path):
    text = "lots = {search.placements = 1, tiers.easy.count = 5}\n"
    text += "tetravex = {search.placements = 1, tiers.easy = {count = 9, sizes.3x3 = 1}}"
    for seed in range(4):
        assert (
            build(tmp_path, "--seed", seed, config=write(tmp_path / "c.toml", text)).exit_code == 0
        )


@pytest.mark.parametrize(
    ("name", "side", "walls"), [("walls", 6, 2), ("7x7", 7, 0), ("record", 6, 0)]
)
@pytest.mark.slow
def test_the_examples_build_and_audit(tmp_path, name, side, walls):
    assert build(tmp_path, config=CONFIGS / f"{name}.toml", workers=2).exit_code == 0
    assert run("audit", tmp_path / "out", "--solver", "sweep").exit_code == 0
    lots = levels(tmp_path / "out")["lots"]
    assert {(lot["width"], lot["board"].count("x")) for lot in lots} == {(side, walls)}
    assert name != "record" or lots[0]["par"] == 51


def test_rectangles_large_sets_and_own_tiers_survive_every_export(tmp_path):
    text = """
    [lots]
    width = 5
    height = 6
    walls = 1
    min_vehicles = 5
    tiers."=SUM(A1)" = { count = 2, min_par = 11 }
    tiers.easy = { count = 2, min_par = 4, max_par = 5 }
    [tetravex]
    symbols = 14
    search.placements = 20
    tiers.gentle = { count = 3, grade = "easy", sizes = { 5x5 = 1, 2x6 = 1, 6x5 = 1 } }
    """
    assert build(tmp_path, config=write(tmp_path / "own.toml", text)).exit_code == 0
    for form in ("json", "jsonl", "csv", "lines"):
        exported = run("export", tmp_path / "out", "--format", form).stdout
        assert run("audit", "-", input=exported).exit_code == 0
        assert form != "csv" or ",'=SUM(A1)," in exported


def test_extend_keeps_every_level_and_adds_unlike_ones(tmp_path, small):
    shutil.copytree(small, tmp_path / "out")
    bigger = write(tmp_path / "more.toml", SMALL.read_text().replace("count = ", "count = 1"))
    assert build(tmp_path, "--extend", tmp_path / "out", config=bigger).exit_code == 0
    old, new = levels(small), levels(tmp_path / "out")
    for kind in ("lots", "tetravex"):
        assert len(new[kind]) == len(old[kind]) + 30
        assert all(level in new[kind] for level in old[kind])
    assert [lot["number"] for lot in new["lots"] if lot["tier"] == "easy"] == [*range(1, 16)]
    assert all(roster_distance(a, b) >= 3 for a, b in product(new["lots"], repeat=2) if a is not b)
    assert run("audit", tmp_path / "out").exit_code == 0
    assert build(tmp_path, "--extend", tmp_path / "out", config=bigger).exit_code == 0
    assert levels(tmp_path / "out") == new


def test_extend_never_drops_a_tier(tmp_path, small):
    result = build(tmp_path, "--extend", small, config=CONFIGS / "record.toml")
    assert result.exit_code == 2
    assert "is in lots.tiers.easy; add that tier" in result.stderr


@pytest.mark.parametrize("form", ["json", "lines"])
def test_exclude_keeps_out_look_alikes_even_with_the_same_seed(tmp_path, small, form):
    deck = write(tmp_path / "deck", run("export", small, "--format", form).stdout)
    assert build(tmp_path, "--exclude", deck).exit_code == 0
    old, new = levels(small), levels(tmp_path / "out")
    assert all(roster_distance(a, b) >= 3 for a, b in product(old["lots"], new["lots"]))
    assert form == "lines" or run("audit", small, tmp_path / "out").exit_code == 0


def test_exclude_refuses_a_level_that_it_cannot_read(tmp_path):
    result = build(tmp_path, "--exclude", write(tmp_path / "deck.txt", "o" * 12 + "AAB" + "o" * 21))
    assert result.exit_code == 2
    assert "deck.txt:1: cannot be kept out: invalid: vehicle B covers one cell" in result.stderr
