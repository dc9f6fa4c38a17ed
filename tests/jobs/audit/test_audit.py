import csv
import io
import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import (
    DATA,
    LEVELS,
    PAR_1,
    PAR_2,
    PAR_15,
    PAR_51,
    UNSOLVABLE,
    levels,
    needs_data,
    run,
    verdicts,
    write,
)

import pipeline

LOT, OTHER_LOT = LEVELS["lots"][12:14]
SET = next(each for each in LEVELS["tetravex"] if each["width"] == 3)
SOLVERS = pytest.mark.parametrize("solver", ["referee", "sweep"])
TWO_WAYS = {
    "width": 2,
    "height": 2,
    "tiles": [[1, 2, 3, 4], [5, 6, 7, 2], [3, 8, 1, 9], [7, 0, 5, 8]],
}


def audit_export(*arguments, **changes):
    text = json.dumps(LEVELS | {"lots": [], "tetravex": []} | changes)
    return verdicts("audit", "-", *arguments, input=text), run("audit", "-", *arguments, input=text)


@SOLVERS
@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "ok"),
        ({"par": LOT["par"] + 1}, "wrong_par"),
        ({"par": LOT["par"] - 1}, "wrong_par"),
        ({"solution": LOT["solution"][::-1]}, "wrong_solution"),
        ({"solution": LOT["solution"][:-1]}, "wrong_solution"),
        ({"solution": [*LOT["solution"], "A-1"]}, "wrong_solution"),
        ({"tier": "hard"}, "wrong_tier"),
        ({"tier": "unheard of"}, "wrong_tier"),
        ({"id": OTHER_LOT["id"]}, "wrong_id"),
        ({"vehicles": OTHER_LOT["vehicles"]}, "wrong_vehicles"),
        ({"vehicles": LOT["vehicles"][:-1]}, "wrong_vehicles"),
        ({"board": UNSOLVABLE}, "unsolvable"),
    ],
)
def test_faults_in_a_lot(change, status, solver):
    (verdict,), result = audit_export("--solver", solver, lots=[LOT | change])
    assert (verdict["status"], result.exit_code) == (status, int(status != "ok"))
    assert status in result.stdout


@SOLVERS
@pytest.mark.parametrize(
    ("change", "status", "solutions"),
    [
        ({}, "ok", 1),
        ({"tiles": [[0, 1, 2, 3]] * 9}, "unsolvable", 0),
        (TWO_WAYS, "ambiguous", 2),
        ({"solution": SET["solution"][::-1]}, "wrong_solution", 1),
        ({"solution": [0] * 9}, "wrong_solution", 1),
        ({"tier": "hard"}, "wrong_tier", 1),
        ({"id": "tet-0"}, "wrong_id", 1),
    ],
)
def test_faults_in_a_set(change, status, solutions, solver):
    (verdict,), result = audit_export("--solver", solver, tetravex=[SET | change])
    assert (verdict["status"], verdict["solutions"]) == (status, solutions)
    assert result.exit_code == int(status != "ok")


@SOLVERS
def test_state_counts_are_checked(solver):
    (verdict,) = verdicts("audit", "-", "--solver", solver, input=f"15 {PAR_15} 228")
    assert (verdict["status"], verdict["states"]) == ("wrong_states", 227)


def test_duplicates_in_an_export():
    renamed = {"tiles": [[9 - symbol for symbol in tile] for tile in SET["tiles"]]}
    found, result = audit_export(lots=[LOT, OTHER_LOT, LOT], tetravex=[SET, SET | renamed])
    assert [each["status"] for each in found] == ["ok", "ok", "duplicate", "ok", "duplicate"]
    assert result.exit_code == 1


@SOLVERS
def test_the_same_lot_and_the_same_state_space(solver):
    above, below = "BooooooooooooooAAooooooooooooooooooo", "oooooooooooooooAAoooooooBoooooBooooo"
    walled = [board[:18] + "x" + board[19:] for board in (above[:6] + "B" + above[7:], below)]
    moved = PAR_51.replace("EEJFFo", "EEJoFF")
    boards = [PAR_51, PAR_51.replace("G", "Z").replace("A", "X"), moved, *walled]
    found = verdicts("audit", "-", "--solver", solver, input="\n".join(boards))
    assert [each.get("duplicate_of") for each in found] == [
        None,
        "<stdin>:1",
        "<stdin>:1",
        None,
        None,
    ]
    assert "same level" in found[1]["message"]
    assert "same state space" in found[2]["message"]


