"""Every reader: clean files, and files as people save them."""

import json

import pytest
from auditing import judged
from helpers import PAR_2, PAR_15, PAR_51, rows_of, run, write
from samples import GRID, HABITS, SAMPLES

from pipeline.core.values import Size

ONE = json.dumps({"board": PAR_2})


def answers(path, **options):
    found = judged(path, **options)
    assert {each["status"] for each in found} == {"ok"}, found
    return [each.get("par", each["solution"]) for each in found]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_however_it_was_saved(tmp_path, name):
    text, expected = SAMPLES[name]
    for habit, change in HABITS.items():
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            path = write(tmp_path / f"{habit}.{encoding}", change(text), encoding)
            assert answers(path) == expected


@pytest.mark.parametrize("name", ["lines", "grid", "amsterdam", "sheet"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark(tmp_path, name, encoding):
    text, expected = SAMPLES[name]
    assert answers(write(tmp_path / "levels", text, encoding)) == expected


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\x03\x04\0\0", "application/zip"), (b"a\x07b\n", "control characters")]
)
def test_what_is_not_text_is_named(data, cause):
    assert cause in judged(text=data)[0]["message"]


@pytest.mark.parametrize("name", ["lines", "grid", "amsterdam", "jams", "epita", "avignon"])
def test_a_format_can_be_named(tmp_path, name):
    path = write(tmp_path / "levels", SAMPLES[name][0])
    assert answers(path, format=name) == SAMPLES[name][1]
    assert run("audit", path, "--format", "csv").exit_code == 2


DENSE = "\n".join(rows_of(PAR_51.replace("o", ".")))


@pytest.mark.parametrize(
    "between",
    [
        "easy",
        "EASY",
        "LEVEL1",
        "10.",
        "Expert",
        "\nExpert",
        "level_one_of_the_pack",
        "#note",
        "---",
        "------",
        "Level 1\n------",
        "=======",
        "+------+",
        "# note",
        "",
    ],
)
def test_whatever_stands_between_grids_is_no_row(tmp_path, between):
    text = f"{between}\n{DENSE}\n{between}\n{GRID}\n"
    assert answers(write(tmp_path / "grids", text)) == [51, 2]


@pytest.mark.parametrize(
    "text",
    [
        f"50 {PAR_51.replace('AA', 'A')}\n2 {PAR_2}",
        f"{PAR_51.replace('o', '.').lower()} 50\n{PAR_2} 2",
        f"50 {' '.join(rows_of(PAR_51))}\n2 {PAR_2}",
        f"{DENSE}\n\n{PAR_2}",
        f"First {PAR_51[:11]} 51\nSecond {PAR_2} 2",
        f"name,board,par\n# 1,{PAR_2},7\nb,{PAR_15},15",
        f"name,board,par\n#1,GBBoLo,7\nb,{PAR_15},15",
        f"Puzzle,Layout string,Par (moves)\n1,{PAR_2},7",
        f"board,solution\n{PAR_2},B−9 A+4.",
        json.dumps({"board": PAR_2, "Par": 7}),
        f"par 7\nLevel 1\nauthor: Ann Other\n{GRID}",
        f"{GRID}\npar 7\n\n{DENSE}\npar 51",
        "Level 1\n------\n" + GRID.replace(".", "-"),
        PAR_15.replace("o", ".").lower(),
        "OO23 4561\n2789 6047",
    ],
)
def test_no_fault_in_a_first_level_passes_in_silence(text):
    assert judged(text=text)[0]["status"] != "ok"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Level 1 {PAR_15}\nCard 2,{PAR_2},2", [15, 2]),
        (GRID + " # 1", [2]),
        (GRID + " #1", [2]),
        ("Beginner/Intermediate/Advanced-pack\n" + GRID, [2]),
        (GRID.lower(), [2]),
        (
            ",car,orientation,col,row,length\n0,A,V,4,2,2 # in the way\n1,X,H,1,3,2\n2,B,H,1,6,2",
            [2],
        ),
        (SAMPLES["amsterdam"][0].replace(",", "  "), [2]),
        (f'[{{"id": 1, "board": "{PAR_2}"}}, {{"id": "b", "board": "{PAR_15}"}}]', [2, 15]),
        (f"board,solution\n{PAR_2},b−1 a+4", [2]),
        (SAMPLES["jams"][0].replace(".\n", ""), [2, 1]),
        ("2x2\n" + SAMPLES["packed"][0], [[0, 1, 2, 3]]),
    ],
)
def test_files_as_people_write_them(tmp_path, text, expected):
    assert answers(write(tmp_path / "levels", text)) == expected


def test_a_skipped_title_is_mentioned():
    assert (
        "<stdin>:1: 'My pack' is taken to be a title"
        in run("audit", "-", input=f"My pack\n{PAR_2}").stderr
    )


def test_a_name_keeps_its_letters(tmp_path, western_windows):
    path = write(tmp_path / "sheet.csv", SAMPLES["sheet"][0], "cp1252")
    assert judged(path)[0]["name"] == "Müller"


def test_a_cell_may_hold_a_grid_and_a_stray_quote_spoils_one_row(tmp_path):
    text = f'name,board\nfirst,"{GRID}"\n"odd,{PAR_2}\nlast,{PAR_15}\n'
    found = judged(write(tmp_path / "sheet.csv", text))
    assert [(each["line"], each["status"]) for each in found] == [
        (2, "ok"),
        (8, "invalid"),
        (9, "ok"),
    ]


def test_amsterdams_size_comes_from_the_name_or_the_option(tmp_path):
    text = "car,orientation,col,row,length\nAB,V,4,4,2\nX,H,1,5,2\n"
    for path, options in (("Board9x9_1.csv", {}), ("plain.csv", {"size": Size(9, 9)})):
        (verdict,) = judged(write(tmp_path / path, text), **options)
        assert verdict["solution"] == ["AB-1", "X+7"]
    assert "taken to be 6 × 6" in judged(tmp_path / "plain.csv")[0]["message"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("car,orientation,col,row,length\nX,H,1,3,2\nA,V,2,2,2\n", 3, "A overlaps X"),
        ("car,orientation,col,row,length\nX,H,6,3,2\nA,Q,2,2,2\n", 3, "write H or V"),
        ("car,orientation,col,row,length,id\nX,H,1,3,2,1\nA,V,,4,2,2\n", 3, "a field is empty"),
        ("Jam\n6\n5 2 h 2\n.\n", 3, "sticks out"),
        (GRID[:-1], 1, "row 6 has 5 cells"),
        (f"-2 {PAR_2} 19\n", 1, "par is '-2'"),
        ("0312\n4156\n297\n6704\n", 3, "is no tile"),
        ("0312\n4156\n2978\n", 1, "do not make a square"),
        ('{"lots": [\n' + ONE + ',\n{"board": 7}]}', 3, "board is 7;"),
        ('{"format": "levelsmith",\n"lots": [}', 2, "not valid JSON"),
        (ONE + '\n{"board": \n', 2, "not valid JSON"),
    ],
)
def test_a_fault_is_reported_with_its_line(text, line, cause):
    verdict = judged(text=text)[-1]
    assert (verdict["line"], verdict["status"] != "ok") == (line, True)
    assert cause in verdict["message"]
