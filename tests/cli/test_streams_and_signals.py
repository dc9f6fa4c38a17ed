"""Pipes, closed streams and Ctrl-C."""

import subprocess
import sys
import tomllib

import pytest
from helpers import COMMAND, PAR_2, ROOT, STORED

OLD = STORED / "catalogue"


@pytest.mark.parametrize(
    ("command", "status"),
    [("export pack", 2), ("preview pack", 2), (f"show {PAR_2}", 2), ("export pack -o a.json", 0)],
)
def test_a_closed_standard_output(here, command, status):
    shell = ["sh", "-c", '"$@" >&-', "sh", *COMMAND, *command.split()]
    ended = subprocess.run(shell, capture_output=True, text=True)
    assert (ended.returncode, "Traceback" in ended.stderr) == (status, False)
    assert ("standard output is closed" in ended.stderr) == bool(status)


CTRL_C_AT_AN_IMPORT = """
import signal, sys, time

def plainly():
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        plainly()
    except KeyboardInterrupt:
        raise ImportError("the C extensions failed to load") from None

def in_a_finaliser():
    type("Litter", (), {{"__del__": lambda _: plainly()}})()
    for _ in range(100):
        time.sleep(0.02)

class Finder:
    def find_spec(name, *_):
        if name == "{module}":
            sys.meta_path.remove(Finder)
            {how}()

sys.meta_path.insert(0, Finder)
from {entry[0]} import {entry[1]} as command
command()
"""


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("pipeline.core.errors", "plainly"),
        ("click", "plainly"),
        ("pydantic", "disguised"),
        ("pydantic", "in_a_finaliser"),
    ],
)
@pytest.mark.slow
def test_an_early_ctrl_c(module, how):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    entry = project["scripts"]["levelsmith"].split(":")
    script = CTRL_C_AT_AN_IMPORT.format(module=module, how=how, entry=entry)
    command = [sys.executable, "-c", script, "stats", OLD]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, "Traceback" in ended.stderr) == (130, False)


def test_a_pipe_is_the_input_however_slow_and_an_empty_one_is_an_error(here):
    (here / "pack").rename("catalogue")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "audit"], text=True, **pipes) as slow:
        empty = subprocess.run([*COMMAND, "audit"], input="", text=True, capture_output=True)
        none = subprocess.run([*COMMAND, "audit"], stdin=subprocess.DEVNULL, capture_output=True)
        with pytest.raises(subprocess.TimeoutExpired):
            slow.wait(1)
        assert "wrong_par" in slow.communicate(f"3 {PAR_2}")[0]
    assert (empty.returncode, "no level was found" in empty.stderr) == (2, True)
    assert (none.returncode, b"catalogue: 4 levels" in none.stdout) == (0, True)
