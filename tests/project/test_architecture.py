"""What import-linter cannot see. Its contracts are in pyproject.toml."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

import pipeline
from pipeline.puzzles import kinds


@pytest.mark.parametrize("kind", kinds())
def test_a_referee_imports_only_itself_and_the_means_to_compile_it(kind):
    folder = ROOT / "pipeline" / "puzzles" / kind
    outside = set()
    for path in [*folder.glob("referee.py"), *folder.glob("referee/*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                outside |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                outside.add("." * node.level + (node.module or ""))
    assert outside
    outside -= {"numpy", "pipeline.core.jit"}
    assert {name.split(".")[0] for name in outside} <= sys.stdlib_module_names


def test_nothing_above_the_puzzles_names_one():
    for path in (ROOT / "pipeline").rglob("*.py"):
        if "puzzles" not in path.parts:
            tree = ast.parse(path.read_text())
            texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
            assert not texts & set(kinds()), path


def test_help_loads_no_heavy_library():
    script = "import sys; from pipeline.cli import main\n"
    script += "main(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not {"numpy", "numba", "pyarrow", "pandas", "pydantic", "chardet"} & loaded


def test_the_api_is_what_the_docs_promise():
    assert set(pipeline.__all__) == {
        *("build", "edit", "audit", "solve", "export", "show", "vary"),
        *("LevelsmithError", "InputError", "BuildError"),
    }


def test_no_test_file_imports_another():
    """What tests share belongs in tests/support."""
    for path in (ROOT / "tests").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or "", *(x.name for x in node.names)]
                parts = [part for name in names for part in name.split(".")]
                assert not any(part.startswith(("test_", "conftest")) for part in parts), path
