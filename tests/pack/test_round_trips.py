"""Whatever we export passes our own audit."""

import random
from itertools import product

import pytest
from auditing import judged
from helpers import build, levels, run, write

BOARDS = [(side, side, row) for side in range(4, 9) for row in range(1, side + 1)]
BOARDS += [(w, h, 1 + (w + h) % h) for w, h in product(range(4, 9), repeat=2) if w != h]


def config_of(rng, boards):
    tiers = "".join(
        f"t{at} = {{ count = 2, width = {width}, height = {height}, exit_row = {row}, "
        f"walls = {rng.randrange(2)}, min_par = 2, max_par = 5, min_vehicles = 2 }}\n"
        for at, (width, height, row) in enumerate(boards)
    )
    return (
        f"seed = {rng.randrange(1000)}\n"
        "tetravex.tiers.easy = { count = 2, sizes = { 2x2 = 1, 3x2 = 1 } }\n"
        "tetravex.search.placements = 20\n"
        "[lots]\nmin_distance = 1\nminimal = false\ntwins = 'allow'\nsearch.placements = 20\n"
        f"[lots.tiers]\n{tiers}"
    )


@pytest.mark.parametrize("part", range(5))
def test_every_export_of_every_board_and_exit_row_passes(tmp_path, part):
    config = write(tmp_path / "c.toml", config_of(random.Random(part), BOARDS[part::5]))
    assert build(tmp_path, config=config).exit_code == 0
    pack = levels(tmp_path / "out")
    for form in ("json", "jsonl", "csv", "flat", "lines"):
        whole, parts = tmp_path / f"whole-{form}", tmp_path / form
        run("export", tmp_path / "out", "--format", form, "-o", whole)
        run("export", tmp_path / "out", "--format", form, "--split", "-o", parts)
        expected = sorted(x["id"] for x in pack["lots"] + pack["tetravex"] * (form != "lines"))
        for found in (judged(whole), judged(parts)):
            assert [each for each in found if each["status"] != "ok"] == []
            assert sorted(each["id"] for each in found) == expected
