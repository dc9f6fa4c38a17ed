"""The options that describe other people's files reach the readers."""

import json

import pytest
from auditing import judged
from helpers import PAR_2, verdicts

from pipeline.core.values import Size

CARS = [
    {"x": 1, "y": 3, "length": 2, "orientation": "h"},
    {"x": 4, "y": 2, "length": 2, "orientation": "v"},
]
CASES = {
    "format": ("jams", "jams", PAR_2),
    "red": ("X", "X", "ooooooooooooAAoCCoXXoooooooooooooooo"),
    "sides": ("nwes", "NWES", "0312 4156\n2978 6704"),
    "size": ("9x8", Size(9, 8), json.dumps({"cars": [CARS[0] | {"x": 0}]})),
    "columns": ("par=top", "par=top", json.dumps({"board": PAR_2, "top": 9})),
    "origin": ("0", 0, json.dumps({"size": 6, "cars": CARS})),
    "exit": ("top", "top", "....\n.B..\nAB..\nA..."),
}
"""For each option: how it is typed, what it means, and a text whose verdict it changes."""


@pytest.mark.parametrize("option", CASES)
def test_a_reading_option_reaches_the_reader(option):
    typed, meant, text = CASES[option]
    found = verdicts("audit", "-", f"--{option}", typed, input=text)
    assert found == judged(text=text, **{option: meant})
    assert found != judged(text=text)
