"""The journal of finished tasks."""

import os
from contextlib import suppress
from functools import partial
from pickle import UnpicklingError

from pipeline.workers import InProcess
from pipeline.workers.journal import Journal


class Command:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_result_is_reused_under_its_own_key_and_name_only(tmp_path):
    def result(key, name, value):
        with Journal(tmp_path / "journal", key, InProcess()) as journal:
            return journal.submit(lambda: value, name)()

    assert [result("k", "a", 1), result("k", "a", 2), result("k", "b", 3), result("j", "a", 4)] == [
        1,
        1,
        3,
        4,
    ]


def test_a_journal_cannot_run_code(tmp_path):
    with Journal(tmp_path / "journal", "k", InProcess()) as journal, suppress(UnpicklingError):
        journal.submit(partial(Command, str(tmp_path / "made")), "a")()
    with Journal(tmp_path / "journal", "k", InProcess()) as journal:
        assert journal.submit(lambda: 7, "a")() == 7
    assert not (tmp_path / "made").exists()
