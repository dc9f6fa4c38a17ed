"""Playing on the preview page: keys, pointers, the clock, the playback and the address."""

import json
import subprocess
from itertools import pairwise

import pytest
from browsing import (
    EASY,
    HARD_SET,
    LOT,
    OLD_PAGE,
    PHONE,
    SMALL_SET,
    by_drag,
    by_keys,
    centre,
    chosen,
    hide,
    is_at,
    lay,
    says,
    shows,
    solve_lot,
    themed,
    vehicle,
)
from browsing import browser as browser
from browsing import visit as visit
from helpers import LEVELS, ROOT, program, run, write
from playwright.sync_api import expect
from samples import NASTY, NASTY_THEME


def reverse(move):
    return f"{move[0]}{-int(move[1:]):+}"


@pytest.mark.parametrize(
    "level", {x["tier"]: x for x in LEVELS["lots"][::-1]}.values(), ids=lambda x: x["tier"]
)
def test_a_lot_of_each_tier_at_par_by_keys(visit, level):
    page = visit(level, LEVELS)
    by_keys(page, level, *level["solution"])
    says(page, "That is par!")
    shows(page, moves=level["par"])
    expect(page.locator("[data-label=A] .drive")).to_have_css("opacity", "0")
    expect(page.locator(".barrier")).not_to_have_css("scale", "none")


@pytest.mark.parametrize("finger", [False, True])
def test_a_lot_by_dragging(visit, finger):
    page = visit(LOT, **(PHONE if finger else {}))
    for move in LOT["solution"]:
        by_drag(page, LOT, move, finger)
    says(page, "That is par!")


def test_the_red_car_drives_out_under_the_barrier(visit):
    page = visit(LOT, real_time=True)
    by_keys(page, LOT, *LOT["solution"][:-1])
    page.evaluate(
        """() => {
          const car = document.querySelector("[data-label=A] .body");
          window.frames_ = [];
          const note = () => {
            frames_.push(car.getBoundingClientRect().toJSON());
            requestAnimationFrame(note);
          };
          note();
        }"""
    )
    by_keys(page, LOT, LOT["solution"][-1])
    expect(page.locator("[data-label=A] .drive")).to_have_css("opacity", "0")
    frames = page.evaluate("frames_")
    lefts = [round(frame["left"]) for frame in frames]
    barrier = centre(page, ".post")[0]
    middles = [frame["top"] + frame["height"] / 2 for frame in frames]
    assert max(middles) - min(middles) < 1
    assert all(after >= before - 4 for before, after in pairwise(lefts))  # Its outline may go.
    assert any(frame["left"] < barrier < frame["right"] for frame in frames)
    assert lefts[-1] > barrier
    expect(page.locator("[data-label=A] ~ .gate")).to_have_count(1)  # Drawn later, so above it.


def test_move_counting_undo_and_restart(visit):
    page, (first, second, *_) = visit(LOT), LOT["solution"]
    start = centre(page, f"[data-label={first[0]}]")
    by_keys(page, LOT, first)
    shows(page, moves=1)
    by_drag(page, LOT, reverse(first))
    shows(page, moves=0)
    by_drag(page, LOT, first)
    by_keys(page, LOT, second)
    shows(page, moves=2)
    page.keyboard.press("z")
    shows(page, moves=1)
    page.keyboard.press("Control+z")
    shows(page, moves=0)
    assert centre(page, f"[data-label={first[0]}]") == pytest.approx(start, abs=1)
    by_keys(page, LOT, first)
    page.keyboard.press("r")
    shows(page, moves=0, time="0:00")


def test_choosing_vehicles_and_leaving_the_board_by_keys(visit):
    page = visit(LOT)
    page.keyboard.press("Tab")
    assert chosen(page) == "B"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    assert vehicle(LOT, chosen(page))["row"] == 3
    page.keyboard.press("Escape")
    expect(page.locator("#restart")).to_be_focused()


@pytest.mark.parametrize("level", [LOT, HARD_SET], ids=["lot", "set"])
def test_the_keyboard_reaches_the_tabs_during_a_game(visit, level):
    page = visit(level)
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".tiers a").last).to_be_focused()
    for _ in range(page.locator(".tiers a").count()):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".opening")).to_be_visible()


def test_the_clock_runs_only_while_the_game_is_played(visit):
    page = visit(LOT)
    page.clock.run_for(5000)
    shows(page, time="0:00")
    by_keys(page, LOT, LOT["solution"][0])
    page.clock.run_for(3500)
    hide(page, True)
    page.clock.fast_forward(60_000)
    hide(page, False)
    page.keyboard.press("p")
    expect(page.locator(".veil")).to_be_visible()
    page.clock.fast_forward(60_000)
    page.keyboard.press("p")
    page.clock.run_for(2000)
    shows(page, time="0:05")


