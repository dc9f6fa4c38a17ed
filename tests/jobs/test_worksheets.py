"""Printed Tetravex cards, and their key."""

import json
import re
import shlex
import shutil
from xml.etree import ElementTree

from helpers import CATALOGUE, CONFIGS, LEVELS, ROOT, levels, run, write

SET = LEVELS["tetravex"][0]


def pages_of(path):
    html = path.read_text(encoding="utf-8")
    return list(map(ElementTree.fromstring, re.findall('<svg class="page".*?</svg>', html)))


def texts(page):
    return [element.text for element in page.iter("text") if element.text]


def test_the_teachers_two_commands(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "viewing.md").read_text(encoding="utf-8")
    words, script = re.findall("```\\w+\n(.*?)```", manual.split("### Worksheets")[1], re.S)[:2]
    monkeypatch.chdir(tmp_path)
    shutil.copytree(CONFIGS, "configs")
    write(tmp_path / "words.csv", words)
    build, show = (shlex.split(line)[1:] for line in script.splitlines())
    assert run(*build, "--workers", 1).exit_code == 0
    result = run(*show)
    assert (result.exit_code, "warning" in result.stderr) == (0, False)

    pages = pages_of(tmp_path / "sheets.html")
    assert len(pages) == 12 + 2
    for number, page in enumerate(pages[:12], 1):
        assert texts(page)[:3] == ["Animals in German", f"easy {number}", "Name:"]
        assert "sides that touch belong together." in " ".join(texts(page))
        assert not re.search("effort|tet-", " ".join(texts(page)))
    key = [text for page in pages[12:] for text in texts(page)]
    solutions = [tile + 1 for x in levels(tmp_path / "class")["tetravex"] for tile in x["solution"]]
    assert [int(text) for text in key if text.isdigit()] == solutions
    assert key.count("Hund") == sum(texts(page).count("Hund") for page in pages[:12]) > 0


def test_the_empty_grid_stands_beside_the_tiles_and_fits_them(tmp_path):
    run("show", SET["id"], "--catalogue", CATALOGUE, "--per-page", 2, "-o", tmp_path / "a.html")
    (page,) = pages_of(tmp_path / "a.html")
    tiles, blank = page.findall("g/g/g")
    (left, top), (right, level) = (re.findall(r"\d+", x.get("transform")) for x in (tiles, blank))
    assert (top, int(right) - int(left) > 240) == (level, True)
    assert tiles[0].get("transform").split()[-1] == blank[0].get("transform").split()[-1]
    assert (len(blank[0]), texts(blank)) == (len(SET["tiles"]), [])
    assert "sides that touch are the same." in " ".join(texts(page))
    assert "effort" not in (tmp_path / "a.html").read_text()


def test_lots_take_the_title_too_and_share_no_page_with_worksheets(tmp_path):
    chosen = "--catalogue", CATALOGUE, "--tier", "easy", "--first", 1
    run("show", *chosen, "--title", "<b>Club", "--per-page", 6, "-o", tmp_path / "a.html")
    assert [texts(page)[0] for page in pages_of(tmp_path / "a.html")] == ["<b>Club"] * 2


def test_a_worksheet_that_cannot_be_solved_is_reported(tmp_path):
    unsolvable = {"width": 2, "height": 1, "tiles": [[0, 1, 2, 3], [4, 5, 6, 7]]}
    source = write(tmp_path / "set.json", json.dumps(unsolvable))
    result = run("show", source, "--title", "Pets", "--solution", "-o", tmp_path / "a.html")
    assert (result.exit_code, "warning: " in result.stderr) == (0, True)
