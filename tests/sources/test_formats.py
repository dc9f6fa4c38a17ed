"""Every reader: clean files, files as people save them, and mangled ones."""

import json

import pytest
from helpers import LEVELS, PAR_2, PAR_15, PAR_51, rows_of, run, verdicts, write
from hypothesis import given
from hypothesis import strategies as st
from samples import HABITS

from pipeline.catalogue.model import Catalogue
from pipeline.contract.entry import ReadOptions
from pipeline.core.rng import Rng
from pipeline.core.values import Band, Size
from pipeline.formats.own.sections import Section
from pipeline.jobs.export import export_text
from pipeline.puzzles import puzzle_of
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.sources.levels import read_source

WALLED = "#" + PAR_2[1:].replace("o", ".")
GRID = "\n".join(rows_of(WALLED))
ONE = json.dumps({"board": PAR_2})
SAMPLES = {
    "lines": (f"02 {PAR_2} 21\n15 {PAR_15} 227\n", [2, 15]),
    "bare": (f"{WALLED}\n{PAR_15}\n", [2, 15]),
    "grid": (f"{GRID}\n\n" + "\n".join(rows_of(PAR_15)) + "\n", [2, 15]),
    "named grids": (f"Level 1\n{GRID}\nEasy\n" + "\n".join(rows_of(PAR_15)) + "\n", [2, 15]),
    "spaced grid": ("\n".join(map(" ".join, rows_of(WALLED))) + "\n", [2]),
    "amsterdam": ("car,orientation,col,row,length\nA,V,4,2,2\nX,H,1,3,2\n", [2]),
    "jams": ("Jam-1\n6\n0 2 h 2\n3 1 v 2\n.\nJam-2\n6\n1 2 h 2\n.\n", [2, 1]),
    "sheet": (f"name,board,par\nMüller,{PAR_2},2\nSecond,{PAR_15},15\n", [2, 15]),
    "board first": (f"board,par\n{WALLED},2\n{PAR_15},15\n", [2, 15]),
    "epita": ("0312 @\n4156\n2978\n6704\n", [[0, 1, 2, 3]]),
    "avignon": ("2 2\n3 0 1 2\n1 4 5 6\n9 2 7 8\n7 6 0 4\n", [[0, 1, 2, 3]]),
    "ddorn": ("2 2\n10\n0 1 2 3\n4 5 6 1\n2 7 8 9\n6 0 4 7\n", [[0, 1, 2, 3]]),
    "packed": ("0123 4561\n2789 6047\n", [[0, 1, 2, 3]]),
}


def answers(path, *options):
    found = verdicts("audit", path, *options)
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
    assert cause in verdicts("audit", "-", input=data)[0]["message"]


@pytest.mark.parametrize("name", ["lines", "grid", "amsterdam", "jams", "epita", "avignon"])
def test_a_format_can_be_named(tmp_path, name):
    path = write(tmp_path / "levels", SAMPLES[name][0])
    assert answers(path, "--format", name) == SAMPLES[name][1]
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
    assert verdicts("audit", "-", input=text)[0]["status"] != "ok"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Level 1 {PAR_15}\nCard 2,{PAR_2},2", [15, 2]),
        (GRID + " # 1", [2]),
        (GRID + " #1", [2]),
        ("Beginner/Intermediate/Advanced-pack\n" + GRID, [2]),
        (GRID.lower(), [2]),
        (",car,orientation,col,row,length\n0,A,V,4,2,2 # in the way\n1,X,H,1,3,2\n", [2]),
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


def test_a_name_keeps_its_letters(tmp_path):
    path = write(tmp_path / "sheet.csv", SAMPLES["sheet"][0], "cp1252")
    assert verdicts("audit", path)[0]["name"] == "Müller"


def test_a_cell_may_hold_a_grid_and_a_stray_quote_spoils_one_row(tmp_path):
    text = f'name,board\nfirst,"{GRID}"\n"odd,{PAR_2}\nlast,{PAR_15}\n'
    found = verdicts("audit", write(tmp_path / "sheet.csv", text))
    assert [(each["line"], each["status"]) for each in found] == [
        (2, "ok"),
        (8, "invalid"),
        (9, "ok"),
    ]


