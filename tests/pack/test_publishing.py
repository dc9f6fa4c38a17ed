"""Replacing a catalogue's files, and refusing to."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import PAR_2, STORED, build, contents, run, write

OLD = STORED / "catalogue"


@pytest.mark.parametrize("rules", [{"slash"}, {"folder"}, {"slash", "folder"}])
def test_publishing_with_the_links_of_windows(tmp_path, small, monkeypatch, rules):
    symlink, replace = os.symlink, os.replace

    def make_link(target, path, *_, **__):
        symlink(f"{target}-not-followed" if "/" in str(target) else target, path)

    def replace_no_folder(source, target):
        if Path(target).is_dir():
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    shutil.copytree(OLD, tmp_path / "out")
    shutil.copytree(small.parent / "work", tmp_path / "work")
    if "slash" in rules:
        monkeypatch.setattr(os, "symlink", make_link)
    if "folder" in rules:
        monkeypatch.setattr(os, "replace", replace_no_folder)
    assert build(tmp_path, "--force").exit_code == 0
    assert contents(tmp_path / "out") == contents(small)


@pytest.mark.parametrize(
    "command",
    [
        "export pack/lots.parquet -o pack/levels.json",
        "export other -o pack/manifest.json",
        "export other -o pack/LEVELS.json",
        "export other -o link.json",
        "export other --split -o parts",
        "preview other -o pack/lots.parquet",
        f"show {PAR_2} -o pack/levels.schema.json",
    ],
)
@pytest.mark.parametrize("damaged", [False, True])
def test_no_output_replaces_a_file_of_a_catalogue(here, command, damaged):
    shutil.copytree(OLD, "other")
    Path("link.json").symlink_to("pack/levels.json")
    assert run("export", "other", "--split", "-o", "parts").exit_code == 0
    part = max(Path("parts").iterdir())
    part.unlink()
    part.symlink_to("../pack/levels.json")
    if damaged:
        write(here / "pack" / "manifest.json", "{")
    before = contents(here / "pack")
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "part of a catalogue" in result.stderr
    assert contents(here / "pack") == before
