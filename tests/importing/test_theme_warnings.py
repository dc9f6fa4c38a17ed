"""What the author of a theme is told."""

import logging

import pytest
from helpers import CATALOGUE, run, write

from pipeline.importing.theme import load_theme


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("cow.HEIC,Kuh", ["words.csv:2: 'cow.HEIC' shows as text; save the picture as PNG"]),
        (f"a,{'b' * 25}\nc,{'猫' * 13}", ["keep to 24 letters (and 1 more, next on line 3)"]),
        (f"{'a' * 30}.png,{'b' * 24}\netc.,3.5\nnode.js,z.B.", []),
    ],
)
def test_halves_that_players_could_not_make_out(tmp_path, caplog, rows, expected):
    load_theme(str(write(tmp_path / "words.csv", f"dog,Hund\n{rows}\n")))
    warnings = [each.getMessage() for each in caplog.records if each.levelno == logging.WARNING]
    for warning, part in zip(warnings, expected, strict=True):
        assert part in warning


def test_eight_pairs_are_told_about_the_symbols_key(tmp_path):
    theme = write(tmp_path / "words.csv", "".join(f"a{n},b{n}\n" for n in range(8)))
    said = run("export", CATALOGUE, "--theme", theme).stderr
    assert "add 2 more, or build sets with `symbols = 8`" in said