def test_a_catalogue_folder_whose_parquet_was_edited(tmp_path, small):
    folder = shutil.copytree(small, tmp_path / "edited")
    table = pq.read_table(folder / "lots.parquet")
    rows = table.to_pylist()
    rows[0]["par"] += 1
    pq.write_table(pa.Table.from_pylist(rows, table.schema), folder / "lots.parquet")
    assert verdicts("audit", folder / "lots.parquet")[0]["status"] == "wrong_par"
    assert {"wrong_par", "wrong_digest"} <= {each["status"] for each in pipeline.audit(folder)}
    assert run("export", folder).exit_code == 2


def test_a_catalogue_folder_whose_json_was_edited(tmp_path, small):
    folder = shutil.copytree(small, tmp_path / "edited")
    edited = levels(folder)
    edited["lots"][0]["par"] += 1
    write(folder / "levels.json", json.dumps(edited))
    result = run("audit", folder)
    assert (result.exit_code, "wrong_par" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("claims", "remark"),
    [
        ((2, 3, 16, 52), "one move more"),
        ((7, 8, 9, 10), "level number"),
        ((4, 5, 17, 81), "count cells"),
    ],
)
def test_pars_that_are_all_off_in_one_way_get_one_remark_and_each_its_own_fault(claims, remark):
    boards = PAR_1, PAR_2, PAR_15, PAR_51
    result = run("audit", "-", input="\n".join(map("{} {}".format, claims, boards)))
    assert (result.exit_code, result.stdout.count(remark)) == (1, 1)
    assert result.stdout.count("wrong_par:") == 4


def test_pars_that_are_off_in_several_ways_are_each_reported():
    text = f"2 {PAR_1}\n3 {PAR_2}\n16 {PAR_15}\n50 {PAR_51}"
    lines = run("audit", "-", input=text).stdout.splitlines()
    assert [line.split(":")[1] for line in lines if "wrong_par:" in line] == ["1", "2", "3", "4"]


def test_a_broken_level_or_file_does_not_stop_the_others(tmp_path):
    bent = PAR_2.replace("AAoBoo", "AAooBo")
    pack = write(tmp_path / "pack.txt", f"1 {PAR_1}\n2 {bent}\n{'o' * 1_000_001}\n2 {PAR_2}\n")
    found = verdicts("audit", tmp_path / "nowhere.txt", pack)
    assert [each["status"] for each in found] == ["unreadable", "ok", "invalid", "invalid", "ok"]
    result = run("audit", pack)
    assert result.exit_code == 1
    assert f"{pack}:2: invalid: vehicle B is bent" in result.stdout
    assert f"{pack}:3: invalid: the line is longer than the limit" in result.stdout
    assert run("audit", tmp_path / "nowhere.txt", pack).exit_code == 2


@pytest.mark.parametrize(
    "text",
    ["", "# nothing\n", "name,board,par\n", "Dear all,\nhello\n", "[]", '{"lots": []}', "[" * 999],
)
def test_reading_no_level_is_an_error(text):
    result = run("audit", "-", input=text)
    assert (result.exit_code, "error: <stdin>" in result.stderr) == (2, True)


@SOLVERS
def test_past_the_limit_a_level_is_too_large(solver):
    for text in (PAR_51, json.dumps(SET)):
        (verdict,) = verdicts("audit", "-", "--limit", 3, "--solver", solver, input=text)
        assert verdict["status"] == "too_large"


