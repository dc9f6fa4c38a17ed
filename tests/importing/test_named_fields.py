"""Levels in named fields: XML, dotted paths, and values that claim nothing."""

import json
from pathlib import Path

import pytest
from auditing import judged, statuses_of

LAYOUTS = Path(__file__).parents[1] / "layouts"
PAR_5 = "GCCCoBGooHoBAAoHoooooDFFoEoDIIoEoDoo"
PAR_4 = "ooDDoooooGEEAAoGoooCoGFoHCooFIHoBBBI"


def test_a_file_that_begins_as_parquet_does_may_be_text(tmp_path):
    (tmp_path / "levels").write_text(f"PAR1s and more\n{PAR_5}\n")
    assert statuses_of(tmp_path / "levels") == ["ok"]


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0" standalone="no"?>'])
@pytest.mark.parametrize(("par", "status"), [("5", "ok"), ("5&half;", "unreadable")])
def test_an_external_dtd_hides_no_entity(declaration, par, status):
    text = f'{declaration}<!DOCTYPE a SYSTEM "a.dtd">\n<a><b board="{PAR_5}" par="{par}"/></a>'
    assert [(each["status"], each["line"]) for each in judged(text=text)] == [(status, 2)]


@pytest.mark.parametrize(
    ("claims", "status"),
    [('r:par="5"', "ok"), ('r:par="9"', "wrong_par"), ('par="5" r:par="9"', "invalid")],
)
def test_an_attribute_with_a_prefix_is_checked(claims, status):
    assert statuses_of(text=f'<a xmlns:r="urn:r"><b board="{PAR_5}" {claims}/></a>') == [status]


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("UTF-16", "utf-16", "駐車場"),
        ("Shift_JIS", "shift_jis", "lot"),
        ("UTF-16", "utf-8", "Łódź"),
        ("UTF-16", "utf-8", "odd"),
        ("UTF-16", "utf-8", "even"),
    ],
)
def test_xml_is_read_whatever_encoding_it_declares(declared, saved, name):
    text = f'<?xml version="1.0" encoding="{declared}"?><b name="{name}" board="{PAR_5}"/>'
    assert [each["name"] for each in judged(text=text.encode(saved))] == [name]


def test_a_root_may_begin_with_any_letter():
    text = f'<Übungen><b board="{PAR_5}" par="9"/></Übungen>'
    assert statuses_of(text=text) == ["wrong_par"]


@pytest.mark.parametrize(("path", "status"), [("par.moves", "ok"), ("par.cells", "wrong_par")])
def test_a_dotted_path_names_a_nested_key(path, status):
    verdicts = judged(LAYOUTS / "nested-par.json", columns=f"par={path}")
    assert [(each["status"], each["par"]) for each in verdicts] == [(status, 4)] * 2


def test_a_nested_par_gets_its_dotted_path():
    assert "--columns par=par.moves" in judged(LAYOUTS / "nested-par.json")[0]["message"]


def test_a_dotted_path_may_be_long():
    text = json.dumps([{"board": PAR_5, "Stats": {"gold": {"n": n}}} for n in [9]])
    assert statuses_of(text=text, columns="par=stats.gold.n") == ["wrong_par"]


@pytest.mark.parametrize(
    "text",
    [
        f"board,states\n{PAR_5},-1\n{PAR_4},7\n",
        json.dumps([{"board": PAR_5, "states": -1}, {"board": PAR_4, "states": 7}]),
    ],
)
def test_a_count_of_minus_one_is_unchecked_and_other_counts_are_checked(text):
    first, second = judged(text=text)
    assert (first["status"], first["unchecked"]) == ("ok", ["states"])
    assert second["status"] == "wrong_states"


def test_an_empty_answer_is_an_attempt_that_fails():
    verdicts = judged(LAYOUTS / "empty-answer.jsonl")
    assert [each["solved"] for each in verdicts] == [True, False]
