"""The versions that an install may choose, on each kind of machine."""

import tomllib

import pytest
from helpers import ROOT
from packaging.requirements import Requirement

REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINNED = [x for x in (ROOT / "constraints.txt").read_text().splitlines() if not x.startswith("#")]
LINUX, INTEL_MAC = ("linux", "x86_64"), ("darwin", "x86_64")


def in_force(lines, python, system):
    machine = {"python_version": python, "sys_platform": system[0], "platform_machine": system[1]}
    return [x for x in map(Requirement, lines) if not x.marker or x.marker.evaluate(machine)]


def allows(requirements, name, version):
    return all(version in each.specifier for each in requirements if each.name == name)


@pytest.mark.parametrize(
    ("python", "system"),
    [
        ("3.11", LINUX),
        ("3.15", LINUX),
        ("3.15", ("win32", "AMD64")),
        ("3.15", ("darwin", "arm64")),
        ("3.13", INTEL_MAC),
    ],
)
def test_each_dependency_has_one_pin_which_it_allows(python, system):
    for required in in_force(REQUIRED, python, system):
        (pin,) = (x for x in in_force(PINNED, python, system) if x.name == required.name)
        assert str(pin.specifier).removeprefix("==") in required.specifier


def test_a_pydantic_that_is_not_thread_safe_is_ruled_out():
    assert not allows(in_force(REQUIRED, "3.11", LINUX), "pydantic", "2.13.9")


def test_versions_without_wheels_are_ruled_out():
    assert not allows(in_force(REQUIRED, "3.13", INTEL_MAC), "numba", "0.63.0")
    assert not allows(in_force(PINNED, "3.15", LINUX), "numpy", "2.4.6")
