"""Builds that are killed, starved or run twice at once."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from helpers import (
    COMMAND,
    ROOT,
    SMALL,
    build,
    contents,
    freeze_at,
    levels,
    manifest,
    run,
    wait_until,
    write,
)

from pipeline.core.files import locked_folder

OLD = ROOT / "tests" / "stored" / "v1" / "catalogue"
ARGUMENTS = ["build", "--config", str(SMALL), "--out", "out", "--work", "work"]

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


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(OLD, tmp_path / "out")
    return tmp_path


def start(folder, **options):
    command = [*COMMAND, *ARGUMENTS, "--workers", "2"]
    streams = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True}
    return psutil.Popen(command, cwd=folder, start_new_session=True, **streams, **options)


def workers_of(process):
    return [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


def are_gone(processes):
    try:
        return all(not each.is_running() or each.status() == "zombie" for each in processes)
    except psutil.NoSuchProcess:
        return False


def assert_recovers(folder, small):
    assert run("audit", folder / "out", "--workers", 1).exit_code == 0
    result = build(folder)
    assert result.exit_code == 0
    assert contents(folder / "out") == contents(small)
    return result.stderr


@pytest.mark.parametrize(
    "moment", ["lots.place.parquet", "lots.climb.journal", "tetravex.climb.parquet"]
)
def test_a_killed_build_leaves_no_worker_and_resumes(folder, small, moment):
    process = start(folder)
    freeze_at(process, folder, moment)
    workers = workers_of(process)
    process.kill()
    process.communicate(timeout=60)
    assert len(workers) == 2
    wait_until(lambda: are_gone(workers))
    assert "(from an earlier run)" in assert_recovers(folder, small)


def test_ctrl_c(folder, small):
    process = start(folder)
    freeze_at(process, folder, "lots.climb.journal")
    os.killpg(process.pid, signal.SIGINT)
    process.resume()
    _, log = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in log
    assert_recovers(folder, small)


def test_a_killed_worker_is_replaced(folder, small):
    process = start(folder)
    freeze_at(process, folder, "lots.sweep.journal")
    workers_of(process)[0].kill()
    process.resume()
    _, log = process.communicate(timeout=120)
    assert (process.returncode, "a worker died" in log, "Traceback" in log) == (0, True, False)
    assert contents(folder / "out") == contents(small)


@pytest.mark.parametrize("first_time", [False, True])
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
        assert build(tmp_path).exit_code == 0
        assert contents(out) == contents(small)
        assert not any(path.is_symlink() for path in out.iterdir())
    assert seen == {manifest(each)["digest"] for each in ([small] if first_time else [small, OLD])}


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


@pytest.mark.parametrize("room", [3_000, 16_000])
def test_a_full_disk(folder, small, room):
    process = start(
        folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    _, log = process.communicate(timeout=120)
    assert (process.returncode, "free some space" in log, "Traceback" in log) == (1, True, False)
    assert contents(folder / "out") == contents(OLD)
    assert_recovers(folder, small)


def test_finished_tasks_are_reused_and_damaged_ones_redone(folder, small, monkeypatch):
    from pipeline.stages.climb.scheduler import Search

    advance, calls = Search.advance, itertools.count()

    def interrupted(*arguments, **options):
        if next(calls) == 12:
            raise KeyboardInterrupt
        return advance(*arguments, **options)

    monkeypatch.setattr(Search, "advance", interrupted)
    assert build(folder).exit_code == 130
    journal = folder / "work" / "lots.climb.journal"
    journal.write_bytes(journal.read_bytes().replace(b"AA", b"oo", 1)[:-9])
    assert "(resumed after 10 tasks)" in assert_recovers(folder, small)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:99], lambda data: data[:200] + bytes(99) + data[299:]]
)
def test_a_damaged_work_file_is_made_again(folder, small, damage):
    shutil.copytree(small.parent / "work", folder / "work")
    path = folder / "work" / "lots.sweep.parquet"
    path.write_bytes(damage(path.read_bytes()))
    assert "lots.sweep.parquet is damaged" in assert_recovers(folder, small)


def test_a_changed_config_reuses_nothing_stale(folder, small):
    changed = write(
        folder / "changed.toml", SMALL.read_text().replace("placements = 200", "placements = 150")
    )
    assert build(folder, config=changed).exit_code == 0
    assert manifest(folder / "out")["digest"] != manifest(small)["digest"]
    assert_recovers(folder, small)


@pytest.mark.parametrize("name", ["out", "work"])
def test_a_second_run_at_once_is_refused(folder, name):
    with locked_folder(folder / name, ""):
        result = build(folder)
    assert result.exit_code == 2
    assert f"another levelsmith run is using this folder; wait, or change --{name}" in result.stderr


def test_other_files_in_out_are_left_alone(folder, small):
    write(folder / "out" / "notes.txt", "mine")
    assert build(folder).exit_code == 0
    assert contents(folder / "out") == contents(small) | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["manifest.json", "levels.json", "lots.parquet"])
def test_someone_elses_file_with_one_of_our_names_is_refused(tmp_path, name):
    (tmp_path / "out").mkdir()
    write(tmp_path / "out" / name, '{"name": "my app"}')
    result = build(tmp_path)
    assert (result.exit_code, "another --out" in result.stderr) == (2, True)
    assert contents(tmp_path / "out") == {name: b'{"name": "my app"}'}
