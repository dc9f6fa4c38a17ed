"""Driving the preview page in real headless Chromium, opened from a file."""

import json
import time

import pytest
from helpers import LEVELS, ROOT, program, write
from playwright.sync_api import expect, sync_playwright

from pipeline.preview import page as page_text
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.record import VehicleRecord

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
KEYS = {"horizontal": ("ArrowLeft", "ArrowRight"), "vertical": ("ArrowUp", "ArrowDown")}

OLD_PAGE = ROOT / "tests" / "stored" / "v1-page"
FIXED = json.loads((OLD_PAGE / "levels.json").read_text())
"""Levels that no rebuild of the catalogue changes."""
EASY = [lot for lot in FIXED["lots"] if lot["tier"] == "easy"]
LOT = EASY[0]
SETS = {each["id"]: each for each in FIXED["tetravex"]}
SMALL_SET, HARD_SET = SETS["tet-10d4c6ac89b9"], SETS["tet-63ffa80357ce"]
EQUAL_TILES = SETS["tet-58f8c3121b98"]


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page of an export: in a new browser profile, or in that of the page `beside`."""
    contexts, trouble, files = [], [], []

    def visit(level=None, export=FIXED, beside=None, script=None, real_time=False, **options):
        files.append(write(tmp_path / f"{len(files)}.html", page_text(json.dumps(export))))
        if beside is None:
            motion = "no-preference" if real_time else "reduce"
            contexts.append(browser.new_context(reduced_motion=motion, **options))
            if not real_time:
                contexts[-1].clock.install(time=0)
                contexts[-1].clock.pause_at(60)
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent)
        )
        if script:
            page.add_init_script(script)
        page.goto(files[-1].as_uri() + (address(level) if level else ""))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not trouble


def address(level):
    return f"#{'lots' if 'board' in level else 'tetravex'}/{level['tier']}/{level['id']}"


def go(page, level):
    page.evaluate("hash => { location.hash = hash }", address(level))
    is_at(page, level)


def is_at(page, level):
    expect(page.locator(".play")).to_have_attribute("data-level", level["id"])
    assert page.url.endswith(address(level))


def chosen(page):
    return page.get_attribute(".chosen", "data-label")


def vehicle(level, label):
    return next(each for each in level["vehicles"] if each["label"] == label)


def by_keys(page, level, *moves):
    labels = [each["label"] for each in level["vehicles"]]
    for move in moves:
        tabs = (labels.index(move[0]) - labels.index(chosen(page))) % len(labels)
        arrow = KEYS[vehicle(level, move[0])["orientation"]][move[1] == "+"]
        # As a chord, the keys go down in this order, and cost only one call to the browser.
        page.keyboard.press("+".join(["Tab"] * tabs + [arrow] * int(move[2:])))


def solve_lot(page, level, seconds=0):
    by_keys(page, level, level["solution"][0])
    page.clock.run_for(1000 * seconds)
    by_keys(page, level, *level["solution"][1:])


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


def lay(page, tile, cell, finger=False):
    drag(page, centre(page, f"[data-tile='{tile}']"), centre(page, f"#place-{cell}"), finger)


def shows(page, **figures):
    for name, value in figures.items():
        expect(page.locator(f"#{name}")).to_have_text(str(value))


def says(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def best_times(page):
    """Each row's time and level number."""
    return [tuple(row.split()[:2]) for row in page.locator("#times tr:has(td)").all_inner_texts()]


def hide(page, hidden):
    page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def themed(level, pairs):
    """A set's record with these pairs, and an export that holds it."""
    faces = [
        [pairs[symbol][half] for symbol, half in zip(tile, (1, 0, 0, 1), strict=True)]
        for tile in level["tiles"]
    ]
    level = level | {"pairs": pairs, "faces": faces}
    return level, FIXED | {"tetravex": [level]}


def lot_of(board, width, **fields):
    """A lot's record, right in all that the page draws."""
    lot = parse_board(board, width)
    vehicles = [VehicleRecord.of(each).model_dump() for each in lot.vehicles]
    size = {"width": width, "height": lot.height}
    return LOT | {"board": board, "vehicles": vehicles} | size | fields


def word_set():
    words = "hedgehog squirrel dog butterfly cat horse rabbit mouse sheep elephant"
    level = next(each for each in LEVELS["tetravex"] if each["width"] == each["height"] == 4)
    return themed(level, [[word, word[::-1]] for word in words.split()])


def swipe(page, start, across, down):
    """Moves a finger quickly. The events carry their own times, so a busy machine is as quick."""
    screen, now = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        point = {"x": start[0] + across * step / 4, "y": start[1] + down * step / 4}
        points = [] if kind == "touchEnd" else [point]
        event = {"type": kind, "touchPoints": points, "timestamp": now + step / 100}
        screen.send("Input.dispatchTouchEvent", event)