def test_results_keep_their_order_across_workers():
    text = "\n".join(lot["board"] for lot in LEVELS["lots"][:70][::-1])
    result = run("audit", "-", "--json", "--workers", 2, input=text)
    pars = [json.loads(line)["par"] for line in result.stdout.splitlines()]
    assert pars == [lot["par"] for lot in LEVELS["lots"][:70][::-1]]


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl", "json", "parquet"])
def test_a_level_that_a_worker_parses_gets_the_same_verdict(tmp_path, monkeypatch, suffix):
    boards = [lot["board"] for lot in LEVELS["lots"][:20]]
    boards += [PAR_2.replace("B", "C", 1), PAR_2, PAR_2.replace("B", "C"), UNSOLVABLE] * 5
    rows, path = [{"par": 2, "board": board} for board in boards], tmp_path / f"lots.{suffix}"
    texts = {
        "txt": "".join(f"2 {board} 14\n" for board in boards),
        "csv": "par,board\n" + "".join(f"2,{board}\n" for board in boards),
        "jsonl": "\n".join(map(json.dumps, rows)),
        "json": json.dumps(rows, indent=1),
    }
    if suffix in texts:
        write(path, texts[suffix])
    else:
        pq.write_table(pa.Table.from_pylist(rows), path)
    expected = verdicts("audit", path)
    assert len(expected) == len(boards)
    assert {"invalid", "wrong_par", "unsolvable"} <= {each["status"] for each in expected}
    monkeypatch.setattr("pipeline.jobs.audit.judging._PARSED_HERE", 0)
    result = run("audit", path, "--json", "--workers", 2)
    assert list(map(json.loads, result.stdout.splitlines())) == expected


def test_a_long_file_with_no_sound_level_gets_one_message():
    result = run("audit", "-", "--workers", 2, input=f"2 {PAR_2[:-1]} 14\n" * 600)
    assert result.exit_code == 2
    assert result.output.count("no level could be read, for 600 faults") == 1


def test_a_sweep_of_many_lots_leaves_none_unanswered(monkeypatch):
    wide = "/".join(["o" * 9] * 2 + ["AA" + "o" * 7] + ["o" * 9] * 6)
    text = "\n".join([PAR_2, PAR_15, wide, PAR_51, UNSOLVABLE])
    monkeypatch.setattr("pipeline.puzzles.lots.check.solver_choice._BATCH_LIMIT", 100)
    found = verdicts("audit", "-", "--solver", "sweep", "--limit", 1000, input=text)
    assert [each.get("par", each["status"]) for each in found] == [
        2,
        15,
        1,
        "too_large",
        "unsolvable",
    ]
    assert found[2]["solver"] == "referee"
    assert "passed 1,000 positions" in found[3]["message"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@me"])
def test_a_name_never_becomes_a_formula(name):
    result = run("audit", "-", "--csv", input=f"name,board\n{name},{PAR_1}")
    assert next(csv.DictReader(io.StringIO(result.stdout)))["name"] == "'" + name


@needs_data
def test_the_reference_lots():
    lots = DATA / "lots"
    pars = "8 8 14 9 9 9 13 12 12 17 25 17 16 17 23 21 24 25 22 10 21 26 29 25 27 28 28 30 31 32 "
    pars += "37 37 40 43 43 44 47 48 50 51"
    assert [str(each["par"]) for each in verdicts("audit", lots / "jams.txt")] == pars.split()
    for name, par in (("6x6_1", 21), ("6x6_2", 15), ("9x9_4", 27)):
        assert verdicts("audit", lots / f"Rushhour{name}.csv")[0]["par"] == par
    for name in ("9x9_6", "12x12_7"):
        (verdict,) = verdicts("audit", lots / f"Rushhour{name}.csv", "--limit", 20_000)
        assert verdict["status"] == "too_large"
    numbered = run("audit", lots / "numbered-levels.txt", "--solver", "sweep").stdout
    assert (":57: wrong_par: par is 60" in numbered, numbered.count("level number")) == (True, 1)
    assert "wrong_states" not in numbered
    # B and J share a row, and cannot both make way for the trucks I and Z.
    assert verdicts("audit", lots / "side-exit.txt")[0]["status"] == "unsolvable"


@needs_data
@SOLVERS
def test_the_reference_sets(solver):
    several = {"avignon_2x2_duplicates": 6, "ddorn_4x4_donut": 42, "bdd_nswe_2x2_surplus": None}
    for path in sorted((DATA / "tetravex").glob("*.txt")):
        if "8x8" not in path.name or solver == "sweep":
            (verdict,) = verdicts("audit", path, "--solver", solver)
            assert verdict.get("solutions") == several.get(path.stem, 1), path.name
            assert "solutions" in verdict or "5 tiles for the 4 cells" in verdict["message"]
