"""The paths that a shell hands over."""

import shutil
from pathlib import Path

import pytest
from helpers import PAR_2, SMALL, contents, run, write

import pipeline


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_an_export_into_another_programs_folder_keeps_the_files_mode(here, mode):
    write(here / "manifest.json", '{"name": "my app"}')
    write(here / "levels.json", "old").chmod(mode)
    assert run("export", "pack", "-o", "levels.json").exit_code == 0
    assert (here / "levels.json").read_text() != "old"
    assert (here / "levels.json").stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("command", ["show", "export", "preview"])
@pytest.mark.parametrize("output", ["art/owl.svg", "link.svg", "art/theme.csv"])
def test_no_output_replaces_a_theme_or_its_pictures(here, command, output):
    (here / "art").mkdir()
    write(here / "art" / "owl.svg", "<svg/>")
    write(here / "art" / "theme.csv", "".join(f"a{n},b{n}\n" for n in range(30)) + "owl.svg,Eule\n")
    (here / "link.svg").symlink_to("art/owl.svg")
    before = contents(here / "art")
    result = run(command, "pack", "--theme", "art/theme.csv", "-o", output)
    assert (result.exit_code, "part of the input" in result.stderr) == (2, True)
    assert contents(here / "art") == before


def test_no_output_replaces_a_level_file_in_a_folder(here):
    write(here / "home" / "lot.txt", PAR_2)
    assert "part of the input" in run("show", "home", "-o", "home/lot.txt").stderr
    assert (here / "home" / "lot.txt").read_text() == PAR_2
    assert [run("show", "home", "-o", "home/all.svg").exit_code for _ in range(2)] == [0, 0]


def test_a_whole_catalogue_is_drawn_however_it_is_named(here):
    assert run("show", "--catalogue", "pack", "-o", "option.svg").exit_code == 0
    assert run("show", "pack", "-o", "argument.svg").exit_code == 0
    assert (here / "option.svg").read_text() == (here / "argument.svg").read_text()


def test_folders_whose_names_look_like_addresses(here, small):
    shutil.copytree(small.parent / "work", "work-10:20")
    result = run("bucket", "--config", SMALL, "--out", "pack-10:20", "--work", "work-10:20")
    assert result.exit_code == 0
    assert run("stats", "pack-10:20").exit_code == 0
    assert contents(here / "pack-10:20") == contents(small)


def test_a_tilde_is_the_home_folder(here, small):
    shutil.copytree(small.parent / "work", "home/work")
    shutil.copy(SMALL, "home/small.toml")
    write(here / "home" / "lot.txt", PAR_2)
    for command in (
        "build --config=~/small.toml --out=~/pack --work=~/work --workers=1",
        "place --config=~/small.toml --exclude=~/lot.txt --work=~/work --workers=1",
        "audit ~/lot.txt --workers=1",
        "solve ~/lot.txt --workers=1",
        "show ~/lot.txt --output=~/lot.svg",
        "export ~/pack --output=~/levels.json",
    ):
        assert run(*command.split()).exit_code == 0, command
    assert pipeline.export("~/pack") == (here / "home" / "levels.json").read_text()
    assert pipeline.solve("~/lot.txt")["status"] == "ok"
    assert [each["status"] for each in pipeline.audit([Path("~/lot.txt")])] == ["ok"]
    assert sorted(path.name for path in here.iterdir()) == ["home", "pack"]
