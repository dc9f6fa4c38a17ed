import logging
import multiprocessing
import os
import signal
from functools import partial
from multiprocessing.queues import Queue

import pytest

from pipeline.core.errors import BuildError
from pipeline.workers import in_order, start_workers


def chatter(number):
    for line in range(25):
        logging.getLogger("pipeline.test").info("task %d, line %d", number, line)
    return number, multiprocessing.get_start_method()


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_once(marker):
    if not marker.exists():
        marker.touch()
        die()
    return "survived"


@pytest.mark.parametrize("like_macos", [False, True])
def test_every_log_record_arrives_under_spawn(caplog, monkeypatch, like_macos):
    def no_size(_):
        raise NotImplementedError

    if like_macos:
        monkeypatch.setattr(Queue, "qsize", no_size)
    caplog.set_level(logging.INFO, "pipeline")
    with start_workers(2) as workers:
        results = list(in_order(workers.submit, (partial(chatter, n) for n in range(40)), 2))
    assert results == [(number, "spawn") for number in range(40)]
    assert len(caplog.messages) == len(set(caplog.messages)) == 1000
    assert os.getpid() not in {record.process for record in caplog.records}


@pytest.mark.slow
def test_a_killed_workers_task_is_retried(tmp_path):
    with start_workers(2) as workers:
        assert workers.submit(partial(die_once, tmp_path / "died"))() == "survived"


@pytest.mark.slow
def test_a_task_that_always_kills_its_worker_ends_the_job():
    with pytest.raises(BuildError, match="workers died"), start_workers(2) as workers:
        workers.submit(die)()
    assert not multiprocessing.active_children()
