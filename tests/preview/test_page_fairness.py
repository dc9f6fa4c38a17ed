"""Nothing on the page costs a player a best time, a move or a hint unfairly."""

import base64
import re

import pytest
from browsing import (
    FIXED,
    HARD_SET,
    LOT,
    PHONE,
    SMALL_SET,
    best_times,
    by_keys,
    centre,
    drag,
    hide,
    lay,
    lot_of,
    says,
    shows,
    solve_lot,
    swipe,
    themed,
    word_set,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import PAR_2, ROOT
from playwright.sync_api import expect

PARTNERS = [[f"left{number}", f"right{number}"] for number in range(10)]


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_the_cost_of_help_is_always_shown_and_a_clean_time_stays_clean(visit, options):
    page = visit(LOT, **options)
    by_keys(page, LOT, LOT["solution"][0])
    page.click("#restart")
    expect(page.get_by_text("rule out a best time")).to_be_in_viewport(ratio=0.9)
    solve_lot(page, LOT, seconds=5)
    expect(page.get_by_text("rule out a best time")).to_be_in_viewport(ratio=0.9)
    page.click("#solution")
    page.keyboard.press("Escape")
    expect(page.locator("#time-label")).to_have_text("Time")
    page.keyboard.press("r")
    expect(page.locator("#time-label")).to_have_text("Time (helped)")


@pytest.mark.parametrize("first_tab_hides", [True, False])
def test_thinking_in_one_tab_counts_in_the_other(visit, first_tab_hides):
    first = visit(LOT)
    second = visit(LOT, beside=first)
    hide(second, True)
    by_keys(first, LOT, LOT["solution"][0])
    shows(second, moves=1)
    first.clock.run_for(12_500)
    hide(first, first_tab_hides)
    second.wait_for_timeout(300)
    hide(second, False)
    by_keys(second, LOT, *LOT["solution"][1:])
    assert best_times(second)[0][0] in ("0:11", "0:12")


def test_a_flick_across_asphalt_starts_no_fling_that_would_swallow_a_tap(visit):
    page = visit(LOT, **PHONE)
    page.evaluate(
        "window.kept = []; addEventListener('touchmove', (x) => kept.push(x.defaultPrevented))"
    )
    box, (row, col) = (
        page.locator(".asphalt").first.bounding_box(),
        divmod(LOT["board"].index("o"), 6),
    )
    swipe(
        page,
        (box["x"] + (col + 0.5) * box["width"] / 6, box["y"] + (row + 0.5) * box["width"] / 6),
        40,
        90,
    )
    assert set(page.evaluate("kept")) == {True}


@pytest.mark.parametrize("cut_off", [12, 25, 60])
def test_a_swipe_to_see_the_last_row_lays_nothing(visit, cut_off):
    page = visit(*word_set(), **phone(390, 700))
    tiles, controls = (page.locator(each).bounding_box() for each in (".set", ".controls"))
    page.set_viewport_size(
        {"width": 390, "height": round(tiles["y"] + tiles["height"] + controls["height"] - cut_off)}
    )
    swipe(page, centre(page, "#place-17"), 0, -160)
    shows(page, moves=0)


def test_a_tap_on_a_second_tray_tile_chooses_it(visit):
    page = visit(HARD_SET, **PHONE)
    page.tap("#hint")
    for tile in (0, 1):
        page.tap(f"[data-tile='{tile}']")
    expect(page.locator(".lifted .tile")).to_have_attribute("data-tile", "1")
    shows(page, moves=0)
    says(page, "goes in")


def test_a_hint_does_not_send_back_a_vehicle_that_overshot_it(visit):
    lot = lot_of(PAR_2, 6, par=2, solution=["B+2", "A+4"])
    page = visit(lot, FIXED | {"lots": [lot]})
    page.keyboard.press("h")
    x, y = centre(page, "[data-label=B]")
    drag(page, (x, y), (x, y + 600))
    shows(page, moves=1, message="")


def test_a_refused_tile_names_the_two_faces_and_hints_quote_words(visit):
    level, export = themed(HARD_SET, PARTNERS)
    page, tiles = visit(level, export), level["tiles"]
    page.keyboard.press("h")
    page.click("#solution")
    said = page.evaluate(
        """() => Array.from({ length: 60 }, () => {
          document.getElementById("playback-forward").click();
          return document.getElementById("message").textContent;
        }).join()"""
    )
    assert re.search(r"has “(left|right)\d” ", said)
    page.keyboard.press("Escape")
    page.clock.run_for(1000)
    other = next(at for at, tile in enumerate(tiles) if at and tile[3] != tiles[0][1])
    lay(page, 0, 0)
    lay(page, other, 1)
    says(page, f"“right{tiles[other][3]}” and “left{tiles[0][1]}” are no pair.")


@pytest.mark.parametrize("size", [(900, 650), (667, 375), (390, 664)])
def test_the_cursor_and_a_hints_marks_are_scrolled_into_view(visit, size):
    page = visit(*word_set(), viewport={"width": size[0], "height": size[1]})
    is_seen = """selector => [...document.querySelectorAll(selector)].some((place) => {
      const { x, top, bottom } = place.getBoundingClientRect();
      const shows = (y) => place.contains(document.elementFromPoint(x + 20, y));
      return shows(top + 3) && shows(bottom - 3);
    })"""
    for key in ["ArrowDown"] * 8:
        page.keyboard.press(key)
        assert page.evaluate(is_seen, ".cursor")
    for _ in range(6):
        page.keyboard.press("h")
        assert page.evaluate(is_seen, ".marked")
        expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)


