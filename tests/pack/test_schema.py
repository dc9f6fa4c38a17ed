"""The JSON Schema that a catalogue carries."""

import json

import jsonschema
import pytest
from helpers import LEVELS, levels
from samples import CROWDED

from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.record import VehicleRecord

SET = next(
    x for x in LEVELS["tetravex"] if x["width"] == 3 and any(y["steps"] for y in x["chains"])
)


@pytest.mark.parametrize(
    "change",
    [
        {"hints": [SET["hints"][-1] | {"cell": -1}]},
        {"hints": []},
        {"tiles": []},
        {"solution": [0] * 9},
        {"width": 99},
    ],
)
def test_the_schema_refuses_what_is_plainly_wrong(small, change):
    schema = json.loads((small / "levels.schema.json").read_text())
    jsonschema.validate(levels(small) | {"tetravex": [SET]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(levels(small) | {"tetravex": [SET | change]}, schema)


def test_the_schema_takes_an_8_by_8_lot_with_walls_and_24_vehicles(small):
    vehicles = [VehicleRecord.of(each).as_json() for each in parse_board(CROWDED, 8).vehicles]
    large = {"board": CROWDED, "width": 8, "height": 8, "vehicles": vehicles, "par": 130}
    schema = json.loads((small / "levels.schema.json").read_text())
    jsonschema.validate(levels(small) | {"lots": [LEVELS["lots"][0] | large]}, schema)
