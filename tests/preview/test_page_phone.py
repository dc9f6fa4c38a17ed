"""The page's layout at 360 × 640."""

import json

import pytest
from browsing import (
    FIXED,
    HARD_SET,
    LOT,
    OLD_PAGE,
    PHONE,
    SMALL_SET,
    centre,
    go,
    lay,
    shows,
    solve_lot,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import run, write
from playwright.sync_api import expect

WORDS = "hedgehog squirrel dog butterfly cat horse rabbit mouse sheep elephant"


def grid_set(width, height):
    tiles = [[0, 0, 0, 0]] * (width * height)
    cells = list(range(len(tiles)))
    return SMALL_SET | {
        "width": width,
        "height": height,
        "tiles": tiles,
        "solution": cells,
        "hints": [],
    }


def fits_sideways(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("locale", ["en", "de"])
@pytest.mark.parametrize("level", [LOT, HARD_SET], ids=["lot", "set"])
def test_the_win_message_is_on_screen_and_covers_nothing(visit, level, locale):
    page = visit(level, locale=locale, **PHONE)
    if level is LOT:
        solve_lot(page, LOT)
    else:
        for cell, tile in enumerate(level["solution"]):
            lay(page, tile, cell, finger=True)
    for each in (".panel.won", ".buttons", "#top"):
        expect(page.locator(each)).to_be_in_viewport(ratio=0.99)
    board, panel = (page.locator(each).first.bounding_box() for each in (".lot, .frame", ".panel"))
    assert board["y"] + board["height"] <= panel["y"]
    on_top = page.evaluate(
        "at => document.elementFromPoint(...at).id", list(centre(page, "#message"))
    )
    assert on_top == "message"
    fits_sideways(page)


def test_many_tiers_with_long_names_fit_and_have_their_own_colours(visit):
    lots = [lot | {"tier": f"{'Donaudampfschiff' * 4}{at}"} for at, lot in enumerate(FIXED["lots"])]
    page = visit(None, FIXED | {"lots": lots}, **PHONE)
    colours = page.locator("h2.swatch").evaluate_all(
        "all => all.map(each => getComputedStyle(each, '::before').backgroundColor)"
    )
    assert len(set(colours)) == len(lots) > 4
    fits_sideways(page)
    go(page, lots[-1])
    expect(page.locator(".tiers [aria-current]")).to_be_in_viewport(ratio=0.9)
    fits_sideways(page)


@pytest.mark.parametrize(("width", "height"), [(2, 6), (1, 8), (4, 4), (5, 5), (8, 2), (3, 10)])
def test_a_set_and_its_tray_fit_on_the_screen(visit, width, height):
    level = grid_set(width, height)
    page = visit(level, FIXED | {"tetravex": [level]}, **PHONE)
    board, controls = (page.locator(each).bounding_box() for each in (".set", ".controls"))
    assert board["y"] + board["height"] <= controls["y"] + 1
    assert page.locator(".tile").first.bounding_box()["width"] >= 32
    fits_sideways(page)


def test_words_are_readable_stay_in_their_own_side_and_can_be_zoomed(visit, tmp_path):
    theme = write(tmp_path / "words.csv", "".join(f"{x},{x[::-1]}\n" for x in WORDS.split()))
    export = json.loads(run("export", OLD_PAGE / "levels.json", "--theme", theme).stdout)
    page = visit(HARD_SET, export, **PHONE)
    words = page.locator(".tile").evaluate_all(
        """tiles => tiles.flatMap(tile => [...tile.querySelectorAll(".word")].map((word, side) => {
          const [text, face] = [word, tile.querySelectorAll(".face")[side]]
            .map(each => each.getBoundingClientRect());
          const [from, to] = side % 2 ? ["top", "bottom"] : ["left", "right"];
          return {
            pixels: word.getAttribute("font-size") * tile.getScreenCTM().a,
            inside: text[from] >= face[from] && text[to] <= face[to],
          };
        }))"""
    )
    assert len(words) == 4 * len(HARD_SET["tiles"])
    assert all(word["inside"] and word["pixels"] >= 12 for word in words)
    fits_sideways(page)
    x, y = centre(page, "[data-tile='1']")
    screen = page.context.new_cdp_session(page)
    for step, gap in enumerate(range(10, 100, 10)):
        points = [{"x": x - gap, "y": y, "id": 0}, {"x": x + gap, "y": y, "id": 1}]
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.evaluate("visualViewport.scale") > 1
    shows(page, moves=0)
