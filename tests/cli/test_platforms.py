"""Other platforms' rules, imitated, and the paths, streams and signals that a shell hands over."""

import array
import fcntl
import os
import select
import shutil
import subprocess
import sys
import termios
import threading
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, PAR_2, ROOT, SMALL, STORED, build, contents, run, write
from packaging.requirements import Requirement

import pipeline
from pipeline.cli import checking
from pipeline.formats.own import parquet
from pipeline.workers import local

OLD = STORED / "catalogue"


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The current folder, with a catalogue in `pack` and the home folder in `home`."""
    shutil.copytree(OLD, tmp_path / "pack")
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("rules", [{"slash"}, {"folder"}, {"slash", "folder"}])
def test_publishing_with_the_links_of_windows(tmp_path, small, monkeypatch, rules):
    symlink, replace = os.symlink, os.replace

    def make_link(target, path, *_, **__):
        symlink(f"{target}-not-followed" if "/" in str(target) else target, path)

    def replace_no_folder(source, target):
        if Path(target).is_dir():
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    shutil.copytree(OLD, tmp_path / "out")
    shutil.copytree(small.parent / "work", tmp_path / "work")
    if "slash" in rules:
        monkeypatch.setattr(os, "symlink", make_link)
    if "folder" in rules:
        monkeypatch.setattr(os, "replace", replace_no_folder)
    assert build(tmp_path).exit_code == 0
    assert contents(tmp_path / "out") == contents(small)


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


def test_more_workers_than_windows_takes(monkeypatch):
    real_pool = local.ProcessPoolExecutor

    def pool(count, *others):
        if count > 61:
            raise ValueError("max_workers must be <= 61")
        return real_pool(count, *others)

    monkeypatch.setattr(local, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(local, "sys", SimpleNamespace(platform="win32"), raising=False)
    with local.LocalPool(64) as workers:
        assert workers.submit(int)() == 0


@pytest.mark.parametrize("machine", ["x86_64", "arm64"])
def test_each_mac_has_one_pin_for_a_package(machine):
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    every = [Requirement(line) for line in lines if not line.startswith("#")]
    own = [pin for pin in every if not pin.marker or pin.marker.evaluate(mac)]
    assert sorted(pin.name for pin in own) == sorted({pin.name for pin in every})
    assert ("llvmlite==0.45" in " ".join(map(str, own))) == (machine == "x86_64")


@pytest.mark.parametrize(
    "command",
    [
        "export pack/lots.parquet -o pack/levels.json",
        "export other -o pack/manifest.json",
        "export other -o pack/LEVELS.json",
        "export other -o link.json",
        "export other --split -o parts",
        "preview other -o pack/lots.parquet",
        f"show {PAR_2} -o pack/levels.schema.json",
    ],
)
@pytest.mark.parametrize("damaged", [False, True])
def test_no_output_replaces_a_file_of_a_catalogue(here, command, damaged):
    shutil.copytree(OLD, "other")
    Path("link.json").symlink_to("pack/levels.json")
    assert run("export", "other", "--split", "-o", "parts").exit_code == 0
    part = max(Path("parts").iterdir())
    part.unlink()
    part.symlink_to("../pack/levels.json")
    if damaged:
        write(here / "pack" / "manifest.json", "{")
    before = contents(here / "pack")
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "part of a catalogue" in result.stderr
    assert contents(here / "pack") == before


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_an_export_into_another_programs_folder_keeps_the_files_mode(here, mode):
    write(here / "manifest.json", '{"name": "my app"}')
    write(here / "levels.json", "old").chmod(mode)
    assert run("export", "pack", "-o", "levels.json").exit_code == 0
    assert (here / "levels.json").read_text() != "old"
    assert (here / "levels.json").stat().st_mode & 0o777 == mode


def test_folders_whose_names_look_like_addresses(here, small):
    shutil.copytree(small.parent / "work", "work-10:20")
    result = run("bucket", "--config", SMALL, "--out", "pack-10:20", "--work", "work-10:20")
    assert result.exit_code == 0
    assert run("stats", "pack-10:20").exit_code == 0
    assert contents(here / "pack-10:20") == contents(small)


def test_a_tilde_is_the_home_folder(here, small):
    shutil.copytree(small.parent / "work", "home/work")
    shutil.copy(SMALL, "home/small.toml")
    write(here / "home" / "lot.txt", PAR_2)
    for command in (
        "build --config=~/small.toml --out=~/pack --work=~/work --workers=1",
        "place --config=~/small.toml --exclude=~/lot.txt --work=~/work --workers=1",
        "audit ~/lot.txt --workers=1",
        "solve ~/lot.txt --workers=1",
        "show ~/lot.txt --output=~/lot.svg",
        "export ~/pack --output=~/levels.json",
    ):
        assert run(*command.split()).exit_code == 0, command
    assert pipeline.export("~/pack") == (here / "home" / "levels.json").read_text()
    assert pipeline.solve("~/lot.txt")["status"] == "ok"
    assert [each["status"] for each in pipeline.audit([Path("~/lot.txt")])] == ["ok"]
    assert sorted(path.name for path in here.iterdir()) == ["home", "pack"]


KERNEL = """
from pipeline.core.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


@pytest.mark.parametrize(("suffix", "size"), [("nbi", 0), ("nbi", 60), ("nbc", 300)])
def test_a_kernel_cache_that_is_cut_off_is_made_again(tmp_path, suffix, size):
    def answer_and_hits():
        command = [sys.executable, script]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output(command, env=environment, text=True).split()

    script = write(tmp_path / "script.py", KERNEL)
    answer_and_hits()
    (cached,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(cached, size)
    assert [answer_and_hits(), answer_and_hits()] == [["42", "0"], ["42", "1"]]


def test_a_parquet_file_over_the_limit_is_refused_unread(here, monkeypatch):
    assert parquet.MAX_ROWS >= 3_000_000
    pq.write_table(pa.table({"board": pa.nulls(5_000_001, pa.string())}), "big.parquet")
    monkeypatch.delattr(pq.ParquetFile, "read")
    result = run("stats", "big.parquet")
    assert result.exit_code == 2
    assert "5,000,001 rows, and the limit is 5,000,000" in result.stderr
    monkeypatch.setattr(parquet, "MAX_VALUES", 50)
    assert "values, and the limit is 50" in run("stats", "pack").stderr


def test_a_lack_of_memory_is_not_called_damage(here, monkeypatch):
    def starve(*_, **__):
        raise pa.ArrowMemoryError("malloc of size 64 failed")

    monkeypatch.setattr(pq.ParquetFile, "read", starve)
    result = run("stats", "pack")
    assert (result.exit_code, "memory ran out" in result.stderr) == (1, True)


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
def test_an_early_ctrl_c(module, how):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    entry = project["scripts"]["levelsmith"].split(":")
    script = CTRL_C_AT_AN_IMPORT.format(module=module, how=how, entry=entry)
    command = [sys.executable, "-c", script, "stats", OLD]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, "Traceback" in ended.stderr) == (130, False)
