"""The page's hints, for lots and for sets."""

import json
import re

import pytest
from browsing import (
    FIXED,
    HARD_SET,
    LOT,
    PHONE,
    SMALL_SET,
    address,
    best_times,
    by_keys,
    chosen,
    go,
    lay,
    lot_of,
    says,
    shows,
    solve_lot,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import LEVELS
from playwright.sync_api import expect
from samples import TOO_LARGE

FOLLOW_ALL_HINTS = """async (addresses) => {
  const find = (selector) => document.querySelector(selector);
  // A tap's target is found by its coordinates, which would lay the page out anew for each one.
  const tap = (place) => {
    document.elementsFromPoint = () => [place];
    for (const type of ["pointerdown", "pointerup"])
      place.dispatchEvent(new PointerEvent(type, { bubbles: true }));
  };
  find("#view").hidden = true;
  const failures = [];
  for (const address of addresses) {
    location.hash = address;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    for (let left = find(".frame").children.length; left > 0; left--) {
      find("#hint").click();
      // The answer is not marked during a trial. One step back is the last, which lays the tile.
      if (!find(".answer")) find("#hint-back").click();
      const [cell, tile] = [find(".frame .answer"), find(".tray .answer")];
      if (!cell || !tile || /undefined|null|NaN/.test(find("#message").textContent)) break;
      tap(tile);
      tap(cell);
    }
    if (!find(".panel.won")) failures.push(address);
  }
  return failures;
}"""


def follow_lot_hint(page):
    page.keyboard.press("h")
    text = page.inner_text("#message")
    cells, way = re.search(r"(\d) cells? (\w+)", text).groups()
    for _ in range(int(cells)):
        expect(page.locator(".slide")).to_have_count(1)
        page.keyboard.press(f"Arrow{way.title()}")
    return text


def test_a_lots_hints_lead_out_from_the_players_own_position(visit):
    page = visit(LOT)
    by_keys(page, LOT, "B+1")
    for _ in range(LOT["par"] + 1):
        if "last move" in follow_lot_hint(page):
            break
    says(page, "You had help")


@pytest.mark.parametrize("button", ["#hint", "#solution"])
def test_a_helped_solve_is_no_best_time_even_after_restart_and_reload(visit, button):
    page = visit(LOT)
    shows(page, note="Hint and Solution rule out a best time.")
    page.click(button)
    shows(page, **{"time-label": "Time (helped)"})
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    page.reload()
    expect(page.get_by_text("You had help here")).to_be_visible()
    solve_lot(page, LOT)
    says(page, "You had help, so it is no best time.")
    assert best_times(page) == []
    page.reload()
    page.click("text=All levels")
    expect(page.locator(".card.done.helped")).to_contain_text("helped")


def test_a_lot_too_large_for_a_hint_says_so_and_counts_as_no_help(visit):
    level = lot_of(TOO_LARGE, 8, solution=[])
    page = visit(level, FIXED | {"lots": [level]})
    page.click("#hint")
    says(page, "too large")
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('helped'))") == []


def test_a_lots_hint_neither_comes_back_nor_takes_the_selection(visit):
    page, (first, second, *_) = visit(LOT), LOT["solution"]
    page.keyboard.press("h")
    assert chosen(page) == first[0]
    page.keyboard.press("Tab")
    other = chosen(page)
    page.keyboard.type("pp")
    expect(page.locator(".slide")).to_have_count(1)
    assert chosen(page) == other
    by_keys(page, LOT, first, second)
    page.keyboard.type("zz")
    shows(page, moves=0, message="")
    assert chosen(page) == second[0]


