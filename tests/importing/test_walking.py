"""Folders of level files, and what a refusal advises."""

import shutil
from pathlib import Path

import pytest
from auditing import judged, passes, statuses_of
from helpers import ROOT

from pipeline.contract.entry import ReadOptions
from pipeline.core.errors import InputError
from pipeline.sources import read_source

PAR_5 = "GCCCoBGooHoBAAoHoooooDFFoEoDIIoEoDoo"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "tests" / "layouts" / "folder", tmp_path / "levels")


def test_a_folder_is_searched_in_depth_and_in_order(folder):
    for name in ("world10", "world2"):
        (folder / name).mkdir()
        (folder / name / "a.txt").write_text(PAR_5)
    found = [(Path(each["file"]).parent.name, each["status"]) for each in judged(folder)]
    assert found == [*[("levels", "ok")] * 2, ("world2", "duplicate"), ("world10", "duplicate")]
    assert len(list(read_source(str(folder), ReadOptions()))) == 4


def test_hidden_files_pictures_and_readmes_are_skipped(folder):
    for name in (".DS_Store", "README.md", "shot.PNG"):
        (folder / name).write_text("nothing")
    assert [(each["status"], each["par"]) for each in judged(folder)] == [("ok", 5), ("ok", 4)]


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_any_other_file_without_levels_is_reported(folder, name):
    (folder / name).write_text("nothing")
    assert statuses_of(folder) == ["unreadable", "ok", "ok"]
    with pytest.raises(InputError, match="this layout is not read"):
        list(read_source(str(folder), ReadOptions()))


def test_a_circular_link_is_harmless_and_a_broken_one_is_reported(folder):
    (folder / "again").symlink_to(folder)
    (folder / "gone").symlink_to(folder / "nowhere")
    assert statuses_of(folder) == ["unreadable", "ok", "ok"]


def test_an_empty_folder_does_not_pass(tmp_path):
    assert statuses_of(tmp_path) == ["unreadable"]


def test_a_catalogue_inside_stays_a_catalogue(tmp_path):
    pack = shutil.copytree(ROOT / "catalogue", tmp_path / "pack")
    inside, alone = (list(read_source(str(path), ReadOptions())) for path in (tmp_path, pack))
    assert inside == alone
    (pack / "manifest.json").unlink()
    assert statuses_of(tmp_path) == ["unreadable"]


@pytest.mark.parametrize("text", ["(define (problem p))", '{\n"scene": {"nodes": 3}}'])
def test_a_refusal_shows_a_board_that_reads_and_names_no_option(text):
    message = judged(text=text)[0]["message"]
    assert "--" not in message
    assert passes(text=message.partition("such as ")[2][:36])
