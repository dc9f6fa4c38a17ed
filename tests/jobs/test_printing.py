"""Pages, as a browser prints them."""

import os
import re
import subprocess

import pytest
from helpers import CATALOGUE, LEVELS, program, run

HARD = LEVELS["lots"][120:]


def printed(path):
    """The text of each page."""
    pdf, as_root = path.with_suffix(".pdf"), hasattr(os, "geteuid") and os.geteuid() == 0
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    flags += [f"--user-data-dir={path.parent / 'profile'}", f"--print-to-pdf={pdf}"]
    if as_root:
        flags.append("--no-sandbox")
    subprocess.run([program("chromium"), *flags, path.as_uri()], check=True, capture_output=True)
    text = subprocess.run([program("pdftotext"), pdf, "-"], check=True, capture_output=True).stdout
    return text.decode().split("\f")[:-1]


@pytest.mark.parametrize(("name", "per_page"), [("cards.html", 6), ("sheet.svg", None)])
def test_each_page_has_its_levels_whole_and_the_answers_have_their_own(tmp_path, name, per_page):
    options = ["--per-page", per_page] if per_page else []
    chosen = "--catalogue", CATALOGUE, "--kind", "lots", "--tier", "hard", "--solution"
    assert run("show", *chosen, *options, "-o", tmp_path / name).exit_code == 0
    *pages, key = printed(tmp_path / name)
    count = per_page or 20
    for start, page in zip(range(0, len(HARD), count), pages, strict=True):
        lots = HARD[start : start + count]
        assert sorted(re.findall(r"lot-\w+", page)) == sorted(lot["id"] for lot in lots)
        labels = re.findall(r"\b[A-Z]\b", page)
        assert len(labels) == sum(len(lot["vehicles"]) for lot in lots)
    assert key.count("A+") >= len(HARD)
    assert "lot-" not in key


def test_pages_need_a_file():
    assert "-o cards.html" in run("show", HARD[0]["board"], "--per-page", 4).stderr
