"""The JSON Schema that a catalogue carries."""

import json

import jsonschema
import pytest
from helpers import LEVELS, levels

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
