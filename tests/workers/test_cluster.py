"""A real Dask cluster, started with the documented commands, on loopback alone."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial

import psutil
import pytest
from helpers import CATALOGUE, COMMAND, SMALL, build, contents, freeze_at, run, wait_until, write
from waits import timeouts_of_waits

from pipeline.core.errors import BuildError
from pipeline.workers import start_workers

pytestmark = pytest.mark.slow

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:

        def start(name, *arguments):
            (tmp_path / name).mkdir()  # Each has a folder of its own: no disk is shared.
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            log = stack.enter_context((tmp_path / name / "log").open("w"))
            process = stack.enter_context(psutil.Popen(command, cwd=tmp_path / name, stderr=log))
            stack.callback(lambda: process.poll() is None and process.kill())
            return process

        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        file = tmp_path / "scheduler" / "address.json"
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = [start(name, "worker", address, "--nthreads", "2", "--no-nanny") for name in "ab"]
        wait_until(
            lambda: all("Registered" in (tmp_path / name / "log").read_text() for name in "ab")
        )
        yield address, workers


def test_a_cluster_gives_the_local_rows_even_if_a_worker_is_killed(tmp_path, small, cluster):
    address, workers = cluster
    listening = [each for worker in workers for each in worker.net_connections() if not each.raddr]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}

    assert build(tmp_path / "whole", "--scheduler", address).exit_code == 0
    assert contents(tmp_path / "whole" / "out") == contents(small)

    command = [*COMMAND, "-v", "build", "--config", SMALL, "--scheduler", address]
    with (tmp_path / "log").open("w") as log:
        process = psutil.Popen(command, cwd=tmp_path, stderr=log)
        freeze_at(process, tmp_path, "lots.climb.journal")
        workers[0].kill()
        process.resume()
        assert process.wait(timeout=120) == 0
    assert contents(tmp_path / "catalogue") == contents(small)
    assert f"[{workers[1].pid}] " in (tmp_path / "log").read_text()

    audited = run("audit", CATALOGUE, "--scheduler", address)
    assert (audited.exit_code, audited.stdout) == (0, f"{CATALOGUE}: 320 levels: 320 ok\n")


def test_windows_can_hear_ctrl_c_while_a_task_runs(cluster):
    with start_workers(None, cluster[0]) as workers:
        waits = timeouts_of_waits(workers.submit(partial(time.sleep, 1)))
    # Only the last wait may be long: it fetches the result of a task that has ended.
    assert max(waits[:-1]) < 1


@contextmanager
def lone_scheduler(folder, preload=""):
    write(folder / "preload.py", preload)
    options = "--port", "0", "--scheduler-file", "address.json", "--preload", "preload.py"
    command = [sys.executable, "-m", "dask", "scheduler", *options, *LOOPBACK]
    with (
        (folder / "log").open("w") as log,
        psutil.Popen(command, cwd=folder, stderr=log) as process,
    ):
        try:
            file = folder / "address.json"
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            yield process, json.loads(file.read_text())["address"]
        finally:
            process.kill()


def start_audit(address):
    command = [*COMMAND, "audit", CATALOGUE, "--scheduler", address]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def test_a_scheduler_of_another_version(tmp_path):
    # As in Dask 2024.8, whose `identity` takes no arguments.
    older = "def dask_setup(scheduler): scheduler.handlers['identity'] = lambda: {}"
    with lone_scheduler(tmp_path, older) as (_, address):
        audit = start_audit(address)
        _, log = audit.communicate(timeout=60)
    assert (audit.returncode, "same version of Dask" in log, "Traceback" in log) == (2, True, False)


def test_a_scheduler_that_is_lost(tmp_path):
    with lone_scheduler(tmp_path) as (_, address):
        audit = start_audit(address)
        wait_until(lambda: "Receive client connection" in (tmp_path / "log").read_text())
        time.sleep(1)
    _, log = audit.communicate(timeout=60)
    assert (audit.returncode, "was lost" in log, "Traceback" in log) == (1, True, False), log


def test_a_scheduler_that_falls_silent(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.workers.cluster.PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr("pipeline.workers.cluster.CONNECT_SECONDS", 2)
    with lone_scheduler(tmp_path) as (process, address), start_workers(None, address) as workers:
        process.suspend()
        with pytest.raises(BuildError, match="was lost"):
            workers.submit(int)()


def test_a_scheduler_that_is_not_there(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = build(tmp_path, "--scheduler", address)
    assert result.exit_code == 2
    assert f"no Dask scheduler answers at {address}" in result.stderr
