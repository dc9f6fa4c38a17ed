"""Whether tiles and pencil marks can be read, on the page and in pictures."""

import base64
import json
import re

import pytest
from browsing import FIXED, HARD_SET, PHONE, themed, word_set
from browsing import browser as browser
from browsing import visit as visit
from helpers import CATALOGUE, LEVELS, ONLY_SETS, build, levels, write
from playwright.sync_api import expect

import pipeline

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 700}}
SET_3X3 = next(each for each in LEVELS["tetravex"] if each["width"] == each["height"] == 3)
WORDS = [[f"word {at}", f"Wort {at}"] for at in range(26)]
CUT_OFF = """texts => texts.filter(text => {
  const [own, tile] = [text, text.closest(".tile")].map(x => x.getBoundingClientRect());
  return own.left < tile.left || own.right > tile.right;
}).map(text => text.textContent)"""


@pytest.fixture(scope="module")
def large_set(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    tier = "tetravex.tiers.easy = { count = 1, sizes = { 6x6 = 1 }, symbols = 26 }"
    build(folder, config=write(folder / "c.toml", ONLY_SETS + tier))
    return levels(folder / "out")["tetravex"][0]


def test_each_colour_has_one_letter_on_the_page_and_in_a_picture(visit):
    export = json.loads(pipeline.export(CATALOGUE, id=SET_3X3["id"], theme="colours"))
    (level,) = export["tetravex"]
    on_page = visit(level, export).locator(".tile text:not(.number)").all_text_contents()
    drawn = re.findall(r">([A-Z])</text>", pipeline.show(export))
    colours = [face for tile in level["faces"] for face in tile]
    assert on_page == drawn
    assert len(set(zip(colours, drawn, strict=True))) == len(set(colours)) == len(set(drawn))


@pytest.mark.parametrize("longest", ["Md", "101"])
def test_wide_faces_show_whole(visit, longest):
    pairs = [[f"{letter}W", f"学{letter}"] for letter in "校生先大山川水机MW"]
    pairs[HARD_SET["tiles"][0][0]] = [longest, longest]
    page = visit(*themed(HARD_SET, pairs))
    assert page.locator(".tile text").evaluate_all(CUT_OFF) == []


def test_a_picture_beside_a_word_reaches_to_the_hub(visit):
    image = base64.b64encode(b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>')
    level, export = themed(SET_3X3, [[f"{at}.svg", f"word {at}"] for at in range(26)])
    pictures = {f"{at}.svg": f"data:image/svg+xml;base64,{image.decode()}" for at in range(26)}
    theme = {"name": "photos", "pairs": level["pairs"], "pictures": pictures}
    page = visit(level, export | {"theme": theme}, **TALL_PHONE)
    boxes = [each.bounding_box() for each in page.locator(".tile image").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) > 24


def test_a_large_word_set_uses_a_large_screen(visit, large_set):
    page = visit(*themed(large_set, WORDS), viewport={"width": 1920, "height": 1080})
    assert page.locator(".tile").first.bounding_box()["width"] > 110


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_small_word_set_fits_a_phone(visit, locale):
    page = visit(*themed(SET_3X3, WORDS), locale=locale, **TALL_PHONE)
    tray, controls = (page.locator(each).bounding_box() for each in (".tray", ".controls"))
    assert tray["y"] + tray["height"] < controls["y"] + 6
    expect(page.locator("#note")).not_to_contain_text(re.compile("Tap|Tippe"))


def test_a_set_that_does_not_fit_says_to_tap(visit):
    page = visit(*word_set(), **TALL_PHONE)
    expect(page.locator("#note")).to_contain_text("Tap a tile")
    page.set_viewport_size({"width": 820, "height": 1180})
    expect(page.locator("#note")).not_to_contain_text("Tap a tile")


def test_only_pencil_marks_that_can_be_read_are_shown(visit, large_set):
    page = visit(large_set, FIXED | {"tetravex": [large_set]}, **PHONE)
    page.tap("#hint")
    sizes = "marks => marks.map(x => parseFloat(getComputedStyle(x).fontSize))"
    assert min(page.locator(".pencil b, .pencil s").evaluate_all(sizes)) >= 7.5
    page.set_viewport_size({"width": 1000, "height": 1400})
    expect(page.locator(".pencil").first.locator("b, s")).to_have_count(36)
