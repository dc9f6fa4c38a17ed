"""Twins, by their definition and with none of the product's code."""

import json

import pytest
from helpers import LEVELS, ONLY_LOTS, PAR_51, STORED, build, built, manifest, run, write
from twins import twin_pairs

from pipeline.contract.draft import Draft
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.likeness import LotIndex
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.record import LotRecord

CROWDED = ONLY_LOTS + "[lots]\nwidth = 6\nheight = 4\nmin_vehicles = 4\nmin_distance = 1\n"
CROWDED += "search = { max_steps = 100_000, twin_steps = 5_000 }\n"
CROWDED += "tiers.easy = { count = 40, min_par = 7, max_par = 8 }\n"


def test_the_shipped_catalogue_has_none():
    assert twin_pairs(LEVELS["lots"]) == []


def test_avoid_fills_with_fewer_says_how_many_and_numbers_them_apart(tmp_path):
    allowed, said = built(tmp_path, CROWDED + 'twins = "allow"')
    assert "have a twin" not in said
    lots, said = built(tmp_path, CROWDED)
    pairs = twin_pairs(lots)
    twinned = len({at for pair in pairs for at in pair})
    assert (len(lots), manifest(tmp_path / "out")["twins"]["lots"]) == (40, twinned)
    assert 0 < len(pairs) < len(twin_pairs(allowed)) / 2
    assert f"{twinned} of 40 lots have a twin" in said
    assert f"{twinned} of 40 lots have a twin" in run("stats", tmp_path / "out").stdout
    assert [lot["par"] for lot in lots] == sorted(lot["par"] for lot in lots)
    unspread = sorted(lots, key=lambda lot: (lot["par"], len(lot["vehicles"]), lot["id"]))
    near, before = (sum(b - a <= 10 for a, b in twin_pairs(each)) for each in (lots, unspread))
    assert near < before / 2

    index = LotIndex()
    drafts = [draft_of(each.level, each.solution) for each in map(LotRecord.parse, allowed)]
    for draft in drafts:
        index.add(draft)
    found = [(a, b) for a, draft in enumerate(drafts) for b in index.twins(draft) if a < b]
    assert found == twin_pairs(allowed)


@pytest.mark.slow
def test_never_fails_instead(tmp_path):
    result = build(tmp_path, config=write(tmp_path / "c.toml", CROWDED + 'twins = "never"'))
    assert (result.exit_code, 'twins = "avoid"' in result.stderr) == (1, True)


@pytest.mark.parametrize("form", ["json", "lines"])
def test_excluded_lots_count(tmp_path, form):
    text = ONLY_LOTS + "lots.tiers.medium.count = 20\nlots.min_distance = 1"
    first, _ = built(tmp_path, text)
    deck = write(tmp_path / "deck", run("export", tmp_path / "out", "--format", form).stdout)
    second, _ = built(tmp_path, text, "--exclude", deck)
    assert twin_pairs(first + second) == []


def test_kept_lots_count(tmp_path):
    text = (
        (STORED / "config.toml")
        .read_text()
        .replace("easy = { count = 1, min", "easy = { count = 30, min")
    )
    lots, _ = built(tmp_path, text, "--extend", STORED / "catalogue")
    assert (len(lots), twin_pairs(lots)) == (31, [])


def test_a_draft_with_no_solution_yet_is_compared_by_look_alone():
    lot = LotRecord.parse(LEVELS["lots"][0])
    index = LotIndex(3)
    index.add(draft_of(lot.level, lot.solution))
    assert index.twins(Draft(lot.board, Size(6, 6))) == [0]
    assert index.twins(Draft(LEVELS["lots"][1]["board"], Size(6, 6))) == []


NEVER = (
    ONLY_LOTS + 'lots.twins = "never"\nlots.allow_cards = true\n'
    "lots.tiers.any = { count = 1, min_par = 6, max_par = 60 }"
)
LIKE_PAR_51 = PAR_51.replace("FF", "oo")


def test_never_names_a_pair_that_the_user_brought(tmp_path):
    mine = write(tmp_path / "mine.txt", f"{PAR_51}\n{LIKE_PAR_51}")
    lots, said = built(tmp_path, NEVER, "--include", mine)
    (line,) = (line for line in said.splitlines() if "are twins" in line)
    assert [f"{lot['id']} (any:{lot['number']})" in line for lot in lots] == [True, True]


def test_a_twin_of_an_excluded_lot_is_told_apart_from_the_count_that_stats_gives(tmp_path):
    mine, theirs = write(tmp_path / "mine.txt", PAR_51), write(tmp_path / "theirs.txt", LIKE_PAR_51)
    _, said = built(tmp_path, NEVER, "--include", mine, "--exclude", theirs)
    assert "1 of 1 lots are twins of excluded levels, which `stats` does not count" in said
    counted = json.loads(run("stats", tmp_path / "out", "--json").stdout)["lots"]["twins"]
    assert manifest(tmp_path / "out")["twins"]["lots"] == counted == 0
