import ast
import subprocess
import sys

import pytest
from helpers import ROOT

import pipeline


def imports_of(package):
    for path in (ROOT / "pipeline" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{'.' * node.level}{node.module}.{each.name}" for each in node.names)


def test_the_referee_imports_only_itself_and_the_standard_library():
    outside = {name for name in imports_of("referee") if name[0] != "." or name[1] == "."}
    assert outside
    assert {name.split(".")[0] for name in outside} <= sys.stdlib_module_names


@pytest.mark.parametrize("puzzle", ["lots", "tetravex"])
def test_the_generator_never_reaches_the_referee(puzzle):
    assert not [name for name in imports_of(puzzle) if "referee" in name or "auditing" in name]
    modules = [
        f"pipeline.{puzzle}.{path.stem}" for path in ROOT.glob(f"pipeline/{puzzle}/[a-z]*.py")
    ]
    assert not [name for name in loaded_by(", ".join(modules)) if "referee" in name]


def test_no_stage_knows_which_puzzle_it_has():
    assert not [name for name in imports_of("stages") if {"lots", "tetravex"} & {*name.split(".")}]
    for path in ROOT.glob("pipeline/stages/*.py"):
        assert '"lots"' not in path.read_text()
        assert '"tetravex"' not in path.read_text()


def test_help_loads_no_heavy_library():
    assert not {"numpy", "numba", "pyarrow", "pandas"} & loaded_by("pipeline.cli")


def test_the_api_is_what_the_docs_promise():
    assert set(pipeline.__all__) == {
        *("build", "audit", "solve", "export"),
        *("LevelsmithError", "InputError", "BuildError"),
    }


def loaded_by(modules):
    script = f"import sys, {modules}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
