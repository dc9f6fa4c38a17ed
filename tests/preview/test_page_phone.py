"""The page's layout and touches on phones, mostly at 360 × 640, and on a tablet."""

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
    swipe,
    vehicle,
    word_set,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import LEVELS, run, write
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
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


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


def test_a_set_and_its_tray_fit_on_the_screen(visit):
    shapes = [(2, 6), (1, 8), (4, 4), (5, 5), (8, 2), (3, 10)]
    levels = [grid_set(*shape) | {"id": "tet-{}x{}".format(*shape)} for shape in shapes]
    page = visit(None, FIXED | {"tetravex": levels}, **PHONE)
    for level in levels:
        go(page, level)
        board, controls = (page.locator(each).bounding_box() for each in (".set", ".controls"))
        assert board["y"] + board["height"] <= controls["y"] + 1, level["id"]
        assert page.locator(".tile").first.bounding_box()["width"] >= 32, level["id"]
        fits_sideways(page)


def test_small_and_sideways_phones_show_all_of_a_hint_and_have_tabs_for_a_finger(visit):
    level = max(LEVELS["tetravex"], key=lambda each: len(each["chains"]))
    page = visit(None, FIXED | {"tetravex": [level]}, locale="de", **PHONE)
    page.set_viewport_size({"width": 320, "height": 568})
    fits_sideways(page)
    go(page, level)
    for width, height in ((320, 568), (568, 320), (740, 300)):
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.type("hhh")
        expect(page.locator(".panel")).to_be_in_viewport(ratio=0.99)
        fits_sideways(page)
        tabs = page.locator(".tabs > a, .tabs > button")
        assert min(tabs.evaluate_all("all => all.map(tab => tab.offsetHeight)")) >= 44


def test_a_word_set_has_large_tiles_on_a_tablet_and_in_a_small_window(visit):
    page = visit(*word_set(), viewport={"width": 768, "height": 1024})
    expect(page.locator(".set")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".tile").first.bounding_box()["width"] >= 80
    page.set_viewport_size({"width": 800, "height": 600})
    assert page.locator(".tile").first.bounding_box()["width"] >= 78


def test_in_a_set_that_scrolls_a_swipe_lays_nothing(visit):
    page = visit(*word_set(), **PHONE)
    swipe(page, centre(page, "[data-tile='0']"), 0, -160)
    page.wait_for_function("scrollY > 0", polling=20)
    shows(page, moves=0)


def test_a_hint_uncovers_its_tile_in_the_last_row_of_the_tray(visit):
    level, export = word_set()
    level["hints"] = [
        {"rule": "only_tile", "tiles": [15], "cell": level["solution"].index(15), "side": None}
    ]
    page = visit(level, export, **PHONE)
    page.tap("#hint")
    tile, panel = (page.locator(each).bounding_box() for each in (".tray .answer", ".panel"))
    assert 0 <= tile["y"] <= panel["y"] - tile["height"] + 1


def test_a_flick_is_kept_from_the_browser_which_would_spend_the_next_tap_on_it(visit):
    page, move = visit(LOT, **PHONE), LOT["solution"][0]
    page.evaluate("kept = []; addEventListener('touchmove', x => kept.push(x.defaultPrevented))")
    pixels = 55 * int(move[1:])
    is_flat = vehicle(LOT, move[0])["orientation"] == "horizontal"
    swipe(page, centre(page, f"[data-label={move[0]}]"), *((pixels, 0) if is_flat else (0, pixels)))
    shows(page, moves=1)
    page.touchscreen.tap(*centre(page, "#undo"))
    shows(page, moves=0)
    assert set(page.evaluate("kept")) == {True}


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