def test_the_tabs_keep_clear_of_the_back_link(visit):
    lots = [lot | {"tier": f"world {at}"} for at, lot in enumerate(FIXED["lots"])]
    page = visit(lots[0], FIXED | {"lots": lots}, **phone(320, 568))
    assert page.locator(".up").evaluate("link => link.scrollWidth <= link.clientWidth")


def test_no_height_counts_the_room_under_a_phones_address_bar():
    assert not re.search(r"\dvh", (ROOT / "pipeline/preview/page/page.css").read_text())


@pytest.mark.parametrize(("locale", "word"), [("en", "walls"), ("de", "Mauern")])
def test_the_rules_mention_walls(visit, locale, word):
    expect(visit(LOT, locale=locale).locator("#rules")).to_contain_text(word)


def test_a_double_click_on_a_card_lifts_no_tile(visit):
    page = visit(SMALL_SET)
    x, y = centre(page, "[data-tile='0']")
    page.click(".up")
    style = f"position: fixed; left: {x - 40}px; top: {y - 40}px; width: 80px; z-index: 9"
    page.locator(f".card[href$='{SMALL_SET['id']}']").evaluate(
        "(x, style) => x.style = style", style
    )
    page.clock.run_for(1000)
    page.mouse.click(x, y)
    expect(page.locator(".set")).to_be_visible()
    page.mouse.click(x, y)
    expect(page.locator(".lifted")).to_have_count(0)


def test_a_finished_playback_offers_to_play_again(visit):
    page = visit(LOT)
    page.click("#solution")
    page.clock.run_for(20_000)
    expect(page.locator("#playback-toggle")).to_have_text("Play again")
    page.click("#playback-back")
    expect(page.locator("#playback-toggle")).to_have_text("Resume")


def test_pictures_beside_words_cover_no_other_side(visit):
    disc = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1"/></svg>'
    address = "data:image/svg+xml;base64," + base64.b64encode(disc.encode()).decode()
    level, export = themed(SMALL_SET, PARTNERS)
    theme = {"name": "t", "pairs": PARTNERS, "pictures": {one: address for one, _ in PARTNERS}}
    page = visit(level, export | {"theme": theme})
    for picture, side in enumerate((1, 2)):
        inner = page.locator("[data-tile='0'] image").nth(picture).bounding_box()
        others = [page.locator("[data-tile='0'] .face").nth(at) for at in range(4) if at != side]
        others.append(page.locator("[data-tile='0'] image").nth(1 - picture))
        for other in (each.bounding_box() for each in others):
            shared = (
                min(inner[at] + inner[size], other[at] + other[size]) - max(inner[at], other[at])
                for at, size in (("x", "width"), ("y", "height"))
            )
            assert min(shared) < 4  # The outlines of two sides overlap.
