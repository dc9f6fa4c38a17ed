import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from auditing import judged
from helpers import LEVELS, PAR_1, PAR_2, PAR_51, UNSOLVABLE, run, write

SET = next(each for each in LEVELS["tetravex"] if each["width"] == 3)
SOLVERS = pytest.mark.parametrize("solver", ["referee", "sweep"])


def test_a_broken_level_or_file_does_not_stop_the_others(tmp_path):
    bent = PAR_2.replace("AAoBoo", "AAooBo")
    pack = write(tmp_path / "pack.txt", f"1 {PAR_1}\n2 {bent}\n{'o' * 1_000_001}\n2 {PAR_2}\n")
    found = judged(tmp_path / "nowhere.txt", pack)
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
        (verdict,) = judged(text=text, limit=3, solver=solver)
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
    expected = judged(path)
    assert len(expected) == len(boards)
    assert {"invalid", "wrong_par", "unsolvable"} <= {each["status"] for each in expected}
    monkeypatch.setattr("pipeline.jobs.audit.judging._PARSED_HERE", 0)
    result = run("audit", path, "--json", "--workers", 2)
    assert list(map(json.loads, result.stdout.splitlines())) == expected


def test_a_long_file_with_no_sound_level_gets_one_message():
    result = run("audit", "-", "--workers", 2, input=f"2 {PAR_2[:-1]} 14\n" * 600)
    assert result.exit_code == 2
    assert result.output.count("no level could be read, for 600 faults") == 1
