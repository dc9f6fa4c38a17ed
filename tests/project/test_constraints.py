"""The pinned versions in constraints.txt."""

import pytest
from helpers import ROOT
from packaging.requirements import Requirement


@pytest.mark.parametrize("machine", ["x86_64", "arm64"])
def test_each_mac_has_one_pin_for_a_package(machine):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    every = [Requirement(line) for line in lines if not line.startswith("#")]
    own = [pin for pin in every if not pin.marker or pin.marker.evaluate(mac)]
    assert sorted(pin.name for pin in own) == sorted({pin.name for pin in every})
    assert ("llvmlite==0.45" in " ".join(map(str, own))) == (machine == "x86_64")
