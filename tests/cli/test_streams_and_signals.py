"""Pipes, closed streams and Ctrl-C."""

import array
import fcntl
import os
import select
import subprocess
import sys
import termios
import threading
import tomllib
from types import SimpleNamespace

import pytest
from helpers import COMMAND, PAR_2, ROOT, STORED, write

from pipeline.cli import checking

OLD = STORED / "catalogue"


@pytest.mark.parametrize(
    ("given", "source"),
    [("file", "-"), ("pipe", "-"), ("slow", "-"), ("idle", "catalogue"), ("closed", "catalogue")],
)
def test_piped_input_on_windows(here, monkeypatch, given, source):
    real_select = select.select

    def only_sockets(*_):
        raise OSError(10038, "not a socket")

    def peek_named_pipe(handle):
        ready, count = real_select([handle], [], [], 0)[0], array.array("i", [0])
        fcntl.ioctl(handle, termios.FIONREAD, count)
        if ready and not count[0]:
            raise BrokenPipeError
        return count[0], 0

    (here / "pack").rename("catalogue")
    monkeypatch.setattr(select, "select", only_sockets)
    monkeypatch.setattr(checking, "_PIPE_SECONDS", 1)
    monkeypatch.setitem(sys.modules, "_winapi", SimpleNamespace(PeekNamedPipe=peek_named_pipe))
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    near, far = os.pipe()
    with os.fdopen(near) as pipe, os.fdopen(far, "wb", 0) as writer:
        if given == "pipe":
            writer.write(b"levels")
        elif given == "slow":
            threading.Timer(0.1, writer.write, [b"levels"]).start()
        elif given == "closed":
            writer.close()
        with write(here / "file", "levels").open() as file:
            stdin = file if given == "file" else pipe
            monkeypatch.setattr(checking, "sys", SimpleNamespace(platform="win32", stdin=stdin))
            assert checking._default_source() == source
            assert source != "-" or stdin.read(6) == "levels"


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
