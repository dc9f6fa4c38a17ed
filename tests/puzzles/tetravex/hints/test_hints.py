"""Tetravex hints that a person can follow."""

import json
from statistics import median

from helpers import CATALOGUE, LEVELS, run, write

from pipeline.puzzles.tetravex.hints.reasoning import explain
from pipeline.puzzles.tetravex.record import SetRecord
from pipeline.puzzles.tetravex.referee.hints import fault_in_hints

SETS = [SetRecord.parse(row) for row in LEVELS["tetravex"]]
HARD = [record for record in SETS if record.tier == "hard"]


def opening(hints):
    return next(at for at, hint in enumerate(hints) if hint.rule.startswith("only_"))


def test_hard_sets_come_to_their_first_tile_soon():
    openings = [opening(record.hints) for record in HARD]
    assert (median(openings) <= 12, max(openings) <= 30) == (True, True)
    assert median(len(chain.steps) for record in HARD for chain in record.chains) <= 3


def test_nearly_every_deduction_is_needed():
    """Without it the referee cannot follow the rest. Two may now and then show the same thing."""
    needed = []
    for record in SETS[60:]:
        for at, hint in enumerate(record.hints):
            if not hint.rule.startswith("only_"):
                hints = record.hints[:at] + record.hints[at + 1 :]
                chains = [
                    chain.model_copy(update={"hint": chain.hint - (chain.hint > at)})
                    for chain in record.chains
                    if chain.hint != at
                ]
                needed.append(bool(fault_in_hints(*record.level.size, record.tiles, hints, chains)))
    assert sum(needed) >= 0.9 * len(needed)


def test_equal_tiles_are_all_laid():
    tiles = [(0, 1, 2, 1), (0, 1, 2, 1), (0, 3, 4, 1), (5, 1, 6, 7)]
    row = LEVELS["tetravex"][0] | {"width": 4, "height": 1, "tiles": tiles}
    record = SetRecord.parse(row | {"solution": [3, 0, 1, 2]})
    explanation = explain(record.level, record.solution)
    assert fault_in_hints(4, 1, tiles, *explanation) is None


def test_solve_numbers_each_tile_and_tells_a_trials_chain():
    record = next(record for record in HARD if any(chain.steps for chain in record.chains))
    text = run("solve", record.id, "--catalogue", CATALOGUE).stdout
    numbers = [line[:3].strip() for line in text.splitlines() if line[3:5] == ". "]
    assert numbers == [str(tile + 1) for tile in range(len(record.tiles))]
    assert text.count(": if it did, ") == len(record.chains)
    assert "dead end" not in text


def test_show_numbers_the_tiles_as_hints_do():
    record = SETS[0]
    text = run("show", record.id, "--catalogue", CATALOGUE, "--solution").stdout
    numbers = [int(part.partition("─")[0]) - 1 for part in text.split("#")[1:]]
    assert numbers == [*range(len(record.tiles)), *record.solution]


def test_a_long_theme_is_used_up_across_the_sets(tmp_path):
    theme = write(tmp_path / "words.csv", "".join(f"thing {n},Ding {n}\n" for n in range(300)))
    path = tmp_path / "themed.json"
    assert (
        run("export", CATALOGUE, "--kind", "tetravex", "--theme", theme, "-o", path).exit_code == 0
    )
    sets = json.loads(path.read_text())["tetravex"]
    assert len({face for each in sets for tile in each["faces"] for face in tile}) > 580
    assert {pair[0] for each in sets for pair in each["pairs"]} == {
        f"thing {n}" for n in range(300)
    }
    assert run("audit", path, "--workers", 1).exit_code == 0
