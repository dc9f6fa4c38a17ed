"""Writing files safely."""

import pytest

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
