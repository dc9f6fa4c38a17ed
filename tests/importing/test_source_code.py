"""JSON5, and levels that are literals in a program."""

import logging
from pathlib import Path

import pytest
from auditing import export_of, judged, passes, statuses_of
from helpers import LEVELS

from pipeline.importing.json_text import MAX_JSON5

LAYOUTS = Path(__file__).parents[1] / "layouts"
PAR_5 = "GCCCoBGooHoBAAoHoooooDFFoEoDIIoEoDoo"
PAR_4 = "ooDDoooooGEEAAoGoooCoGFoHCooFIHoBBBI"
ROWS = "\n".join(PAR_4[at : at + 6] for at in range(0, 36, 6))


def found(*paths, **options):
    return [(each["line"], each["status"], each.get("par")) for each in judged(*paths, **options)]


def test_typescript_is_read_by_its_name_or_its_first_words():
    expected = [(4, "ok", 4), (19, "ok", 14)]
    assert found(LAYOUTS / "source.ts") == expected
    assert found(text=(LAYOUTS / "source.ts").read_text()) == expected


@pytest.mark.parametrize(
    "text",
    [
        f'[\n{{"board": "{PAR_5}", "par": 9,}},\n]',
        f'// levels\n[{{"board": "{PAR_5}", "url": "http://a", "par": 9}}]',
        f"/* it's {{ */ [ // one\n{{board: '{PAR_5}', name: 'a \"}}', par: 9}}]",
        f"LEVELS = (  # it's [\n{{'board': '{PAR_5}', 'par': 9, 'new': True, 'by': None}},\n)",
        f"export default {{levels: [\n{{board: `{PAR_5}`, par: 9 as const}}]}};",
    ],
)
def test_claims_are_checked_in_every_dialect(text):
    assert found(text=text) == [(2, "wrong_par", 5)]


@pytest.mark.parametrize(
    "second",
    [
        f"const more = [{{board: '{PAR_4}'}}];",
        f"levels.push({{board: '{PAR_4}'}});",
        f"const bonus = '{PAR_4}';",
        f"const bonus = `{ROWS}`;",
        f"function more() {{ return [{{board: '{PAR_4}'}}]; }}",
    ],
)
def test_every_literal_is_read(second):
    text = f"const levels = [{{board: '{PAR_5}'}}];\n{second}"
    assert found(text=text) == [(1, "ok", 5), (2, "ok", 4)]


@pytest.mark.parametrize(
    "second",
    [
        f"[{{board: '{PAR_4}', par: best()}}]",
        f"[{{board: '{PAR_4}', par: 9, par: 4}}]",
        f"[{{board: '{PAR_4}'}}",
        "[new Car(0, 2, 2)]",
    ],
)
def test_a_literal_that_cannot_be_read_is_a_fault(second):
    text = f"const levels = [{{board: '{PAR_5}'}}];\nconst more = {second}"
    assert found(text=text) == [(1, "ok", 5), (2, "invalid", None)]


def test_other_values_are_named(caplog):
    caplog.set_level(logging.INFO)
    assert passes(text=f"const levels = ['{PAR_5}'];\nconst pars = [9];")
    assert "not checked: values on line 2" in caplog.text


@pytest.mark.parametrize("title", ["export of levels", "import these", "let us play"])
def test_a_title_is_no_statement(title):
    assert statuses_of(text=f'{title}\nboard,par\n"{PAR_5}",9\n') == ["wrong_par"]


def test_division_in_python_is_no_comment(tmp_path):
    (tmp_path / "a.py").write_text(f"A = [{{'board': '{PAR_5}', 'par': 5 // 2\n}}]")
    assert statuses_of(tmp_path / "a.py") == ["invalid"]


def test_json5_may_not_give_a_key_twice():
    (verdict,) = judged(text=f"[{{board: '{PAR_5}', par: 9, 'par': 5,}}]")
    assert "'par' is given twice" in verdict["message"]


def test_an_export_must_be_plain_json():
    text = export_of(lots=LEVELS["lots"][:1])
    assert passes(text=text)
    assert statuses_of(text=text[:-1] + ",}") == ["unreadable"]


@pytest.mark.parametrize("start", ["", "const a = "])
def test_only_plain_json_may_pass_the_limit(start):
    (verdict,) = judged(text=f'{start}["{PAR_5}",{" " * MAX_JSON5}]')
    assert "1,000,000 characters" in verdict["message"]
    assert passes(text=f'["{PAR_5}"{" " * MAX_JSON5}]')
