"""Publishing that is killed, has no links, or finds other files in its folder."""

import itertools
import os
import shutil
import signal
import subprocess
import sys

import pytest
from helpers import build, contents, levels, manifest, run, write
from interrupting import ARGUMENTS, OLD, assert_recovers

DIE_AT_A_RENAME = """
import os, signal, sys
from pipeline.cli import main

rename, left = os.replace, int(sys.argv.pop())

def counted(*paths):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    rename(*paths)

os.replace = counted
main()
"""


@pytest.mark.parametrize("first_time", [False, True])
@pytest.mark.slow
def test_a_kill_at_every_step_of_publishing(tmp_path, small, first_time):
    shutil.copytree(small.parent / "work", tmp_path / "work")
    out, seen = tmp_path / "out", set()
    for renames in itertools.count(step=1 + first_time):
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir() if first_time else shutil.copytree(OLD, out)
        command = [sys.executable, "-c", DIE_AT_A_RENAME, "bucket", *ARGUMENTS[1:], str(renames)]
        if subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0:
            break
        if any(path.exists() for path in out.glob("[a-z]*")):
            assert run("audit", out, "--workers", 1).exit_code == 0
            seen.add(manifest(out)["digest"])
        assert build(tmp_path, "--force").exit_code == 0
        assert contents(out) == contents(small)
        assert not any(path.is_symlink() for path in out.iterdir())
    assert seen == {manifest(each)["digest"] for each in ([small] if first_time else [small, OLD])}


@pytest.mark.slow
def test_a_kill_at_any_step_of_an_edit_leaves_the_old_pack_or_the_new(folder):
    out, old = folder / "out", manifest(OLD)["digest"]
    own = write(folder / "own.txt", "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo")
    edit = ["--extend", "out", "--drop", levels(OLD)["lots"][0]["id"], "--include", own]
    command = [
        sys.executable,
        "-c",
        DIE_AT_A_RENAME,
        "build",
        "--out",
        "out",
        "--workers",
        "1",
        *edit,
    ]
    seen = set()
    for renames in itertools.count(step=3):
        shutil.rmtree(out)
        shutil.copytree(OLD, out)
        ended = subprocess.run([*command, str(renames)], cwd=folder, capture_output=True)
        assert ended.returncode in (0, -signal.SIGKILL)
        assert run("audit", out, "--workers", 1).exit_code == 0
        seen.add((manifest(out)["digest"] == old, "dropped" in manifest(out)))
        if ended.returncode == 0:
            break
    assert seen == {(True, False), (False, True)}


def test_publishing_where_there_are_no_links(folder, small, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "symlink", refuse)
    assert_recovers(folder, small)


def test_other_files_in_out_are_left_alone(folder, small):
    write(folder / "out" / "notes.txt", "mine")
    assert build(folder, "--force").exit_code == 0
    assert contents(folder / "out") == contents(small) | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["manifest.json", "levels.json", "lots.parquet"])
def test_someone_elses_file_with_one_of_our_names_is_refused(tmp_path, name):
    (tmp_path / "out").mkdir()
    write(tmp_path / "out" / name, '{"name": "my app"}')
    result = build(tmp_path)
    assert (result.exit_code, "another --out" in result.stderr) == (2, True)
    assert contents(tmp_path / "out") == {name: b'{"name": "my app"}'}
