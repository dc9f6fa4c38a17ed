from xml.etree import ElementTree

from helpers import CATALOGUE, LEVELS, PAR_2, PAR_60, run, write
from samples import CROWDED, NASTY, NASTY_THEME

import pipeline

SVG = "{http://www.w3.org/2000/svg}"
LOT, SET = LEVELS["lots"][0], LEVELS["tetravex"][0]


def show(*arguments):
    return run("show", "--catalogue", CATALOGUE, *arguments)


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]


def test_a_board_in_the_terminal():
    lines = show(PAR_2, "--solution").stdout.splitlines()
    assert (lines[4], lines[-1]) == ("│ A  A  ·  B  ·  · →", "B-1 A+4")
    assert "A+4" not in show(PAR_2).stdout
    assert "│ I  B  B  #  ·  · │" in show(PAR_60).stdout


def test_levels_by_id():
    assert " ".join(LOT["solution"]) in show(LOT["id"], "--solution").stdout
    assert show(SET["id"], "--solution").stdout.count("┌") == 2
    assert show("lot-000000000000").exit_code == 2


def test_a_sheet_has_every_level_of_its_tier(tmp_path):
    assert show("--tier", "hard", "--kind", "lots", "-o", tmp_path / "hard.svg").exit_code == 0
    ids = [text for text in texts(tmp_path / "hard.svg") if text.startswith("lot-")]
    assert ids == [lot["id"] for lot in LEVELS["lots"][120:]]


def test_a_theme_word_stays_text_in_svg(tmp_path):
    theme = write(tmp_path / "nasty.csv", NASTY_THEME)
    assert show(SET["id"], "--theme", theme, "-o", tmp_path / "set.svg").exit_code == 0
    assert f"{NASTY}{SET['tiles'][0][1]}" in texts(tmp_path / "set.svg")


def test_pictures_are_embedded_only_from_the_themes_own_folder(tmp_path):
    (tmp_path / "theme").mkdir()
    for path in ("theme/dog.png", "secret.png"):
        write(tmp_path / path, path)
    pairs = "dog.png,../secret.png\n" + "".join(f"{n},{n}\n" for n in range(9))
    theme = write(tmp_path / "theme" / "pairs.csv", pairs)
    result = show("--kind", "tetravex", "--theme", theme, "-o", tmp_path / "sets.svg")
    assert (tmp_path / "sets.svg").read_text().count("data:image/png") == 1
    assert "../secret.png shows as text" in result.stderr


def test_each_of_24_vehicles_has_its_own_colour(tmp_path):
    assert show(CROWDED, "--red", "A", "-o", tmp_path / "lot.svg").exit_code == 0
    boxes = ElementTree.parse(tmp_path / "lot.svg").iter(f"{SVG}rect")
    assert len({box.get("fill") for box in boxes if box.get("rx") == "22"}) == 24


def test_a_tall_lot_takes_no_more_room_than_a_square_one():
    tall = "AAoB/CooB/CDDD/oooo/EEEo/oooo/oooo/oooo"
    boxes = [ElementTree.fromstring(pipeline.show(board)).get("viewBox") for board in (tall, PAR_2)]
    assert boxes[0] == boxes[1]
