"""Words and numbers on the sides of tiles."""

from xml.etree.ElementTree import Element, tostring

import pytest

from pipeline.contract.drawing import GROUND
from pipeline.puzzles.tetravex.art import SetPicture
from pipeline.puzzles.tetravex.lettering import lettering
from pipeline.puzzles.tetravex.model import TileSet


def tile_with(*faces):
    tile = Element("g")
    SetPicture(TileSet.of(1, 1, [range(4)]), (faces,)).as_svg(tile, {}, solved=False)
    return tostring(tile, encoding="unicode")


@pytest.mark.parametrize(
    ("face", "lines"),
    [
        ("butterfly", ("butterfly",)),
        ("2 × 3", ("2 × 3",)),
        ("1000000000", ("1000000000",)),
        ("I would like some water", ("I would like", "some water")),
        ("Geschwindigkeitsbegrenzung", ("Geschwindigke-", "itsbegrenzung")),
        ("わたしはがくせいですよね", ("わたしはがく", "せいですよね")),
    ],
)
def test_only_long_words_wrap(face, lines):
    assert lettering(face).lines == lines


def test_numbers_and_sums_are_never_turned():
    assert "rotate" not in tile_with("6", "666", "6x9", "96 − 6")
    assert "rotate(90" in tile_with("6", "six", "6", "6")


def test_only_a_face_that_names_a_colour_has_one():
    def fills(*faces):
        return {part.split('"')[0] for part in tile_with(*faces).split('fill="')[1:]}

    assert GROUND in fills("2", "9", "1+1", "3×3") == fills("dog", "cat", "owl", "cow")
    assert "#123456" in fills("2", "9", "1+1", "#123456")
