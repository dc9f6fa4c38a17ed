"""Mangled files end in a message, and never reach a kernel unchecked."""

import json

import pytest
from helpers import LEVELS, run, write
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES

from pipeline.contract.entry import ReadOptions
from pipeline.sources import read_source

OURS = LEVELS | {"lots": LEVELS["lots"][:1], "tetravex": LEVELS["tetravex"][:1]}
SEEDS = [text for text, _ in SAMPLES.values()] + [json.dumps(OURS), json.dumps(OURS["lots"][0])]
SEEDS += ["ooBBBBooCoooAACoDoooooDoooEEEooooooo\n"]  # With a bus, which is four cells long.
SCRAPS = st.sampled_from([*'AXox#.,;"\n\t -@[]{}0179\0é²٣', "99999", "null", "1e999", "\ud800", ""])


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(SCRAPS) + text[at + draw(st.integers(0, 3)) :]
    return text.encode("utf-8", "surrogatepass")


@given(st.lists(mangled() | st.binary(max_size=40), min_size=8, max_size=8))
def test_no_mangled_input_ends_in_a_traceback_or_reaches_a_kernel_unchecked(tmp_path, files):
    for data in files:
        (tmp_path / "mangled").write_bytes(data)
        for solver in ("referee", "sweep"):
            result = run("audit", tmp_path / "mangled", "--solver", solver, "--limit", 20_000)
            assert result.exit_code in (0, 1, 2)
        if result.exit_code != 2:
            for entry in read_source(str(tmp_path / "mangled"), ReadOptions()):
                assert_valid(getattr(entry, "level", None))


def assert_valid(level):
    """What the kernels take on trust."""
    if hasattr(level, "tiles"):
        assert len(level.tiles) == level.width * level.height
        assert {len(tile) for tile in level.tiles} == {4}
    elif level:
        cells = [
            *level.walls,
            *(cell for each in level.vehicles for cell in each.cells(level.width)),
        ]
        assert len(cells) == len(set(cells))
        assert level.red.horizontal
        for each in level.vehicles:
            assert each.length >= 2
            assert (
                0 <= each.start <= (level.width if each.horizontal else level.height) - each.length
            )


@pytest.mark.parametrize("length", range(8))
def test_a_length_of_one_is_a_wall_and_of_two_to_four_a_vehicle(tmp_path, length):
    cars = [{"x": 0, "y": 2, "length": 2}, {"x": 0, "y": 0, "length": length}]
    text = json.dumps({"size": 6, "cars": [car | {"orientation": "h"} for car in cars]})
    (entry,) = read_source(str(write(tmp_path / "lot.json", text)), ReadOptions())
    assert hasattr(entry, "level") == (1 <= length <= 4)
    if hasattr(entry, "level"):
        lengths = [each.length for each in entry.level.vehicles]
        assert (lengths, len(entry.level.walls)) == (([2], 1) if length == 1 else ([2, length], 0))
        assert_valid(entry.level)


@pytest.mark.parametrize("kind", ["lots", "tetravex"])
@pytest.mark.parametrize(
    "value", [None, True, -1, 0, 2**40, 1.5, "", "x", [], [None], [[]], [{}], {}]
)
def test_no_odd_field_in_an_export_ends_in_a_traceback(tmp_path, kind, value):
    for field in OURS[kind][0]:
        path = write(
            tmp_path / "odd.json", json.dumps(OURS | {kind: [OURS[kind][0] | {field: value}]})
        )
        for command in (["audit"], ["export", "--format", "csv"], ["stats"]):
            assert run(*command, path).exit_code in (0, 1, 2)
        assert run("show", "--catalogue", path, "--kind", kind, "--solution").exit_code in (0, 2)
