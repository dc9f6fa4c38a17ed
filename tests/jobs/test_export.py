import io
import json
import os
import re
import subprocess

import pandas as pd
import pytest
from helpers import CATALOGUE, LEVELS, program, run, write
from samples import THEME, WORDS

import pipeline


def test_the_json_export_is_the_catalogues_own(tmp_path):
    assert run("export", CATALOGUE, "-o", tmp_path / "levels.json").exit_code == 0
    assert (tmp_path / "levels.json").read_bytes() == (CATALOGUE / "levels.json").read_bytes()
    assert json.loads(pipeline.export(tmp_path / "levels.json")) == LEVELS


def test_filters():
    hard = json.loads(run("export", CATALOGUE, "--kind", "lots", "--tier", "hard").stdout)
    assert (hard["lots"], hard["tetravex"]) == (LEVELS["lots"][120:], [])
    lot = LEVELS["lots"][0]
    line = run("export", CATALOGUE, "--format", "lines", "--id", lot["id"]).stdout
    assert line == f"06 {lot['board']} {lot['states']}\n"
    unknown = run("export", CATALOGUE, "--tier", "expert")
    assert (unknown.exit_code, "the tiers are easy, medium, hard" in unknown.stderr) == (2, True)


@pytest.mark.parametrize("command", ["export", "show", "preview"])
def test_levels_are_chosen_by_size(command):
    levels = LEVELS["lots"] + LEVELS["tetravex"]
    wanted = [level["id"] for level in levels if (level["width"], level["height"]) == (3, 3)]
    printed = run(command, CATALOGUE, "--size", "3x3").stdout
    assert wanted
    assert [level["id"] for level in levels if level["id"] in printed] == wanted
    assert "no level matches" in run(command, CATALOGUE, "--size", "3x11").stderr


def test_the_api_chooses_by_size():
    assert pipeline.export(CATALOGUE, size="3x3") == run("export", CATALOGUE, "--size", 3).stdout


@pytest.mark.parametrize("kind", ["lots", "tetravex"])
def test_a_dataframe_is_exported(kind):
    frame = pd.read_parquet(CATALOGUE / f"{kind}.parquet").tail(3)
    assert json.loads(pipeline.export(frame))[kind] == LEVELS[kind][-3:]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_export_that_pandas_has_read_is_still_a_pack(small, form):
    text = io.StringIO(pipeline.export(small, format=form))
    frame = pd.read_csv(text) if form == "csv" else pd.read_json(text, lines=True)
    assert pipeline.export(frame, format=form) == text.getvalue()
    assert {level["outcome"] for level in pipeline.audit(frame.assign(attempt=frame.solution))} == {
        "optimal"
    }


def test_an_export_in_memory_keeps_its_theme(small):
    text = pipeline.export(small, theme="colours")
    assert pipeline.export(json.loads(text)) == text


def test_an_export_never_overwrites_its_source(small):
    result = run("export", small, "--tier", "easy", "-o", small / "levels.json")
    assert (result.exit_code, "part of the input" in result.stderr) == (2, True)


def themed(path):
    return json.loads(run("export", CATALOGUE, "--theme", path).stdout)


def test_every_seam_shows_both_halves_of_a_pair(tmp_path):
    for level in themed(write(tmp_path / "words.csv", THEME))["tetravex"]:
        width, faces = level["width"], [level["faces"][tile] for tile in level["solution"]]
        for cell, (north, _, _, west) in enumerate(faces):
            assert cell % width == 0 or (faces[cell - 1][1], west) in WORDS
            assert cell < width or (faces[cell - width][2], north) in WORDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "head", ["", "WORD,Translation\n", "My animals\n\n# a note\nEnglish,Deutsch\n"]
)
@pytest.mark.parametrize("delimiter", [",", " ; ", "\t"])
def test_a_theme_as_people_save_it(tmp_path, western_windows, encoding, head, delimiter):
    from pipeline.importing.theme import load_theme

    text = (head + THEME).replace(",", delimiter).replace("\n", " \r\n\r\n")
    assert load_theme(str(write(tmp_path / "words.csv", text, encoding))).pairs == tuple(WORDS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THEME.replace("dog,Hund\n", ""), "the theme has 9 and the sets use 10"),
        (THEME + "hound,hund\n", "words.csv:11: 'hund' is repeated from line 1"),
        (THEME + "Katze,chat\n", "words.csv:11: 'Katze' is repeated from line 2"),
        (THEME + "lonely\n", "words.csv:11: a pair has two halves"),
        (THEME.replace("\n", ",noun\n"), "words.csv:1: a pair has two halves, and this row has 3"),
        ("", "there are no pairs"),
    ],
)
def test_a_bad_theme(tmp_path, text, message):
    result = run("export", CATALOGUE, "--theme", write(tmp_path / "words.csv", text))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_built_in_themes_have_a_face_for_every_symbol():
    from pipeline.importing.theme import BUILT_IN

    assert [len(set(halves)) for halves in BUILT_IN.values()] == [26, 26]
    first = themed("digits")["tetravex"][0]
    assert first["faces"] == [list(map(str, tile)) for tile in first["tiles"]]


def test_gnome_takes_only_square_sets():
    oblong = next(each for each in LEVELS["tetravex"] if each["width"] != each["height"])
    result = run("export", CATALOGUE, "--format", "gnome", "--id", oblong["id"])
    assert (result.exit_code, "only square sets" in result.stderr) == (2, True)


@pytest.mark.parametrize("side", [2, 3, 4])
def test_a_set_plays_to_the_end_in_gnome_tetravex(tmp_path, side):
    game, gsettings = program("gnome-tetravex"), program("gsettings")
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    environment = os.environ | home | {"GSETTINGS_BACKEND": "keyfile"}

    def call(*command):
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True, timeout=60
        )

    def saved_tiles():
        saved = call(gsettings, "get", "org.gnome.Tetravex", "saved-game").stdout
        groups = (re.findall("0x(..)", group) for group in re.findall(r"\(([^()]*)\)", saved))
        return [[int(byte, 16) for byte in group] for group in groups if len(group) == 8]

    level = next(
        each for each in LEVELS["tetravex"][::-1] if each["width"] == each["height"] == side
    )
    exported = run("export", CATALOGUE, "--format", "gnome", "--id", level["id"]).stdout
    call(gsettings, "set", "org.gnome.Tetravex", "saved-game", exported)
    for cell, tile in enumerate(level["solution"]):
        (row, col), (to_row, to_col) = divmod(tile, side), divmod(cell, side)
        last = call(game, "--cli", f"{'ABCD'[col]}{row + 1}{'abcd'[to_col]}{to_row + 1}")
    # The game swaps a save that it dislikes for a random one, so look at the tiles themselves.
    on_board = {y * side + x: symbols for x, y, *symbols, _, _ in saved_tiles() if x < side}
    assert on_board == {cell: level["tiles"][tile] for cell, tile in enumerate(level["solution"])}
    assert "solved" in (last.stdout + last.stderr).lower()


def test_a_split_file_lists_only_its_own_tier_and_stale_files_are_named(tmp_path):
    write(tmp_path / "lots-gone.json", "{}")
    write(tmp_path / "notes.json", "{}")
    result = run("export", CATALOGUE, "--split", "-o", tmp_path)
    tiers = json.loads((tmp_path / "lots-hard.json").read_text())["tiers"]
    assert ([each["name"] for each in tiers["lots"]], tiers["tetravex"]) == (["hard"], [])
    assert "also holds lots-gone.json, which this did not write" in result.stderr
    assert (tmp_path / "lots-gone.json").exists()
