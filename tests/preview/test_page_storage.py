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


def test_a_held_key_undoes_the_moves_but_not_the_restart(playing):
    playing.keyboard.press("r")
    by_keys(playing, LOT, *LOT["solution"][:3])
    for _ in range(8):
        playing.keyboard.down("z")
    playing.keyboard.up("z")
    shows(playing, moves=0)
    playing.keyboard.press("z")
    is_intact(playing)


def test_a_double_tap_presses_one_thing_only(visit):
    page = visit(LOT, **PHONE)

    def double_tap(spot):
        page.touchscreen.tap(*spot)
        page.evaluate("() => {}")  # A change of address takes effect before the second tap.
        page.touchscreen.tap(*spot)

    by_keys(page, LOT, *LOT["solution"][:2])
    new_lot = centre(page, "#fresh")
    double_tap(centre(page, "#solution"))
    expect(page.locator("#playback-close")).to_be_visible()
    page.clock.run_for(600)
    double_tap(new_lot)  # "Back to the game" lies there now.
    page.clock.run_for(7500)
    is_intact(page)
    double_tap(new_lot)
    page.clock.run_for(600)
    is_at(page, EASY[1])
    page.touchscreen.tap(*new_lot)
    is_at(page, EASY[2])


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


def test_a_level_shows_its_own_best_time_outside_the_ten_fastest(visit):
    lots = [LOT | {"id": f"lot-{at}", "number": at} for at in range(1, 12)]
    page = visit(None, FIXED | {"lots": lots})
    times = {
        f"levelsmith.v2.best.{lot['id']}": json.dumps(
            {"moves": 9, "milliseconds": 1000 * lot["number"]}
        )
        for lot in lots
    }
    page.evaluate("times => Object.assign(localStorage, times)", times)
    go(page, lots[-1])
    assert best_times(page)[-1] == ("0:10", "10")
    shows(page, **{"own-best": "Your best on this level is 0:11."})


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
