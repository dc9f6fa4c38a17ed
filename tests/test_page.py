"""The preview page, in real headless Chromium, opened from a file."""

import json
import subprocess

import pytest
from helpers import CATALOGUE, LEVELS, ROOT, program, run, write
from playwright.sync_api import expect, sync_playwright
from test_drawing import NASTY, NASTY_THEME

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
KEYS = {"horizontal": ("ArrowLeft", "ArrowRight"), "vertical": ("ArrowUp", "ArrowDown")}
EASY = LEVELS["lots"][0]
SET = next(each for each in LEVELS["tetravex"] if each["tier"] == "medium")


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-quic"])


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "preview.html"
    assert run("preview", CATALOGUE, "-o", path).exit_code == 0
    return path


@pytest.fixture
def visit(browser, preview):
    contexts, trouble = [], []

    def visit(level=None, file=preview, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent)
        )
        page.clock.install(time=0)
        page.clock.pause_at(1)
        kind = "lots" if level is None or "board" in level else "tetravex"
        page.goto(file.as_uri() + (f"#{kind}/{level['tier']}/{level['id']}" if level else ""))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not trouble


def chosen(page):
    return page.get_attribute(".chosen", "data-label")


def vehicle(level, label):
    return next(each for each in level["vehicles"] if each["label"] == label)


