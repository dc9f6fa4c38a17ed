"""Whether a file is ours is decided once, for the whole file."""

import io
import json

import pandas as pd
import pytest
from auditing import judged, statuses_of
from helpers import CATALOGUE, LEVELS, PAR_2, ROOT

import pipeline

FIRST, SECOND = LEVELS["lots"][:2]


def test_json_with_a_key_lots_keeps_its_walls():
    red = {"id": "A", "row": 2, "col": 0, "length": 2, "dir": "h"}
    text = json.dumps({"walls": [{"row": 2, "col": 4}], "lots": [{"par": 1, "cars": [red]}]})
    assert statuses_of(text=text) == ["unsolvable"]


def test_other_peoples_ids_and_tiers_are_not_judged_by_our_rules():
    (verdict,) = judged(text=f"id,tier,number,board,par\nlot-1,easy,1,{PAR_2},2\n")
    assert (verdict["status"], verdict["unchecked"]) == ("ok", ["tier"])


def test_one_row_with_a_whole_id_makes_every_row_ours():
    text = f"id,tier,board\nlot-1,easy,{FIRST['board']}\n{SECOND['id']},hard,{SECOND['board']}\n"
    assert statuses_of(text=text) == ["wrong_id", "wrong_tier"]


def test_a_games_own_file_with_our_ids_has_its_claims_checked():
    levels = [
        {"id": FIRST["id"], "board": FIRST["board"], "minMoves": 99},
        {"id": FIRST["id"], "board": SECOND["board"]},
    ]
    assert statuses_of(text=json.dumps({"levels": levels})) == ["wrong_par", "wrong_id"]


@pytest.mark.parametrize("form", ["to_csv", "to_json", "to_parquet"])
def test_an_export_comes_back_whole_from_pandas(tmp_path, form):
    table = pd.read_csv(io.StringIO(pipeline.export(CATALOGUE, format="csv", first=1)))
    options = {"orient": "records"} if form == "to_json" else {}
    getattr(table.convert_dtypes(), form)(tmp_path / "saved", **options)
    assert pipeline.export(tmp_path / "saved") == pipeline.export(CATALOGUE, first=1)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/stored/*/levels.csv")), ids=str)
def test_every_stored_csv_opens_as_a_pack(path):
    stored = json.loads((path.parent / "catalogue" / "levels.json").read_text())
    assert json.loads(pipeline.export(path))["lots"] == stored["lots"]
