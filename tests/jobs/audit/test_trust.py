"""`ok` means checked: no line is skipped, and no field is taken on trust."""

import csv
import io
import json
import shutil

import jsonschema
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import (
    CATALOGUE,
    DATA,
    LEVELS,
    PAR_1,
    PAR_2,
    PAR_15,
    STORED,
    build,
    levels,
    needs_data,
    rows_of,
    run,
    verdicts,
    write,
)
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from samples import HABITS

from pipeline.sources import levels as sources

LOT = next(x for x in LEVELS["lots"] if len(x["tags"]) > 2 and x["states"] < 2000)
SET = next(
    x for x in LEVELS["tetravex"] if x["width"] == 3 and any(y["steps"] for y in x["chains"])
)
CHAINS = SET["chains"]
BOARDS = {2: PAR_2, 15: PAR_15, 7: "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo"}


def statuses(*arguments, input=None):
    return [each["status"] for each in verdicts("audit", *arguments, input=input)]


@needs_data
@pytest.mark.parametrize(
    ("name", "expected", "words"),
    [
        ("stray-quotes.csv", ["ok", "wrong_par", "ok"], "not 99"),
        ("hash-name.csv", ["ok", "invalid"], "(#2): invalid"),
        ("two-boards.csv", ["ambiguous"], "and they differ"),
        ("numbered-rows.txt", ["ok", "invalid"], "to line 15, was not read"),
        ("side-by-side.txt", ["invalid", "ok"], "to line 6, was not read"),
        ("wall-first.txt", ["ok", "wrong_par"], "not 99"),
        ("three-by-three.txt", ["unsolvable"], "no slides"),
        ("repeated-key.json", ["unreadable"], "'lots' is given twice"),
        ("garbage-solution.csv", ["wrong_solution"], "'garbage'"),
        ("attempt.jsonl", ["illegal_move"], "1 attempt: 0 solved"),
        ("other-par-key.json", ["wrong_par"], "par is 5, not 8"),
        ("two-par-columns.csv", ["ok"], "not checked: player moves"),
        ("red-x-fourth-row.txt", ["ok"], "X could be too"),
        ("sorted-three-errors.txt", ["ok"] * 7 + ["wrong_par"] * 3, "not 12"),
    ],
)
def test_the_traps(name, expected, words):
    found, result = statuses(DATA / "traps" / name), run("audit", DATA / "traps" / name)
    assert sorted(found) == sorted(expected)
    assert words in result.output
    assert "level number" not in result.output


def test_a_line_that_a_reader_forgets_is_reported(monkeypatch):
    (honest,) = (each for each in sources.readers() if "lines" in each.formats)

    def only_the_first(file, options):
        yield next(honest.read(file, options))

    monkeypatch.setattr(sources, "readers", lambda: [honest._replace(read=only_the_first)])
    found = verdicts("audit", "-", input=f"{PAR_2}\n# a note\n\n{PAR_2}\n")
    assert [(each["line"], each["status"]) for each in found] == [(1, "ok"), (4, "invalid")]


def test_exclude_stops_at_a_line_that_was_not_read(tmp_path):
    numbered = "\n".join(f"{at} {row}" for at, row in enumerate(rows_of(PAR_15), 1))
    deck = write(tmp_path / "deck.txt", "\n".join(rows_of(PAR_2)) + "\n\n" + numbered)
    assert "deck.txt:8: " in build(tmp_path, "--exclude", deck).stderr


def test_what_is_not_checked_is_named():
    text = f"name,board,solution,difficulty,best time\na,{PAR_2},U1 R4,3,12\n"
    summary = run("audit", "-", input=text).stdout.splitlines()[-1]
    assert summary.startswith("<stdin>: 1 level: 1 ok; not checked: ")
    assert all(name in summary for name in ("solution (1)", "difficulty (1)", "best time (1)"))
    large = "/".join(["o" * 9] * 2 + ["AA" + "o" * 7] + ["o" * 9] * 6)
    assert verdicts("audit", "-", input=f"1 {large} 99")[0]["unchecked"] == ["states"]


