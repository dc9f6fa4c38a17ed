"""The pool of local processes."""

import time
from functools import partial
from types import SimpleNamespace

from waits import timeouts_of_waits

from pipeline.workers import local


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


def test_windows_can_hear_ctrl_c_while_a_task_runs():
    with local.LocalPool(2) as workers:
        assert max(timeouts_of_waits(workers.submit(partial(time.sleep, 0.3)))) < 1
