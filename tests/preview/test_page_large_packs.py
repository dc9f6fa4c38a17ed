"""The page with large boards, high pars and many tiers."""

import pytest
from browsing import FIXED, LOT, PHONE, centre, lot_of
from browsing import browser as browser
from browsing import visit as visit
from samples import CROWDED


def test_a_crowded_lot_has_a_colour_for_each_vehicle_and_its_exit_in_the_last_row(visit):
    level = lot_of(CROWDED, 8, solution=[])
    page = visit(level, FIXED | {"lots": [level]})
    fills = page.eval_on_selector_all(".body", "all => all.map(x => x.getAttribute('fill'))")
    assert len(set(fills)) == 24
    assert centre(page, ".way-out")[1] == pytest.approx(centre(page, "[data-label=A]")[1], abs=3)


def test_the_chart_of_1000_lots_up_to_par_130_fits_a_phone_and_shows_tiers_that_overlap(visit):
    lots = [
        LOT | {"id": f"lot-{at:012x}", "tier": f"zone {at % 15}", "par": 1 + at % 130}
        for at in range(1000)
    ]
    page = visit(None, FIXED | {"lots": lots}, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    counts = page.locator(".bars b").all_text_contents()
    assert (len(counts), sum(map(int, counts))) == (27, 1000)
    bar = page.locator(".bars div[title='40 with par 5–9']")
    assert bar.bounding_box()["width"] > 6
    assert bar.locator("span").count() == 15