def test_attempts_are_graded_and_summed_up():
    answers = ["B-1 A+4", "A+1 B-1 A+3", "A+4", "B-1", ""]
    as_csv = "board,moves\n" + "".join(f"{PAR_2},{moves}\n" for moves in answers)
    as_lines = "".join(json.dumps({"board": PAR_2, "moves": x.split()}) + "\n" for x in answers)
    for text in (as_csv, as_lines):
        assert statuses("-", input=text) == ["ok", "ok", "illegal_move", "unfinished", "unfinished"]
        said = run("audit", "-", input=text).stdout
        assert "solved in 3 moves, 1 over par 2" in said
        assert "5 attempts: 2 solved, 1 at par, on average 0.5 over par" in said


def altered(draw, value):
    """Another value in the place of one, or of one of its parts."""
    if isinstance(value, dict) and draw(st.integers(0, 9)):
        key = draw(st.sampled_from(sorted(value)))
        return value | {key: altered(draw, value[key])}
    if isinstance(value, list) and value and draw(st.integers(0, 3)):
        at = draw(st.integers(0, len(value) - 1))
        return [*value[:at], altered(draw, value[at]), *value[at + 1 :]]
    if isinstance(value, list):
        options = [[], value[:-1], [*value, *value[-1:]]]
    elif isinstance(value, int):
        options = [value + 1, value - 1, value + 7]
    else:
        options = [f"{value}x", f"{value}"[:-1], f"{value}"[::-1], "easy", "north", "trial"]
    return draw(st.sampled_from([each for each in [*options, None] if each != value]))


def still_true(field, old, new):
    """Only these can change and still be right, or leave a claim out and make no other."""
    if field == "number":
        return isinstance(new, int) and new > 0
    if field == "hints" and new and len(new) == len(old) and {*map(type, new)} == {dict}:
        # Another true deduction may do as well, but no tile can be laid in another place.
        return [x for x in new if x and "only" in str(x["rule"])] == [
            x for x in old if "only" in x["rule"]
        ] and all(x and None not in (x["rule"], x["tiles"]) for x in new)
    if field == "chains" and new and len(new) == len(old) and {*map(type, new)} == {dict}:
        # A dead end may show in two places. The referee's own tests cover that.
        return [x | {"stuck_cell": 0, "stuck_tile": 0} for x in new] == [
            x | {"stuck_cell": 0, "stuck_tile": 0} for x in old
        ] and all([x["stuck_cell"], x["stuck_tile"]].count(None) == 1 for x in new)
    return False


@pytest.fixture(scope="module")
def exported():
    chosen = "--id", LOT["id"], "--id", SET["id"], "--theme", "colours"
    forms = ("json", "flat", "jsonl", "csv")
    return {form: run("export", CATALOGUE, "--format", form, *chosen).stdout for form in forms}


@settings(max_examples=400)
@given(st.data())
def test_any_change_to_any_field_fails_unless_the_level_is_still_true(exported, tmp_path, data):
    form = data.draw(st.sampled_from([*exported, "lines", "parquet"]))
    at = 0 if form == "lines" else data.draw(st.integers(0, 1))
    kind, path, text = ("lots", "tetravex")[at], tmp_path / "levels", exported.get(form)
    if form in ("json", "flat"):
        whole = json.loads(text)
        rows = [whole["lots"][0], whole["tetravex"][0]]
    elif form == "jsonl":
        rows = list(map(json.loads, text.splitlines()))
    elif form == "csv":
        rows = list(csv.DictReader(io.StringIO(text)))
    else:
        rows = [
            {key: LOT[key] for key in ("par", "board", "states")} if form == "lines" else dict(LOT),
            dict(SET),
        ]
    row = rows[at]
    field = data.draw(
        st.sampled_from(sorted(key for key in row if row[key] and key not in ("revision", "pairs")))
    )
    old = int(row[field]) if form == "csv" and row[field].isdigit() else row[field]
    new = row[field] = altered(data.draw, old)
    if form == "parquet":
        table = pq.read_table(CATALOGUE / f"{kind}.parquet")
        try:
            pq.write_table(table.from_pylist([row], table.schema), path)
        except pa.ArrowException:  # Parquet cannot hold a value of another type.
            reject()
    elif form == "csv":
        with path.open("w") as file:
            csv.writer(file).writerows([rows[0], *(each.values() for each in rows)])
    elif form == "lines":
        write(path, " ".join(map(str, row.values())))
    else:
        write(path, "\n".join(map(json.dumps, rows if form == "jsonl" else [whole])))
    is_true = still_true(field, old, new) or (field, form) == ("symbols", "parquet")
    is_true |= (field, form) == ("tags", "csv") and sorted(str(new).split()) == sorted(old.split())
    is_true |= (field, new) == ("kind", None)
    assert is_true or run("audit", path, "--workers", 1).exit_code != 0, (field, old, new)