@pytest.mark.parametrize("level", [LOT, SMALL_SET], ids=["lot", "set"])
def test_playback_ends_solved_and_wins_nothing(visit, level):
    page = visit(level)
    page.click("#solution")
    page.clock.run_for(30_000)
    expect(page.locator(".stage .solved")).to_have_count(1)
    page.click("#playback-close")
    expect(page.locator(".stage .solved, #times td")).to_have_count(0)


def test_a_set_by_dragging_with_undo_and_a_refused_move(visit):
    page, tiles = visit(HARD_SET), HARD_SET["tiles"]
    lay(page, 0, 0)
    lay(page, next(t for t in range(1, len(tiles)) if tiles[t][3] != tiles[0][1]), 1)
    shows(page, moves=1, message="Touching sides must match.")
    expect(page.locator("#view")).not_to_contain_text("partner")
    page.keyboard.press("z")
    for cell, tile in enumerate(HARD_SET["solution"]):
        lay(page, tile, cell)
    says(page, f"Solved in {len(tiles)} moves")


def test_the_address_names_the_level_and_back_works(visit):
    page = visit()
    page.click(".tier .primary")
    is_at(page, LOT)
    page.click(".tiers [aria-current]")
    page.click("#fresh")
    is_at(page, EASY[1])
    page.go_back()
    is_at(page, LOT)
    page.go_back()
    expect(page.locator(".opening")).to_be_visible()
    page.go_forward()
    is_at(page, LOT)
    for level, start in ((SMALL_SET, "#"), (HARD_SET, "#tetravex/")):
        page.evaluate("hash => { location.hash = hash }", start + level["id"])
        is_at(page, level)


def test_changing_language_keeps_the_win_and_the_playback(visit):
    page = visit(LOT)
    solve_lot(page, LOT, seconds=3)
    page.click("button[lang=de]")
    is_at(page, LOT)
    shows(page, message=f"Gelöst in {LOT['par']} Zügen und 0:03. Das ist Par!")
    page.click("#solution")
    page.clock.run_for(1400)
    page.click("button[lang=en]")
    says(page, "step 2 of")
    page.clock.run_for(700)
    says(page, "step 3 of")
    page.click("#playback-close")
    shows(page, message=f"Solved in {LOT['par']} moves and 0:03. That is par!")


def test_the_contact_sheet_in_german_on_a_phone(visit):
    page = visit(None, LEVELS, locale="de-DE", **PHONE)
    assert page.locator("h1, h2").all_inner_texts() == ["Stau", "Leicht", "Mittel", "Schwer"]
    expect(page.locator(".card")).to_have_count(len(LEVELS["lots"]))
    expect(page.locator(".bars i")).to_have_count(len({lot["par"] for lot in LEVELS["lots"]}))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("scrollTo(0, 900); document.querySelector('button[lang=en]').click()")
    assert page.evaluate("scrollY") == pytest.approx(900, abs=40)
    page.reload()
    expect(page.locator("h2").first).to_have_text("Easy")


def test_both_languages_have_the_same_words():
    script = """
      import { LANGUAGES } from "./pipeline/preview/page/words.js";
      const shape = (value) => typeof value !== "object" ? typeof value
        : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shape(each)]));
      console.log(JSON.stringify(shape(LANGUAGES)));
    """
    command = [program("node"), "--input-type=module", "--eval", script]
    shapes = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert shapes["en"] == shapes["de"]


def test_the_printed_contact_sheet_keeps_its_bars_and_whole_cards(visit):
    page = visit(color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator(".bars span").first).to_have_css("print-color-adjust", "exact")
    expect(page.locator(".card").first).to_have_css("break-inside", "avoid")
    expect(page.locator(".card").first).to_have_css("background-color", "rgb(255, 255, 255)")


def test_an_arithmetic_theme_speaks_of_partners_and_has_no_tints_or_turned_sixes(visit):
    page = visit(*themed(HARD_SET, [[f"{number + 6}-6", str(number)] for number in range(10)]))
    for place in ("#note", "#rules"):
        expect(page.locator(place)).to_contain_text("matches its partner")
    fills = page.eval_on_selector_all(".face", "all => all.map(x => x.getAttribute('fill'))")
    assert len(set(fills)) == 1
    turned = page.eval_on_selector_all(
        ".word",
        """all => all.filter(word => Math.abs(word.getCTM().b) > 0.01)
          .map(word => [word.textContent.slice(-2), getComputedStyle(word).textDecorationLine])""",
    )
    assert set(map(tuple, turned)) == {("-6", "underline")}
    page.click("text=All levels")
    expect(page.locator(".opening")).to_contain_text("matches its partner")


def test_a_theme_word_stays_text(visit, tmp_path):
    theme = write(tmp_path / "nasty.csv", NASTY_THEME)
    export = json.loads(run("export", OLD_PAGE / "levels.json", "--theme", theme).stdout)
    page = visit(SMALL_SET, export)
    assert NASTY in "".join(page.locator(".tile text").all_text_contents()).replace("-", "")
    expect(page.locator("b")).to_have_count(0)
