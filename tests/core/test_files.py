"""Writing files safely."""

import errno
import os
import subprocess

import pytest
from helpers import COMMAND, STORED

from pipeline.core.files import locked_folder, replacing


def test_two_writers_to_one_file_do_not_mix(tmp_path):
    path = tmp_path / "levels.json"
    with replacing(path) as first:
        first.write(b"the first, ")
        with replacing(path) as second:
            second.write(b"the second writer's whole text")
        assert path.read_bytes() == b"the second writer's whole text"
        first.write(b"whole")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"the first, whole", [path])


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "levels.json").write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as file:
        file.write(b"%d" % (1 // 0))
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_lock_leaves_nothing_behind(tmp_path):
    with locked_folder(tmp_path / "new", "--out"), locked_folder(tmp_path, "--work"):
        pass
    assert not list(tmp_path.iterdir())


def test_a_lock_has_no_file_that_a_kill_could_leave(tmp_path):
    with locked_folder(tmp_path, "--out"):
        assert not list(tmp_path.iterdir())


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_full_disk_leaves_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(OSError, match="No space"), replacing(tmp_path / "levels.json") as file:
        file.write(b"new")
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_on_a_disk_without_modes(tmp_path, monkeypatch):
    (path := tmp_path / "levels.json").write_text("old")
    monkeypatch.setattr(os, "chmod", failing(errno.EPERM))
    with replacing(path) as file:
        file.write(b"new")
    assert path.read_text() == "new"


def test_standard_output_by_its_path_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        command = [*COMMAND, "export", STORED / "catalogue", "-o", "/dev/stdout"]
        subprocess.run(command, stdout=file, check=True)
    assert log.read_text().startswith("earlier\n{")