def by_keys(page, level, move):
    while chosen(page) != move[0]:
        page.keyboard.press("Tab")
    for _ in range(int(move[2:])):
        page.keyboard.press(KEYS[vehicle(level, move[0])["orientation"]][move[1] == "+"])


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, finger=False):
    if finger:
        screen = page.context.new_cdp_session(page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        return
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def by_drag(page, level, move, finger=False):
    x, y = centre(page, f"[data-label={move[0]}]")
    pixels = int(move[1:]) * page.locator(".asphalt").first.bounding_box()["width"] / level["width"]
    flat = vehicle(level, move[0])["orientation"] == "horizontal"
    drag(page, (x, y), (x + pixels, y) if flat else (x, y + pixels), finger)


def reverse(move):
    return f"{move[0]}{-int(move[1:]):+}"


def shows(page, **figures):
    for name, value in figures.items():
        expect(page.locator(f"#{name}")).to_have_text(str(value))


def hide(page, hidden):
    page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.mark.parametrize(
    "level", [LEVELS["lots"][at] for at in (0, 60, 120)], ids=lambda x: x["tier"]
)
def test_a_lot_of_each_tier_at_par_by_keys(visit, level):
    page = visit(level)
    for move in level["solution"]:
        by_keys(page, level, move)
    expect(page.locator("#message")).to_contain_text("That is par!")
    shows(page, moves=level["par"])
    expect(page.locator("[data-label=A]")).to_have_css("opacity", "0")
    expect(page.locator(".barrier")).not_to_have_css("scale", "none")


@pytest.mark.parametrize("finger", [False, True])
def test_a_lot_by_dragging(visit, finger):
    page = visit(EASY, **(PHONE if finger else {}))
    for move in EASY["solution"]:
        by_drag(page, EASY, move, finger)
    expect(page.locator("#message")).to_contain_text("That is par!")


def test_move_counting_undo_and_restart(visit):
    page, (first, second, *_) = visit(EASY), EASY["solution"]
    start = centre(page, f"[data-label={first[0]}]")
    by_keys(page, EASY, first)
    shows(page, moves=1)
    by_drag(page, EASY, reverse(first))
    shows(page, moves=0)
    by_drag(page, EASY, first)
    by_keys(page, EASY, second)
    shows(page, moves=2)
    page.keyboard.press("z")
    shows(page, moves=1)
    page.keyboard.press("Control+z")
    shows(page, moves=0)
    assert centre(page, f"[data-label={first[0]}]") == start
    by_keys(page, EASY, first)
    page.keyboard.press("r")
    shows(page, moves=0, time="0:00")


def test_choosing_vehicles(visit):
    page = visit(EASY)
    page.keyboard.press("Shift+Tab")
    assert chosen(page) == EASY["vehicles"][-1]["label"]
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert vehicle(EASY, chosen(page))["row"] == 3
    page.keyboard.press("Escape")
    expect(page.locator("#restart")).to_be_focused()


def test_the_clock_runs_only_while_the_game_is_played(visit):
    page = visit(EASY)
    page.clock.run_for(5000)
    shows(page, time="0:00")
    by_keys(page, EASY, EASY["solution"][0])
    page.clock.run_for(3500)
    hide(page, True)
    page.clock.run_for(60_000)
    hide(page, False)
    page.keyboard.press("p")
    expect(page.locator(".veil")).to_be_visible()
    page.clock.run_for(60_000)
    page.keyboard.press("p")
    page.clock.run_for(2000)
    shows(page, time="0:05")


def test_each_tier_keeps_its_game_across_switching_and_reloading(visit):
    level = LEVELS["lots"][5]
    page = visit(level)
    by_keys(page, level, level["solution"][0])
    page.clock.run_for(7500)
    page.click("text=Medium")
    shows(page, moves=0, par=15)
    page.click("a:text('Easy')")
    shows(page, moves=1)
    page.reload()
    shows(page, moves=1, time="0:07")
    assert page.get_attribute(".play", "data-level") == level["id"]


def test_best_times_rank_by_time_and_new_lots_are_unsolved_ones(visit, preview):
    page = visit()
    for level, seconds in zip(LEVELS["lots"][1:3], (9, 4), strict=True):
        page.goto(f"{preview.as_uri()}#lots/easy/{level['id']}")
        expect(page.locator(".play")).to_have_attribute("data-level", level["id"])
        for number, move in enumerate(level["solution"]):
            by_keys(page, level, move)
            page.clock.run_for(1000 * seconds * (number == 0))
    assert page.locator("#times td").all_inner_texts() == [
        "0:04",
        "3",
        "6",
        "6",
        "0:09",
        "2",
        "6",
        "6",
    ]
    page.click("text=All levels")
    expect(page.locator(".card.done")).to_have_count(2)
    page.locator(".card").first.click()
    page.click("#fresh")
    expect(page.locator(".play")).to_have_attribute("data-level", LEVELS["lots"][3]["id"])


@pytest.mark.parametrize("level", [EASY, SET], ids=["lot", "set"])
def test_playback_ends_solved_and_wins_nothing(visit, level):
    page = visit(level)
    page.click("#solution")
    page.clock.run_for(300_000)
    expect(page.locator(".stage .solved")).to_have_count(1)
    page.click("#playback-close")
    expect(page.locator(".stage .solved, #times td")).to_have_count(0)


def test_a_set_by_dragging_with_undo_and_a_refused_move(visit):
    page, count = visit(SET), len(SET["tiles"])

    def lay(tile, cell):
        drag(page, centre(page, f"[data-tile='{tile}']"), centre(page, f"#place-{cell}"))

    misfit = next(t for t in range(1, count) if SET["tiles"][t][3] != SET["tiles"][0][1])
    lay(0, 0)
    lay(misfit, 1)
    shows(page, moves=1, message="Touching sides must match.")
    page.keyboard.press("z")
    for cell, tile in enumerate(SET["solution"]):
        lay(tile, cell)
    expect(page.locator("#message")).to_contain_text(f"Solved in {count} moves")


def test_a_set_by_keys_following_the_hints(visit):
    page, count = visit(SET), len(SET["tiles"])

    def steer_to(place):
        def cursor():
            return int(page.get_attribute(".cursor", "data-place"))

        while cursor() % count // SET["width"] != place % count // SET["width"]:
            page.keyboard.press("ArrowDown")
        while cursor() != place:
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Space")

    for _ in SET["hints"]:
        page.keyboard.press("h")
        hint = page.inner_text("#message")
        if hint.startswith("Only") or "so it goes" in hint:
            cell, tile = (int(x.get_attribute("data-place")) for x in page.locator(".marked").all())
            steer_to(tile)
            steer_to(cell)
    expect(page.locator("#message")).to_contain_text(f"Solved in {count} moves")


def test_the_contact_sheet_in_german_on_a_phone(visit):
    page = visit(locale="de-DE", **PHONE)
    assert page.locator("h1, h2").all_inner_texts() == ["Stau", "Leicht", "Mittel", "Schwer"]
    expect(page.locator(".card")).to_have_count(160)
    expect(page.locator(".bars i")).to_have_count(len({lot["par"] for lot in LEVELS["lots"]}))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("button[lang=en]")
    page.reload()
    expect(page.locator("h2").first).to_have_text("Easy")


def test_a_theme_word_stays_text(visit, tmp_path):
    theme, file = write(tmp_path / "nasty.csv", NASTY_THEME), tmp_path / "nasty.html"
    assert run("preview", CATALOGUE, "--theme", theme, "-o", file).exit_code == 0
    page = visit(SET, file)
    assert f"{NASTY}{SET['tiles'][0][1]}" in page.locator(".tile text").all_text_contents()
    expect(page.locator("b")).to_have_count(0)


def test_the_pages_rules_replay_every_solution():
    command = [program("node"), ROOT / "tests" / "replay.js", CATALOGUE / "levels.json"]
    replayed = json.loads(subprocess.check_output(command))
    assert replayed["lots"] == [lot["par"] for lot in LEVELS["lots"]]
    assert replayed["tetravex"] == [len(each["tiles"]) for each in LEVELS["tetravex"]]