def test_a_damaged_stored_hint_leaves_the_game_playable(visit):
    page = visit()
    board, label = LOT["board"], LOT["solution"][0][0]
    damaged = [(LOT, {"board": 7, "label": label, "target": 1}), (HARD_SET, "text")]
    damaged += [(LOT, {"board": board, "label": label, "target": "far"})]
    damaged += [(HARD_SET, {"wrong": {"cell": 99}})]
    first_cell = next(each["cell"] for each in SMALL_SET["hints"] if "only" in each["rule"])
    damaged += [(SMALL_SET, {"cell": first_cell, "step": step}) for step in (-3, "length")]
    for level, asked in damaged:
        page.evaluate("location.hash = '#lots'")
        expect(page.locator(".opening")).to_be_visible()
        game = json.dumps({"record": [], "asked": asked})
        page.evaluate(
            "([key, game]) => { localStorage[key] = game }",
            [f"levelsmith.v2.game.{level['id']}", game],
        )
        go(page, level)
        shows(page, message="")
        page.keyboard.press("h")
        says(page, re.compile("Slide|goes in"))


def test_the_hints_lead_to_the_end_of_the_hardest_shipped_sets(visit):
    hardest = sorted(LEVELS["tetravex"], key=lambda level: level["effort"])[-3:]
    page = visit(None, FIXED | {"tetravex": hardest})
    assert page.evaluate(FOLLOW_ALL_HINTS, list(map(address, hardest))) == []


def test_the_hints_of_an_export_without_chains_lead_to_the_end(visit):
    assert visit().evaluate(FOLLOW_ALL_HINTS, list(map(address, FIXED["tetravex"]))) == []


def test_marks_and_struck_candidates_stay_while_a_hint_is_followed_by_keys(visit):
    page, level = visit(SMALL_SET), SMALL_SET
    count, width = len(level["tiles"]), level["width"]

    def press_on(place):
        def cursor():
            return int(page.get_attribute(".cursor", "data-place"))

        while cursor() % count // width != place % count // width:
            page.keyboard.press("ArrowDown")
        while cursor() != place:
            page.keyboard.press("ArrowRight")
        expect(page.locator(".answer")).to_have_count(2)
        page.keyboard.press("Space")

    for laid in range(count):
        page.keyboard.press("h")
        if laid == 0:
            page.reload()
        cell, tile = (int(x.get_attribute("data-place")) for x in page.locator(".answer").all())
        press_on(tile)
        press_on(cell)
        if laid == 0:
            expect(page.locator(".pencil s").first).to_be_visible()
    says(page, f"Solved in {count} moves")


def test_a_misplaced_tile_is_the_first_hint(visit):
    page, tile = visit(SMALL_SET), SMALL_SET["solution"][1]
    lay(page, tile, 0)
    page.click("#hint")
    shows(page, message=f"Tile {tile + 1} does not belong in row 1, column 1.")


def test_a_trial_shows_its_chain_on_a_phone(visit):
    def has_early_chain(level):
        first = next(at for at, hint in enumerate(level["hints"]) if "only" in hint["rule"])
        return any(chain["hint"] < first for chain in level.get("chains", []))

    level = next(filter(has_early_chain, LEVELS["tetravex"]))
    chain = level["chains"][0]
    page = visit(level, FIXED | {"tetravex": [level]}, **PHONE)
    page.tap("#hint")
    for _ in range(chain["hint"]):
        page.keyboard.press("h")
    says(page, f"Suppose tile {level['hints'][chain['hint']]['tiles'][0] + 1} is in")
    for _ in chain["steps"]:
        page.keyboard.press("h")
        says(page, "Then:")
    page.tap("#hint-forward")
    says(page, "no tile fits" if chain["stuck_tile"] is None else "has no cell left")
    laid = 1 + sum("only" in step["rule"] for step in chain["steps"])
    expect(page.locator(".supposed .tile")).to_have_count(laid)
    tray, panel = (page.locator(each).bounding_box() for each in (".tray", ".panel"))
    assert tray["y"] + tray["height"] <= panel["y"] + 1
    shows(page, moves=0)


def test_a_hint_names_a_symbol_by_the_sets_own_pairs(visit):
    pairs = [[f"one{symbol}", f"two{symbol}"] for symbol in range(10)]
    level = SMALL_SET | {"pairs": pairs}
    theme = {"name": "words", "pairs": [["wrong", "wrong"]] * 10}
    page = visit(level, FIXED | {"tetravex": [level], "theme": theme})
    page.click("#hint")
    says(page, re.compile(r"No other tile has “(one|two)\d"))