def test_amsterdams_size_comes_from_the_name_or_the_option(tmp_path):
    text = "car,orientation,col,row,length\nAB,V,4,4,2\nX,H,1,5,2\n"
    for path, options in (("Board9x9_1.csv", []), ("plain.csv", ["--size", "9x9"])):
        (verdict,) = verdicts("audit", write(tmp_path / path, text), *options)
        assert verdict["solution"] == ["AB-1", "X+7"]
    assert "taken to be 6 × 6" in verdicts("audit", tmp_path / "plain.csv")[0]["message"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("car,orientation,col,row,length\nX,H,1,3,2\nA,V,2,2,2\n", 3, "A overlaps X"),
        ("car,orientation,col,row,length\nX,H,6,3,2\nA,Q,2,2,2\n", 3, "write H or V"),
        ("car,orientation,col,row,length,id\nX,H,1,3,2,1\nA,V,,4,2,2\n", 3, "a field is empty"),
        ("Jam\n6\n5 2 h 2\n.\n", 3, "sticks out"),
        (
            "\n".join(map(",".join, rows_of(PAR_51))).replace("o", ""),
            1,
            "cells of the grid are blank",
        ),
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
    verdict = verdicts("audit", "-", input=text)[-1]
    assert (verdict["line"], verdict["status"] != "ok") == (line, True)
    assert cause in verdict["message"]


@given(
    st.integers(0, 10**6),
    st.sampled_from(["json", "jsonl", "csv", "lines"]),
    st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=9),
)
def test_whatever_we_write_we_read_back(tmp_path, seed, form, tier):
    rng = Rng(str(seed))
    lot = random_lot(5 + rng.below(3), 5 + rng.below(3), rng.below(3), rng)
    tile_set = drafts.plant(Size(2 + rng.below(5), 2 + rng.below(5)), 26, rng)
    lot_row = LEVELS["lots"][0] | {"board": lot.board, **lot.size._asdict()}
    set_row = LEVELS["tetravex"][0] | {"tiles": tile_set.tiles, **tile_set.size._asdict()}
    set_row |= {"symbols": 26, "solution": rng.shuffled(range(len(tile_set.tiles)))}
    sections = {}
    for kind, row, band in (("lots", lot_row, Band(3, 17)), ("tetravex", set_row, Band(1, 1))):
        record = puzzle_of(kind).record.parse(row | {"tier": tier})
        sections[kind] = Section(puzzle_of(kind), [record], {tier: band})
    path = write(tmp_path / "export", export_text(Catalogue(sections), form))

    entries = list(read_source(str(path), ReadOptions()))
    assert [each.level for each in entries] == ([lot] if form == "lines" else [lot, tile_set])
    assert (entries[0].claims.par, entries[0].claims.states) == (lot_row["par"], lot_row["states"])
    if form != "lines":
        assert entries[0].band == (3, 17)
        for entry, section in zip(entries, sections.values(), strict=True):
            for field in ("id", "tier", "number", "solution"):
                assert getattr(entry.claims, field) == getattr(section.records[0], field)


OURS = LEVELS | {"lots": LEVELS["lots"][:1], "tetravex": LEVELS["tetravex"][:1]}
SEEDS = [text for text, _ in SAMPLES.values()] + [json.dumps(OURS), json.dumps(OURS["lots"][0])]
SCRAPS = st.sampled_from([*'AXox#.,;"\n\t -@[]{}0179\0é²٣', "99999", "null", "1e999", "\ud800", ""])


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(SCRAPS) + text[at + draw(st.integers(0, 3)) :]
    return text.encode("utf-8", "surrogatepass")


@given(st.lists(mangled() | st.binary(max_size=40), min_size=8, max_size=8))
def test_no_mangled_input_ends_in_a_traceback_or_reaches_a_kernel_unchecked(tmp_path, files):
    for data in files:
        (tmp_path / "mangled").write_bytes(data)
        for solver in ("referee", "sweep"):
            result = run("audit", tmp_path / "mangled", "--solver", solver, "--limit", 20_000)
            assert result.exit_code in (0, 1, 2)
        if result.exit_code != 2:
            for entry in read_source(str(tmp_path / "mangled"), ReadOptions()):
                assert_valid(getattr(entry, "level", None))


def assert_valid(level):
    """What the kernels take on trust."""
    if hasattr(level, "tiles"):
        assert len(level.tiles) == level.width * level.height
        assert {len(tile) for tile in level.tiles} == {4}
    elif level:
        cells = [
            *level.walls,
            *(cell for each in level.vehicles for cell in each.cells(level.width)),
        ]
        assert len(cells) == len(set(cells))
        assert level.red.horizontal
        for each in level.vehicles:
            assert each.length in (2, 3)
            assert (
                0 <= each.start <= (level.width if each.horizontal else level.height) - each.length
            )


@pytest.mark.parametrize("kind", ["lots", "tetravex"])
@pytest.mark.parametrize(
    "value", [None, True, -1, 0, 2**40, 1.5, "", "x", [], [None], [[]], [{}], {}]
)
def test_no_odd_field_in_an_export_ends_in_a_traceback(tmp_path, kind, value):
    for field in OURS[kind][0]:
        path = write(
            tmp_path / "odd.json", json.dumps(OURS | {kind: [OURS[kind][0] | {field: value}]})
        )
        for command in (["audit"], ["export", "--format", "csv"], ["stats"]):
            assert run(*command, path).exit_code in (0, 1, 2)
        assert run("show", "--catalogue", path, "--kind", kind, "--solution").exit_code in (0, 2)
