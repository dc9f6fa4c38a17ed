"""Turning bytes into text."""

import gzip
import tracemalloc

import pytest
from auditing import judged
from helpers import DATA, PAR_2, needs_data, run, write

from pipeline.core.errors import InputError
from pipeline.core.text import read_text
from pipeline.importing.theme import load_theme


@pytest.mark.usefixtures("western_windows")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("start", ["BMW", "MZ", "ID3", "PAR1", "OTTO"])
def test_text_may_begin_as_a_binary_format_does(tmp_path, start, encoding):
    text = f"{start},Käfer\nAudi,Señor\n"
    (tmp_path / "theme").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "theme") == text


def test_an_archive_is_refused(tmp_path):
    (tmp_path / "levels").write_bytes(gzip.compress(bytes(range(256)), mtime=0))
    with pytest.raises(InputError, match="not plain text"):
        read_text(tmp_path / "levels")


def test_a_small_file_takes_little_memory(tmp_path):
    (tmp_path / "small").write_text("AAoo")
    read_text(tmp_path / "small")  # The first call imports the library.
    tracemalloc.start()
    read_text(tmp_path / "small")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000


def test_the_limit_is_exact(tmp_path):
    (tmp_path / "file").write_text("12345")
    assert read_text(tmp_path / "file", 5) == "12345"
    with pytest.raises(InputError, match="limit of 4 bytes"):
        read_text(tmp_path / "file", 4)


@needs_data
@pytest.mark.parametrize(
    "name", ["russian-cp1251", "polish-cp1250", "german-macroman", "times-cp1252"]
)
def test_a_theme_is_read_in_the_systems_code_page_and_refused_in_another(monkeypatch, name):
    path, code_page = DATA / "themes" / f"{name}.csv", name.split("-")[1]
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    with pytest.raises(InputError, match=r"csv:\d.* not UTF-8; .*CSV UTF-8"):
        load_theme(str(path))
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    lines = path.read_bytes().decode(code_page).replace(";", ",").splitlines()
    assert [",".join(pair) for pair in load_theme(str(path)).pairs] == lines


def test_a_level_is_read_whatever_the_letters_of_its_name():
    (verdict,) = judged(text=f"name,board\nMüller,{PAR_2}".encode("cp1252"))
    assert (verdict["name"], verdict["par"]) == ("M\ufffdller", 2)


def test_two_odd_letters_do_not_become_one_vehicle():
    (verdict,) = judged(text=("ÄÄÖÖ.." + PAR_2[6:]).encode("cp1252"))
    assert (verdict["status"], "not UTF-8" in verdict["message"]) == ("invalid", True)


@pytest.mark.parametrize(
    ("option", "text"),
    [
        ("--config", '# Für später\n[lots.tiers."#1 Fácil"]\ncount = 1'),
        ("--arrange", "id,tier,note\nlot-0123456789ab,Fácil,x"),
        ("--drop", "# Für später\nFácil:1"),
    ],
)
def test_a_letter_that_would_be_published_or_matched_is_refused(here, option, text):
    result = run("edit", "pack", option, write(here / "file.txt", text, "cp1252"))
    assert (result.exit_code, "file.txt:2: " in result.stderr) == (2, True)
    assert "save the file as UTF-8" in result.stderr


def test_an_export_whose_tier_has_lost_a_letter_is_not_passed_on(here):
    text = run("export", "pack", "--format", "csv").stdout.replace(",easy,", ",Fácil,")
    result = run("export", write(here / "saved.csv", text, "cp1252"))
    assert (result.exit_code, "save the file as UTF-8" in result.stderr) == (2, True)
