"""A file for each level, bare pictures, and PNG."""

import json
import shutil
import struct
import sys
from functools import partial

import pytest
import resvg_py
from helpers import CATALOGUE, LEVELS, PAR_2, contents, run, write

import pipeline
from pipeline.jobs.png import to_png

LOT, SET = LEVELS["lots"][0], LEVELS["tetravex"][0]


def show(*arguments):
    return run("show", "--catalogue", CATALOGUE, *arguments)


def png_width(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">I", data[16:20])[0]


def test_each_level_has_a_file_named_by_its_id(tmp_path):
    assert show("--tier", "easy", "--first", 1, "--each", tmp_path / "new" / "art").exit_code == 0
    assert contents(tmp_path / "new" / "art") == {
        f"{level['id']}.svg": pipeline.show(level["id"], catalogue=CATALOGUE).encode()
        for level in (LOT, SET)
    }


def test_duplicates_and_levels_without_an_id_have_safe_names_of_their_own(tmp_path):
    tiles = {name: SET[name] for name in ("width", "height", "tiles")}
    levels = [level | {"name": "../out"} for level in [{"board": LOT["board"]}, tiles] * 2]
    source = write(tmp_path / "mine.json", json.dumps(levels))
    assert show(source, "--each", tmp_path / "art").exit_code == 0
    names = {f"{LOT['id']}.svg", f"{LOT['id']}-2.svg", "level-2.svg", "level-4.svg"}
    assert set(contents(tmp_path / "art")) == names


def test_nothing_is_written_if_a_name_is_that_of_an_input(tmp_path):
    picture = write(tmp_path / f"{SET['id']}.svg", "<svg/>")
    pairs = f"{picture.name},dog\n" + "".join(f"{n},{n}\n" for n in range(9))
    theme, before = write(tmp_path / "words.csv", pairs), contents(tmp_path)
    result = show("--first", 1, "--theme", theme, "--each", tmp_path)
    assert "part of the input" in result.stderr
    assert contents(tmp_path) == before


def test_a_link_to_a_file_of_another_catalogue_is_not_followed(tmp_path):
    pack = shutil.copytree(CATALOGUE, tmp_path / "pack")
    (tmp_path / f"{LOT['id']}.svg").symlink_to(pack / "levels.json")
    assert "part of a catalogue" in show(LOT["id"], "--each", tmp_path).stderr
    assert contents(pack) == contents(CATALOGUE)


@pytest.mark.parametrize(("level", "secret"), [(LOT, "par "), (SET, "effort ")])
def test_a_bare_picture_gives_nothing_away(tmp_path, level, secret):
    show(level["id"], "--bare", "--each", tmp_path)
    show(level["id"], "--bare", "-o", tmp_path / "page.html")
    drawings = [
        *(content.decode() for content in contents(tmp_path).values()),
        show(level["id"], "--bare").stdout,
        pipeline.show(level["id"], bare=True, catalogue=CATALOGUE),
    ]
    assert [secret in text or level["id"] in text for text in drawings] == [False] * 4
    assert secret in pipeline.show(level["id"], catalogue=CATALOGUE)


def test_a_png_has_the_width_that_was_asked_for(tmp_path):
    show("--tier", "easy", "--first", 1, "--png", 99, "--each", tmp_path)
    show(PAR_2, "--png", 130, "-o", tmp_path / "one.png")
    widths = {name: png_width(data) for name, data in contents(tmp_path).items()}
    assert widths == {f"{LOT['id']}.png": 99, f"{SET['id']}.png": 99, "one.png": 130}


def test_any_name_can_be_a_caption_in_a_png(tmp_path):
    source = write(tmp_path / "odd.json", json.dumps({"board": PAR_2, "name": "<\0\uffff\ud800"}))
    assert show(source, "--png", 64, "-o", tmp_path / "one.png").exit_code == 0


@pytest.mark.parametrize("text", ["par 2", ">A<", "B-1 A+4"])
def test_text_is_drawn_on_a_machine_without_fonts(monkeypatch, text):
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    svg = pipeline.show(PAR_2, solution=True)
    other = svg.replace(text, text.swapcase())  # Boxes for missing letters would look the same.
    assert to_png(svg.encode(), 200) != to_png(other.encode(), 200)


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    result = show(PAR_2, "--png", 64, "--each", tmp_path / "art")
    assert (result.exit_code, contents(tmp_path)) == (2, {})
    assert "pip install '.[png]'" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--png 64", "needs --each DIR"),
        ("--png 64 -o a.svg", "ends in .png"),
        ("-o a.png", "--png 512"),
        ("--each art -o a.svg", "leave out -o"),
        ("--each art --title Pets", "lay out pages"),
        ("--bare --title Pets -o a.html", "give one of them"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = show("--first", 1, *options.split())
    assert (result.exit_code, contents(tmp_path)) == (2, {})
    assert message in result.stderr


def themed_png(folder, first, picture=""):
    write(folder / "a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {picture}</svg>')
    pairs = [f"{first},{first}", *(f"{number},{number}" for number in range(1, 10))]
    theme, output = write(folder / "theme.csv", "\n".join(pairs)), folder / "set.png"
    with_first = next(x for x in LEVELS["tetravex"] if any(0 in tile for tile in x["tiles"]))
    result = show(with_first["id"], "--theme", theme, "--png", 300, "-o", output)
    return output.read_bytes() if result.exit_code == 0 else result.stderr


@pytest.mark.parametrize("unit", ["cm", "mm", "in", "pt"])
def test_a_picture_sized_for_paper_is_drawn(tmp_path, unit):
    disc = 'viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="{}"/>'
    drawn = {
        themed_png(tmp_path, "a.svg", f'width="30{unit}" height="30{unit}" {disc.format(x)}')
        for x in ("red", "blue")
    }
    assert [png_width(each) for each in drawn] == [300, 300]


@pytest.mark.parametrize("family", ["", 'font-family="Nowhere Sans"', 'font-family="cursive"'])
def test_text_in_a_picture_is_drawn(tmp_path, family):
    text = 'viewBox="0 0 20 20"><rect width="2" height="2"/><text y="16" {}>{}</text>'
    drawn = {themed_png(tmp_path, "a.svg", text.format(family, letter)) for letter in "AB"}
    assert [png_width(each) for each in drawn] == [300, 300]


@pytest.mark.parametrize(
    ("first", "picture", "cause"),
    [
        ("犬", ">", "no font here can draw '犬'"),
        ("a.svg", 'viewBox="0 0 20 20"><text y="16">&#29356;</text>', "no font here can draw '犬'"),
        ("a.svg", 'viewBox="0 0 9 9"><foreignObject>dog</foreignObject>', "comes out blank"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, monkeypatch, first, picture, cause):
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    )
    assert cause in themed_png(tmp_path, first, picture)
    assert not (tmp_path / "set.png").exists()
