"""Builds that are killed, starved or run twice at once."""

import itertools
import os
import resource
import shutil
import signal
import subprocess

import psutil
import pytest
from helpers import (
    COMMAND,
    SMALL,
    build,
    contents,
    freeze_at,
    manifest,
    wait_until,
    write,
)
from interrupting import ARGUMENTS, OLD, assert_recovers

from pipeline.core.files import locked_folder
from pipeline.stages.climb.finding import find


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


@pytest.mark.parametrize(
    "moment", ["lots.place.parquet", "lots.climb.journal", "tetravex.climb.parquet"]
)
@pytest.mark.slow
def test_a_killed_build_leaves_no_worker_and_resumes(folder, small, moment):
    process = start(folder)
    freeze_at(process, folder, moment)
    workers = workers_of(process)
    process.kill()
    process.communicate(timeout=60)
    assert len(workers) == 2
    wait_until(lambda: are_gone(workers))
    assert "(from an earlier run)" in assert_recovers(folder, small)


@pytest.mark.slow
def test_ctrl_c(folder, small):
    process = start(folder)
    freeze_at(process, folder, "lots.climb.journal")
    os.killpg(process.pid, signal.SIGINT)
    process.resume()
    _, log = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in log
    assert_recovers(folder, small)


@pytest.mark.slow
def test_a_killed_worker_is_replaced(folder, small):
    process = start(folder)
    freeze_at(process, folder, "lots.sweep.journal")
    workers_of(process)[0].kill()
    process.resume()
    _, log = process.communicate(timeout=120)
    assert (process.returncode, "a worker died" in log, "Traceback" in log) == (0, True, False)
    assert contents(folder / "out") == contents(small)


@pytest.mark.parametrize("room", [3_000, 16_000])
@pytest.mark.slow
def test_a_full_disk(folder, small, room):
    process = start(
        folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    _, log = process.communicate(timeout=120)
    assert (process.returncode, "free some space" in log, "Traceback" in log) == (1, True, False)
    assert contents(folder / "out") == contents(OLD)
    assert_recovers(folder, small)


def test_finished_tasks_are_reused_and_damaged_ones_redone(folder, small, monkeypatch):
    calls = itertools.count()

    def interrupted(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return find(*arguments)

    monkeypatch.setattr("pipeline.stages.climb.stage.find", interrupted)
    assert build(folder, "--force").exit_code == 130
    journal = folder / "work" / "lots.climb.journal"
    data = journal.read_bytes()
    journal.write_bytes(data[:-99] + b"o" + data[-98:] + b"a torn entry")
    assert "(resumed after 1 tasks)" in assert_recovers(folder, small)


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
    assert build(folder, "--force", config=changed).exit_code == 0
    assert manifest(folder / "out")["digest"] != manifest(small)["digest"]
    assert_recovers(folder, small)


@pytest.mark.parametrize("name", ["out", "work"])
def test_a_second_run_at_once_is_refused(folder, name):
    with locked_folder(folder / name, ""):
        result = build(folder)
    assert result.exit_code == 2
    assert f"another levelsmith run is using this folder; wait, or change --{name}" in result.stderr
