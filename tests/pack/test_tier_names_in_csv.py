"""A tier's name survives a spreadsheet, which rewrites whatever looks like a date or a number."""

import csv

from helpers import ONLY_SETS, built, levels, run

NAMES = ["1-1", "01", "1.10", "2e3", "May 1", "true", "7", "world 2"]


def test_names_come_back_to_arrange_as_they_were(tmp_path):
    tiers = (f'tetravex.tiers."{x}" = {{ count = 1, pattern = ["2x2 easy"] }}\n' for x in NAMES)
    built(tmp_path, ONLY_SETS + "".join(tiers))
    pack, table = tmp_path / "out", tmp_path / "levels.csv"
    before = levels(pack)["tetravex"]
    run("export", pack, "-o", table)
    cells = [row["tier"] for row in csv.DictReader(table.read_text().splitlines())]
    assert [cell for cell in cells if cell[0] != "'"] == ["7", "world 2"]
    assert (
        run(
            "build",
            "--extend",
            pack,
            "--arrange",
            table,
            "--out",
            pack,
            "--work",
            tmp_path / "work",
        ).exit_code
        == 0
    )
    assert levels(pack)["tetravex"] == before