@pytest.mark.parametrize(
    ("level", "change", "status"),
    [
        (LOT, {"tags": LOT["tags"][:-1]}, "wrong_tags"),
        (LOT, {"tags": [*LOT["tags"], "fun"]}, "wrong_tags"),
        (LOT, {"states": LOT["states"] + 1}, "wrong_states"),
        (LOT, {"par": None}, "invalid"),
        (SET, {"hints": []}, "wrong_hints"),
        (SET, {"hints": [x for x in SET["hints"] if x["rule"] != "trial"]}, "wrong_hints"),
        (
            SET,
            {"hints": [x | {"tiles": [(x["tiles"][0] + 1) % 9]} for x in SET["hints"]]},
            "wrong_hints",
        ),
        (
            SET,
            {"hints": [x | {"side": "north"} if x["side"] else x for x in SET["hints"]]},
            "wrong_hints",
        ),
        (SET, {"chains": []}, "wrong_hints"),
        (SET, {"chains": [x | {"stuck_cell": 0, "stuck_tile": 0} for x in CHAINS]}, "wrong_hints"),
        (SET, {"chains": [x | {"steps": []} for x in CHAINS]}, "wrong_hints"),
        (SET, {"effort": SET["effort"] + 1}, "wrong_effort"),
        (SET, {"symbols": 27}, "wrong_symbols"),
        (SET, {"faces": [["a"] * 4] * 9}, "wrong_faces"),
    ],
)
def test_audit_and_extend_both_refuse_a_false_field(tmp_path, level, change, status):
    kind = "lots" if level is LOT else "tetravex"
    export = LEVELS | {"lots": [], "tetravex": [], kind: [level | change]}
    path = write(tmp_path / "pack.json", json.dumps(export))
    assert statuses(path) == [status]
    if "faces" not in change:  # A catalogue holds no faces.
        tiers = f"{{ {level['tier']}.count = 1 }}"
        config = "".join(
            f"{k}.tiers = {tiers if k == kind else '{}'}\n" for k in ("lots", "tetravex")
        )
        result = build(tmp_path, "--extend", path, config=write(tmp_path / "c.toml", config))
        assert (result.exit_code != 0, level["id"] in result.stderr) == (True, True)


def test_a_doubled_number():
    first, second = LEVELS["lots"][:2]
    export = LEVELS | {"lots": [first, second | {"number": 1}], "tetravex": []}
    assert statuses("-", input=json.dumps(export)) == ["ok", "wrong_number"]


def grid(board):
    return "\n".join(rows_of(board))


def jam(board):
    labels = ["A", *sorted(set(board) - set("Ao"))]
    places = [
        (*divmod(board.index(x), 6)[::-1], "vh"[x * 2 in board], board.count(x)) for x in labels
    ]
    return "6\n" + "".join(" ".join(map(str, place)) + "\n" for place in places) + "."


