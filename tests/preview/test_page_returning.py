"""Where a player is after a restart, an undo, a pause, a reload or a step back."""

from browsing import (
    EASY,
    FIXED,
    HARD_SET,
    LOT,
    PHONE,
    by_keys,
    chosen,
    go,
    is_at,
    lay,
    solve_lot,
    swipe,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import LEVELS
from playwright.sync_api import expect


def test_a_solved_lot_is_not_in_progress_after_a_move_and_a_restart(visit):
    page = visit(LOT)
    solve_lot(page, LOT)
    page.click("#restart")
    by_keys(page, LOT, LOT["solution"][0])
    page.click("#restart")
    page.click(".up")
    expect(page.locator(".card.unfinished")).to_have_count(0)
    page.locator(".tier .primary").first.click()
    is_at(page, EASY[1])


def test_a_tier_remembers_a_lot_whose_moves_were_all_undone(visit):
    page = visit(EASY[1])
    by_keys(page, EASY[1], EASY[1]["solution"][0])
    page.click("#undo")
    go(page, next(each for each in FIXED["lots"] if each["tier"] != "easy"))
    page.click(".tiers a:text('Easy')")
    is_at(page, EASY[1])


def test_undo_and_escape_put_a_lifted_tile_down(visit):
    page = visit(HARD_SET)
    lay(page, 0, 0)
    for key in ("Escape", "z"):
        page.click("[data-tile='1']")
        expect(page.locator(".lifted")).to_have_count(1)
        page.keyboard.press(key)
        expect(page.locator(".lifted")).to_have_count(0)


def test_a_phone_shows_the_cursor_only_after_a_key(visit):
    page = visit(HARD_SET, **PHONE)
    outline = "x => getComputedStyle(x, '::after').outlineStyle"
    assert page.locator(".cursor").evaluate(outline) == "none"
    page.keyboard.press("ArrowRight")
    assert page.locator(".cursor").evaluate(outline) == "dashed"


def test_a_swipe_beside_a_lot_scrolls(visit):
    page = visit(LOT, real_time=True, **PHONE | {"viewport": {"width": 420, "height": 560}})
    stage = page.locator(".stage").bounding_box()
    swipe(page, (stage["x"] + 15, stage["y"] + 200), 0, -150)
    page.wait_for_function("window.scrollY > 50")


def test_enter_resumes_what_it_has_paused(visit):
    page = visit(LOT)
    page.focus("#pause")
    page.keyboard.press("Enter")
    expect(page.locator(".veil")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".veil")).to_be_hidden()


def test_a_hint_keeps_its_vehicle_chosen_across_a_reload(visit):
    level = next(each for each in EASY if each["solution"][0][0] != "A")
    page = visit(level)
    page.click("#hint")
    page.reload()
    assert chosen(page) == level["solution"][0][0]


def test_back_after_a_reload_keeps_the_place_on_the_contact_sheet(visit):
    page = visit(export=LEVELS)
    card = page.locator(".card").nth(130)
    card.scroll_into_view_if_needed()
    card.click()
    page.wait_for_selector(".play")
    page.reload()
    page.go_back()
    expect(card).to_be_in_viewport()


def test_the_tip_about_trucks_holds_on_any_board(visit):
    expect(visit(LOT).locator("#rules")).to_contain_text("on which side of the exit's row")
