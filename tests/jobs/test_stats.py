"""`stats`, on packs and on other people's files."""

import json

import pytest
from auditing import export_of
from helpers import CATALOGUE, LEVELS, PAR_2, PAR_51, STORED, UNSOLVABLE, run, write

from pipeline.contract.entry import ReadOptions
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import InputError
from pipeline.jobs.stats import as_text, describe
from pipeline.puzzles.lots import stats


def figures_of(*paths):
    return describe(list(map(str, paths)), ReadOptions(), SolverOptions(), workers=1)


def test_stats():
    lines = [" ".join(line.split()) for line in run("stats", CATALOGUE).stdout.splitlines()]
    for start in ("easy 60 6–10 5", "medium 15 ██████ 6", "verify lots 160 in 160 kept 100%"):
        assert any(line.startswith(start) for line in lines), start
    assert any("red_reverses" in line for line in lines)
    assert lines[lines.index("Variety: roster distance to the nearest other lot") + 2][0] == "3"


def test_every_export_gives_the_figures_of_its_catalogue():
    def tiers(name):
        data = figures_of(STORED / name).data
        return [
            tier | {"file": ""} for kind in ("lots", "tetravex") for tier in data[kind]["tiers"]
        ]

    for name in ("catalogue/levels.json", "levels.csv", "levels.jsonl"):
        assert tiers(name) == tiers("catalogue")


def test_several_packs_keep_their_tiers_apart_and_share_their_twins(tmp_path):
    first = write(tmp_path / "a.json", export_of(lots=LEVELS["lots"][:3]))
    second = write(tmp_path / "b.json", export_of(lots=LEVELS["lots"][2:4]))
    lots = json.loads(run("stats", first, second, "--json").stdout)["lots"]
    assert (lots["count"], lots["twins"], lots["distances"]["0"]) == (5, 2, 2)
    rows = [(tier["file"], tier["tier"], tier["count"], tier["twins"]) for tier in lots["tiers"]]
    assert rows == [(str(first), "easy", 3, 1), (str(second), "easy", 2, 1)]
    assert f"{second}: easy" in as_text(figures_of(first, second))


def test_other_peoples_levels_are_solved_and_not_believed(tmp_path, caplog):
    large = "/".join(["o" * 9, "o" * 9, "AAooooooo", *["o" * 9] * 6])
    rows = [f"{PAR_2},7", f"{PAR_51},51", f"{PAR_51.replace('EEJFFo', 'EEJoFF')},", f"{large},1"]
    path = write(tmp_path / "mine.csv", "\n".join(["board,par", *rows, f"{UNSOLVABLE},3"]))
    figures = figures_of(path)
    (tier,) = figures.data["lots"]["tiers"]
    assert (tier["count"], tier["tier"], tier["tags"]) == (5, None, None)
    assert (tier["par"]["min"], tier["pars"]["2"], sum(tier["pars"].values())) == (1, 1, 4)
    assert tier["nearest_by_look"]["levels"] == ["3", "4"]
    assert "2 levels would fail an audit" in caplog.text
    assert "Boards" in as_text(figures)


def test_other_peoples_sets_are_graded(tmp_path):
    own = LEVELS["tetravex"][0]
    bare = {name: own[name] for name in ("tiles", "width", "height")}
    figures = figures_of(write(tmp_path / "set.json", json.dumps([bare])))
    assert figures.data["tetravex"]["tiers"][0]["grades"] == {own["grade"]: 1}


def test_a_broken_level_is_an_error_and_not_left_out(tmp_path):
    with pytest.raises(InputError, match="txt:2"):
        figures_of(write(tmp_path / "mine.txt", f"{PAR_2}\n{PAR_2.replace('B', 'C', 1)}"))


def test_a_large_pack_says_that_its_nearest_lots_are_from_a_sample(monkeypatch):
    monkeypatch.setattr(stats, "MOST_COMPARED", 16)
    figures = figures_of(CATALOGUE)
    assert sum(figures.data["lots"]["distances"].values()) == 16
    assert "were sought for 16 lots" in as_text(figures)


@pytest.mark.parametrize(("kind", "measure"), [("lots", "par"), ("tetravex", "effort")])
def test_each_tier_has_its_pacing(kind, measure):
    figures = figures_of(STORED / "catalogue")
    stored = json.loads((STORED / "catalogue" / "levels.json").read_text())[kind]
    for tier in figures.data[kind]["tiers"]:
        values = [level[measure] for level in stored if level["tier"] == tier["tier"]]
        assert tier["pacing"]["max"] == values
        assert f"{tier['tier']}: {measure} {min(values):,}" in as_text(figures)