LAYOUTS = {
    "lines": ("", "{par} {board}\n"),
    "named lines": ("", "Level {at} {board} {par}\n"),
    "par in a name": ("", "Level {at} (par {par}) {board}\n"),
    "grids": ("", "Level {at}\npar {par}\n{grid}\n\n"),
    "par beneath": ("", "{grid}\n{par} moves\n\n"),
    "numbered rows": ("", "optimal: {par}\n{numbered}\n\n"),
    "jams": ("", "Jam {at} (par {par})\n{jam}\n"),
    "sheet": ("name,board,par\n", "#{at},{board},{par}\n"),
    "quotes": ("name,board,par,notes\n", '{at},{board},{par},"{at}\n'),
    "other headings": ("Layout,Min. moves,Player moves\n", "{board},{par},99\n"),
    "two columns": ("board,par,optimal\n", "{board},{true},{par}\n"),
    "jsonl": ("", '{{"board": "{board}", "minMoves": {par}}}\n'),
    "two keys": ("", '{{"board": "{board}", "par": {par}, "par": {true}}}\n'),
}


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(LAYOUTS)),
    st.permutations(sorted(BOARDS)),
    st.integers(0, 2),
    st.sampled_from([-1, 1, 30]),
    st.lists(st.sampled_from(sorted(HABITS)), max_size=3, unique=True),
)
def test_a_false_par_anywhere_never_passes(layout, pars, false_at, error, habits):
    text, each = LAYOUTS[layout]
    for at, true in enumerate(pars):
        board, par = BOARDS[true], true + error * (at == false_at)
        numbered = "\n".join(f"{n} {row}" for n, row in enumerate(rows_of(board), 1))
        drawn = {
            "grid": grid(board),
            "jam": jam(board),
            "numbered": numbered if at == false_at else grid(board),
        }
        text += each.format(at=at + 1, board=board, par=par, true=true, **drawn)
    for habit in habits:
        text = HABITS[habit](text)
    assert run("audit", "-", "--workers", 1, input=text).exit_code != 0, text


def edit_json(name, change):
    def edit(folder):
        value = json.loads((folder / name).read_text())
        change(value)
        write(folder / name, json.dumps(value))

    return edit


def swap_parquet(folder):
    lots, sets = (folder / "lots.parquet").read_bytes(), (folder / "tetravex.parquet").read_bytes()
    (folder / "lots.parquet").write_bytes(sets)
    (folder / "tetravex.parquet").write_bytes(lots)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        swap_parquet,
        edit_json("manifest.json", lambda x: x["counts"].update(lots=99)),
        edit_json("manifest.json", lambda x: x["counts"].pop("tetravex")),
        edit_json(
            "manifest.json", lambda x: x["config"]["lots"]["tiers"]["easy"].update(max_par=11)
        ),
        edit_json("manifest.json", lambda x: x["config"]["lots"]["tiers"]["easy"].update(count=99)),
        edit_json("manifest.json", lambda x: x.update(seed=99)),
        edit_json("levels.json", lambda x: x["tiers"]["lots"][0].update(max_par=11)),
        edit_json("levels.json", lambda x: x.pop("tiers")),
        edit_json("levels.json", lambda x: x.pop("format")),
        edit_json("levels.schema.json", lambda x: x.pop("required")),
        lambda folder: (folder / "levels.schema.json").unlink(),
    ],
)
def test_a_folders_files_must_agree(tmp_path, small, edit, old):
    folder = shutil.copytree(STORED / "catalogue" if old else small, tmp_path / "pack")
    assert run("audit", folder, "--workers", 1).exit_code == 0
    edit(folder)
    assert run("audit", folder, "--workers", 1).exit_code != 0


@pytest.mark.parametrize(
    "change",
    [
        {"hints": [SET["hints"][-1] | {"cell": -1}]},
        {"hints": []},
        {"tiles": []},
        {"solution": [0] * 9},
        {"width": 99},
    ],
)
def test_the_schema_refuses_what_is_plainly_wrong(small, change):
    schema = json.loads((small / "levels.schema.json").read_text())
    jsonschema.validate(levels(small) | {"tetravex": [SET]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(levels(small) | {"tetravex": [SET | change]}, schema)


def test_the_summary_names_what_was_audited(tmp_path, small, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(small, "catalogue")
    assert run("audit").stdout == "catalogue: 20 levels: 20 ok\n"
    assert "books/level1: cannot be read" in run("solve", "books/level1").stderr


def test_csv_has_excels_mark_only_if_it_needs_it():
    for name in ("Müller", "Miller"):
        printed = run("audit", "-", "--csv", input=f"name,board\n{name},{PAR_1[1:]}").stdout
        assert printed.startswith("status" if name.isascii() else "\ufeffstatus")


def test_joiners_and_no_break_spaces_are_drawn_as_they_are(tmp_path):
    word = "👩\u200d🚀\u00a0می\u200cروم"
    theme = write(tmp_path / "words.csv", "".join(f"{word}{n},{n}\n" for n in range(10)))
    assert word in run("show", SET["id"], "--catalogue", CATALOGUE, "--theme", theme).stdout
