"""What the page remembers, and that it loses no game."""

import json

import pytest
from browsing import (
    EASY,
    FIXED,
    HARD_SET,
    LOT,
    OLD_PAGE,
    PHONE,
    SMALL_SET,
    best_times,
    by_keys,
    centre,
    go,
    hide,
    is_at,
    shows,
    solve_lot,
)
from browsing import browser as browser
from browsing import visit as visit
from playwright.sync_api import expect

MEDIUM = next(lot for lot in FIXED["lots"] if lot["tier"] == "medium")
OLD_STORAGE = json.loads((OLD_PAGE / "local-storage.json").read_text())


@pytest.fixture
def playing(visit):
    """A lot with two moves and seven seconds played."""
    page = visit(LOT)
    by_keys(page, LOT, *LOT["solution"][:2])
    page.clock.run_for(7500)
    return page


def is_intact(page):
    is_at(page, LOT)
    shows(page, moves=2, time="0:07")


def test_a_game_outlasts_other_levels_new_and_a_reload(playing):
    go(playing, EASY[2])
    expect(playing.locator("#unfinished a")).to_have_text("Level 1")
    playing.click(".tiers >> text=Medium")
    is_at(playing, MEDIUM)
    playing.click(".tiers >> text=Easy")
    is_intact(playing)
    playing.click("#fresh")
    is_at(playing, EASY[1])
    by_keys(playing, EASY[1], EASY[1]["solution"][0])
    playing.go_back()
    is_intact(playing)
    playing.reload()
    is_intact(playing)
    playing.click("text=All levels")
    expect(playing.locator(".card.unfinished")).to_have_count(2)


def test_undo_takes_back_a_restart_even_after_a_reload(playing):
    playing.dblclick("#restart")
    shows(playing, moves=0, time="0:00")
    playing.reload()
    playing.click("#undo")
    is_intact(playing)


def test_a_double_tap_on_back_to_the_game_presses_nothing_else(visit):
    page = visit(LOT, **PHONE)
    by_keys(page, LOT, *LOT["solution"][:2])
    spot = centre(page, "#fresh")
    page.tap("#solution")
    page.touchscreen.tap(*spot)
    expect(page.locator("#fresh")).to_be_visible()
    page.touchscreen.tap(*spot)
    page.clock.run_for(7500)
    is_intact(page)
    page.tap("#fresh")
    is_at(page, EASY[1])


@pytest.mark.parametrize("name", ["easy/<b>lot-0", "nightmare"])
def test_an_unknown_address_says_so_and_loses_nothing(playing, name):
    playing.evaluate("hash => { location.hash = hash }", f"#lots/{name}")
    expect(playing.locator("#unknown")).to_contain_text(f"no level “{name.split('/')[-1]}”")
    playing.go_back()
    is_intact(playing)
    expect(playing.locator("#unknown")).to_be_hidden()


@pytest.mark.parametrize("then", ["closes", "plays"])
def test_an_older_tab_does_not_write_over_a_newer_game(visit, then):
    asleep = "addEventListener('storage', event => event.stopImmediatePropagation(), true)"
    older = visit(LOT, script=asleep)
    by_keys(older, LOT, LOT["solution"][0])
    newer = visit(LOT, beside=older)
    by_keys(newer, LOT, *LOT["solution"][1:3])
    if then == "plays":
        older.wait_for_function(
            "id => JSON.parse(localStorage[id]).record.length === 3",
            arg=f"levelsmith.v2.game.{LOT['id']}",
            polling=20,
        )
        by_keys(older, LOT, LOT["solution"][3])
        shows(newer, moves=4)
    hide(older, True)
    older.goto("about:blank")
    shows(visit(LOT, beside=newer), moves=4 if then == "plays" else 3)


def test_best_times_have_one_row_a_level_and_new_lots_are_unsolved_ones(visit):
    page = visit()
    for level, seconds in ((EASY[1], 9), (EASY[2], 4), (EASY[1], 6), (EASY[2], 8)):
        go(page, level)
        solve_lot(page, level, seconds)
    assert best_times(page) == [("0:04", "3"), ("0:06", "2")]
    page.click("text=All levels")
    expect(page.locator(".card.done")).to_have_count(2)
    page.locator(".card").first.click()
    page.click("#fresh")
    is_at(page, EASY[3])


def test_catalogues_keep_their_games_and_times_apart(visit):
    first = visit(LOT, FIXED | {"lots": EASY[:2]})
    solve_lot(first, LOT, 3)
    go(first, EASY[1])
    by_keys(first, EASY[1], EASY[1]["solution"][0])
    second = visit(EASY[2], FIXED | {"lots": EASY[2:]}, beside=first)
    assert best_times(second) == []
    solve_lot(second, EASY[2], 2)
    first.reload()
    first.click("text=All levels")
    first.click(".tier .primary")
    is_at(first, EASY[1])
    shows(first, moves=1)
    assert best_times(first) == [("0:03", "1")]


def test_what_the_first_release_stored_carries_over_whole(visit):
    other = visit(None, FIXED | {"lots": [MEDIUM], "tetravex": []})
    other.evaluate("stored => Object.assign(localStorage, stored)", OLD_STORAGE)
    other.reload()  # Another catalogue's page comes first, and must leave the rest.
    page = visit(beside=other)
    expect(page.locator("h2").first).to_have_text("Leicht")
    expect(page.locator(".card.done")).to_have_count(2)
    page.click(".tier .primary")
    is_at(page, EASY[3])
    shows(page, moves=3, time="0:12")
    assert best_times(page) == [("0:05", "1"), ("0:07", "2")]
    by_keys(page, EASY[3], EASY[3]["solution"][3])
    page.reload()
    shows(page, moves=4)
    page.click(".tiers >> text=Mittel")
    shows(page, moves=2, time="0:21", pause="Weiter")
    page.click("#top >> text=Tetravex")
    expect(page.locator(".card.done")).to_have_count(1)
    page.locator(".tier .primary").last.click()
    is_at(page, HARD_SET)
    shows(page, moves=2, time="0:33")
    go(page, SMALL_SET)
    assert best_times(page) == [("0:08", "1")]
    assert OLD_STORAGE.items() <= page.evaluate("({ ...localStorage })").items()


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('refused'); } })",
        "Storage.prototype.setItem = () => { throw Error('full'); }",
    ],
    ids=["refused", "full"],
)
def test_refused_storage_is_told_and_the_game_goes_on(visit, refusal):
    page = visit(LOT, script=refusal)
    expect(page.locator("#unsaved")).to_be_visible()
    by_keys(page, LOT, LOT["solution"][0])
    go(page, EASY[1])
    go(page, LOT)
    shows(page, moves=1)
